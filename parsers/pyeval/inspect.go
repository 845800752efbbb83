package pyeval

import (
	"slices"

	"github.com/sparkvet/sparkvet/parsers/python"
)

// longestInspected is the length of the longest constant whose inspection is remembered.
const longestInspected = 64

// evalTest evaluates an expression for its truth. If that stays undecided, it remembers the constants that the
// expression looked into.
func (m *Machine) evalTest(n python.Node) condition {
	outer, count := m.frame.inspecting, len(m.inspected)
	m.frame.inspecting = looksInside(n)
	v := m.eval(n)
	m.frame.inspecting = outer
	c := m.conditionOf(v, n)
	if c.branch == 0 && !outer {
		m.inspected = m.inspected[:count]
	}
	return c
}

// looksInside reports whether a test asks more than whether a value is there.
func looksInside(test python.Node) bool {
	if test.Kind() == python.Compare {
		return test.First().Value().Kind() != python.None
	}
	return test.Kind() == python.Call
}

func (m *Machine) noteInspected(v Value) {
	switch v := v.(type) {
	case *either:
		m.noteInspected(v.arms[0])
		m.noteInspected(v.arms[1])
	case *Scalar:
		if v.length() <= longestInspected {
			m.inspected = append(m.inspected, v)
		}
	}
}

// Inspected reports whether a condition that could not be decided has looked into a scalar, or into a part of it.
// Code does that to mend or reject a value, so the scalar may not get as far as it seems to.
func (m *Machine) Inspected(s *Scalar) bool {
	if m.steps += len(m.inspected); m.spent() {
		return true
	}
	origins := s.Text().Spans()
	return slices.ContainsFunc(m.inspected, func(other *Scalar) bool { return slices.ContainsFunc(origins, other.Text().Span().Contains) })
}
