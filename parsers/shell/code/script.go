// Package code is the syntax of shell scripts: which files are scripts, their statements, and where each part was
// written. It reads past templates and syntax errors.
package code

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"mvdan.cc/sh/v3/syntax"
)

// A Script is parsed text. The positions in its statements are offsets into Text. It is immutable.
type Script struct {
	// Path is set for a whole file, and Runnable if that is a script of its own rather than one to read in.
	Path     string
	Runnable bool

	Text       job.Text
	Statements []*syntax.Stmt
	// Broken is set if there is a syntax error, and Error too unless the text is a template or another dialect.
	Broken bool
	Error  *job.SyntaxError
	// Unread holds where and why the text was given up, if it was.
	Unread []job.Gap

	// verbatim is set if Text is the file's, byte for byte.
	verbatim bool
}

// statementEnd is where a statement ends, here-documents included.
func (s *Script) statementEnd(statement *syntax.Stmt) int {
	end := s.Offset(statement.End())
	for _, redirect := range statement.Redirs {
		if redirect.ClosePos.IsValid() {
			_, next := lineAt(s.Text.String(), s.Offset(redirect.ClosePos))
			end = max(end, next)
		}
	}
	return end
}

// Offset returns the index in Text of a position.
func (s *Script) Offset(position syntax.Pos) int { return min(int(position.Offset()), s.Text.Len()) }

// End is where a node ends, without an escaped line end that follows it.
func (s *Script) End(node syntax.Node) int {
	source := s.Text.String()[:s.Offset(node.End())]
	return len(strings.TrimSuffix(source, "\\\n"))
}

// Slice returns the text of a node.
func (s *Script) Slice(node syntax.Node) job.Text {
	return s.Between(s.Offset(node.Pos()), s.End(node))
}

// Literal is Slice with an escaped line end left in.
func (s *Script) Literal(node syntax.Node) job.Text {
	return s.Between(s.Offset(node.Pos()), s.Offset(node.End()))
}

// Between returns the text from one offset to another.
func (s *Script) Between(start, end int) job.Text { return s.Text.Slice(min(start, end), end) }

// Span returns where a node was written.
func (s *Script) Span(node syntax.Node) job.Span {
	if s.verbatim {
		end := s.End(node)
		return job.Span{Path: s.Path, Start: min(s.Offset(node.Pos()), end), End: end}
	}
	return s.Slice(node).Span()
}
