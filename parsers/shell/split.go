package shell

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// Split cuts text into words at blanks, honouring quotes and backslashes but expanding nothing, as
// Python's shlex.split does. Template expressions become holes.
func Split(text job.Text) []job.Text {
	text = code.MaskTemplates(text)
	source := text.String()
	var words, pieces []job.Text
	var quote byte
	start := 0
	// drop leaves out the byte at i.
	drop := func(i int) {
		pieces = append(pieces, text.Slice(start, i))
		start = i + 1
	}
	endWord := func(i int) {
		if start < i || pieces != nil {
			words = append(words, job.Concat(append(pieces, text.Slice(start, i))...))
		}
		pieces, start = nil, i+1
	}
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case quote == 0 && (isBlank(c) || strings.HasPrefix(source[i:], "\\\n")):
			endWord(i)
		case c == quote:
			drop(i)
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			drop(i)
			quote = c
		case c == '\\' && i+1 < len(source) && (quote == 0 || quote == '"' && (source[i+1] == '"' || source[i+1] == '\\')):
			drop(i)
			i++
		}
	}
	endWord(len(source))
	return words
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// Join puts a separator between words.
func Join(words []job.Text, separator string) job.Text {
	if len(words) == 1 {
		return words[0]
	}
	pieces, between := make([]job.Text, 0, 2*len(words)), job.Literal(separator, job.Span{})
	for i, word := range words {
		if i > 0 {
			pieces = append(pieces, between)
		}
		pieces = append(pieces, word)
	}
	return job.Concat(pieces...)
}
