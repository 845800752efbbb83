package pyeval

import (
	"slices"

	"github.com/sparkvet/sparkvet/parsers/python"
)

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
			return m.lists.hold(List{Items: append(m.items.room(2), p.key, m.valueOf(p)), At: d.entries.At})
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

// copyOf copies the containers in a value, down to a depth.
func (m *Machine) copyOf(v Value, at python.Node, depth int) Value {
	if depth == 0 || m.spent() {
		return v
	}
	return m.Each(v, func(v Value) Value {
		switch v := v.(type) {
		case *List:
			return m.mapItems(v, func(_ int, item Value) Value { return m.copyOf(item, at, depth-1) })
		case *Dict:
			entries := m.view(v, func(p *pair) Value { return &pair{p.key, m.copyOf(m.valueOf(p), at, depth-1)} })
			return &Dict{entries: *entries, keys: slices.Clone(v.keys[:len(entries.Items)]), doubted: v.doubted}
		}
		return v
	})
}
