package pyeval

import "github.com/sparkvet/sparkvet/parsers/python"

// Dict is a dict whose keys are scalars. A key that a literal repeats is kept twice; the later one counts.
type Dict struct {
	// entries holds a *pair, or alternatives of them, for each of keys.
	entries List
	keys    []string
	// doubted counts the first entries, which something out of sight may have replaced since.
	doubted int
	// unnamed holds the objects that were put under unknown keys.
	unnamed []Value
	// last finds a key in a large dict. It covers keys[:indexed].
	last    map[string]int
	indexed int
}

// A pair's value is read through valueOf.
type pair struct {
	key   *Scalar
	value Value
}

// deferred is a value in a table at the top of an imported module. Such tables tend to name the whole
// project, of which a program needs little, so it is evaluated when it is first read.
type deferred struct {
	node  python.Node
	scope *scope
}

func (m *Machine) valueOf(p *pair) Value {
	if later, ok := p.value.(*deferred); ok {
		p.value = nil // a table that refers to itself finds it unknown
		m.inBody(later.scope, nil, func() { p.value = m.eval(later.node) })
		m.store(p.value)
	}
	return p.value
}

func (m *Machine) newDict(at python.Node) *Dict {
	return m.dicts.Hold(Dict{entries: List{At: at, born: m.birth()}})
}

// smallTable is the size up to which searching a slice beats a map.
const smallTable = 12

// find returns the position of the last entry with a key, or -1.
func (d *Dict) find(key string) int {
	if len(d.keys) <= smallTable {
		return lastIndex(d.keys, key)
	}
	if d.last == nil {
		d.last = map[string]int{}
	}
	for ; d.indexed < len(d.keys); d.indexed++ {
		d.last[d.keys[d.indexed]] = d.indexed + 1
	}
	return d.last[key] - 1
}

func lastIndex(keys []string, key string) int {
	i := len(keys) - 1
	for i >= 0 && keys[i] != key {
		i--
	}
	return i
}

// put sets a key. Unless replace is set, an earlier entry with that key stays, to be seen as overridden.
func (m *Machine) put(d *Dict, key, v Value, at python.Node, replace bool) {
	if _, several := key.(*either); several {
		m.Each(key, func(key Value) Value {
			m.put(d, key, v, at, replace)
			return nil
		})
		return
	}
	m.store(v)
	m.noteKept(v)
	name, ok := key.(*Scalar)
	if isObject(v) && !isData(v) && (!ok || !name.known()) {
		d.unnamed = append(d.unnamed, v)
	}
	if !ok || len(d.keys) >= maxItems {
		d.entries.Open = at
		return
	}
	if m.loop != nil && name.rope != nil && m.mentionsHost(name) {
		m.Changed()
	}
	entry := m.pairs.Hold(pair{name, v})
	if !name.known() {
		d.entries.Open = at
	} else if replace {
		if i := d.find(name.String()); i >= 0 {
			d.entries.Items[i] = m.write(d.entries.Items[i], entry, d.entries.born, false)
			return
		}
	}
	d.keys = append(d.keys, name.String())
	d.entries.add(m.write(missing, entry, d.entries.born, false))
}

func (m *Machine) remove(d *Dict, key Value, at python.Node) {
	name, ok := key.(*Scalar)
	if m.steps += len(d.keys) / 16; !ok || !name.known() || m.spent() {
		d.entries.Open = at
		return
	}
	for i, key := range d.keys {
		if key == name.String() {
			d.entries.Items[i], d.entries.patchy = m.write(d.entries.Items[i], missing, d.entries.born, false), true
		}
	}
}

// lookup returns the value of a key, or otherwise on the paths where the dict lacks it.
func (m *Machine) lookup(d *Dict, key string, otherwise Value) Value {
	if !d.entries.Open.IsZero() {
		// Unseen entries may hold the key, so a default is only assumed.
		if otherwise = Assume(otherwise); otherwise == missing {
			otherwise = nil
		}
	}
	i := d.find(key)
	v := m.entryAt(d, i, otherwise)
	if _, constant := v.(*Scalar); constant && 0 <= i && i < d.doubted {
		return nil
	}
	return v
}

func (m *Machine) entryAt(d *Dict, i int, otherwise Value) Value {
	if i < 0 {
		return otherwise
	}
	return m.split(d.entries.Items[i], func(entry Value) Value {
		if p, ok := entry.(*pair); ok {
			return m.settle(m.valueOf(p))
		}
		if entry == missing {
			return m.entryAt(d, lastIndex(d.keys[:i], d.keys[i]), otherwise)
		}
		return nil
	})
}

func (m *Machine) view(d *Dict, f func(*pair) Value) *List {
	return m.mapItems(&d.entries, func(_ int, entry Value) Value {
		if p, ok := entry.(*pair); ok {
			return f(p)
		}
		return nil
	})
}

// Pairs visits the keys and values of a dict or of a list of pairs, each under the choices that put it
// there. It returns a place that may add pairs which we cannot see, or the zero node.
func (m *Machine) Pairs(v Value, at python.Node, visit func(key, value Value)) (open python.Node) {
	m.Each(v, func(v Value) Value {
		entries := contentsOf(v)
		if entries == nil || !m.affordsItems(entries, at) {
			open = at
			return nil
		}
		if !entries.Open.IsZero() {
			open = entries.Open
		}
		for _, entry := range entries.Items {
			m.Each(entry, func(entry Value) Value {
				if p, ok := entry.(*pair); ok {
					visit(p.key, m.valueOf(p))
				} else if l, ok := entry.(*List); ok && len(l.Items) == 2 {
					visit(l.Items[0], l.Items[1])
				} else {
					open = at
				}
				return nil
			})
		}
		return nil
	})
	return open
}

func (m *Machine) update(d *Dict, from Value, at python.Node, replace bool) {
	if open := m.Pairs(from, at, func(key, v Value) { m.put(d, key, v, at, replace) }); !open.IsZero() {
		d.entries.Open, d.doubted = open, len(d.keys)
	}
}

// grouped returns a key that remembers the literal in which it is written.
func (m *Machine) grouped(key Value, literal *python.Node) Value {
	s, ok := key.(*Scalar)
	if !ok || s.group != nil {
		return key
	}
	keyed := m.scalars.Hold(*s)
	keyed.group = literal
	return keyed
}

func (m *Machine) dictMethod(d *Dict, c *Call) Value {
	switch c.Method {
	case "get", "pop", "setdefault":
		otherwise := c.Arg(1, "")
		if len(c.Args) < 2 {
			otherwise = m.literal(None, c.Name())
		}
		v := m.Each(c.Arg(0, ""), func(key Value) Value { return m.indexDict(d, key, c.ArgNode(0, ""), otherwise) })
		if c.Method == "pop" {
			m.activity++
			m.remove(d, c.Arg(0, ""), c.Node)
		} else if c.Method == "setdefault" && d.find(StringOf(c.Arg(0, ""))) < 0 {
			m.keep(v)
			m.setIndex(d, c.Arg(0, ""), v, c.Node)
		}
		return v
	case "items":
		return m.view(d, func(p *pair) Value {
			return m.lists.Hold(List{Items: append(m.items.Room(2), p.key, m.valueOf(p)), At: d.entries.At})
		})
	case "keys":
		return m.sequence(d, c.Node)
	case "values":
		return m.view(d, func(p *pair) Value { return m.valueOf(p) })
	case "update":
		m.activity++
		if len(c.Args) > 0 {
			m.update(d, c.Args[0], c.Node, true)
		}
		m.updateByKeyword(d, c)
	case "copy":
		return m.copyOf(d, c.Node, 1)
	case "clear", "popitem":
		*d = Dict{entries: List{At: d.entries.At, Open: c.Node, born: d.entries.born}}
	}
	return nil
}

func (m *Machine) makeDict(c *Call) Value {
	if isData(c.Arg(0, "")) {
		return c.Args[0]
	}
	d := m.newDict(c.Node)
	if len(c.Args) > 0 {
		m.update(d, c.Args[0], c.Node, false)
	}
	m.updateByKeyword(d, c)
	return d
}

func (m *Machine) updateByKeyword(d *Dict, c *Call) {
	for _, keyword := range c.Keywords {
		m.putKeyword(d, keyword, c.Node)
	}
	if !c.OpenKeywords.IsZero() {
		d.entries.Open = c.OpenKeywords
	}
}

func (m *Machine) putKeyword(d *Dict, keyword Keyword, at python.Node) {
	if !mayBeMissing(keyword.Value) {
		m.put(d, keyword.Key, keyword.Value, at, true)
		return
	}
	m.Each(keyword.Value, func(v Value) Value {
		m.put(d, keyword.Key, v, at, true)
		return nil
	})
}
