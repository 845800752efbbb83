package shell

import (
	"github.com/sparkvet/sparkvet/parsers/shell/code"
	"mvdan.cc/sh/v3/syntax"
)

// runTop runs the outermost statements. A check that seems to stop every run is passed over: the script is
// more likely misread, or waiting for an edit, than useless.
func (e *evaluator) runTop(statements []*syntax.Stmt) {
	for _, statement := range statements {
		path, alive := e.path, e.alive
		e.run(statement)
		if e.path == never && (!isFinal(statement) || e.top.Broken) {
			e.path, e.alive = path, alive
		}
	}
}

// isFinal reports whether a statement plainly ends its script.
func isFinal(statement *syntax.Stmt) bool {
	call, ok := statement.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && code.Listed("exit exec", call.Args[0].Lit())
}

// runLines runs the statements of each line, with its continuations, in a subshell.
func (e *evaluator) runLines(statements []*syntax.Stmt) {
	start := 0
	for i, statement := range statements {
		if i+1 < len(statements) && e.script.SharesLine(statement, statements[i+1]) {
			continue
		}
		e.inSubshell(func() { e.runTop(statements[start : i+1]) })
		start = i + 1
	}
}

// runAll returns, like all that run something, the worlds in which it succeeds.
func (e *evaluator) runAll(statements []*syntax.Stmt) worlds {
	succeeds, tested := always, e.tested
	for i, statement := range statements {
		e.tested = tested && i == len(statements)-1
		succeeds = e.run(statement)
	}
	return succeeds
}

func (e *evaluator) run(statement *syntax.Stmt) worlds {
	if e.path == never || e.exhausted(statement) {
		return never
	}
	e.steps--
	e.depth++
	input, capturing, mark, writes := e.input, e.capturing, e.mark(), e.writes
	e.redirect(statement.Redirs)
	succeeds := always
	if statement.Background {
		e.inSubshell(func() { e.runCommand(statement.Cmd) })
	} else {
		succeeds = e.runCommand(statement.Cmd)
	}
	e.input, e.capturing = input, capturing
	if e.depth--; e.writes == writes {
		e.release(mark)
	}
	e.exhausted(statement)
	if statement.Negated {
		return e.not(succeeds)
	}
	return succeeds
}

func (e *evaluator) redirect(redirects []*syntax.Redirect) {
	e.input = nil
	for _, r := range redirects {
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
			e.input = r
		case syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll, syntax.DplOut:
			e.capturing = e.capturing && r.N != nil && r.N.Value != "1"
			if e.Thorough {
				e.once(func() { e.mention(e.text(r.Word)) })
			}
		}
	}
}

func (e *evaluator) runCommand(command syntax.Command) worlds {
	switch c := command.(type) {
	case *syntax.CallExpr:
		return e.runSimple(c)
	case *syntax.DeclClause:
		e.declare(c)
	case *syntax.BinaryCmd:
		return e.runBinary(c)
	case *syntax.IfClause:
		return e.runIf(c)
	case *syntax.CaseClause:
		return e.runCase(c)
	case *syntax.ForClause:
		e.runFor(c)
	case *syntax.WhileClause:
		e.runWhile(c)
	case *syntax.Block:
		return e.runAll(c.Stmts)
	case *syntax.Subshell:
		return e.patiently(c, func() worlds { return e.runDetached(c, c.Stmts...) })
	case *syntax.FuncDecl:
		e.define(c)
	case *syntax.TestClause:
		return e.decide(func() worlds { return e.testExpression(c.X) })
	case *syntax.ArithmCmd:
		return e.runArithmetic(c.X)
	case *syntax.LetClause:
		return e.runArithmetic(c.Exprs...)
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return e.run(c.Stmt)
		}
	}
	return always
}

// runDetached runs a subshell or a part of a pipeline, of which neither output nor success is known.
func (e *evaluator) runDetached(command syntax.Node, statements ...*syntax.Stmt) worlds {
	e.uncaptured(func() { e.runAll(statements) })
	e.printUnknown(command)
	return e.undecided()
}
