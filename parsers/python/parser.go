package python

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/sparkvet/sparkvet/job"
)

const (
	// maxNesting limits brackets, blocks and prefix operators together. CPython stops at 200 brackets.
	maxNesting = 1000
	// maxHeight limits the tree, and so chains of calls, operators or elifs: its users may recurse freely.
	maxHeight = 20_000
	// maxBroken is how many statements may fail before the rest is taken to be no Python at all.
	maxBroken = 1000
)

// A parser builds the tree bottom-up. Each rule leaves one node on the stack; a rule with parts takes
// a mark, reads them, and has finish gather all that lies above the mark.
type parser struct {
	scanner
	nodes []node
	stack []pending

	inCell    bool
	nesting   int
	inPattern bool
	// fieldLevel is the count of open brackets at which ":=" starts an f-string field's format.
	fieldLevel int
	broken     int
	problem    *problem
}

// pending is a node that has no parent yet.
type pending struct{ index, height int32 }

type mark struct{ stack, start int }

// problem is a syntax error. The parser panics with one to leave a statement.
type problem struct {
	start, end int
	message    string
	python2    bool
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// Parse reads a module. After an error it goes on at the next statement.
func Parse(code job.Text) *File { return parseFile(code, false) }

// ParseCell reads one cell of a notebook, which may hold magics and be indented as a whole.
func ParseCell(code job.Text) *File { return parseFile(code, true) }

func parseFile(code job.Text, inCell bool) *File {
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	*p = parser{scanner: newScanner(code.String()), nodes: append(roomFor(code.Len(), p.nodes), node{}), stack: p.stack[:0], inCell: inCell, fieldLevel: -1}

	whole := p.mark()
	if inCell && p.indent > 0 {
		p.statements(p.indent, 0)
	}
	p.statements(0, -1)
	p.finish(Block, whole)

	file := &File{code: code, nodes: slices.Clip(p.nodes), directives: p.directives}
	p.nodes = p.nodes[len(p.nodes):]
	// An escape or a gap makes the written code longer than its text.
	if at := code.Span(); at.End-at.Start == code.Len() && at.End == code.From(code.Len()).Span().End {
		file.whole = at
	}
	if e := p.problem; e != nil {
		file.Error = &job.SyntaxError{At: file.span(e.start, e.end), Message: e.message, Minor: e.python2}
	}
	return file
}

// roomFor returns an empty array that likely holds the nodes of some bytes of code. It is what the last
// file left over if that will do, so that nodes are seldom copied.
func roomFor(bytes int, leftOver []node) []node {
	const bytesPerNode, batch = 6, 4096
	if cap(leftOver) > bytes/bytesPerNode {
		return leftOver
	}
	return make([]node, 0, bytes/bytesPerNode+batch)
}

func (p *parser) mark() mark { return mark{len(p.stack), p.start} }

func (p *parser) top() *node { return &p.nodes[p.stack[len(p.stack)-1].index] }

// as gives the last node its role.
func (p *parser) as(r role) { p.top().role = r }

func (p *parser) push(kind Kind, start, end int) {
	p.stack = append(p.stack, pending{index: int32(len(p.nodes))})
	p.nodes = append(p.nodes, node{kind: kind, start: int32(start), end: int32(end)})
}

// leaf makes a node of the token.
func (p *parser) leaf(kind Kind) {
	p.push(kind, p.start, p.end)
	p.next()
}

func (p *parser) finish(kind Kind, from mark) {
	var first, height int32
	for i := len(p.stack) - 1; i >= from.stack; i-- {
		child := p.stack[i]
		p.nodes[child.index].next = first
		first, height = child.index, max(height, child.height+1)
	}
	// The root is finished outside any statement, where nothing would catch a failure.
	if height > maxHeight && kind != Block && kind != Broken {
		p.fail(fmt.Sprintf("the statement chains more than %d operations", maxHeight))
	}
	p.stack = append(p.stack[:from.stack], pending{int32(len(p.nodes)), height})
	p.nodes = append(p.nodes, node{kind: kind, start: int32(from.start), end: int32(max(p.previousEnd, from.start)), first: first})
}

func (p *parser) finishOp(kind Kind, op Op, from mark) {
	p.finish(kind, from)
	p.top().op = op
}

func (p *parser) accept(tok token) bool {
	if p.tok != tok {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(tok token, what string) {
	if !p.accept(tok) {
		p.expected(what)
	}
}

func (p *parser) isOp(op Op) bool { return p.op == op && p.tok == tOperator }

func (p *parser) isWord(word string) bool { return p.tok == tName && p.text() == word }

func (p *parser) identifier(r role) {
	if p.tok != tName {
		p.expected("a name")
	}
	p.leaf(Identifier)
	p.as(r)
}

// enter counts a level of recursion, which the caller takes back.
func (p *parser) enter() {
	if p.nesting++; p.nesting > maxNesting {
		p.fail(fmt.Sprintf("the code is nested more than %d levels deep", maxNesting))
	}
}

func (p *parser) here(message string) *problem {
	if p.tok == tNewline || p.tok == tEOF {
		return &problem{start: max(p.previousEnd-1, 0), end: p.previousEnd, message: message}
	}
	return &problem{start: p.start, end: min(p.end, p.lineEnd(p.start)), message: message}
}

func (p *parser) fail(message string) { panic(p.here(message)) }

func (p *parser) failAt(n *node, message string) {
	panic(&problem{start: int(n.start), end: int(n.end), message: message})
}

// expected fails without quoting names or strings, which may be secrets.
func (p *parser) expected(what string) {
	var found string
	switch p.tok {
	case tInvalid:
		if strings.ContainsAny(p.text(), `"'`) {
			p.fail(unclosedString)
		}
		if p.text() == `\` {
			p.fail("a backslash must be the last character on its line")
		}
		p.fail("this character is not allowed here")
	case tEOF, tNewline:
		found = "the end of the line"
	case tName:
		found = "a name"
	case tNumber:
		found = "a number"
	case tString, tFString:
		found = "a string"
	default:
		found = "`" + p.text() + "`"
	}
	p.fail("expected " + what + ", found " + found)
}

// report keeps the first error, as Python does, unless a later one shows that the file is Python 2.
func (p *parser) report(e *problem) {
	if p.problem == nil || e.python2 && !p.problem.python2 {
		p.problem = e
	}
}

// python2 notes a construct that Python 3 refuses, and which the caller goes on to read.
func (p *parser) python2(start, end int, construct string) {
	p.report(&problem{start, end, "this is Python 2: Python 3 has no " + construct, true})
}
