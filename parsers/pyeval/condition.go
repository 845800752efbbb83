package pyeval

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// condition holds when its branch takes its arm. Branch 0 stands for one that is decided, and takes arm 0.
type condition struct {
	branch int32
	arm    uint8
}

var always, never = condition{0, 0}, condition{0, 1}

func (c condition) not() condition { return condition{c.branch, 1 - c.arm} }

func decided(holds bool) condition {
	if holds {
		return always
	}
	return never
}

// conditionKey is equal for two tests of the same thing: the same code, over variables not written since.
type conditionKey struct {
	left, right string
	op          python.Op
	written     Moment
}

// test evaluates an expression for its truth.
func (m *Machine) test(n python.Node) condition {
	if n.Kind() == python.Unary && n.Op() == python.Not {
		return m.test(n.Value()).not()
	}
	outer := m.newest
	m.newest = 0
	var c condition
	if n.Kind() == python.Binary && (n.Op() == python.And || n.Op() == python.Or) {
		c = m.testBoth(n)
	} else {
		c = m.evalTest(n)
	}
	m.newest = max(outer, m.newest)
	return c
}

func (m *Machine) testBoth(n python.Node) condition {
	// The right operand is tested when the left one leaves the matter open.
	open, settled := m.test(n.Left()), never
	left := open
	if n.Op() == python.Or {
		open, settled = open.not(), always
	}
	switch open {
	case never:
		return settled
	case always:
		return m.test(n.Right())
	}
	mark := m.enter(open.branch, open.arm, proceeds)
	right := m.test(n.Right())
	m.leave(mark)
	switch right {
	case settled:
		return settled
	case settled.not():
		return left
	}
	return m.undecided(conditionKey{left: n.Source()})
}

// conditionOf returns the condition that the value of an expression is true.
func (m *Machine) conditionOf(v Value, n python.Node) condition {
	if c, ok := m.truth(v); ok {
		return c
	}
	c := m.branchFor(n)
	if e, ok := v.(*either); ok && c.branch != 0 {
		m.noteImplied(c, e)
	}
	if n == m.compared {
		v = m.operands[0]
	}
	if c.branch != 0 {
		m.noteTest(c, v, n)
	}
	return c
}

// noteImplied ties a condition to the branch behind its value, if one alternative of that decides it. Where the
// condition goes the other way, the value is the other alternative: x is not None rules out the arm that gave None.
func (m *Machine) noteImplied(c condition, value *either) {
	for arm := range uint8(2) {
		if holds, ok := m.truth(value.arms[arm]); ok && holds.branch == 0 && value.branch < c.branch {
			if holds == always {
				c = c.not()
			}
			m.branches[c.branch].implies[c.arm] = condition{value.branch, 1 - arm}
			return
		}
	}
}

// branchFor returns the condition of an expression whose value does not tell.
func (m *Machine) branchFor(n python.Node) condition {
	if n.Kind() != python.Compare || n.Len() > 1 {
		return m.undecided(conditionKey{left: n.Source()})
	}
	comparison := n.First()
	op, negated := comparison.Op().Positive()
	right := comparison.Value()
	var c condition
	if op == python.Eq && right.Kind() == python.String {
		c = m.equality(n.Left(), m.literal(Str, right).String())
	} else {
		c = m.undecided(conditionKey{left: n.Left().Source(), right: right.Source(), op: op})
	}
	if negated {
		return c.not()
	}
	return c
}

// undecided returns the branch for a condition that was just evaluated, unless the path decides it.
func (m *Machine) undecided(key conditionKey) condition {
	key.written = m.newest
	number, ok := m.conditions[key]
	if !ok {
		number = m.newBranch()
		m.conditions[key] = number
	}
	if taken := m.branches[number].taken; taken != 0 {
		return decided(taken == 1)
	}
	return condition{branch: number}
}

// equality returns the condition that a subject equals a constant, which excludes its other constants.
func (m *Machine) equality(subject python.Node, constant string) condition {
	count := len(m.branches)
	c := m.undecided(conditionKey{left: subject.Source(), right: constant, op: python.Eq})
	key := conditionKey{left: subject.Source(), written: m.newest}
	rivals := m.equalities[key]
	if len(m.branches) > count && len(rivals) < maxChoices/2 {
		m.branches[c.branch].rivals = rivals
		m.equalities[key] = append(rivals, c.branch)
	}
	for _, rival := range rivals {
		if c.branch != 0 && m.branches[rival].taken == 1 {
			return never
		}
	}
	return c
}

// truth returns the condition that a value is true, if the value itself tells.
func (m *Machine) truth(v Value) (condition, bool) {
	switch v := v.(type) {
	case *either:
		a, okA := m.truth(v.arms[0])
		b, okB := m.truth(v.arms[1])
		if taken := m.branches[v.branch].taken; taken != 0 {
			return [2]condition{a, b}[taken-1], [2]bool{okA, okB}[taken-1]
		}
		if a == b {
			return a, okA && okB
		}
		return condition{v.branch, a.arm}, okA && okB && a.branch == 0 && b.branch == 0
	case *Scalar:
		return decided(v.truthy()), !v.Assumed && (v.known() || v.truthy())
	case *List, *Dict:
		return listTruth(contentsOf(v))
	case *Function, *class, *instance, *module, *method:
		return always, true
	case Object:
		return always, !v.isData()
	}
	return never, false
}

func (s *Scalar) truthy() bool {
	switch s.Kind {
	case None:
		return false
	case Bool:
		return s.String() == "True"
	case Int, Float:
		number, _ := s.number()
		return number != 0
	}
	return strings.Trim(s.String(), job.Hole) != ""
}

func listTruth(l *List) (condition, bool) {
	if len(l.Items) == 0 {
		return never, l.Open.IsZero()
	}
	return always, !l.sampled && !mayBeMissing(l.Items[0])
}

// pick evaluates one of two expressions by a condition, or both if it is undecided.
func (m *Machine) pick(c condition, then, otherwise func() Value) Value {
	switch c {
	case always:
		return then()
	case never:
		return otherwise()
	}
	var arms [2]Value
	mark := m.enter(c.branch, c.arm, proceeds)
	arms[c.arm] = then()
	m.leave(mark)
	m.enter(c.branch, 1-c.arm, proceeds)
	arms[1-c.arm] = otherwise()
	m.leave(mark)
	return m.choose(c.branch, arms)
}

// fork runs one of two pieces of code by a condition, or both if it is undecided. If one of them leaves
// early, the code that follows is on the other's path.
func (m *Machine) fork(c condition, then, otherwise func() flow) flow {
	switch c {
	case always:
		return then()
	case never:
		return otherwise()
	}
	a, b := m.runArm(c, then), m.runArm(c.not(), otherwise)
	if a != b && len(m.path) < maxPath {
		if a > b {
			c = c.not()
		}
		m.enter(c.branch, c.arm, max(a, b))
	}
	return min(a, b)
}

func (m *Machine) runArm(c condition, run func() flow) flow {
	mark, guards := len(m.path), m.guards
	if c.arm == 0 {
		for _, rival := range m.branches[c.branch].rivals {
			m.enter(rival, 1, proceeds)
		}
	}
	m.enter(c.branch, c.arm, proceeds)
	result := run()
	if result == proceeds {
		m.leave(mark, continues, breaks, returns, exits)
	} else {
		m.leave(mark)
	}
	if result == raises && m.guards > guards {
		return exits
	}
	return result
}
