package makefile

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// A variable without a value is undefined.
type variable struct {
	name, value job.Text
	// expanded is set if the value was expanded when it was assigned.
	expanded, exported bool
}

func (m *makefile) assign(a assignment) {
	name := a.name.String()
	v := m.variables[name]
	if v.name.IsZero() {
		m.names = append(m.names, name)
	}
	switch defined := !v.value.IsZero(); {
	case a.operator == "?=" && defined:
		a.name = v.name
	case a.operator == "+=" && defined:
		if v.expanded {
			a.value = m.expand(a.value)
		}
		if m.budget -= v.value.Len(); m.budget > 0 {
			v.value = job.Concat(v.value, job.Literal(" ", job.Span{}), a.value)
		}
	case a.operator == "!=", a.operator == "?=" && a.value.Len() == 0:
		// An empty default waits for the command line to fill it.
		v.value, v.expanded = job.Unknown(a.name.Span()), true
	case strings.HasPrefix(a.operator, ":"):
		v.value, v.expanded = m.expand(a.value), true
	default:
		v.value, v.expanded = a.value, false
	}
	v.name = a.name
	m.variables[name] = v
	if a.exported {
		m.export(name)
	}
}

func (m *makefile) export(name string) {
	v := m.variables[name]
	if !v.exported && !slices.Contains(m.exports[max(len(m.exports)-maxExports, 0):], name) {
		m.exports = append(m.exports, name)
	}
	v.exported = true
	m.variables[name] = v
}

// A shadowed variable is one that is replaced for a while.
type shadowed struct {
	name string
	variable
}

// shadow sets a variable until restore.
func (m *makefile) shadow(name string, v variable) {
	m.shadowed = append(m.shadowed, shadowed{name, m.variables[name]})
	m.variables[name] = v
}

// restore puts back all but the first n of the shadowed variables.
func (m *makefile) restore(n int) {
	for _, old := range slices.Backward(m.shadowed[n:]) {
		m.variables[old.name] = old.variable
	}
	m.shadowed = m.shadowed[:n]
}
