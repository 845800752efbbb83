package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"mvdan.cc/sh/v3/syntax"
)

func (e *evaluator) runSimple(c *syntax.CallExpr) worlds {
	if len(c.Args) == 0 {
		for _, a := range c.Assigns {
			s := e.symbol(a.Name.Value)
			e.store(s, e.values(a, e.visible(s).isAssociative()))
		}
		if e.tested && hasSubstitution(e.script.slice(c).String()) {
			return e.undecided()
		}
		return always
	}
	switch name := c.Args[0].Lit(); {
	case name == "[" || name == "test":
		return e.runTest(c, name)
	case name != "" && !e.matters(name) && !e.expandsToCommand(c):
		e.printUnknown(c)
		return e.undecided()
	}
	defer e.invocationStack.release(e.invocationStack.taken)
	defer e.boundStack.release(e.boundStack.taken)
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

func hasSubstitution(code string) bool {
	return strings.Contains(code, "$(") || strings.Contains(code, "`")
}

// hasEffects reports whether expanding some words may run a command or set a variable.
func hasEffects(code string) bool {
	return strings.ContainsAny(code, "(`") || strings.Contains(code, ":=")
}

// expandsToCommand expands the words of an unknown program once, for their side effects, and reports whether
// a command starts among them.
func (e *evaluator) expandsToCommand(c *syntax.CallExpr) (found bool) {
	if !e.Thorough && onlyPrints(c.Args[0].Lit()) && !hasEffects(e.script.slice(c).String()) {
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

func (e *evaluator) runTest(c *syntax.CallExpr, name string) worlds {
	operands := c.Args[1:]
	if name == "[" && len(operands) > 0 {
		operands = operands[:len(operands)-1]
	}
	return e.decide(func() worlds { return e.testWords(e.fields(operands...)) })
}

// matters reports whether the words of a command can have any effect that is followed here.
func (e *evaluator) matters(name string) bool {
	s := e.program(name)
	return s.wanted || e.visible(s).function != nil || e.capturing && printerNamed(name) != nil || e.readsDocument(name)
}

func (e *evaluator) program(name string) *symbol {
	return e.symbolIn(e.programs, name, func(string) bool { return builtinNamed(name) != nil || e.isProgram(path.Base(name)) })
}

func (e *evaluator) readsDocument(name string) bool {
	return e.input != nil && e.Readers != nil && e.Readers(name)
}

// isProgram reports whether a name is that of a wanted program, or of something that may start one.
func (e *evaluator) isProgram(name string) bool {
	return e.Programs(name) || isShell(name) || wrapperNamed(name) != nil || IsScript(name) ||
		path.Ext(name) == "" && len(e.Project.Named(name)) > 0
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
	unknown := func() job.Text { return e.spread(e.script.span(first.call)) }

	// One call with alternative arguments keeps the cost from multiplying with each level of calls.
	if f := e.function(name); f != nil && uniform && !f.running {
		arguments := e.alternatives.take(len(invocations))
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
	for _, in := range invocations {
		e.path = in.when
		succeeds := e.invoke(in)
		e.count(&t, e.path, succeeds)
		end = e.or(end, e.path)
	}
	e.path = end
	return e.total(t)
}

func (e *evaluator) invoke(in invocation) worlds {
	name := in.words[0].String()
	if f := e.function(name); f != nil && !f.running {
		return e.call(f, e.alternatives.of(alternative{when: e.path, value: list(in.words[1:])}))
	}
	if builtin := builtinNamed(name); builtin != nil {
		return builtin(e, in)
	}
	printed := e.capturing && e.print(in)
	if e.mention(in.words...); printed {
		return always
	}
	e.uncaptured(func() { e.start(in) })
	return e.undecided()
}
