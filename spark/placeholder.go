package spark

import (
	"strings"
	"unicode"
)

// IsPlaceholder reports whether text holds something that is replaced before Spark parses it: one of Spark's own
// ${...} references, a platform's {{secrets/...}}, or a slot for a template engine, a script or a reader to fill.
func IsPlaceholder(text string) bool {
	if containsAny(text, "$", "{", "`", "%s", "%d", "%(", "...") || strings.HasPrefix(text, "<%") {
		return true
	}
	encloses := func(open, end string) bool {
		_, rest, _ := strings.Cut(text, open)
		return strings.Index(rest, end) > 0
	}
	return encloses("<", ">") || encloses("%", "%") || encloses("@", "@") || encloses("__", "__")
}

// standInMarks occur in words that ask to be replaced.
var standInMarks = []string{
	"xxx", "***", "your", "changeme", "change_me", "change-me", "placeholder", "replace", "todo", ":port", "path/to",
}

// IsStandIn reports whether a value asks a script or a reader to replace it, as EXECUTOR_MEMORY and your-url do.
func IsStandIn(value string) bool {
	return isVariableName(value) || containsAny(strings.ToLower(value), standInMarks...)
}

// isVariableName tells S3_BUCKET_2 from a generated token, which has digits throughout.
func isVariableName(value string) bool {
	const nameCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_38" // the digits of S3 and K8S
	name := strings.TrimRight(value, "0123456789")
	return strings.Contains(name, "_") && !unicode.IsDigit(rune(name[0])) && strings.Trim(name, nameCharacters) == ""
}
