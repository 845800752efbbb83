package pyeval

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

const (
	// maxAlternatives is how many alternatives a value may have before it counts as unknown.
	maxAlternatives = 32
	// maxChoices is how many of the innermost choices a write or a guard takes into account.
	maxChoices = 12
	// maxPath is the length past which early exits no longer narrow the path.
	maxPath = 64
)

// marker is a value that stands for the lack of one.
type marker uint8

const (
	// unset is an alternative that cannot occur, like a variable's value before it is bound.
	unset marker = iota
	// missing is an item or an argument that is not there on some path.
	missing
)

// either is a value that depends on the arm which a branch took.
type either struct {
	branch, size int32
	arms         [2]Value
}

// choice is an arm that the running code is known to be in.
type choice struct {
	branch int32
	arm    uint8
	// because is how the other arm left, if that is why we are in this one, and otherwise proceeds.
	because flow
	// implied is set if it follows from the choice before it.
	implied bool
	since   Moment
}

// isCondition reports whether a choice tells runs apart. One that raised is not worth following, so avoiding
// that is no condition.
func (c choice) isCondition() bool { return c.because != raises && !c.implied }

// paths is what a machine knows about the conditions that it could not decide.
type paths struct {
	path []choice
	// newest is the latest write to any variable that the running condition has read.
	newest Moment
	// guards counts the guards handed out, to tell whether an arm did something that the host recorded.
	guards int
}

type branch struct {
	// taken is the arm on the current path, plus one, or 0.
	taken uint8
	// rivals cannot hold when this branch does.
	rivals []int32
	// implies holds, for each arm, an arm of an earlier branch that must be taken with it, or always.
	implies [2]condition
}

func (m *Machine) newBranch() int32 {
	m.branches = append(m.branches, branch{})
	return int32(len(m.branches) - 1)
}

// enter takes an arm, unless its branch is already decided, and returns the mark to leave by.
func (m *Machine) enter(branch int32, arm uint8, because flow) (mark int) {
	mark = len(m.path)
	if m.branches[branch].taken == 0 {
		m.branches[branch].taken = arm + 1
		m.path = append(m.path, choice{branch, arm, because, false, m.Now()})
		for c := m.branches[branch].implies[arm]; c != always && m.branches[c.branch].taken == 0; c = m.branches[c.branch].implies[c.arm] {
			m.branches[c.branch].taken = c.arm + 1
			m.path = append(m.path, choice{c.branch, c.arm, because, true, m.clock})
		}
	}
	return mark
}

// rulesOut reports whether the current path has taken the other arm than a condition's.
func (m *Machine) rulesOut(c condition) bool { return m.branches[c.branch].taken == 2-c.arm }

// leave undoes the choices made since a mark, but for those caused by the kinds of exit that outlast it.
func (m *Machine) leave(mark int, outlasting ...flow) {
	kept := m.path[:mark]
	for _, c := range m.path[mark:] {
		if slices.Contains(outlasting, c.because) {
			kept = append(kept, c)
		} else {
			m.branches[c.branch].taken = 0
		}
	}
	m.path = kept
}

// detached runs code on an empty path.
func (m *Machine) detached(run func()) {
	path := m.path
	for _, c := range path {
		m.branches[c.branch].taken = 0
	}
	m.path = nil
	run()
	m.leave(0)
	for _, c := range path {
		m.branches[c.branch].taken = c.arm + 1
	}
	m.path = path
}

// choicesSince returns the end of the path that was chosen after a moment.
func (m *Machine) choicesSince(moment Moment) []choice {
	i := len(m.path)
	for counted := 0; i > 0 && m.path[i-1].since > moment && counted < maxChoices; i-- {
		if m.path[i-1].isCondition() {
			counted++
		}
	}
	return m.path[i:]
}

// Guard returns the choices, made after a moment, that lead to the running code.
func (m *Machine) Guard(since Moment) job.Guard {
	m.guards++
	m.progress++
	var guard job.Guard
	for _, c := range m.choicesSince(since) {
		if c.isCondition() {
			guard = append(guard, job.Choice{Branch: int(c.branch), Arm: int(c.arm), Arms: 2})
		}
	}
	return guard
}

// write returns what a place that was made at a moment holds once v is written to it on the current path.
// A local variable dies when its function returns, so it need not keep the values of paths that did.
func (m *Machine) write(old, v Value, born Moment, local bool) Value {
	if len(m.path) == 0 || old == unset || old == v {
		return v
	}
	choices := m.choicesSince(born)
	if len(choices) > 0 && size(old)+size(v)+maxChoices > maxAlternatives {
		old = m.collapse(old)
	}
	return m.writeUnder(choices, old, v, local)
}

func (m *Machine) writeUnder(choices []choice, old, v Value, local bool) Value {
	for i, c := range choices {
		if !c.isCondition() || local && c.because == returns {
			continue
		}
		var arms [2]Value
		arms[c.arm] = m.writeUnder(choices[i+1:], m.restrict(old, c.branch, c.arm), v, local)
		arms[1-c.arm] = m.restrict(old, c.branch, 1-c.arm)
		return m.choose(c.branch, arms)
	}
	return v
}

// restrict returns what a value is if a branch takes an arm.
func (m *Machine) restrict(v Value, branch int32, arm uint8) Value {
	e, ok := v.(*either)
	if !ok {
		return v
	}
	if e.branch == branch {
		return e.arms[arm]
	}
	arms := [2]Value{m.restrict(e.arms[0], branch, arm), m.restrict(e.arms[1], branch, arm)}
	if arms == e.arms {
		return e
	}
	return m.choose(e.branch, arms)
}

// choose returns the value that is one of two, by the arm that a branch takes.
func (m *Machine) choose(branch int32, arms [2]Value) Value {
	switch {
	case arms[0] == arms[1] || arms[1] == unset:
		return arms[0]
	case arms[0] == unset:
		return arms[1]
	}
	e := m.eithers.Hold(either{branch, size(arms[0]) + size(arms[1]), arms})
	if e.size > maxAlternatives {
		return m.collapse(e)
	}
	return e
}

// OneOf returns a value that is one of two, for a reason that nothing else depends on.
func (m *Machine) OneOf(a, b Value) Value { return m.choose(m.newBranch(), [2]Value{a, b}) }

func size(v Value) int32 {
	if e, ok := v.(*either); ok {
		return e.size
	}
	return 1
}

func mayBeMissing(v Value) bool {
	if e, ok := v.(*either); ok {
		return mayBeMissing(e.arms[0]) || mayBeMissing(e.arms[1])
	}
	return v == missing
}

// collapse returns one value for all alternatives, which is unknown unless the host can merge them.
func (m *Machine) collapse(v Value) Value {
	e, ok := v.(*either)
	if !ok {
		return v
	}
	if merged := m.merge(m.collapse(e.arms[0]), m.collapse(e.arms[1])); merged != nil {
		return merged
	}
	m.store(e)
	return nil
}

func (m *Machine) merge(a, b Value) Value {
	if first, ok := asObject(a); ok {
		if second, ok := asObject(b); ok {
			if merged := m.host.Merge(first, second); merged != nil {
				return merged
			}
		}
	}
	return nil
}

// settle drops the alternatives that the current path rules out, and merges those that the host can.
func (m *Machine) settle(v Value) Value {
	e, ok := v.(*either)
	if !ok {
		return v
	}
	if taken := m.branches[e.branch].taken; taken != 0 {
		return m.settle(e.arms[taken-1])
	}
	arms := [2]Value{m.settle(e.arms[0]), m.settle(e.arms[1])}
	if merged := m.merge(arms[0], arms[1]); merged != nil {
		return merged
	}
	if arms == e.arms {
		return e
	}
	return m.choose(e.branch, arms)
}

// split applies f to each alternative of a value, on the path that leads to it.
func (m *Machine) split(v Value, f func(Value) Value) Value {
	e, ok := v.(*either)
	if !ok {
		return f(v)
	}
	if taken := m.branches[e.branch].taken; taken != 0 {
		return m.split(e.arms[taken-1], f)
	}
	if m.steps += 4; !m.affords(python.Node{}) {
		return f(nil)
	}
	arms := [2]Value{unset, unset}
	for arm := range uint8(2) {
		if m.rulesOut(m.branches[e.branch].implies[arm]) {
			continue
		}
		mark := m.enter(e.branch, arm, proceeds)
		arms[arm] = m.split(e.arms[arm], f)
		m.leave(mark)
	}
	return m.choose(e.branch, arms)
}

// Each applies f to each alternative of a value, on the path that leads to it, and returns the results
// as alternatives.
func (m *Machine) Each(v Value, f func(Value) Value) Value {
	result := m.split(v, func(v Value) Value {
		if v == missing {
			return unset
		}
		return f(v)
	})
	if result == unset {
		return nil
	}
	return result
}

// eachPair is Each for two values at once.
func (m *Machine) eachPair(a, b Value, f func(a, b Value) Value) Value {
	return m.Each(a, func(a Value) Value {
		return m.Each(b, func(b Value) Value { return f(a, b) })
	})
}

// present returns a value without the alternatives in which it is missing.
func (m *Machine) present(v Value) Value { return m.Each(v, func(v Value) Value { return v }) }
