// Package setup searches the files that set up a project's machines. Few findings need an answer, so nothing is
// read until one asks.
package setup

import (
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

type files struct {
	spark2 func() string
	jars   func() map[string]string
}

// New returns the set-up that some of a project's files show.
func New(project job.Project, paths []string) job.Setup {
	return files{
		spark2: sync.OnceValue(func() string { return findSpark2(project, paths) }),
		jars:   sync.OnceValue(func() map[string]string { return findJARs(project, paths) }),
	}
}

func (f files) Spark2() string                  { return f.spark2() }
func (f files) Installs(artifact string) string { return f.jars()[artifact] }

func findSpark2(project job.Project, paths []string) string {
	sign := regexp.MustCompile(`(?i)(^|[^-\w])((py)?spark[-/: ]v?2\.[0-4]\b|spark_version\W+2\.|spark2-submit|python:?2\b)` +
		`|/spark2\b|_2\.11[:-]|-py2(-|\.7)`)
	// Scripts come last, since there may be thousands.
	for _, kind := range [...]func(string) bool{buildsImage, describesSite, isScript} {
		for name, line := range linesWith(project, paths, kind, "2") {
			if sign.MatchString(line) {
				return name
			}
		}
	}
	return ""
}

// findJARs returns the files that fetch or copy JARs, by artifact.
func findJARs(project job.Project, paths []string) map[string]string {
	jars := map[string]string{}
	for name, line := range linesWith(project, paths, buildsImage, ".jar") {
		for word := range strings.FieldsSeq(line) {
			if file, _, isJAR := strings.Cut(word, ".jar"); isJAR {
				jars[spark.Artifact(path.Base(file))] = name
			}
		}
	}
	return jars
}

// linesWith yields the lines that hold a text, in the files of one kind. It leaves out comments, but no headings.
func linesWith(project job.Project, paths []string, kind func(base string) bool, text string) iter.Seq2[string, string] {
	return func(yield func(name, line string) bool) {
		for _, name := range paths {
			if !kind(strings.ToLower(path.Base(name))) {
				continue
			}
			source := project.Open(name)
			if source == nil {
				continue
			}
			for line := range strings.Lines(source.Data) {
				isComment := strings.HasPrefix(strings.TrimSpace(line), "#") && path.Ext(name) != ".md"
				if !isComment && strings.Contains(line, text) && !yield(name, line) {
					return
				}
			}
		}
	}
}

func buildsImage(base string) bool {
	has := func(word string) bool { return strings.Contains(base, word) }
	return has("dockerfile") || isScript(base) && slices.ContainsFunc([]string{"install", "bootstrap", "download"}, has)
}

func describesSite(base string) bool {
	return strings.HasPrefix(base, "readme") || strings.Contains(base, "compose.y") ||
		slices.Contains([]string{"makefile", "bashrc", "bash_profile", "profile"}, strings.TrimPrefix(base, "."))
}

func isScript(base string) bool { return strings.HasSuffix(base, ".sh") }
