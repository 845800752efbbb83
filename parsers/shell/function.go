package shell

import (
	"github.com/sparkvet/sparkvet/parsers/shell/code"
	"mvdan.cc/sh/v3/syntax"
)

type function struct {
	body    *syntax.Stmt
	script  *code.Script
	running bool
}

func (e *evaluator) define(c *syntax.FuncDecl) {
	if c.Name == nil || c.Body == nil {
		return
	}
	f := &function{body: c.Body, script: e.script}
	e.bind(e.program(c.Name.Value), variable{function: f})
	if e.script == e.top {
		e.functions = append(e.functions, f)
	}
}

func (e *evaluator) function(name string) *function { return e.visible(e.programs[name]).function }

// call runs a function that is not running: recursion is not followed.
func (e *evaluator) call(f *function, arguments []alternative) (succeeds worlds) {
	inFunction := e.inFunction
	e.inFunction, f.running = true, true
	e.scope(func() {
		e.declareLocal(e.own.arguments, arguments)
		succeeds = e.within(f.script, func() worlds {
			e.reach(f.body)
			return e.patiently(f.body, func() worlds { return e.run(f.body) })
		})
	})
	e.inFunction, f.running = inFunction, false
	return succeeds
}

// within runs a function or a script, which return may leave.
func (e *evaluator) within(s *code.Script, body func() worlds) worlds {
	outer := e.script
	e.script = s
	succeeds := e.catch(&e.returned, body)
	e.script = outer
	return succeeds
}
