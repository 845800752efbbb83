package pyeval

import (
	"hash/maphash"
	"slices"

	"github.com/sparkvet/sparkvet/parsers/python"
)

// A deed is a call that made progress, with a digest of the constants that it was given.
type deed struct {
	call      python.Node
	constants uint64
}

// noteKept counts it as progress if an object that goes into a container differs from the last that did.
func (m *Machine) noteKept(v Value) {
	if o, ok := asObject(v); ok && !o.isData() && o != m.lastKept {
		m.lastKept = o
		m.Changed()
	}
}

// callHost calls an object or its method. That is a deed if the host records something, or if a method
// gives no object to go on with, and so is called for what it does.
func (m *Machine) callHost(o Object, c *Call) Value {
	m.activity++
	before := m.progress
	result := m.host.Call(o, c)
	if m.progress > before || c.Method != "" && !o.isData() && (result == nil || isData(result)) {
		m.noteDeed(c)
	}
	return result
}

// Changed tells that the running code has done something that counts each time, however often it is repeated.
func (m *Machine) Changed() {
	m.progress++
	m.news++
}

// noteDeed counts a call as progress, and as news unless a function only does again what it did before.
func (m *Machine) noteDeed(c *Call) {
	if m.progress++; m.frame.repeated {
		done := deed{c.Node, m.digest(c)}
		if m.deeds[done] {
			return
		}
		m.deeds[done] = true
	}
	m.news++
}

func (m *Machine) digest(c *Call) uint64 {
	var hash maphash.Hash
	hash.SetSeed(m.seed)
	for v := range c.Values {
		m.holdsScalar(v, maxNesting, func(s *Scalar) bool {
			if m.affordsText(s, c.Node) {
				maphash.WriteComparable(&hash, s.String())
			}
			return false
		})
	}
	return hash.Sum64()
}

// mentionsHost reports whether a value is, or holds near its surface, a string that concerns the host.
func (m *Machine) mentionsHost(v Value) bool {
	const longestKey, depth = 256, 4
	return m.holdsScalar(v, depth, func(s *Scalar) bool {
		return s.Kind == Str && s.length() <= longestKey && m.host.Concerns(s.String())
	})
}

// holdsScalar reports whether a value is a scalar that matches, or holds one above some depth.
func (m *Machine) holdsScalar(v Value, depth int, matches func(*Scalar) bool) bool {
	visits := 0
	var search func(Value, int) bool
	search = func(v Value, depth int) bool {
		if visits++; depth == 0 || visits > maxItems {
			return false
		}
		switch v := v.(type) {
		case *Scalar:
			return matches(v)
		case *List:
			return slices.ContainsFunc(v.Items, func(item Value) bool { return search(item, depth-1) })
		case *Dict:
			return search(&v.entries, depth)
		case *pair:
			return search(v.key, depth) || search(v.value, depth)
		case *either:
			return search(v.arms[0], depth) || search(v.arms[1], depth)
		case *Outside:
			return v.call != nil && slices.ContainsFunc(v.call.Keywords, func(k Keyword) bool { return search(k.Value, depth-1) })
		}
		return false
	}
	found := search(v, depth)
	m.steps += visits / 8
	return found
}
