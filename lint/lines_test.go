package lint

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sparkvet/sparkvet/job"
)

func TestColumnsFarIntoALineCountCharacters(t *testing.T) {
	const first = "é\n"
	source := &job.Source{Data: first + strings.Repeat("a€é😀\xff\x80\x80\x80\x80", blockSize/2)}
	starts := findLineStarts(source)
	for offset := range source.Data[len(first):] {
		want := utf8.RuneCountInString(source.Data[len(first):][:offset]) + 1
		if line, column := starts.position(source, len(first)+offset); line != 2 || column != want {
			t.Fatalf("byte %d is at %d:%d, want 2:%d", offset, line, column, want)
		}
	}
}
