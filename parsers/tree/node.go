// Package tree is the positioned data that YAML, JSON, HCL and Python values all become, so that each
// request shape is read once.
package tree

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// Kind tells nodes apart.
type Kind int

// The kinds of node.
const (
	Unknown Kind = iota // an expression that cannot be worked out
	Null
	Scalar
	List
	Map
)

// Node is a value. A nil *Node is absent, and its methods are safe to call.
type Node struct {
	Kind Kind
	At   job.Span
	// Text is a Scalar's value, which may have unknown parts. For an Unknown node it is one hole.
	Text    job.Text
	Items   []*Node
	Entries []Entry
	// Open lists the places that may add items or entries which we cannot see, such as **extra.
	Open []job.Span
}

// Entry is one key of a Map. Keys keep their order, and may repeat.
type Entry struct {
	Key   job.Text
	Value *Node
	// Group is the literal that the entry was written in, if several were merged.
	Group job.Span
}

// Get follows keys through maps; the last of equal keys wins.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if n == nil {
			return nil
		}
		var next *Node
		for _, entry := range n.Entries {
			if entry.Key.String() == key {
				next = entry.Value
			}
		}
		n = next
	}
	return n
}

// Value returns the node's text, which is absent for a list, a map, null or a missing node.
func (n *Node) Value() job.Text {
	if n == nil {
		return job.Text{}
	}
	return n.Text
}

// Leaf returns the node for a text: Unknown if it is one hole, else a Scalar.
func Leaf(text job.Text) *Node {
	kind := Scalar
	if text.IsHole() {
		kind = Unknown
	}
	return &Node{Kind: kind, At: text.Span(), Text: text}
}

// UnknownAt returns the node for an expression that cannot be worked out.
func UnknownAt(at job.Span) *Node { return Leaf(job.Unknown(at)) }

// MapAt returns a map that stands for something written at a place.
func MapAt(at job.Span, entries ...Entry) *Node { return &Node{Kind: Map, At: at, Entries: entries} }

// ListAt returns a list that stands for something written at a place.
func ListAt(at job.Span, items ...*Node) *Node { return &Node{Kind: List, At: at, Items: items} }

// Is reports whether n is present and of a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// String returns the node's text without its origins.
func (n *Node) String() string { return n.Value().String() }

// Printed returns what n puts into a string: its text, or a hole if it has none. n must not be nil.
func (n *Node) Printed() job.Text {
	if n.Text.IsZero() {
		return job.Unknown(n.At)
	}
	return n.Text
}

// Pairs returns a map's entries.
func (n *Node) Pairs() []Entry {
	if n == nil {
		return nil
	}
	return n.Entries
}

// Elements returns a list's items. Any other value counts as a list of one, since Terraform and the
// command-line tools write such lists without brackets.
func (n *Node) Elements() []*Node {
	switch {
	case n == nil || n.Kind == Null:
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// Hidden lists the places that may hold parts of n which we cannot see.
func (n *Node) Hidden() []job.Span {
	switch {
	case n == nil:
		return nil
	case strings.Contains(n.String(), job.Hole):
		return []job.Span{n.Text.FirstHole()}
	}
	return slices.Clip(n.Open)
}

// Lookup returns the last entry for the first of the names that n has, however its words are joined:
// releaseLabel, ReleaseLabel, release_label and release-label are one name. Null counts as absent.
func (n *Node) Lookup(names ...string) Entry {
	for _, name := range names {
		for _, entry := range slices.Backward(n.Pairs()) {
			if entry.Is(name) && !entry.Value.Is(Null) {
				return entry
			}
		}
	}
	return Entry{}
}

// Field returns the value that Lookup finds.
func (n *Node) Field(names ...string) *Node { return n.Lookup(names...).Value }

// Is reports whether the entry's key is a spelling of a camelCase name.
func (e Entry) Is(name string) bool {
	const lowerCase = 'a' - 'A'
	matched := 0
	for _, c := range []byte(e.Key.String()) {
		switch {
		case c == '_' || c == '-' && matched > 0:
		case matched < len(name) && c|lowerCase == name[matched]|lowerCase:
			matched++
		default:
			return false
		}
	}
	return matched == len(name)
}

// Walk visits n and all below it, in order. It skips what is below a node for which visit returns false.
func (n *Node) Walk(visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	for _, item := range n.Items {
		item.Walk(visit)
	}
	for _, entry := range n.Entries {
		entry.Value.Walk(visit)
	}
}
