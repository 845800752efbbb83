package job

import (
	"slices"
	"strings"
)

// TextBuilder joins many small pieces into a Text, without the cost of a Text for each.
type TextBuilder struct {
	text  strings.Builder
	parts []part
}

// Grow makes room for some more bytes, in some more pieces.
func (b *TextBuilder) Grow(bytes, pieces int) {
	b.text.Grow(bytes)
	b.parts = slices.Grow(b.parts, pieces)
}

// Add appends text that was written at a place.
func (b *TextBuilder) Add(text string, at Span) {
	if text != "" {
		b.parts = append(b.parts, part{int32(b.text.Len()), int32(b.text.Len() + len(text)), at})
		b.text.WriteString(text)
	}
}

// Text returns what was added. It is absent if that is nothing.
func (b *TextBuilder) Text() Text {
	if len(b.parts) == 0 {
		return Text{}
	}
	return newText(b.text.String(), b.parts, 0)
}
