package shell

import (
	"mvdan.cc/sh/v3/syntax"
)

type function struct {
	body   *syntax.Stmt
	script *script
}

func (e *evaluator) define(c *syntax.FuncDecl) {
	if c.Name == nil || c.Body == nil {
		return
	}
	f := &function{c.Body, e.script}
	e.bind(e.program(c.Name.Value), variable{function: f})
	if e.script == e.top {
		e.functions = append(e.functions, f)
	}
}

func (e *evaluator) function(name string) *function { return e.visible(e.programs[name]).function }

func (e *evaluator) call(f *function, arguments []alternative) (succeeds worlds) {
	inFunction := e.inFunction
	e.inFunction = true
	e.scope(func() {
		e.declareLocal(e.symbol(argumentsVariable), arguments)
		succeeds = e.within(f, f.script, func() worlds {
			e.reach(f.body)
			return e.patiently(f.body, func() worlds { return e.run(f.body) })
		})
	})
	e.inFunction = inFunction
	return succeeds
}

// within runs a function or a script that return may leave. Recursion is not followed.
func (e *evaluator) within(unit any, s *script, body func() worlds) worlds {
	if e.running[unit] {
		return e.undecided()
	}
	outer := e.script
	e.script, e.running[unit] = s, true
	succeeds := e.catch(&e.returned, body)
	e.script = outer
	delete(e.running, unit)
	return succeeds
}
