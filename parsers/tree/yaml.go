package tree

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// Documents cuts a YAML stream at its --- lines, so that a caller parses only the documents that matter
// and one broken document does not hide the others.
func Documents(text job.Text) []job.Text {
	const marker = "\n---"
	var documents []job.Text
	source, start := text.String(), 0
	for from := 0; ; {
		i := strings.Index(source[from:], marker)
		if i < 0 {
			return append(documents, text.From(start))
		}
		from += i + len(marker)
		if from == len(source) || source[from] <= ' ' {
			documents = append(documents, text.Slice(start, from-len("---")))
			start = from - len("---")
		}
	}
}

// YAML reads one document. A line that holds only holes leaves the map or list around it open. A value with
// a tag of the application's own, like CloudFormation's !Ref, becomes a map from the tag to the value.
// Beside a syntax error it returns the lines before the fault, left open, if they make a document.
func YAML(text job.Text) (*Node, *job.SyntaxError) {
	text, _ = text.CutPrefix(spark.ByteOrderMark)
	if err := TooLarge(text); err != nil {
		return nil, err
	}
	r := yamlReader{input: newInput(text), anchors: map[*yaml.Node]anchor{}}
	r.lines = lineStarts(r.masked)
	r.holes = r.maskHoleLines()
	top, err := decodeYAML(r.masked)
	var fault *job.SyntaxError
	if err != nil {
		var valid int
		valid, fault = r.syntaxError(err)
		top, _ = decodeYAML(r.masked[:valid]) // the first fault is the one to report
	}
	if top == nil {
		return nil, fault
	}
	root := r.node(top, math.MaxInt, 0)
	switch {
	case r.err != nil:
		return nil, r.err
	case fault != nil:
		return cutShort(root, fault.At), fault
	}
	return root, nil
}

// decodeYAML returns the library's node for a document, or nil if that is empty or invalid.
func decodeYAML(source string) (*yaml.Node, error) {
	var document yaml.Node
	switch err := yaml.NewDecoder(strings.NewReader(source)).Decode(&document); {
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return document.Content[0], nil
}

// lineStarts counts lines as the YAML library does.
func lineStarts(source string) []int {
	starts := make([]int, 1, strings.Count(source, "\n")+1)
	for i, r := range source {
		switch r {
		case '\n', '\r', '\u0085', '\u2028', '\u2029':
			if !strings.HasPrefix(source[i:], "\r\n") {
				starts = append(starts, i+utf8.RuneLen(r))
			}
		}
	}
	return starts
}

// A position counts lines and columns from 1, and columns in characters.
type position struct{ line, column, offset int }

type yamlReader struct {
	input
	lines []int
	// cursor is the last position looked up, which keeps a document on one long line linear.
	cursor position
	// holes are the lines of holes that no map or list has claimed yet; lastHole is the latest claimed.
	holes    []position
	lastHole job.Span
	anchors  map[*yaml.Node]anchor
	weight   int
	err      *job.SyntaxError
}

type anchor struct {
	node   *Node
	weight int
}

func (r *yamlReader) offset(n *yaml.Node) int {
	if n.Line < 1 || n.Line > len(r.lines) {
		return len(r.masked)
	}
	if r.cursor.line != n.Line || r.cursor.column > n.Column {
		r.cursor = position{n.Line, 1, r.lines[n.Line-1]}
	}
	for ; r.cursor.column < n.Column; r.cursor.column++ {
		_, size := utf8.DecodeRuneInString(r.masked[r.cursor.offset:])
		r.cursor.offset += size
	}
	return r.cursor.offset
}

// node converts n, which ends before line limit.
func (r *yamlReader) node(n *yaml.Node, limit, depth int) *Node {
	offset, before := r.offset(n), r.weight
	r.weight += 1 + r.anchors[n.Alias].weight + len(n.Value)/bytesPerNode
	switch {
	case r.err != nil:
	case depth > MaxDepth:
		r.err = tooDeep(r.text, offset)
	case r.weight > MaxNodes:
		r.err = errorAt(r.text, offset, fmt.Sprintf("the document expands to more than %d values", MaxNodes))
	}
	if r.err != nil {
		return &Node{}
	}
	var node *Node
	switch n.Kind {
	case yaml.MappingNode:
		node = r.mapping(n, &Node{Kind: Map, At: spanAt(r.text, offset)}, limit, depth)
	case yaml.SequenceNode:
		node = r.sequence(n, &Node{Kind: List, At: spanAt(r.text, offset)}, limit, depth)
	case yaml.ScalarNode:
		node = r.scalar(n, offset)
	default:
		if node = r.anchors[n.Alias].node; node == nil {
			node = UnknownAt(spanAt(r.text, offset)) // an alias inside its own anchor
		}
	}
	if n.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(n.Tag, "!!") {
		tag := job.Literal(n.Tag, spanAt(r.text, offset))
		node = &Node{Kind: Map, At: tag.Span(), Entries: []Entry{{Key: tag, Value: node}}}
	}
	if n.Anchor != "" {
		r.anchors[n] = anchor{node, r.weight - before}
	}
	return node
}

func (r *yamlReader) mapping(n *yaml.Node, node *Node, limit, depth int) *Node {
	var bases []*Node
	node.Entries = make([]Entry, 0, len(n.Content)/2)
	r.claimHoles(node, nil, 0, n.Line, true)
	for i := 0; i+1 < len(n.Content); i += 2 {
		key, end := n.Content[i], nextLine(n.Content[i+2:], limit)
		// Entries on either side of a template's line may be in different branches of it.
		entry := Entry{Group: r.lastHole, Key: r.key(key, end, depth+1)}
		entry.Value = r.node(n.Content[i+1], end, depth+1)
		r.claimHoles(node, entry.Value, key.Column, end, i+2 < len(n.Content))
		switch {
		case key.Tag == "!!merge":
			bases = append(bases, entry.Value.Elements()...)
		case !entry.Key.IsZero():
			node.Entries = append(node.Entries, entry)
		}
	}
	if bases == nil {
		return node
	}
	slices.Reverse(bases) // of several merged maps, the first wins
	return Overlay(append(bases, node)...)
}

// key returns the text of a map's key. A plain word, as nearly every key is, needs no node.
func (r *yamlReader) key(n *yaml.Node, limit, depth int) job.Text {
	if n.Tag != "!!str" || n.Anchor != "" || n.Style != 0 {
		return r.node(n, limit, depth).Text
	}
	r.weight += 1 + len(n.Value)/bytesPerNode
	return r.align(n.Value, r.offset(n), false)
}

func (r *yamlReader) sequence(n *yaml.Node, node *Node, limit, depth int) *Node {
	for i, child := range n.Content {
		end := nextLine(n.Content[i+1:], limit)
		// In a list of words it matters where the unknown ones stand.
		for len(r.holes) > 0 && r.holes[0].line < child.Line {
			node.Items = append(node.Items, UnknownAt(r.takeHole()))
		}
		node.Items = append(node.Items, r.node(child, end, depth+1))
	}
	for len(r.holes) > 0 && r.holes[0].line < limit && r.holes[0].column >= n.Column {
		node.Items = append(node.Items, UnknownAt(r.takeHole()))
	}
	return node
}

func nextLine(following []*yaml.Node, limit int) int {
	if len(following) > 0 {
		return following[0].Line
	}
	return limit
}

func (r *yamlReader) scalar(n *yaml.Node, offset int) *Node {
	if n.Tag == "!!null" {
		return &Node{Kind: Null, At: spanAt(r.text, offset)}
	}
	rest := skipProperties(r.masked[offset:])
	switch {
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		_, rest, _ = strings.Cut(rest, "\n")
		rest = strings.TrimLeft(rest, " ")
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && rest != "":
		rest = rest[1:]
	}
	return Leaf(r.align(n.Value, len(r.masked)-len(rest), n.Style&yaml.DoubleQuotedStyle != 0))
}

// skipProperties skips the anchor and the tag that may stand before a value, and comments after them.
func skipProperties(source string) string {
	for source != "" && strings.IndexByte("&!#", source[0]) >= 0 {
		ends := " \t\r\n"
		if source[0] == '#' {
			ends = "\r\n"
		}
		end := strings.IndexAny(source, ends)
		if end < 0 {
			return ""
		}
		source = strings.TrimLeft(source[end:], " \t\r\n")
	}
	return source
}
