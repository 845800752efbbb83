package code

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"mvdan.cc/sh/v3/syntax"
)

// Cut returns what ends a command at the end of its line, with the first word of the next line that has one.
func (s *Script) Cut(call *syntax.CallExpr) job.Cut {
	source := s.Text.String()
	for i, word := range call.Args {
		written := s.Slice(word).String()
		if at := strings.Index(written, `\ `); at == 0 || at > 0 && at == len(written)-2 && i == len(call.Args)-1 {
			at += s.Offset(word.Pos())
			return s.cutAt(job.SpaceAfterBackslash, at, at+2)
		}
	}
	last := call.Args[len(call.Args)-1]
	end := s.End(last)
	tail, next := lineAt(source, end)
	following, _ := lineAt(source, next)
	switch trimmed := strings.TrimSpace(tail); {
	case trimmed == "":
		// A word that a template filled in was written somewhere else than the line's end.
		start := min(s.Offset(last.Pos()), end)
		if word := s.Between(start, end).Span(); word.Through(s.Between(end, next).Span()) == word {
			return s.cutAt(job.LostBackslash, end, end+len(tail))
		}
		return s.cutAt(job.LostBackslash, start, end)
	case trimmed[0] == '#':
		return s.cutAt(job.CommentInCommand, end+strings.Index(tail, "#"), end+len(tail))
	case trimmed == `\` && strings.TrimSpace(following) == "":
		return s.cutAt(job.BlankLine, end+len(tail)-1, end+len(tail))
	case trimmed == `\` && strings.TrimSpace(following)[0] == '#':
		return s.cutAt(job.CommentInCommand, next+strings.Index(following, "#"), next+len(following))
	}
	return job.Cut{}
}

func (s *Script) cutAt(kind job.CutKind, start, end int) job.Cut {
	source := s.Text.String()
	for _, next := lineAt(source, end); next < len(source); {
		line, after := lineAt(source, next)
		if rest := strings.TrimLeft(line, Blanks+`"'`); rest != "" && rest[0] != '#' {
			from := next + len(line) - len(rest)
			length := strings.IndexAny(rest+" ", Blanks+`"'`)
			return job.Cut{Kind: kind, At: s.Text.Slice(start, end).Span(), Rest: s.Text.Slice(from, from+length)}
		}
		next = after
	}
	return job.Cut{}
}

// Spelling returns the text of a word of a command with the blanks before it, if nothing else parts it from the
// previous word.
func (s *Script) Spelling(previous, word *syntax.Word) job.Text {
	from, start := s.End(previous), s.Offset(word.Pos())
	if from > start || strings.Trim(s.Between(from, start).String(), Blanks+`\`) != "" {
		return job.Text{}
	}
	return s.Between(from, max(start, s.End(word)))
}

// SharesLine reports whether a statement starts on the line where another ends, or on a continuation of it.
func (s *Script) SharesLine(first, second *syntax.Stmt) bool {
	gap := s.Between(s.Offset(first.End()), s.Offset(second.Pos())).String()
	return strings.Count(gap, "\n") == strings.Count(gap, "\\\n")
}
