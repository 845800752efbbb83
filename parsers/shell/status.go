package shell

import "mvdan.cc/sh/v3/syntax"

// runCondition is runAll for statements whose success decides what runs next.
func (e *evaluator) runCondition(statements ...*syntax.Stmt) worlds {
	return e.asCondition(func() worlds { return e.runAll(statements) })
}

func (e *evaluator) asCondition(run func() worlds) worlds {
	tested := e.tested
	e.tested = true
	succeeds := run()
	e.tested = tested
	return succeeds
}

// status returns the success of a statement that has one outcome in some worlds and another in the rest.
func (e *evaluator) status(when, inside, outside worlds) worlds {
	if !e.tested {
		return always
	}
	return e.either(when, inside, outside)
}

// undecided returns the success of a command of which nothing is known.
func (e *evaluator) undecided() worlds {
	if !e.tested {
		return always
	}
	return e.newTest()
}

// decide returns the worlds in which a test succeeds.
func (e *evaluator) decide(test func() worlds) worlds {
	var t tally
	rest := e.explore(tryEverything, func() {
		succeeds := test()
		e.count(&t, e.path, succeeds)
	})
	t.unsure = e.or(t.unsure, rest)
	return e.total(t)
}

// maxSeparateTests is how many alternatives of one command may succeed by tests of their own. The diagram
// doubles with each, so the others share one.
const maxSeparateTests = 4

// A tally joins the outcomes of a command in disjoint sets of worlds.
type tally struct {
	succeeds, unsure worlds
	separate         int
}

func (e *evaluator) count(t *tally, when, succeeds worlds) {
	if !e.tested {
		return
	}
	if succeeds = e.and(when, succeeds); succeeds != when && succeeds != never {
		if t.separate++; t.separate > maxSeparateTests {
			t.unsure = e.or(t.unsure, when)
			return
		}
	}
	t.succeeds = e.or(t.succeeds, succeeds)
}

func (e *evaluator) total(t tally) worlds {
	if !e.tested || t.unsure == never {
		return t.succeeds
	}
	return e.or(t.succeeds, e.and(t.unsure, e.undecided()))
}
