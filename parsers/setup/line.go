package setup

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/spark"
)

// The functions here each find one kind of thing in a line.

// artifactsIn returns the artifacts whose JARs a line names.
func artifactsIn(line string) (artifacts []string) {
	for word := range strings.FieldsSeq(line) {
		if file, _, isJAR := strings.Cut(word, ".jar"); isJAR {
			artifacts = append(artifacts, spark.Artifact(path.Base(file)))
		}
	}
	return artifacts
}

// linkedFolder returns the last argument of ln or mount.
func linkedFolder(line string) []string {
	for command := range strings.SplitSeq(line, "&&") {
		words := strings.Fields(strings.TrimRight(command, " \\\r\n"))
		if slices.Contains(words, "ln") || slices.Contains(words, "mount") {
			return []string{path.Clean(strings.Trim(words[len(words)-1], `"'`))}
		}
	}
	return nil
}

// fillsIn reports whether a line seems to make a new text of a file that it names.
func fillsIn(line string) bool {
	return match.Any(strings.ToLower(line), "sed ", "eval ", "perl ", "awk ", "template", "tpl", "render", "subst", "replace", "open(")
}

var (
	substitution = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bs[/|#,@:~]([A-Za-z][\w-]{3,})[/|#,@:~]`) })
	getter       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.get\w*\(\s*["'](spark\.[\w.-]+)["']`) })
)

// replacedWords returns the plain words that sed's s commands look for. A long command has each on a line of its own.
func replacedWords(line string) []string {
	if !strings.Contains(line, "sed ") && !strings.HasPrefix(strings.TrimSpace(line), "-e ") {
		return nil
	}
	return captures(substitution(), line)
}

// keysAskedFor returns the keys in calls like conf.get("spark.report.day").
func keysAskedFor(line string) []string { return captures(getter(), line) }

func captures(pattern *regexp.Regexp, line string) (found []string) {
	for _, groups := range pattern.FindAllStringSubmatch(line, -1) {
		found = append(found, groups[1])
	}
	return found
}
