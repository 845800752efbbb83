// Package python parses Python 3.8 to 3.14, and enough of Python 2 to say that a file is written in it.
//
// A file's nodes lie in one array without pointers, children before their parents, so a large package
// costs little memory and the collector nothing. Names and strings are read from the code on demand.
package python

import (
	"iter"
	"strconv"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// File is a parsed module, or one cell of a notebook. It does not change, so goroutines may share it.
type File struct {
	// Error is the first sign of Python 2, which is Minor, or else the first error, or nil.
	Error *job.SyntaxError

	code  job.Text
	nodes []node
	// whole is where the code lies if it is in one piece, which spares a search for each span.
	whole job.Span
	// directives are the offsets of the comments that are addressed to sparkvet.
	directives []int
}

// Index 0 is no node.
type node struct {
	kind        Kind
	role        role
	op          Op
	conversion  byte
	start, end  int32
	first, next int32
}

// Root returns the Block of the file's statements.
func (f *File) Root() Node { return Node{f, int32(len(f.nodes) - 1)} }

func (f *File) span(start, end int) job.Span {
	if !f.whole.IsZero() {
		return job.Span{Path: f.whole.Path, Start: f.whole.Start + start, End: f.whole.Start + end}
	}
	at := f.code.Slice(start, min(start+1, end)).Span()
	if end > start {
		at.End = max(at.End, f.code.Slice(end-1, end).Span().End)
	}
	return at
}

// Node is a handle on a statement or an expression. It is comparable, so it can key a map. The zero Node
// is absent: it has no parts, and its methods are safe to call.
type Node struct {
	file  *File
	index int32
}

// absent is what the zero Node reads. Nothing writes to it.
var absent node

func (n Node) data() *node {
	if n.file == nil {
		return &absent
	}
	return &n.file.nodes[n.index]
}

// IsZero reports whether n is absent.
func (n Node) IsZero() bool { return n.file == nil }

// Kind returns what n is.
func (n Node) Kind() Kind { return n.data().kind }

// Op returns n's operator.
func (n Node) Op() Op { return n.data().op }

// Span returns where n is written. A definition starts at its first decorator.
func (n Node) Span() job.Span {
	if n.IsZero() {
		return job.Span{}
	}
	return n.file.span(int(n.data().start), int(n.data().end))
}

// Source returns n as it is written.
func (n Node) Source() string {
	if n.IsZero() {
		return ""
	}
	data := &n.file.nodes[n.index]
	return n.file.code.String()[data.start:data.end]
}

// Code is Source with its origins.
func (n Node) Code() job.Text {
	if n.IsZero() {
		return job.Text{}
	}
	return n.file.code.Slice(int(n.data().start), int(n.data().end))
}

// Name returns the name that n is, defines or selects.
func (n Node) Name() string {
	switch n.Kind() {
	case Name, Identifier:
		return n.Source()
	case Attribute: // its label is its last part
		return Node{n.file, n.index - 1}.Source()
	case Alias, ImportFrom:
		return withoutGaps(n.Label().Source())
	}
	return n.Label().Source()
}

// withoutGaps removes the blanks and line continuations that a dotted name may hold.
func withoutGaps(dotted string) string {
	for i := range len(dotted) {
		if dotted[i] <= ' ' {
			return strings.Join(strings.Fields(strings.ReplaceAll(dotted, `\`, "")), "")
		}
	}
	return dotted
}

// Int returns the value of a Number that is an integer.
func (n Node) Int() (int64, bool) {
	number, err := strconv.ParseInt(n.Source(), 0, 64)
	return number, err == nil
}

// Label returns the Identifier that holds n's Name.
func (n Node) Label() Node { return n.child(label) }

// Value returns n's operand: what is called, assigned, returned or iterated over.
func (n Node) Value() Node { return n.child(value) }

// Target returns what n binds.
func (n Node) Target() Node { return n.child(target) }

// Left returns the first of two operands.
func (n Node) Left() Node { return n.child(left) }

// Right returns the second of two operands.
func (n Node) Right() Node { return n.child(right) }

// Test returns n's condition.
func (n Node) Test() Node { return n.child(test) }

// Annotation returns the type written for n, or for its result.
func (n Node) Annotation() Node { return n.child(annotation) }

// Body returns n's main Block.
func (n Node) Body() Node { return n.child(body) }

// Else returns the Block after else.
func (n Node) Else() Node { return n.child(orElse) }

// Finally returns the Block after finally.
func (n Node) Finally() Node { return n.child(finally) }

// Items yields n's statements, elements, arguments, parameters or clauses.
func (n Node) Items() iter.Seq[Node] { return n.children(item) }

// First returns the first of n's Items.
func (n Node) First() Node { return n.child(item) }

// Decorator returns the first of a definition's Decorators.
func (n Node) Decorator() Node { return n.child(decorator) }

// Len counts n's Items.
func (n Node) Len() (count int) {
	for range n.Items() {
		count++
	}
	return count
}

// Targets yields all that an Assign binds or a Delete unbinds.
func (n Node) Targets() iter.Seq[Node] { return n.children(target) }

// Decorators yields a definition's decorators, outermost first.
func (n Node) Decorators() iter.Seq[Node] { return n.children(decorator) }

// TypeParams yields a definition's type parameters, as Parameters.
func (n Node) TypeParams() iter.Seq[Node] { return n.children(typeParam) }

// Children yields all of n's parts, in the order in which they are written.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := n.data().first; i != 0 && yield(Node{n.file, i}); {
			i = n.file.nodes[i].next
		}
	}
}

// All yields n and everything inside it, each node after its parts. It does not recurse.
func (n Node) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.IsZero() {
			return
		}
		i := n.index
		for n.file.nodes[i].first != 0 {
			i = n.file.nodes[i].first
		}
		for i <= n.index && yield(Node{n.file, i}) {
			i++
		}
	}
}

func (n Node) child(r role) Node {
	if n.file == nil {
		return Node{}
	}
	nodes := n.file.nodes
	for i := nodes[n.index].first; i != 0; i = nodes[i].next {
		if nodes[i].role == r {
			return Node{n.file, i}
		}
	}
	return Node{}
}

func (n Node) children(r role) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := n.data().first; i != 0; i = n.file.nodes[i].next {
			if n.file.nodes[i].role == r && !yield(Node{n.file, i}) {
				return
			}
		}
	}
}
