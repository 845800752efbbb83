package pyeval

import (
	"cmp"
	"strings"

	"github.com/sparkvet/sparkvet/parsers/python"
)

// annotated returns a value or, if it is unknown, what its annotation says that it is.
func (m *Machine) annotated(v Value, annotation python.Node, s *scope) Value {
	if v != nil || annotation.IsZero() {
		return v
	}
	running := m.frame.scope
	m.frame.scope = s
	v, optional := m.instanceOf(annotation)
	m.frame.scope = running
	if optional && isObject(v) {
		return m.OneOf(v, m.literal(None, annotation))
	}
	return v
}

// instanceOf returns a value of an outside type. Of a union, it prefers the host's.
func (m *Machine) instanceOf(annotation python.Node) (v Value, optional bool) {
	switch annotation.Kind() {
	case python.None:
		return nil, true
	case python.Name, python.Attribute:
		return m.instanceNamed(annotation.Source(), annotation), false
	case python.String:
		text := m.literal(Str, annotation)
		if !strings.ContainsAny(text.String(), "[|") {
			return m.instanceNamed(text.String(), annotation), false
		}
		return m.instanceOf(m.quoted(annotation))
	case python.Subscript:
		switch generic := annotation.Value(); generic.Name() {
		case "Optional", "Union":
			v, optional = m.instanceOf(annotation.Right())
			return v, optional || generic.Name() == "Optional"
		case "Annotated", "Final":
			return m.instanceOf(cmp.Or(annotation.Right().First(), annotation.Right()))
		default:
			return m.instanceOf(generic)
		}
	case python.Binary, python.Tuple:
		for member := range annotation.Children() {
			other, none := m.instanceOf(member)
			if optional = optional || none; v == nil || isObject(other) {
				v = other
			}
		}
	}
	return v, optional
}

// instanceNamed returns a value of the outside class with a dotted name. It loads no module of the project.
func (m *Machine) instanceNamed(name string, at python.Node) Value {
	root, rest, _ := strings.Cut(name, ".")
	switch root {
	case "str", "int", "bool", "float", "list", "dict", "tuple", "Any", "List", "Dict", "Tuple", "Callable":
		return nil
	}
	if !m.importedFromOutside(root) {
		return nil
	}
	class, _ := m.load(root)
	for part := range strings.SplitSeq(rest, ".") {
		if part != "" {
			class = m.attribute(class, part, at)
		}
	}
	if o, ok := class.(Object); ok {
		return m.host.Instance(o, at)
	}
	return derivedFrom(class)
}

func (m *Machine) importedFromOutside(name string) bool {
	mod := m.frame.scope.module
	if body := m.bodyOf(mod); body != nil && m.owner(name) == nil {
		if kind := body.firstBinding(name).Kind(); kind == python.Class || kind == python.Assign {
			return false
		}
		m.runBindings(&mod.scope, name)
	}
	found := m.owner(name)
	if found == nil {
		return len(mod.stars) > 0
	}
	pending, ok := found.value.(*pendingImport)
	return !ok || pending.found == nil
}

// quoted returns the expression in a string.
func (m *Machine) quoted(literal python.Node) python.Node {
	expression, ok := m.annotations[literal]
	if !ok {
		expression = python.Parse(literal.Text().TrimSpace()).Root().First().Value()
		m.annotations[literal] = expression
	}
	return expression
}
