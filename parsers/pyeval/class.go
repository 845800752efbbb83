package pyeval

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/parsers/python"
)

// maxLineage is how many classes, its own included, a class may inherit from.
const maxLineage = 64

// class is a class of the project. Its bases and its body are evaluated when they are first needed.
type class struct {
	node    python.Node
	closure *scope
	members *scope
	// order is the class and its ancestors in the project, nearest first.
	order []*class
	// outside is the first ancestor from outside the project, and opaque is set if any cannot be seen.
	outside *Outside
	opaque  bool
	// specimen is the instance on which methods without a caller are evaluated.
	specimen *instance
}

type instance struct {
	class      *class
	attributes scope
	// open is set if code that we cannot see may have replaced what its class supplies.
	open bool
	// stale is the moment before which any of its methods may have run, and changed its attributes.
	stale Moment
	// made is the call that constructed it. It is kept only when calls are watched.
	made *Call
}

// namespace is a types.SimpleNamespace or a named tuple, and record the class of the latter.
type (
	namespace struct{ scope }
	record    struct{ fields []string }
)

// newNamespace returns an object with the arguments of a call as attributes. Fields name the positional ones.
func (m *Machine) newNamespace(c *Call, fields []string) Value {
	object, attributes := &namespace{scope{born: m.birth()}}, slices.Clone(c.Keywords)
	for i, v := range c.Args[:min(len(c.Args), len(fields))] {
		attributes = append(attributes, Keyword{Name: fields[i], Value: v})
	}
	for _, attribute := range attributes {
		m.keep(attribute.Value)
		m.set(&object.scope, attribute.Name, m.present(attribute.Value))
	}
	return object
}

// newRecord is collections.namedtuple, given the names of the fields.
func newRecord(names Value) Value {
	if l, ok := names.(*List); ok && l.Exact() {
		r := &record{}
		for _, name := range l.Items {
			r.fields = append(r.fields, StringOf(name))
		}
		return r
	}
	return &record{strings.Fields(strings.ReplaceAll(StringOf(names), ",", " "))}
}

// super is what super() returns: self, seen through the classes that come after one.
type super struct {
	self  Value
	after *class
}

// initializer is the __init__ of an instance's outside base class.
type initializer struct{ instance *instance }

func (m *Machine) defineClass(n python.Node) Value {
	c := &class{node: n, closure: m.frame.scope}
	if c.closure.module == m.entry {
		m.membersOf(c)
	}
	return c
}

func (m *Machine) membersOf(c *class) *scope {
	if c.members != nil {
		return c.members
	}
	c.members = &scope{parent: c.closure, module: c.closure.module, born: c.closure.born}
	if body := c.closure.body; body != nil && body.classes[c.node] != nil {
		c.members.body = newOnDemand(body.classes[c.node], c)
	} else {
		m.inBody(c.members, c, func() { m.run(c.node.Body()) })
	}
	return c.members
}

func (m *Machine) lineage(c *class) []*class {
	if c.order != nil {
		return c.order
	}
	c.order = []*class{c}
	order := []*class{c}
	for item := range c.node.Items() {
		if item.Kind() == python.Keyword || item.Source() == "object" || item.Source() == "ABC" {
			continue
		}
		switch base := m.evalIn(c.closure, item).(type) {
		case *class:
			// A shared ancestor comes after all its heirs.
			inherited := m.lineage(base)
			order = append(slices.DeleteFunc(order, func(a *class) bool { return a != c && slices.Contains(inherited, a) }), inherited...)
			if c.opaque = c.opaque || base.opaque; c.outside == nil {
				c.outside = base.outside
			}
		case *Outside:
			if c.opaque = true; c.outside == nil && !isStandard(base.Package) {
				c.outside = base
			}
		default:
			c.opaque = true
		}
	}
	c.order = order[:min(len(order), maxLineage)]
	return c.order
}

// member finds a name in the first of some classes that has it, as seen from an instance or a class.
func (m *Machine) member(classes []*class, name string, self Value, at python.Node) (Value, bool) {
	for _, c := range classes {
		if v, ok := m.get(m.membersOf(c), name); ok {
			return m.Each(v, func(v Value) Value { return m.boundTo(self, v, at) }), true
		}
	}
	return nil, false
}

func (m *Machine) boundTo(self, member Value, at python.Node) Value {
	f, ok := member.(*Function)
	if !ok || f.style == static {
		return member
	}
	object, isInstance := self.(*instance)
	switch {
	case f.style == classMethod && isInstance:
		return m.methods.Hold(method{f, object.class})
	case f.style == property && isInstance:
		return m.callFunction(f, self, &Call{Node: at})
	case f.style == classMethod || isInstance:
		return m.methods.Hold(method{f, self})
	}
	return f
}

func (m *Machine) instanceAttribute(object *instance, name string, at python.Node) Value {
	if v, ok := m.get(&object.attributes, name); ok {
		if object.stale > 0 && object.attributes.find(name).written < object.stale {
			loosen(v, at)
			return m.Each(v, Assume)
		}
		return v
	}
	switch name {
	case "__class__":
		return object.class
	case "__dict__":
		return m.attributesOf(object, at)
	}
	v, _ := m.member(m.lineage(object.class), name, object, at)
	if object.open {
		return assumeKnown(v)
	}
	return v
}

func (m *Machine) superAttribute(s *super, name string, at python.Node) Value {
	c := s.after
	object, isInstance := s.self.(*instance)
	if isInstance {
		c = object.class
	}
	order := m.lineage(c)
	v, ok := m.member(order[slices.Index(order, s.after)+1:], name, s.self, at)
	if !ok && isInstance && name == "__init__" {
		return &initializer{object}
	}
	if !ok && name == "__new__" {
		return allocator
	}
	return v
}

func (m *Machine) setAttribute(owner Value, name string, v Value, at python.Node) {
	switch owner := owner.(type) {
	case *instance:
		if setter := m.setterOf(owner.class, name); setter != nil {
			m.CallWith(m.methods.Hold(method{setter, owner}), at, v)
		} else {
			m.set(&owner.attributes, name, v)
		}
	case *namespace:
		m.set(&owner.scope, name, v)
	case *class:
		m.runBindings(m.membersOf(owner), name)
		m.set(owner.members, name, v)
	case *module:
		m.moduleAttribute(owner, name)
		m.set(&owner.scope, name, v)
	}
}

// setterOf returns the function that takes what is assigned to a property, or nil.
func (m *Machine) setterOf(c *class, name string) *Function {
	for _, ancestor := range m.lineage(c) {
		if member, ok := m.get(m.membersOf(ancestor), name); ok {
			if getter, ok := member.(*Function); ok {
				return getter.setter
			}
			break
		}
	}
	return nil
}

func (m *Machine) instantiate(c *class, call *Call) Value {
	var made Value
	if allocate, ok := m.member(m.lineage(c), "__new__", c, call.Node); ok {
		if f, ok := allocate.(*Function); ok {
			made = m.callFunction(f, c, call)
		}
	}
	return m.Each(made, func(made Value) Value {
		if made == nil {
			made = m.newInstance(c, call)
		}
		if object, ok := made.(*instance); ok {
			m.construct(object, call)
		}
		return made
	})
}

func (m *Machine) newInstance(c *class, call *Call) *instance {
	object := &instance{class: c, attributes: scope{born: m.Now()}}
	if m.watch != nil {
		object.made = m.keptCall(call)
	}
	return object
}

func (m *Machine) construct(object *instance, call *Call) {
	order := m.lineage(object.class)
	if init, ok := m.member(order, "__init__", object, call.Node); ok {
		m.Invoke(init, call)
		return
	}
	m.fillFields(object, call)
	m.initialize(&initializer{object}, call)
	if after, ok := m.member(order, "__post_init__", object, call.Node); ok {
		m.CallWith(after, call.Node)
	}
}

// initialize passes arguments on to an instance's outside base class.
func (m *Machine) initialize(init *initializer, c *Call) {
	if base := init.instance.class.outside; base != nil {
		m.watchCall(base.name, c, init.instance)
	}
	m.unseen(c)
}

// lacks reports whether an instance of a class that we see whole has no attribute with a name.
func (m *Machine) lacks(owner Value, name string) bool {
	object, ok := owner.(*instance)
	if !ok || object.open || object.attributes.find(name) != nil {
		return false
	}
	found := slices.ContainsFunc(m.lineage(object.class), func(c *class) bool {
		_, has := m.get(m.membersOf(c), name)
		return has
	})
	return !found && !object.class.opaque
}

// attributesOf is vars() and dataclasses.asdict. It returns a copy, which is open since others may set more.
func (m *Machine) attributesOf(v Value, at python.Node) Value {
	object, ok := v.(*instance)
	if !ok {
		return nil
	}
	d := m.newDict(at)
	d.entries.Open = at
	m.steps += len(object.attributes.variables)
	for i := 0; i < len(object.attributes.variables) && m.affords(at); i++ {
		attribute := object.attributes.variables[i]
		m.put(d, m.computed(Str, attribute.name, at), m.settle(attribute.value), at, true)
	}
	return d
}
