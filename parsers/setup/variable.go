package setup

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// Replaces reports whether some file of a project gives an environment variable another value than its default.
func Replaces(project job.Project, variable, fallback string) bool {
	type assignments []string
	lines := job.Derived(project, variable, func() (found assignments) {
		for _, line := range linesWith(project, project.Glob("**"), setsEnvironment, variable) {
			if assigns(line, variable) {
				found = append(found, line)
			}
		}
		return found
	})
	return slices.ContainsFunc(lines, func(line string) bool { return !holdsWord(line, fallback, "") })
}

func setsEnvironment(base string) bool {
	switch path.Ext(base) {
	case ".sh", ".env", ".yml", ".yaml", ".tf":
		return true
	}
	return strings.HasPrefix(base, ".env") || strings.Contains(base, "dockerfile") || base == "makefile"
}

// assigns reports whether a line names a variable other than to read it.
func assigns(line, variable string) bool { return holdsWord(line, variable, "${") }

// holdsWord reports whether a text holds a word on its own, and not after one of some characters.
func holdsWord(text, word, notAfter string) bool {
	for end := 0; ; {
		length := strings.Index(text[end:], word)
		if length < 0 || word == "" {
			return false
		}
		start := end + length
		end = start + len(word)
		startsWord := start == 0 || !inName(text[start-1]) && strings.IndexByte(notAfter, text[start-1]) < 0
		if startsWord && (end == len(text) || !inName(text[end])) {
			return true
		}
	}
}

func inName(c byte) bool { return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }
