package tree

import (
	"cmp"
	"slices"
)

// Overlay returns a map with the entries of all the maps, where a later map's key replaces an earlier one's.
func Overlay(maps ...*Node) *Node {
	owner := map[string]int{}
	for i, m := range maps {
		for _, entry := range m.Pairs() {
			owner[entry.Key.String()] = i
		}
	}
	merged := &Node{Kind: Map, Entries: slices.Grow([]Entry(nil), len(owner))}
	for i, m := range maps {
		if m == nil {
			continue
		}
		merged.At = m.At
		merged.Open = append(merged.Open, m.Hidden()...)
		for _, entry := range m.Entries {
			if owner[entry.Key.String()] == i || !entry.Key.Known() {
				merged.Entries = append(merged.Entries, entry)
			}
		}
	}
	return merged
}

// Merge is Overlay all the way down: maps under the same key are merged too. Any other two values give what
// others returns for them, or the second if others is nil.
func Merge(base, over *Node, others func(base, over *Node) *Node) *Node {
	switch {
	case base == nil || over == nil:
		return cmp.Or(over, base)
	case base.Is(Map) && over.Is(Map):
	case others != nil:
		return others(base, over)
	default:
		return over
	}
	beneath := make(map[string]*Node, len(base.Entries))
	for _, entry := range base.Entries {
		beneath[entry.Key.String()] = entry.Value
	}
	merged := over.shallowCopy()
	for i, entry := range merged.Entries {
		merged.Entries[i].Value = Merge(beneath[entry.Key.String()], entry.Value, others)
	}
	return Overlay(base, merged)
}
