package pyeval

import (
	"slices"

	"github.com/sparkvet/sparkvet/parsers/python"
)

// List is a list, tuple, set or generator.
type List struct {
	// Items that were added on some paths only have alternatives that Each skips.
	Items []Value
	At    python.Node
	// Open is a place that may add items which we cannot see.
	Open python.Node
	// sampled is set if a loop of unknown length added items, so that each stands for any number like it.
	sampled bool
	// patchy is set once an item may be missing.
	patchy bool
	born   Moment
	// gaps are the positions at which unseen items come, as far as that is known.
	gaps []int
}

// Exact reports whether the list has exactly its Items on every path.
func (l *List) Exact() bool {
	return l.Open.IsZero() && !l.sampled && !l.patchy
}

// unseenAt returns the positions at which a list may have items that we cannot see.
func (l *List) unseenAt() []int {
	if len(l.gaps) > 0 || l.Open.IsZero() {
		return l.gaps
	}
	return []int{len(l.Items)}
}

// NewList returns a list that was made at a place.
func (m *Machine) NewList(at python.Node, items ...Value) *List {
	return m.lists.Hold(List{Items: items, At: at, born: m.birth()})
}

func (m *Machine) push(l *List, v Value, at python.Node) {
	m.store(v)
	m.noteKept(v)
	if len(l.Items) >= maxItems {
		m.giveUp(at, "a list grows too long to follow")
		l.Open = at
		return
	}
	l.sampled = l.sampled || m.repeatsSince(l.born)
	l.add(m.write(missing, v, l.born, false))
}

func (l *List) add(item Value) {
	l.Items, l.patchy = append(l.Items, item), l.patchy || mayBeMissing(item)
}

// forget gives up on a list's items.
func (l *List) forget(at python.Node) { l.Items, l.Open, l.gaps = nil, at, nil }

func (m *Machine) extend(l *List, v Value, at python.Node) {
	m.Each(v, func(v Value) Value {
		other := m.sequence(v, at)
		if !m.affordsItems(other, at) {
			l.Open = at
			return nil
		}
		for _, gap := range other.unseenAt() {
			if len(l.gaps) < shortList {
				l.gaps = append(l.gaps, len(l.Items)+gap)
			}
		}
		for _, item := range other.Items {
			m.push(l, item, at)
		}
		l.sampled = l.sampled || other.sampled
		if !other.Open.IsZero() {
			l.Open = other.Open
		}
		return nil
	})
}

// sequence returns what iterating over a value yields.
func (m *Machine) sequence(v Value, at python.Node) *List {
	switch v := v.(type) {
	case *List:
		return v
	case *Dict:
		return m.view(v, func(p *pair) Value { return p.key })
	}
	return m.lists.Hold(List{At: at, Open: at})
}

// mapItems returns a list of the same shape as another.
func (m *Machine) mapItems(l *List, f func(int, Value) Value) *List {
	if !m.affordsItems(l, l.At) {
		return m.lists.Hold(List{At: l.At, Open: l.At, born: m.birth()})
	}
	mapped := m.lists.Hold(List{Items: m.items.Room(len(l.Items)), At: l.At, Open: l.Open, sampled: l.sampled, born: m.birth(), gaps: slices.Clip(l.gaps)})
	for i, item := range l.Items {
		mapped.add(m.split(item, func(item Value) Value {
			if item == missing {
				return missing
			}
			return f(i, item)
		}))
	}
	return mapped
}

// contentsOf returns the items of a list or the entries of a dict, or nil.
func contentsOf(v Value) *List {
	switch v := v.(type) {
	case *List:
		return v
	case *Dict:
		return &v.entries
	}
	return nil
}

// loosen marks an empty container as open, since code that we cannot see may fill it.
func loosen(v Value, at python.Node) {
	if l := contentsOf(v); l != nil && len(l.Items) == 0 {
		l.Open = at
	}
}

// birth returns the moment from which a new container counts as existing. What an imported module makes
// is made on demand, but was there before anything that the program chose.
func (m *Machine) birth() Moment {
	if s := m.frame.scope; s.module != m.entry && m.loop == nil && (s.parent == nil || s.body != nil) {
		return 0
	}
	return m.Now()
}

// anyObject returns one object that stands for any of some items, or unknown unless the host can merge them all.
func (m *Machine) anyObject(items []Value) Value {
	if len(items) == 0 || len(items) > shortList {
		return nil
	}
	merged := m.settle(items[0])
	for _, item := range items[1:] {
		merged = m.merge(merged, m.settle(item))
	}
	if !isObject(merged) {
		return nil
	}
	return merged
}

func (m *Machine) listMethod(l *List, c *Call) Value {
	switch c.Method {
	case "append", "add":
		m.keep(c.Arg(0, ""))
		m.push(l, c.Arg(0, ""), c.Node)
	case "extend", "update":
		m.activity++
		m.extend(l, c.Arg(0, ""), c.Node)
	case "insert":
		m.keep(c.Arg(1, ""))
		m.push(l, c.Arg(1, ""), c.Node)
		if i, ok := IntOf(c.Arg(0, "")); ok && 0 <= i && i < int64(len(l.Items)) && len(l.Items) < maxItems && m.affordsItems(l, c.Node) {
			l.Items = slices.Insert(slices.Clone(l.Items[:len(l.Items)-1]), int(i), l.Items[len(l.Items)-1])
			l.gaps = slices.Clone(l.gaps)
			for j, gap := range l.gaps {
				if gap >= int(i) {
					l.gaps[j]++
				}
			}
		} else {
			l.sampled = true
		}
	case "copy":
		return m.copyItems("list", l, c.Node)
	case "sort", "reverse":
		l.sampled = l.sampled || len(l.Items) > 1
	case "pop", "remove", "discard", "clear":
		m.activity++
		l.forget(c.Node)
	}
	return nil
}
