package pyeval

import (
	"cmp"
	"math"
	"strings"

	"github.com/sparkvet/sparkvet/parsers/python"
)

func (m *Machine) eval(n python.Node) Value {
	if !m.descend(n) {
		return nil
	}
	v := m.evalByKind(n)
	m.height--
	if m.frame.inspecting && !n.Kind().IsLiteral() {
		m.noteInspected(v)
	}
	return v
}

func (m *Machine) evalByKind(n python.Node) Value {
	switch n.Kind() {
	case python.Name:
		return m.evalName(n)
	case python.Attribute:
		return m.evalAttribute(n)
	case python.Call:
		return m.evalCall(n)
	case python.String, python.Bytes:
		return m.literal(Str, n)
	case python.Number:
		if code := n.Source(); strings.ContainsAny(code, ".eEjJ") && !strings.ContainsAny(code, "xX") {
			return m.literal(Float, n)
		}
		return m.literal(Int, n)
	case python.True, python.False:
		return m.literal(Bool, n)
	case python.None:
		return m.literal(None, n)
	case python.FString:
		return m.evalFString(n)
	case python.Subscript:
		return m.evalSubscript(n)
	case python.Tuple, python.List, python.Set:
		return m.evalList(n)
	case python.Dict:
		return m.evalDict(n)
	case python.ListComp, python.SetComp, python.DictComp, python.Generator:
		return m.comprehension(n)
	case python.Unary:
		return m.evalUnary(n)
	case python.Binary:
		return m.evalBinary(n)
	case python.Compare:
		return m.evalCompare(n)
	case python.Conditional:
		return m.pick(m.test(n.Test()), func() Value { return m.eval(n.Left()) }, func() Value { return m.eval(n.Right()) })
	case python.Lambda:
		return m.newFunction(n)
	case python.Walrus:
		v := m.eval(n.Value())
		m.bind(n.Target(), v)
		return v
	case python.Await:
		return m.eval(n.Value())
	case python.Yield, python.YieldFrom:
		m.yield(n)
		return nil
	}
	m.touchParts(n)
	return nil
}

func (m *Machine) evalIn(s *scope, n python.Node) Value {
	running := m.frame.scope
	m.frame.scope = s
	v := m.eval(n)
	m.frame.scope = running
	return v
}

// touch evaluates an expression whose value nothing can use, so it builds no strings and no containers.
// It returns the value all the same if that came for free.
func (m *Machine) touch(n python.Node) Value {
	switch n.Kind() {
	case python.Absent, python.String, python.Bytes, python.Number, python.True, python.False, python.None, python.Identifier:
		return nil
	case python.FString, python.Field, python.Tuple, python.List, python.Set, python.Dict, python.Pair, python.Keyword:
		m.touchParts(n)
		return nil
	}
	return m.eval(n)
}

func (m *Machine) touchParts(n python.Node) {
	for part := range n.Children() {
		m.store(m.touch(part))
	}
}

func (m *Machine) evalName(n python.Node) Value {
	v, ok := m.load(n.Source())
	if !ok {
		return m.builtinName(n)
	}
	m.read(v, n)
	return m.unlessRefuted(v)
}

func (m *Machine) read(v Value, at python.Node) {
	switch v := v.(type) {
	case *either:
		m.read(v.arms[0], at)
		m.read(v.arms[1], at)
	case *Outside:
		m.host.Read(v, at)
	default:
		if isObject(v) {
			m.host.Read(v, at)
		}
	}
}

func (m *Machine) evalAttribute(n python.Node) Value {
	return m.eachReceiver(m.eval(n.Value()), n, python.Node{}, func(receiver Value) Value {
		return m.unlessRefuted(m.attribute(receiver, n.Name(), n))
	})
}

// eachReceiver applies f to each alternative of an attribute's receiver that can have attributes, after
// letting the host recognise an unknown one.
func (m *Machine) eachReceiver(receiver Value, attribute, call python.Node, f func(Value) Value) Value {
	if _, several := receiver.(*either); !several {
		return f(m.adopt(receiver, attribute, call))
	}
	return m.Each(receiver, func(receiver Value) Value {
		if s, ok := receiver.(*Scalar); ok && s.Kind == None {
			return unset
		}
		return f(m.adopt(receiver, attribute, call))
	})
}

func (m *Machine) adopt(receiver Value, attribute, call python.Node) Value {
	from := ""
	switch v := receiver.(type) {
	case nil:
	case *Outside:
		from = v.Package
	case *Scalar:
		// A global that starts as None is set by code that this program did not run.
		if v.Kind != None {
			return receiver
		}
		receiver = nil
	default:
		return receiver
	}
	o := m.host.Adopt(from, attribute, call)
	if o == nil {
		return receiver
	}
	if name := attribute.Value(); name.Kind() == python.Name {
		if found := m.frame.scope.find(name.Source()); found != nil && found.value == receiver {
			found.value = o
		}
	}
	return o
}

func (m *Machine) attribute(receiver Value, name string, at python.Node) Value {
	var v Value
	switch receiver := receiver.(type) {
	case *instance:
		v = m.instanceAttribute(receiver, name, at)
	case *class:
		v, _ = m.member(m.lineage(receiver), name, receiver, at)
	case *namespace:
		v, _ = m.get(&receiver.scope, name)
	case *super:
		v = m.superAttribute(receiver, name, at)
	case *module:
		v = m.moduleAttribute(receiver, name)
	case *Outside:
		return m.outsideAttribute(receiver, name, false)
	case *Scalar:
		return scalarAttribute(receiver, name)
	case Object:
		return m.host.Attribute(receiver, name, at)
	}
	m.read(v, at)
	return v
}

func (m *Machine) evalSubscript(n python.Node) Value {
	owner, index := m.eval(n.Value()), n.Right()
	if _, outside := owner.(*Outside); owner == nil || outside {
		m.touch(index)
		return derivedFrom(owner)
	}
	if index.Kind() == python.Slice {
		return m.Each(owner, func(owner Value) Value { return m.slice(owner, index) })
	}
	outer := m.newest
	m.newest = 0
	key := m.eval(index)
	v := m.eachPair(owner, key, func(owner, key Value) Value {
		switch owner := owner.(type) {
		case *Dict:
			return m.indexDict(owner, key, index, missing)
		case *List:
			if i, ok := position(owner, key); ok {
				return m.settle(owner.Items[i])
			}
			if owner.sampled {
				return m.anyObject(owner.Items)
			}
		case *class:
			return owner // Base[T]
		case *instance:
			return m.CallWith(m.instanceAttribute(owner, "__getitem__", n), n, key)
		case *Scalar:
			if i, ok := IntOf(key); ok {
				return m.substring(owner, i, cmp.Or(i+1, math.MaxInt64), n)
			}
		case Object:
			return m.host.Index(owner, key, n)
		}
		return derivedFrom(owner)
	})
	m.newest = max(outer, m.newest)
	return v
}

// indexDict looks a key up. An unknown key may select any entry of a small dict.
func (m *Machine) indexDict(d *Dict, key Value, at python.Node, otherwise Value) Value {
	if d.unnamed != nil && d.find(StringOf(key)) < 0 {
		return m.anyObject(d.unnamed)
	}
	if name, ok := key.(*Scalar); ok && name.known() {
		return m.Each(m.lookup(d, name.String(), otherwise), func(v Value) Value {
			if name.Assumed {
				return Assume(v)
			}
			return v
		})
	}
	if len(d.keys) == 0 || len(d.keys) > maxChoices/2 || !d.entries.Open.IsZero() {
		return nil
	}
	var from func(i int) Value
	from = func(i int) Value {
		if i == len(d.keys) {
			return otherwise
		}
		return m.pick(m.equality(at, d.keys[i]), func() Value { return m.entryAt(d, i, otherwise) }, func() Value { return from(i + 1) })
	}
	return m.present(from(0))
}

func (m *Machine) slice(owner Value, bounds python.Node) Value {
	bound := func(n python.Node, otherwise int64) (int64, bool) {
		if n.IsZero() {
			return otherwise, true
		}
		v := m.eval(n)
		i, ok := IntOf(v)
		return i, ok && !isAssumed(v)
	}
	start, okStart := bound(bounds.Left(), 0)
	end, okEnd := bound(bounds.Right(), math.MaxInt64)
	exact := okStart && okEnd && bounds.Value().IsZero()
	switch owner := owner.(type) {
	case *Scalar:
		if exact {
			return m.substring(owner, start, end, bounds)
		}
	case *List:
		if !exact || !owner.Exact() {
			return nil
		}
		from, to := clamp(start, end, len(owner.Items))
		return m.copyItems("list", &List{Items: owner.Items[from:to], At: bounds}, bounds)
	}
	if isData(owner) {
		return owner
	}
	return derivedFrom(owner)
}

// clamp returns the offsets that the bounds of a slice select.
func clamp(start, end int64, length int) (from, to int) {
	offset := func(i int64) int {
		if i < 0 {
			i += int64(length)
		}
		return int(min(max(i, 0), int64(length)))
	}
	return offset(start), max(offset(start), offset(end))
}

func (m *Machine) evalList(n python.Node) Value {
	l, count := m.NewList(n), n.Len()
	if m.isMereData(n, count) {
		l.Open = n
		return l
	}
	l.Items = m.items.Room(count)
	for item := range n.Items() {
		if item.Kind() == python.Starred {
			m.extend(l, m.eval(item.Value()), item)
			continue
		}
		v := m.eval(item)
		if entry, ok := v.(*List); ok && item.Kind() == python.Tuple && len(entry.Items) == 2 {
			entry.Items[0] = m.grouped(entry.Items[0], &l.At)
		}
		m.push(l, v, item)
	}
	return l
}

func (m *Machine) evalDict(n python.Node) Value {
	d, count := m.newDict(n), n.Len()
	onDemand := m.frame.scope.body != nil && m.loop == nil
	if m.isMereData(n, count) {
		d.entries.Open = n
		return d
	}
	d.keys, d.entries.Items = make([]string, 0, count), m.items.Room(count)
	for item := range n.Items() {
		if item.Kind() == python.DoubleStarred {
			m.update(d, m.eval(item.Value()), item, false)
			continue
		}
		key, value := m.eval(item.Left()), item.Right()
		if s, ok := key.(*Scalar); ok && s.node == item.Left() {
			s.group = &d.entries.At // nothing else has seen it yet
		}
		key = m.grouped(key, &d.entries.At)
		if onDemand && !value.Kind().IsLiteral() {
			m.put(d, key, &deferred{value, m.frame.scope}, item.Left(), false)
		} else {
			m.put(d, key, m.eval(value), item.Left(), false)
		}
	}
	return d
}
