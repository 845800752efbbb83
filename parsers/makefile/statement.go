package makefile

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// A statement is a logical line, taken apart as far as that needs no variables. Every reading of a file shares them.
type statement struct {
	// line is as it is written, which is how recipes and definitions take it.
	line job.Text
	// keyword is the first word outside a comment, and rest what follows it.
	keyword string
	rest    job.Text

	// One of these is set if the line reads as such.
	assignment *assignment
	header     *header
	// onlyRecipes is set for a conditional that holds nothing but lines with a tab.
	onlyRecipes bool
}

// A header is the first line of a rule, or else gives some targets a variable of their own.
type header struct {
	targets, prerequisites job.Text
	// recipe is the command after a semicolon.
	recipe   job.Text
	specific *assignment
}

func parse(source *job.Source) []statement {
	lines := code.LogicalLines(source.Whole().Clean())
	statements := make([]statement, len(lines))
	// plain is the open conditional that has held only recipes so far.
	var plain *statement
	for i, line := range lines {
		s := &statements[i]
		s.line = line
		text := withoutComment(line)
		s.keyword, s.rest = cutWord(text)
		if s.assignment = parseAssignment(text); s.assignment == nil {
			s.header = parseHeader(text)
		}
		switch {
		case strings.HasPrefix(line.String(), "\t") || s.keyword == "" || s.keyword == "else":
		case opensConditional(s.keyword):
			plain = s
		case s.keyword == "endif" && plain != nil:
			plain.onlyRecipes, plain = true, nil
		default:
			plain = nil
		}
	}
	return statements
}

func parseHeader(text job.Text) *header {
	targets, rest, found := text.Cut(":")
	if !found {
		return nil
	}
	rest, _ = rest.CutPrefix(":")
	h := &header{targets: targets, specific: parseAssignment(rest.TrimSpace())}
	h.prerequisites, h.recipe, _ = rest.Cut(";")
	return h
}

type assignment struct {
	name, value job.Text
	operator    string
	exported    bool
}

func parseAssignment(line job.Text) *assignment {
	left, value, found := line.Cut("=")
	name := strings.TrimRight(left.String(), ":?+!")
	if !found || strings.TrimSpace(name) == "" || strings.Contains(name, ":") {
		return nil
	}
	words := left.Slice(0, len(name)).Fields()
	a := &assignment{name: words[len(words)-1], value: value.TrimSpace(), operator: left.String()[len(name):] + "="}
	for _, word := range words[:len(words)-1] {
		if word.String() != "export" && word.String() != "override" {
			return nil
		}
		a.exported = a.exported || word.String() == "export"
	}
	return a
}

// withoutComment drops a line's comment and joins its continuations.
func withoutComment(line job.Text) job.Text {
	line, comment, _ := line.Cut("#")
	if !comment.IsZero() && strings.HasSuffix(line.String(), `\`) {
		// The sign is escaped, so the line goes on.
		line = job.Concat(line.Slice(0, line.Len()-1), job.Unknown(comment.Span()))
	}
	if !strings.Contains(line.String(), "\\\n") {
		return line.TrimSpace()
	}
	var pieces []job.Text
	for _, piece := range line.Split("\\\n") {
		pieces = append(pieces, piece.TrimSpace(), job.Literal(" ", job.Span{}))
	}
	return job.Concat(pieces...).TrimSpace()
}

func cutWord(line job.Text) (string, job.Text) {
	end := strings.IndexAny(line.String(), " \t(")
	if end < 0 {
		end = line.Len()
	}
	return line.String()[:end], line.From(end).TrimSpace()
}
