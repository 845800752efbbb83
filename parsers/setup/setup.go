// Package setup searches the files that surround a project's jobs, such as its Dockerfiles. Few findings need an
// answer, so nothing is read until one asks.
package setup

import (
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
)

type files struct {
	project                          job.Project
	paths                            []string
	spark2                           func() string
	jars, replaced, linked, keysRead index
}

// An index gives, for each thing of a kind, a file that shows it.
type index func() map[string]string

// New returns the set-up that some of a project's files show.
func New(project job.Project, paths []string) job.Setup {
	// indexOf applies find to the lines that hold a text, in the files of one kind.
	indexOf := func(kind func(base string) bool, text string, find func(line string) []string) index {
		return sync.OnceValue(func() map[string]string {
			shownBy := map[string]string{}
			for name, line := range linesWith(project, paths, kind, text) {
				for _, thing := range find(line) {
					shownBy[thing] = name
				}
			}
			return shownBy
		})
	}
	return files{
		project: project, paths: paths,
		spark2:   sync.OnceValue(func() string { return findSpark2(project, paths) }),
		jars:     indexOf(buildsImage, ".jar", artifactsIn),
		replaced: indexOf(runsCommands, "", replacedWords),
		linked:   indexOf(runsCommands, " /", linkedFolder),
		keysRead: indexOf(isProgram, ".get", keysAskedFor),
	}
}

func (f files) Spark2() string                  { return f.spark2() }
func (f files) Installs(artifact string) string { return f.jars()[artifact] }
func (f files) Replaces(word string) string     { return f.replaced()[word] }
func (f files) Links(dir string) string         { return f.linked()[dir] }
func (f files) Reads(key string) string         { return f.keysRead()[key] }

func (f files) Renders(template string) string {
	// envsubst is often given its files by a loop or a variable.
	for name := range linesWith(f.project, f.paths, deploys, "envsubst") {
		return name
	}
	for name, line := range linesWith(f.project, f.paths, deploys, path.Base(template)) {
		if fillsIn(line) {
			return name
		}
	}
	return ""
}

func findSpark2(project job.Project, paths []string) string {
	sign := regexp.MustCompile(`(?i)(^|[^-\w])((py)?spark[-/: ]v?2\.[0-4]\b|spark_version\W+2\.|spark2-submit|python:?2\b)` +
		`|/spark2\b|_2\.11[:<-]|scalaVersion\W+2\.11|-py2(-|\.7)`)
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
	return strings.Contains(base, "dockerfile") || isScript(base) && match.Any(base, "install", "bootstrap", "download")
}

func describesSite(base string) bool {
	return strings.HasPrefix(base, "readme") || strings.Contains(base, "compose.y") ||
		slices.Contains([]string{"makefile", "pom.xml", "build.sbt", "bashrc", "bash_profile", "profile"}, strings.TrimPrefix(base, "."))
}

func isScript(base string) bool { return strings.HasSuffix(base, ".sh") }

// runsCommands reports whether a file is a Dockerfile or a script. One that sets things up may have no extension.
func runsCommands(base string) bool {
	return isScript(base) || strings.Contains(base, "dockerfile") || strings.Contains(base, "setup") && path.Ext(base) == ""
}

func deploys(base string) bool {
	return runsCommands(base) || base == "makefile" || slices.Contains([]string{".py", ".yml", ".yaml", ".tf"}, path.Ext(base))
}

func isProgram(base string) bool {
	return slices.Contains([]string{".py", ".java", ".scala", ".kt"}, path.Ext(base))
}
