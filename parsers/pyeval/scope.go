package pyeval

import (
	"slices"

	"github.com/sparkvet/sparkvet/parsers/python"
)

// scope holds the names of a module, a call, a class or an instance.
type scope struct {
	variables []variable
	// index finds a variable once there are too many to search.
	index  map[string]int32
	parent *scope
	module *module
	born   Moment
	// body is set if it binds its names on demand.
	body *onDemand
	// shared lists the names that a function declares global or nonlocal.
	shared []string
}

type variable struct {
	name    string
	value   Value
	written Moment
	// asked is set once it has been read, so that the statements behind it have run.
	asked bool
	// digest tells most names apart without reading them.
	digest uint16
}

func digestOf(name string) uint16 {
	if name == "" {
		return 0
	}
	return uint16(len(name))<<10 ^ uint16(name[0])<<5 ^ uint16(name[len(name)-1])
}

func (m *Machine) newScope(parent *scope, room int) *scope {
	return m.scopes.Hold(scope{variables: m.variables.Room(room), parent: parent, module: parent.module, born: m.Now()})
}

// find returns a variable, which stays valid only until the next one is added.
func (s *scope) find(name string) *variable {
	if s.index != nil {
		if i, ok := s.index[name]; ok {
			return &s.variables[i]
		}
		return nil
	}
	digest := digestOf(name)
	for i := range s.variables {
		if s.variables[i].digest == digest && s.variables[i].name == name {
			return &s.variables[i]
		}
	}
	return nil
}

// declare adds a variable to a scope that lacks it.
func (m *Machine) declare(s *scope, name string, v Value) {
	if len(s.variables) == cap(s.variables) {
		s.variables = append(m.variables.Room(max(2*len(s.variables), 4)), s.variables...)
	}
	s.variables = append(s.variables, variable{name: name, value: v, written: m.Now(), digest: digestOf(name)})
	if s.index == nil && len(s.variables) > 8*smallTable {
		s.index = make(map[string]int32, 16*smallTable)
	}
	for i := len(s.index); s.index != nil && i < len(s.variables); i++ {
		s.index[s.variables[i].name] = int32(i)
	}
}

// get returns the value of a name in one scope.
func (m *Machine) get(s *scope, name string) (Value, bool) {
	found := s.find(name)
	if s.body != nil && (found == nil || !found.asked) {
		m.runBindings(s, name)
		found = s.find(name)
	}
	if found == nil {
		return nil, false
	}
	found.asked = true
	m.newest = max(m.newest, found.written)
	if pending, ok := found.value.(*pendingImport); ok {
		found.value = nil // an import cycle finds it unknown
		v := m.finishImport(pending)
		s.find(name).value = v
		return v, true
	}
	return m.settle(found.value), true
}

// set writes a name in one scope.
func (m *Machine) set(s *scope, name string, v Value) {
	found := s.find(name)
	if found == nil {
		m.declare(s, name, v)
		return
	}
	if len(m.path) > 0 {
		// An import can wait only while it is a variable's sole value.
		if pending, ok := v.(*pendingImport); ok {
			v = m.finishImport(pending)
		}
		if _, ok := found.value.(*pendingImport); ok {
			m.get(s, name)
		}
		found = s.find(name)
	}
	found.value = m.write(found.value, v, s.born, s == m.frame.scope && s.parent != nil)
	found.written = m.Now()
}

// load returns the value of a name in the running code.
func (m *Machine) load(name string) (Value, bool) {
	s := m.frame.scope
	for ; s.parent != nil; s = s.parent {
		if v, ok := m.get(s, name); ok {
			return v, true
		}
	}
	return m.global(s.module, name)
}

// bindName assigns to a name in the running code.
func (m *Machine) bindName(name string, v Value) {
	s := m.frame.scope
	if slices.Contains(s.shared, name) {
		m.load(name) // an imported module binds its names on demand
		for s = s.parent; s.parent != nil && s.find(name) == nil; {
			s = s.parent
		}
		m.keep(v)
	}
	m.set(s, name, v)
}

// keep notes that a value is written to a place which outlives the running function.
func (m *Machine) keep(v Value) {
	if v != nil {
		m.activity++
		m.store(v)
	}
}

// owner returns the variable that a name refers to, if it is bound already.
func (m *Machine) owner(name string) *variable {
	for s := m.frame.scope; s != nil; s = s.parent {
		if found := s.find(name); found != nil {
			return found
		}
	}
	return nil
}

// bind assigns a value to a target.
func (m *Machine) bind(target python.Node, v Value) {
	switch target.Kind() {
	case python.Name, python.Identifier:
		m.bindName(target.Name(), v)
	case python.Tuple, python.List:
		m.unpack(target, v)
	case python.Attribute:
		m.keep(v)
		m.Each(m.eval(target.Value()), func(owner Value) Value {
			m.setAttribute(owner, target.Name(), v, target)
			return nil
		})
	case python.Subscript:
		m.keep(v)
		owner, key := m.eval(target.Value()), m.eval(target.Right())
		m.Each(owner, func(owner Value) Value {
			m.setIndex(owner, key, v, target)
			return nil
		})
	}
}

func (m *Machine) unpack(targets python.Node, v Value) {
	i, count, starred := 0, targets.Len(), false
	for target := range targets.Items() {
		isRest := target.Kind() == python.Starred
		part := m.Each(v, func(v Value) Value {
			l, ok := v.(*List)
			if !ok || !l.Exact() || len(l.Items) < count-1 {
				return derivedFrom(v)
			}
			// What follows the star is counted from the end.
			fromEnd := len(l.Items) - (count - i)
			switch {
			case isRest:
				return m.copyItems("list", &List{Items: l.Items[i : fromEnd+1], At: target}, target)
			case starred:
				return m.settle(l.Items[fromEnd])
			case i < len(l.Items):
				return m.settle(l.Items[i])
			}
			return nil
		})
		if starred, i = starred || isRest, i+1; isRest {
			target = target.Value()
		}
		m.bind(target, part)
	}
}

func (m *Machine) setIndex(owner, key, v Value, at python.Node) {
	switch owner := owner.(type) {
	case *Dict:
		m.put(owner, m.grouped(key, new(at)), v, at, true)
	case *List:
		if i, ok := position(owner, key); ok {
			owner.Items[i] = m.write(owner.Items[i], v, owner.born, false)
		} else {
			owner.forget(at)
		}
	case *instance:
		m.CallWith(m.instanceAttribute(owner, "__setitem__", at), at, key, v)
	case Object:
		m.host.SetIndex(owner, key, v, at)
	}
}

// position returns the item of a list that an index certainly selects.
func position(l *List, index Value) (int, bool) {
	i, ok := IntOf(index)
	if i < 0 {
		i += int64(len(l.Items))
	}
	return int(i), ok && 0 <= i && i < int64(len(l.Items)) && l.Exact()
}
