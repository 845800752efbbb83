package python

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// extent is a statement or clause. Its header is all of it, unless it has a block.
type extent struct{ start, headerEnd, end int }

// Directives returns the comments that are addressed to sparkvet. One after code covers the statements on
// its line, short of their blocks. One alone covers the next whole statement or, in brackets, the next entry.
func (f *File) Directives() []job.Directive {
	if len(f.directives) == 0 {
		return nil
	}
	s, extents := newScanner(f.code.String()), f.extents()
	directives := make([]job.Directive, len(f.directives))
	for i, comment := range f.directives {
		start, end := s.lineStart(comment), s.lineEnd(comment)
		directives[i].Text = f.code.Slice(comment, end)
		next := sort.Search(len(extents), func(j int) bool { return extents[j].start > comment })
		switch {
		case strings.Trim(s.src[start:comment], " \t\f"+spark.ByteOrderMark) != "":
			for j := next - 1; j >= 0 && extents[j].headerEnd > start; j-- {
				start, end = min(start, extents[j].start), max(end, extents[j].headerEnd)
			}
		case next > 0 && extents[next-1].headerEnd > comment:
			start, end = entryAfter(s, end)
		case next < len(extents):
			start, end = extents[next].start, extents[next].end
		}
		directives[i].Covers = f.span(start, end)
	}
	return directives
}

func (f *File) extents() []extent {
	var extents []extent
	for n := range f.Root().All() {
		data := n.data()
		if !data.kind.isStatement() {
			continue
		}
		header := data.end
		for child := range n.Children() {
			if child.Kind() == Block {
				header = min(header, child.data().start)
			}
		}
		if data.kind == Match {
			header = n.Value().data().end
		}
		extents = append(extents, extent{int(data.start), int(header), int(data.end)})
	}
	slices.SortFunc(extents, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
	return extents
}

// entryAfter returns the next line inside brackets, through the end of the brackets that it opens.
func entryAfter(s scanner, offset int) (start, end int) {
	s.open = 1
	s.scan(offset)
	start = s.start
	for s.tok != tNewline {
		closed := s.open <= 1
		if s.skip(); closed && s.startsLine() {
			break
		}
	}
	return start, max(start, s.previousEnd)
}
