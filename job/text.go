package job

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unsafe"

	"github.com/sparkvet/sparkvet/spark"
)

// Hole stands in a Text for a part that cannot be known without running anything.
const Hole = "\uFFFC"

// Text is a string that remembers where each of its parts was written, through any number of variables,
// joins and cuts. It is immutable. The zero value is absent, which differs from an empty literal.
type Text struct {
	text string
	// The parts are shared with the text that this one was cut from, in which it starts at offset. So the first
	// and the last may reach beyond it, and cutting allocates nothing. Held as a slice, they would make every
	// word and setting half as large again.
	first         *part
	count, offset int32
}

// A part that is as long as its span corresponds to it byte for byte.
type part struct {
	start, end int32
	at         Span
}

func newText(text string, parts []part, offset int32) Text {
	return Text{text, unsafe.SliceData(parts), int32(len(parts)), offset}
}

func (t Text) parts() []part { return unsafe.Slice(t.first, t.count) }

// Literal returns text that was written at a place.
func Literal(text string, at Span) Text { return Text{text, &part{0, int32(len(text)), at}, 1, 0} }

// own returns as much of a part as lies in t, with offsets into t.
func (t Text) own(p *part) part {
	before, after := max(t.offset-p.start, 0), max(p.end-t.offset-int32(len(t.text)), 0)
	at := p.at
	if int(p.end-p.start) == at.End-at.Start {
		at.Start, at.End = at.Start+int(before), at.End-int(after)
	}
	return part{p.start + before - t.offset, p.end - after - t.offset, at}
}

// Unknown returns the value of the expression at a place, which cannot be worked out.
func Unknown(at Span) Text { return Literal(Hole, at) }

// Concat joins texts.
func Concat(texts ...Text) Text {
	if len(texts) == 1 {
		return texts[0]
	}
	var only Text
	size, count := 0, 0
	for _, text := range texts {
		if text.text != "" {
			only, size, count = text, size+len(text.text), count+int(text.count)
		} else if only.IsZero() {
			only = text
		}
	}
	if size == len(only.text) {
		return only
	}
	joined, parts := make([]byte, 0, size), make([]part, 0, count)
	for _, text := range texts {
		start, own := int32(len(joined)), text.parts()
		for i := range own {
			if p := text.own(&own[i]); p.start < p.end {
				parts = append(parts, part{start + p.start, start + p.end, p.at})
			}
		}
		joined = append(joined, text.text...)
	}
	return newText(unsafe.String(&joined[0], size), parts, 0)
}

// String returns the text, with a Hole for each unknown part.
func (t Text) String() string { return t.text }

// Len returns the length of String in bytes.
func (t Text) Len() int { return len(t.text) }

// IsZero reports whether t is absent.
func (t Text) IsZero() bool { return t.first == nil }

// Known reports whether t is present and has no unknown part.
func (t Text) Known() bool { return !t.IsZero() && !strings.Contains(t.text, Hole) }

// IsHole reports whether t is one unknown part, and nothing else.
func (t Text) IsHole() bool { return t.text == Hole }

// Span returns where t starts, extended over the parts that were written right after that.
func (t Text) Span() Span {
	if t.count == 1 {
		return t.own(t.first).at
	}
	var at Span
	for next := range t.EachSpan {
		if at.IsZero() {
			at = next
		}
		at = at.Through(next)
	}
	return at
}

// EachSpan yields where each part was written.
func (t Text) EachSpan(yield func(Span) bool) {
	parts := t.parts()
	for i := range parts {
		if !yield(t.own(&parts[i]).at) {
			return
		}
	}
}

// Spans lists where each part was written.
func (t Text) Spans() []Span { return slices.AppendSeq(make([]Span, 0, t.count), t.EachSpan) }

// FirstHole returns the expression behind the first unknown part, or nowhere.
func (t Text) FirstHole() Span {
	i := strings.Index(t.text, Hole)
	if i < 0 {
		return Span{}
	}
	return t.Slice(i, i+len(Hole)).Span()
}

// Slice returns the bytes from start to end, with their origins.
func (t Text) Slice(start, end int) Text {
	t.text, t.offset = t.text[start:end], t.offset+int32(start)
	if t.count > 1 {
		return t.narrowed()
	}
	return t
}

// narrowed drops the parts that lie outside t.
func (t Text) narrowed() Text {
	parts, end := t.parts(), t.offset+int32(len(t.text))
	parts = parts[sort.Search(len(parts), func(i int) bool { return parts[i].start > t.offset })-1:]
	parts = parts[:max(1, sort.Search(len(parts), func(i int) bool { return parts[i].start >= end }))]
	return newText(t.text, parts, t.offset)
}

// From returns the bytes from start on.
func (t Text) From(start int) Text { return t.Slice(start, len(t.text)) }

// Cut is strings.Cut.
func (t Text) Cut(separator string) (before, after Text, found bool) {
	i := strings.Index(t.text, separator)
	if i < 0 {
		return t, Text{}, false
	}
	return t.Slice(0, i), t.From(i + len(separator)), true
}

// CutPrefix is strings.CutPrefix.
func (t Text) CutPrefix(prefix string) (Text, bool) {
	if !strings.HasPrefix(t.text, prefix) {
		return t, false
	}
	return t.From(len(prefix)), true
}

// Split is strings.Split, for a separator that is not empty.
func (t Text) Split(separator string) []Text {
	var pieces []Text
	start := 0
	for piece := range strings.SplitSeq(t.text, separator) {
		pieces = append(pieces, t.Slice(start, start+len(piece)))
		start += len(piece) + len(separator)
	}
	return pieces
}

// Fields is strings.Fields.
func (t Text) Fields() []Text {
	var fields []Text
	end := 0
	for field := range strings.FieldsSeq(t.text) {
		start := end + strings.Index(t.text[end:], field)
		end = start + len(field)
		fields = append(fields, t.Slice(start, end))
	}
	return fields
}

// TrimSpace is strings.TrimSpace.
func (t Text) TrimSpace() Text {
	end := len(strings.TrimRightFunc(t.text, unicode.IsSpace))
	return t.Slice(end-len(strings.TrimLeftFunc(t.text[:end], unicode.IsSpace)), end)
}

// Clean drops a byte-order mark and the carriage returns of line ends.
func (t Text) Clean() Text {
	t, _ = t.CutPrefix(spark.ByteOrderMark)
	if !strings.Contains(t.text, "\r\n") {
		return t
	}
	var pieces []Text
	start := 0
	for line := range strings.SplitSeq(t.text, "\r\n") {
		pieces = append(pieces, t.Slice(max(start-len("\n"), 0), start+len(line)))
		start += len(line) + len("\r\n")
	}
	return Concat(pieces...)
}
