package pyeval

import (
	"slices"

	"github.com/sparkvet/sparkvet/parsers/python"
)

// refutations remember which defaults have been tested. A default decides no condition, but in the arm
// that its own value would not take, the user must have replaced it.
type refutations struct {
	// against lists the conditions under which each default cannot be the value.
	against map[defaultKey][]condition
	// compared is the latest comparison of two operands, and operands their values.
	compared python.Node
	operands [2]Value
}

// defaultKey is equal for the copies of one default.
type defaultKey struct {
	literal  python.Node
	computed *Scalar
}

func keyOf(fallback *Scalar) defaultKey {
	if fallback.node.IsZero() {
		return defaultKey{computed: fallback}
	}
	return defaultKey{literal: fallback.node}
}

// noteTest records what an undecided condition says of the defaults among the alternatives of its subject.
// That is the value of the expression, or the left operand if it is a comparison.
func (m *Machine) noteTest(c condition, subject Value, n python.Node) {
	switch subject := subject.(type) {
	case *either:
		m.noteTest(c, subject.arms[0], n)
		m.noteTest(c, subject.arms[1], n)
	case *Scalar:
		if holds, ok := m.ifKept(subject, n); ok && holds {
			m.refute(subject, c.not())
		} else if ok {
			m.refute(subject, c)
		}
	}
}

// ifKept returns how a test would go if the user kept a default.
func (m *Machine) ifKept(fallback *Scalar, n python.Node) (holds, ok bool) {
	if !fallback.Assumed || !fallback.known() {
		return false, false
	}
	if n != m.compared {
		return fallback.truthy(), true
	}
	kept := *fallback
	kept.Assumed = false
	op, negated := n.First().Op().Positive()
	holds, ok = m.compare(op, &kept, m.operands[1])
	return holds != negated, ok
}

func (m *Machine) refute(fallback *Scalar, when condition) {
	if m.against == nil {
		m.against = map[defaultKey][]condition{}
	}
	// The latest tests are those whose arms may still be running.
	known := m.against[keyOf(fallback)]
	m.against[keyOf(fallback)] = append(known[max(len(known)-maxChoices, 0):], when)
}

// unlessRefuted returns a value, with unknown in the place of each default that the current path rules out.
func (m *Machine) unlessRefuted(v Value) Value {
	switch v := v.(type) {
	case *either:
		if m.against == nil {
			break
		}
		var arms [2]Value
		for arm := range uint8(2) {
			mark := m.enter(v.branch, arm, proceeds)
			arms[arm] = m.unlessRefuted(v.arms[arm])
			m.leave(mark)
		}
		if arms != v.arms {
			return m.choose(v.branch, arms)
		}
	case *Scalar:
		if v.Assumed && slices.ContainsFunc(m.against[keyOf(v)], func(c condition) bool { return m.branches[c.branch].taken == c.arm+1 }) {
			return nil
		}
	}
	return v
}
