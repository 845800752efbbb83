package shell

import (
	"path"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
	"github.com/sparkvet/sparkvet/parsers/shell/wrapper"
)

func (e *evaluator) runSimple(c *syntax.CallExpr) worlds {
	if len(c.Args) == 0 {
		return e.runAssignments(c)
	}
	switch name := c.Args[0].Lit(); {
	case name == "[" || name == "test":
		return e.runTest(c, name)
	case name != "" && !e.matters(name) && !e.expandsToCommand(c):
		e.printUnknown(c)
		return e.undecided()
	}
	return e.runCall(c)
}

// runCall runs a command that is followed, with the variables that are set for it alone.
func (e *evaluator) runCall(c *syntax.CallExpr) worlds {
	defer e.invocationStack.Release(e.invocationStack.Mark())
	defer e.boundStack.Release(e.boundStack.Mark())
	invocations, rest := e.invocations(c)
	if len(c.Assigns) == 0 {
		return e.invokeAll(invocations, rest)
	}
	var succeeds worlds
	e.scope(func() {
		for _, a := range c.Assigns {
			s := e.symbol(a.Name.Value)
			e.declareLocal(s, e.values(a, false))
			e.markExported(s)
		}
		succeeds = e.invokeAll(invocations, rest)
	})
	return succeeds
}

// expandsToCommand expands the words of an unknown program once, for their side effects, and reports whether
// a command starts among them.
func (e *evaluator) expandsToCommand(c *syntax.CallExpr) (found bool) {
	if !e.Thorough && onlyPrints(c.Args[0].Lit()) && !code.MayHaveEffects(e.script.Slice(c).String()) {
		return false
	}
	e.once(func() {
		words := e.fields(c.Args...)
		if found = e.innerCommand(words) != nil; !found {
			e.mention(words...)
		}
	})
	return found
}

// matters reports whether the words of a command can have any effect that is followed here.
func (e *evaluator) matters(name string) bool {
	s := e.program(name)
	return s.wanted || e.visible(s).function != nil || e.capturing && printerNamed(name) != nil || e.readsDocument(name)
}

func (e *evaluator) readsDocument(name string) bool {
	return e.input != nil && e.Interest.InDocument(name)
}

// isProgram reports whether a name is that of a wanted program, or of something that may start one.
func (e *evaluator) isProgram(name string) bool {
	return e.Interest.InProgram(name) || code.IsShell(name) || wrapper.Is(name) || e.mayBeScript(name)
}

func (e *evaluator) mayBeScript(name string) bool {
	return code.IsScript(name) || path.Ext(name) == "" && len(e.Project.Named(name)) > 0
}

// invokeAll runs the alternatives of one command. In the rest of the worlds its arguments are unknown.
func (e *evaluator) invokeAll(invocations []invocation, rest worlds) worlds {
	invocations = slices.DeleteFunc(invocations, func(in invocation) bool {
		if len(in.words) == 0 {
			rest = e.or(rest, in.when)
		}
		return len(in.words) == 0
	})
	if len(invocations) == 0 {
		return always
	}
	first := invocations[0]
	name := first.words[0].String()
	uniform := !slices.ContainsFunc(invocations, func(in invocation) bool { return in.words[0].String() != name })
	unknown := func() job.Text { return e.spread(e.script.Span(first.call)) }

	// One call with alternative arguments keeps the cost from multiplying with each level of calls.
	if f := e.function(name); f != nil && uniform && !f.running {
		arguments := e.alternatives.Take(len(invocations))
		for _, in := range invocations {
			arguments = append(arguments, alternative{when: in.when, value: list(in.words[1:])})
		}
		if rest != never {
			arguments = append(arguments, alternative{rest, e.scalar(unknown()), true})
		}
		return e.call(f, arguments)
	}
	if rest != never && uniform && (builtinNamed(name) != nil || printerNamed(name) != nil) {
		invocations = append(invocations, invocation{when: rest, words: []job.Text{first.words[0], unknown()}, call: first.call})
		rest = never
	}
	end, t := rest, tally{unsure: rest}
	isScript := len(invocations) > 1 && uniform && e.function(name) == nil && e.mayBeScript(path.Base(name))
	for _, in := range invocations {
		e.path = in.when
		// A script learns nothing from a call that only says less than another.
		var succeeds worlds
		if isScript && slices.ContainsFunc(invocations, in.blurs) {
			e.printUnknown(in.call)
			succeeds = e.undecided()
		} else {
			succeeds = e.invoke(in)
		}
		e.count(&t, e.path, succeeds)
		end = e.or(end, e.path)
	}
	e.path = end
	return e.total(t)
}

func (e *evaluator) invoke(in invocation) worlds {
	name := in.words[0].String()
	if f := e.function(name); f != nil && !f.running {
		return e.call(f, e.alternatives.Of(alternative{when: e.path, value: list(in.words[1:])}))
	}
	if run := builtinNamed(name); run != nil {
		return run(e, in)
	}
	printed := e.capturing && e.print(in)
	if e.mention(in.words...); printed {
		return always
	}
	e.uncaptured(func() { e.start(in) })
	return e.undecided()
}
