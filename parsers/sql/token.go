package sql

import (
	"iter"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/marker"
)

// maxNesting limits parentheses. A statement with more is untraced.
const maxNesting = 200

// A token is a word with its dots and quotes, a string, one mark, or all between two parentheses.
type token struct {
	// word is the text in lower case, or "(" for parentheses.
	word   string
	start  int
	inside tokens
}

type tokens []token

// word returns the word of the token at i, or "" if there is none.
func (t tokens) word(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].word
}

// index returns the place of the first of some words outside parentheses, or len(t).
func (t tokens) index(words ...string) int {
	i := 0
	for i < len(t) && !slices.Contains(words, t[i].word) {
		i++
	}
	return i
}

// from returns the tokens from i on, if there are any.
func (t tokens) from(i int) tokens { return t[min(i, len(t)):] }

func (t tokens) hasHole() bool {
	return slices.ContainsFunc(t, func(one token) bool { return isUnknown(one.word) || one.inside.hasHole() })
}

// tokenise reads the first statement. It fails if parentheses do not match.
func tokenise(text string) (tokens, bool) {
	var open []int
	all := make(tokens, 0, 128) // on the stack: only what is kept is copied
	for start, word := range scan(lower(text)) {
		switch {
		case word == ";":
			return slices.Clone(all), len(open) == 0
		case word == ")" && len(open) == 0, len(open) > maxNesting:
			return nil, false
		case word == ")":
			group := open[len(open)-1]
			all[group].inside = slices.Clone(all[group+1:])
			all, open = all[:group+1], open[:len(open)-1]
			continue
		case word == "(":
			open = append(open, len(all))
		}
		all = append(all, token{word: word, start: start})
	}
	return slices.Clone(all), len(open) == 0
}

// lower changes ASCII letters alone, so that every offset stays as it is.
func lower(text string) string {
	changed := []byte(text)
	for i, c := range changed {
		if 'A' <= c && c <= 'Z' {
			changed[i] = c | 0x20
		}
	}
	return marker.View(changed)
}

// scan yields each word, string and mark with its offset, and leaves out comments.
func scan(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := 0; i < len(text); {
			start := i
			switch {
			case text[i] <= ' ':
				i++
			case strings.HasPrefix(text[i:], "--"):
				i = through(text, i, "\n")
			case strings.HasPrefix(text[i:], "/*"):
				i = commentEnd(text, i)
			default:
				i = tokenEnd(text, i)
				if !yield(start, text[start:i]) {
					return
				}
			}
		}
	}
}

// through returns the end of the next closing mark, or of the text.
func through(text string, from int, closing string) int {
	if length := strings.Index(text[from:], closing); length >= 0 {
		return from + length + len(closing)
	}
	return len(text)
}

// commentEnd returns the end of a bracketed comment, which may hold others.
func commentEnd(text string, i int) int {
	for depth := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], "/*") {
			depth, i = depth+1, i+1
		} else if strings.HasPrefix(text[i:], "*/") {
			depth, i = depth-1, i+1
			if depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

func tokenEnd(text string, i int) int {
	switch c := text[i]; {
	case c == '\'' || c == '"':
		for i++; i < len(text) && text[i] != c; i++ {
			if text[i] == '\\' {
				i++
			}
		}
		return min(i+1, len(text))
	case c|0x20 == 'r' && strings.HasPrefix(text[i+1:], "'"): // a raw string
		return through(text, i+2, "'")
	case !inWord(c):
		return i + 1
	}
	for i < len(text) && inWord(text[i]) {
		if text[i] == '`' {
			i = through(text, i+1, "`")
		} else {
			i++
		}
	}
	return i
}

// inWord holds for the bytes of names and numbers, and of holes and the placeholders ${name} and {name}.
func inWord(c byte) bool {
	switch c {
	case '_', '.', '`', '$', '{', '}':
		return true
	}
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c >= 0x80
}

// isUnknown reports whether a word is made of nothing but holes.
func isUnknown(word string) bool {
	return strings.HasPrefix(word, job.Hole) && strings.Trim(word, job.Hole) == ""
}
