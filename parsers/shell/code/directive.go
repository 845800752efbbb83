package code

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
)

// Directives finds the comments of a script that are addressed to sparkvet.
func Directives(source *job.Source) []job.Directive {
	s := File(source)
	var units, quoted []extent
	for _, statement := range s.Statements {
		syntax.Walk(statement, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.Stmt:
				units = append(units, extent{s.Offset(node.Pos()), s.statementEnd(node)})
			case *syntax.ArrayElem:
				// An option and its value share a line.
				_, next := lineAt(s.Text.String(), s.End(node))
				units = append(units, extent{s.Offset(node.Pos()), max(next-1, s.End(node))})
			case *syntax.Lit, *syntax.SglQuoted:
				quoted = append(quoted, extent{s.Offset(node.Pos()), s.End(node)})
			}
			return true
		})
	}
	slices.SortStableFunc(units, extent.compare)
	slices.SortStableFunc(quoted, extent.compare)

	var directives []job.Directive
	for next := 0; next < s.Text.Len(); {
		start := next
		var line string
		line, next = lineAt(s.Text.String(), start)
		hash := directiveStart(line)
		if hash < 0 || isWithin(quoted, start+hash) {
			continue
		}
		directive := job.Directive{Text: s.Text.Slice(start+hash, start+len(line))}
		if unit, ok := coveredUnit(units, extent{start, start + hash}, strings.TrimSpace(line[:hash]) == ""); ok {
			directive.Covers = s.whole(unit)
		}
		directives = append(directives, directive)
	}
	return directives
}

type extent struct{ start, end int }

func (e extent) compare(other extent) int { return e.start - other.start }

func firstFrom(extents []extent, offset int) int {
	i, _ := slices.BinarySearchFunc(extents, extent{start: offset}, extent.compare)
	return i
}

func isWithin(extents []extent, offset int) bool {
	last := firstFrom(extents, offset+1) - 1
	return last >= 0 && offset < extents[last].end
}

// coveredUnit returns the statement after a comment that stands alone, or else the one that shares its line.
func coveredUnit(units []extent, code extent, alone bool) (extent, bool) {
	i := firstFrom(units, code.start)
	if i < len(units) && (alone || units[i].start < code.end) {
		return units[i], true
	}
	for i--; i >= 0 && !alone; i-- {
		if units[i].end > code.start {
			return units[i], true
		}
	}
	return extent{}, false
}

// whole returns the span from a unit's first byte to its last, whatever was masked in between.
func (s *Script) whole(unit extent) job.Span {
	spans := s.Between(unit.start, unit.end).Spans()
	return job.Span{Path: s.Path, Start: spans[0].Start, End: spans[len(spans)-1].End}
}

// LineDirectives finds the comments that are addressed to sparkvet in a format of LogicalLines. One that stands
// alone covers the next logical line, and the lines after that which are indented further.
func LineDirectives(source *job.Source) []job.Directive {
	lines := LogicalLines(source.Whole().Clean())
	var directives []job.Directive
	for i, line := range lines {
		hash := directiveStart(line.String())
		if hash < 0 {
			continue
		}
		comment, _, _ := line.From(hash).Cut("\n")
		covered := lines[i : i+1]
		if isComment(line) {
			covered = nextBlock(lines[i+1:])
		}
		directive := job.Directive{Text: comment}
		if len(covered) > 0 {
			last := covered[len(covered)-1]
			directive.Covers = source.Span(covered[0].Span().Start, last.From(last.Len()-1).Span().End)
		}
		directives = append(directives, directive)
	}
	return directives
}

func isComment(line job.Text) bool {
	return strings.HasPrefix(strings.TrimLeft(line.String(), " \t@"), "#")
}

func nextBlock(lines []job.Text) []job.Text {
	indent := func(line job.Text) int { return line.Len() - len(strings.TrimLeft(line.String(), Blanks)) }
	for len(lines) > 0 && (isComment(lines[0]) || indent(lines[0]) == lines[0].Len()) {
		lines = lines[1:]
	}
	end := min(1, len(lines))
	for end < len(lines) && indent(lines[end]) > indent(lines[0]) {
		end++
	}
	return lines[:end]
}

// directiveStart returns the index of the # that starts a line's comment to sparkvet, or -1.
func directiveStart(line string) int {
	before, _, found := strings.Cut(line, job.DirectiveMark)
	if !found {
		return -1
	}
	return strings.LastIndex(before, "#")
}
