package setup

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// assignments holds, for each name in capitals, up to two different values that files give it.
type assignments map[string][]string

// OverridesDefault reports whether some file of a project gives an environment variable another value than its default.
func OverridesDefault(project job.Project, variable, fallback string) bool {
	all := job.Derived(project, "", func() assignments {
		found := assignments{}
		for _, line := range linesWith(project, project.Glob("**"), setsEnvironment, "") {
			found.add(line)
		}
		return found
	})
	return slices.ContainsFunc(all[variable], func(value string) bool { return value != fallback })
}

func setsEnvironment(base string) bool {
	switch path.Ext(base) {
	case ".sh", ".env", ".yml", ".yaml", ".tf":
		return true
	}
	return strings.HasPrefix(base, ".env") || strings.Contains(base, "dockerfile") || base == "makefile"
}

// add takes each name that a line does not merely read for one that it sets.
func (a assignments) add(line string) {
	for start, end := 0, 0; start < len(line); start = end + 1 {
		for end = start; end < len(line) && inCapitals(line[end]); {
			end++
		}
		isRead := start > 0 && (line[start-1] == '$' || line[start-1] == '{')
		if end-start < 2 || isRead {
			continue
		}
		name, value := line[start:end], valueIn(line[end:min(end+longestValue, len(line))])
		if known := a[name]; len(known) < 2 && !slices.Contains(known, value) {
			a[name] = append(known, value)
		}
	}
}

const longestValue = 200

// valueIn returns the value in what follows a name. That of ${NAME:-default} is the default.
func valueIn(rest string) string {
	if _, fallback, ok := strings.Cut(rest, ":-"); ok {
		rest = fallback
	}
	return strings.Trim(rest, "=:\"'} \t\r\n")
}

func inCapitals(c byte) bool { return c == '_' || '0' <= c && c <= '9' || 'A' <= c && c <= 'Z' }
