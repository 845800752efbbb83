package lint

import (
	"cmp"
	"sort"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/linehash"
)

// position turns a span into lines and columns.
func (o *outcome) position(at job.Span) Location {
	if at.IsZero() {
		return Location{}
	}
	location := Location{
		Path: o.shownPath(at.Path), RepoPath: o.repoPath(at.Path),
		Line: 1, Column: 1, EndLine: 1, EndColumn: 1,
	}
	if source := o.files.Open(at.Path); source != nil {
		starts := job.Parsed(source, findLineStarts)
		at = starts.clamp(source, at)
		location.Line, location.Column = starts.position(source, at.Start)
		location.EndLine, location.EndColumn = starts.position(source, at.End)
	}
	return location
}

// locate is position with an excerpt.
func (o *outcome) locate(at job.Span) Location {
	location, source := o.position(at), o.files.Open(at.Path)
	if source == nil {
		return location
	}
	starts := job.Parsed(source, findLineStarts)
	at = starts.clamp(source, at)

	var line job.Text
	if reader := o.readerFor(at.Path); reader != nil && reader.Excerpt != nil {
		line = reader.Excerpt(source, at)
	}
	if line.IsZero() {
		line = starts.line(source, location.Line)
	}
	location.Excerpt, location.From, location.To = o.excerpt(line, at)
	return location
}

func (o *outcome) lineHash(name string, line int) string {
	source := cmp.Or(o.files.Open(name), &job.Source{})
	return job.Parsed(source, func(source *job.Source) linehash.Table { return linehash.New(source.Data) }).Line(line)
}

// An excerpt shows at most this many bytes on either side of the place's start.
const excerptReach = 400

// excerpt returns a line with its secrets masked, and the part of it that a span covers.
func (o *outcome) excerpt(line job.Text, at job.Span) (text string, from, to int) {
	from = offsetOf(line, at.Start)
	// Masking looks further than the excerpt reaches, so that a cut never parts a secret from its key.
	wide := around(line, from, 4*excerptReach)
	masked := o.secrets().maskLine(wide)
	from, to = offsetOf(wide, at.Start), offsetOf(wide, at.End)
	start, end := runeStart(masked, from-excerptReach), runeStart(masked, from+excerptReach)
	return masked[start:end], from - start, min(to, end) - start
}

func around(line job.Text, offset, reach int) job.Text {
	return line.Slice(runeStart(line.String(), offset-reach), runeStart(line.String(), offset+reach))
}

// offsetOf returns the offset in a line of the first byte that was written at or after a place in its file.
func offsetOf(line job.Text, written int) int {
	return sort.Search(line.Len(), func(i int) bool { return line.Slice(i, i+1).Span().Start >= written })
}

// lineAt returns the physical line on which a span starts, without its end.
func (l *library) lineAt(at job.Span) job.Text {
	source := l.files.Open(at.Path)
	if source == nil {
		return job.Text{}
	}
	starts := job.Parsed(source, findLineStarts)
	return starts.line(source, max(sort.SearchInts(starts, at.Start+1), 1))
}
