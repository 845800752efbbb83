// Package match tests a text against a few strings. For many of them and a whole file, there is parsers/marker.
package match

import (
	"slices"
	"strings"
)

// Any reports whether a text holds one of some parts.
func Any(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// AnyPrefix reports whether a text starts with one of some prefixes.
func AnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// AnySuffix reports whether a text ends in one of some suffixes.
func AnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
