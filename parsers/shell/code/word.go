package code

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Blanks are what separates words.
const Blanks = " \t\r\n"

// Listed reports whether a name is one of the words of a list.
func Listed(list, name string) bool {
	if name == "" || !strings.Contains(list, name) {
		return false
	}
	for word := range strings.SplitSeq(list, " ") {
		if word == name {
			return true
		}
	}
	return false
}

// IsAssignment reports whether a word reads NAME=value.
func IsAssignment(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && syntax.ValidName(name)
}

// PlainText returns the text of a word that is one literal, quoted or not, or else nothing.
func PlainText(parts []syntax.WordPart) string {
	if len(parts) != 1 {
		return ""
	}
	switch p := parts[0].(type) {
	case *syntax.Lit:
		return p.Value
	case *syntax.SglQuoted:
		return p.Value
	case *syntax.DblQuoted:
		return PlainText(p.Parts)
	}
	return ""
}

// MayRun reports whether expanding some text may run a command.
func MayRun(text string) bool { return strings.Contains(text, "$(") || strings.Contains(text, "`") }

// MayHaveEffects reports whether expanding some text may run a command or set a variable.
func MayHaveEffects(text string) bool {
	return strings.ContainsAny(text, "(`") || strings.Contains(text, ":=")
}
