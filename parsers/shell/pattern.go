package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
)

const globCharacters = `*?[\`

func escapeGlob(text string) string {
	var escaped strings.Builder
	for i := range len(text) {
		if strings.IndexByte(globCharacters, text[i]) >= 0 {
			escaped.WriteByte('\\')
		}
		escaped.WriteByte(text[i])
	}
	return escaped.String()
}

// glob matches like the shell, where a slash is a character like any other.
func (e *evaluator) glob(pattern, text string) (matched, understood bool) {
	e.steps -= 1 + len(text)*(1+len(pattern)/bytesPerStep)/bytesPerStep
	pattern = strings.ReplaceAll(strings.ReplaceAll(pattern, "/", "\x00"), "[!", "[^")
	matched, err := path.Match(pattern, strings.ReplaceAll(text, "/", "\x00"))
	return matched, err == nil && !strings.Contains(pattern, "[:") && !strings.Contains(pattern, job.Hole)
}

// matches returns the worlds in which a text matches a pattern.
func (e *evaluator) matches(text, pattern job.Text) worlds {
	if !strings.ContainsAny(pattern.String(), globCharacters) {
		return e.same(text, pattern)
	}
	// What matches with a hole in it matches whatever fills the hole, unless ? or [ took it for a character.
	matched, understood := e.glob(pattern.String(), text.String())
	if understood && (!strings.Contains(text.String(), job.Hole) || matched && !strings.ContainsAny(pattern.String(), "?[")) {
		return verdict(matched)
	}
	return e.fact("match", text, pattern)
}

// edit expands ${name#pattern}, ${name%pattern} and the changes of case.
func (e *evaluator) edit(text job.Text, change *syntax.Expansion, at job.Span) job.Text {
	switch op := change.Op; {
	case text.IsHole():
	case op == syntax.UpperAll && change.Word == nil:
		return job.Literal(strings.ToUpper(text.String()), at)
	case op == syntax.LowerAll && change.Word == nil:
		return job.Literal(strings.ToLower(text.String()), at)
	case op == syntax.RemSmallPrefix || op == syntax.RemLargePrefix || op == syntax.RemSmallSuffix || op == syntax.RemLargeSuffix:
		return e.trim(text, e.pattern(change.Word).String(), op, at)
	}
	return job.Unknown(at)
}

func (e *evaluator) trim(text job.Text, pattern string, op syntax.ParExpOperator, at job.Span) job.Text {
	source := text.String()
	var cuts []int
	for i := range source {
		cuts = append(cuts, i)
	}
	cuts = append(cuts, len(source))
	if op == syntax.RemLargePrefix || op == syntax.RemSmallSuffix {
		slices.Reverse(cuts)
	}
	prefix := op == syntax.RemSmallPrefix || op == syntax.RemLargePrefix
	for _, cut := range cuts {
		removed, from, to := source[cut:], 0, cut
		if prefix {
			removed, from, to = source[:cut], cut, len(source)
		}
		matched, understood := e.glob(pattern, removed)
		if !understood || e.steps <= 0 {
			return job.Unknown(at)
		}
		if matched {
			return text.Slice(from, to)
		}
	}
	return text
}

// replace expands ${name/old/new}, where old is plain text.
func (e *evaluator) replace(text job.Text, r *syntax.Replace, at job.Span) job.Text {
	old, replacement := e.pattern(r.Orig).String(), e.text(r.With)
	switch {
	case text.IsHole() || old == "" || strings.ContainsAny(old, globCharacters+job.Hole) || old[0] == '#' || old[0] == '%':
		return job.Unknown(at)
	case !r.All:
		if before, after, found := text.Cut(old); found {
			return job.Concat(before, replacement, after)
		}
		return text
	}
	size := strings.Count(text.String(), old) * max(replacement.Len(), bytesPerStep)
	if e.steps -= min(size, maxValueBytes) / bytesPerStep; size > maxValueBytes {
		return job.Unknown(at)
	}
	var pieces []job.Text
	for _, piece := range text.Split(old) {
		pieces = append(pieces, piece, replacement)
	}
	return job.Concat(pieces[:len(pieces)-1]...)
}
