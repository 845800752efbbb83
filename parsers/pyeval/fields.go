package pyeval

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/parsers/python"
)

// fillFields sets the annotated fields of a class without an __init__, as a dataclass or a model does.
func (m *Machine) fillFields(object *instance, c *Call) {
	// A settings model reads the environment, so a default may be replaced.
	object.open = object.open || c.Open() || object.class.opaque
	positions := map[string]int{}
	for _, ancestor := range slices.Backward(object.class.order) {
		for field := range ancestor.node.Body().Items() {
			if field.Kind() != python.AnnAssign || strings.Contains(field.Annotation().Source(), "ClassVar") {
				continue
			}
			name, position := field.Target().Source(), -1
			if known, redeclared := positions[name]; redeclared {
				position = known
			} else if len(positions) < len(c.Args) {
				position, positions[name] = len(positions), len(positions)
			}
			m.fillField(object, field, ancestor.closure, c, position)
		}
		m.forgetValidated(object, ancestor.node)
	}
}

// forgetValidated makes unknown the fields that a model's validators may replace.
func (m *Machine) forgetValidated(object *instance, class python.Node) {
	for member := range class.Body().Items() {
		for decorator := range member.Decorators() {
			if !strings.HasSuffix(decorator.Value().Source(), "validator") || onlyChecks(member) {
				continue
			}
			for field := range decorator.Items() {
				if name, ok := field.Verbatim(); ok {
					m.set(&object.attributes, name, nil)
				}
			}
		}
	}
}

// onlyChecks reports whether a function can return nothing but what it was given.
func onlyChecks(function python.Node) bool {
	for n := range function.All() {
		if kind := n.Kind(); kind == python.Assign || kind == python.AugAssign || kind == python.Return && n.Value().Kind() != python.Name {
			return false
		}
	}
	return true
}

func (m *Machine) fillField(object *instance, field python.Node, closure *scope, c *Call, position int) {
	name, fallback := field.Target().Source(), field.Value()
	var v Value
	switch {
	case c.Has(position, name):
		v = m.present(c.Arg(position, name))
	case fallback.Kind().IsLiteral() && (!object.open || fallback.Kind() != python.None):
		return // the class supplies it
	case strings.Contains(fallback.Source(), "default_factory"):
		v = m.evalIn(closure, fallback) // each instance has its own
	default:
		v, _ = m.member(object.class.order, name, object, field)
	}
	if object.open && !c.Has(position, name) {
		v = assumeKnown(v)
	}
	m.keep(v)
	m.set(&object.attributes, name, m.annotated(v, field.Annotation(), closure))
}
