package shell

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
	"mvdan.cc/sh/v3/syntax"
)

// isPlaceholder reports whether a value is what scripts give a variable until something fills it in.
func (v *value) isPlaceholder() bool {
	return v.isEmpty() || len(v.words) == 1 && (v.words[0].String() == "0" || v.words[0].String() == "-1")
}

// forgetPlaceholders makes the variables unknown that wait to be filled in, where code out of sight may have set any.
func (e *evaluator) forgetPlaceholders() {
	waiting := e.waiting
	e.waiting, e.steps = nil, e.steps-len(waiting)/wordsPerStep
	for _, s := range waiting {
		if v, ok := e.visible(s).onlyValue(); ok && v.isPlaceholder() && v.keys == nil {
			e.assign(s, e.scalar(job.Unknown(v.at)))
		}
	}
}

// assignNamed sets the variable that a word names, which may be unknown.
func (e *evaluator) assignNamed(name job.Text, v value) {
	if name.Known() {
		e.assign(e.symbol(name.String()), v)
	} else {
		e.forgetPlaceholders()
	}
}

// forgetMended handles a branch that has set variables on one side. If its condition looks into one of those in a
// way that is not followed, as grep does, then the old value may never take the other side, where it becomes unknown.
func (e *evaluator) forgetMended(condition syntax.Node, writesBefore int, otherSide worlds) {
	path := e.path
	for _, p := range e.inspected(condition) {
		s := e.symbol(p.Param.Value)
		if e.visible(s).written <= writesBefore {
			continue
		}
		for _, a := range s.alternatives {
			// A path is still worth following if the test is whether it exists.
			e.path = e.and(otherSide, a.when)
			if words := a.value.words; e.path != never && len(words) == 1 && words[0].Known() && !strings.ContainsAny(words[0].String(), "/.") {
				e.assign(s, e.scalar(job.Unknown(e.script.Span(p))))
			}
		}
	}
	e.path = path
}

// inspected lists the variables that a condition hands to a program or matches with a regular expression.
func (e *evaluator) inspected(condition syntax.Node) (found []*syntax.ParamExp) {
	syntax.Walk(condition, func(node syntax.Node) bool {
		opaque := false
		switch n := node.(type) {
		case *syntax.Stmt:
			call, isCall := n.Cmd.(*syntax.CallExpr)
			opaque = isCall && len(call.Args) > 0 && !code.Listed("[ test", call.Args[0].Lit())
		case *syntax.BinaryTest:
			opaque = n.Op == syntax.TsReMatch
		}
		if opaque {
			found = append(found, e.parametersIn(node)...)
		}
		e.steps--
		return !opaque && e.steps > 0
	})
	return found
}

// parametersIn lists the variables and arguments that some code expands.
func (e *evaluator) parametersIn(root syntax.Node) (found []*syntax.ParamExp) {
	syntax.Walk(root, func(node syntax.Node) bool {
		if p, ok := node.(*syntax.ParamExp); ok && p.Param != nil {
			found = append(found, p)
		}
		e.steps--
		return e.steps > 0
	})
	return found
}
