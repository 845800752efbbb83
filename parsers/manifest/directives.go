package manifest

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// A line is one line of a file, without its indentation.
type line struct {
	start, indent int
	text          string
}

func (l line) end() int { return l.start + l.indent + len(l.text) }

func (l line) isCode() bool {
	return l.text != "" && l.text != "---" && !strings.HasPrefix(l.text, "#") && !strings.HasPrefix(l.text, "//")
}

// directives finds the comments that are addressed to sparkvet. It goes by indentation rather than by a
// parser, so it works the same in templates, in embedded scripts and in all three languages.
func directives(source *job.Source) []job.Directive {
	lines := splitLines(source.Data)
	ends := entryEnds(lines)
	var found []job.Directive
	waiting := 0
	for i, l := range lines {
		if start := commentStart(l.text); start >= 0 {
			found = append(found, job.Directive{Text: source.Text(l.start+l.indent+start, l.end())})
		}
		if l.isCode() {
			for ; waiting < len(found); waiting++ {
				found[waiting].Covers = source.Span(l.start, ends[i])
			}
		}
	}
	return found
}

func splitLines(data string) []line {
	var lines []line
	start := 0
	for text := range strings.Lines(data) {
		trimmed := strings.TrimLeft(text, " \t\uFEFF")
		l := line{start, len(text) - len(trimmed), strings.TrimRight(trimmed, " \t\r\n")}
		if start == 0 && strings.HasPrefix(text, spark.ByteOrderMark) {
			l.start, l.indent = len(spark.ByteOrderMark), l.indent-len(spark.ByteOrderMark)
		}
		lines, start = append(lines, l), start+len(text)
	}
	return lines
}

// commentStart returns where the comment that holds a directive starts in a line, or -1.
func commentStart(text string) int {
	before, _, found := strings.Cut(text, job.DirectiveMark)
	if !found {
		return -1
	}
	start := max(strings.LastIndex(before, "#"), strings.LastIndex(before, "//"))
	if start > 0 && before[start-1] > ' ' {
		return -1
	}
	return start
}

// entryEnds returns, for each line, where the entry that it starts ends: with the last line that is indented
// under it, is an item of its list, or continues it after a backslash.
func entryEnds(lines []line) []int {
	ends := make([]int, len(lines))
	var open []int
	var previous line
	for i, l := range lines {
		// A template's own lines are often not indented, and end nothing.
		if !l.isCode() || len(open) > 0 && (strings.HasPrefix(l.text, "{{") || strings.HasPrefix(l.text, "{%")) {
			ends[i] = l.end()
			continue
		}
		for len(open) > 0 && !strings.HasSuffix(previous.text, `\`) && !holds(lines[open[len(open)-1]], l) {
			ends[open[len(open)-1]], open = l.start, open[:len(open)-1]
		}
		open, previous = append(open, i), l
	}
	for _, i := range open {
		ends[i] = lines[len(lines)-1].end()
	}
	return ends
}

func holds(entry, l line) bool {
	isItem := func(l line) bool { return strings.HasPrefix(l.text, "- ") }
	return l.indent > entry.indent || l.indent == entry.indent && isItem(l) && !isItem(entry)
}
