package shell

import (
	"mvdan.cc/sh/v3/syntax"
)

func (e *evaluator) runBinary(c *syntax.BinaryCmd) worlds {
	if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
		e.runDetached(c.X, c.X)
		return e.runDetached(c.Y, c.Y)
	}
	first := e.runCondition(c.X)
	if c.Op == syntax.AndStmt {
		return e.branch(c.X, first, arm{node: c.Y}, arm{fails: true})
	}
	return e.branch(c.X, first, arm{}, arm{node: c.Y})
}

func (e *evaluator) runIf(c *syntax.IfClause) worlds {
	if len(c.Cond) == 0 {
		return e.runAll(c.Then)
	}
	var otherwise arm
	if c.Else != nil {
		otherwise = arm{node: c.Else}
	}
	return e.branch(c.Cond[len(c.Cond)-1], e.runCondition(c.Cond...), armOf(c.Then), otherwise)
}

// An arm is one side of a branch. The zero value does nothing and succeeds.
type arm struct {
	// node is the first of statements, or else a lone statement or an else clause.
	node       syntax.Node
	statements []*syntax.Stmt
	// fails is set for the empty side of &&.
	fails bool
}

func armOf(statements []*syntax.Stmt) arm {
	if len(statements) == 0 {
		return arm{}
	}
	return arm{node: statements[0], statements: statements}
}

func (e *evaluator) runBody(a arm) worlds {
	if a.statements != nil {
		return e.runAll(a.statements)
	}
	if clause, ok := a.node.(*syntax.IfClause); ok {
		return e.runIf(clause)
	}
	return e.run(a.node.(*syntax.Stmt))
}

// branch runs one arm in the worlds where a condition holds, and the other in the rest. An intricate condition
// counts as one of which nothing is known.
func (e *evaluator) branch(condition syntax.Node, holds worlds, yes, no arm) worlds {
	start := e.path
	whenYes, whenNo := e.and(start, holds), e.without(start, holds)
	if whenYes != never && whenNo != never && e.isIntricate(holds) {
		return e.branch(condition, e.newTest(), yes, no)
	}
	e.noteFork(whenYes, whenNo)
	before := e.writes
	yesEnd, yesSucceeds := e.runArm(condition, yes, start, whenYes)
	between := e.writes
	noEnd, noSucceeds := e.runArm(condition, no, start, whenNo)
	switch yesWrites, noWrites := between != before, e.writes != between; {
	case yesEnd == never || noEnd == never:
	case yesWrites && !noWrites:
		e.forgetMended(condition, before, noEnd)
	case noWrites && !yesWrites:
		e.forgetMended(condition, before, yesEnd)
	}
	if e.path = start; yesEnd != whenYes || noEnd != whenNo {
		e.path = e.or(yesEnd, noEnd)
	}
	return e.status(holds, yesSucceeds, noSucceeds)
}

// runArm runs an arm in some of the worlds that reached its branch, and returns those that come to its end.
func (e *evaluator) runArm(condition syntax.Node, a arm, start, when worlds) (end, succeeds worlds) {
	switch {
	case a.node == nil:
		return when, verdict(!a.fails)
	case when == never:
		e.path = start
		e.guessArm(condition, a)
		return never, never
	}
	e.reach(a.node)
	e.path = when
	succeeds = e.runBody(a)
	return e.path, succeeds
}

func (e *evaluator) noteFork(a, b worlds) {
	if a != never && b != never {
		e.forks++
	}
}
