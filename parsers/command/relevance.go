package command

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// Concerns takes every file that holds commands, since any may lead to Spark through another. MayLaunch decides.
func Concerns(string, []byte) bool { return true }

// MayLaunch reports whether a text, or a file that it names, shows any sign of Spark. Most scripts do
// not, and this costs far less than evaluating them.
func MayLaunch(project job.Project, text string) bool {
	t := trail{project: project}
	return t.follow(scriptLeads(project, text))
}

// fileMayLaunch is MayLaunch for a file that is asked about again and again.
func fileMayLaunch(project job.Project, source *job.Source) bool {
	t := trail{project: project}
	return t.follow(leadsOf(project, source))
}

// mayLaunch is MayLaunch for a command and its environment.
func (c Context) mayLaunch(words ...job.Text) bool {
	if len(words) == 1 && c.Environment == nil {
		return MayLaunch(c.Project, words[0].String())
	}
	var text strings.Builder
	for _, word := range words {
		text.WriteString(word.String())
		text.WriteByte(' ')
	}
	for _, v := range c.Environment {
		text.WriteString("\n" + v.Name.String() + "=" + v.Value.String())
	}
	return MayLaunch(c.Project, text.String())
}

// maxFollowed is the number of files beyond which a text is taken to matter without looking further.
const maxFollowed = 32

// leads are what some code shows: a sign of Spark, or else the project's files that it may run, read in or import.
type leads struct {
	marked bool
	files  []string
}

// add reports whether more files could make a difference.
func (l *leads) add(files ...string) bool {
	for _, file := range files[:min(len(files), maxFollowed+1)] {
		if !l.marked && !slices.Contains(l.files, file) {
			l.files = append(l.files, file)
			l.marked = len(l.files) > maxFollowed
		}
	}
	return !l.marked
}

func scriptLeads(project job.Project, text string) leads {
	if showsLaunch(text) {
		return leads{marked: true}
	}
	var l leads
	for name := range namedFiles(text) {
		if name == anyProgram || !l.add(project.Named(name)...) {
			return leads{marked: true}
		}
	}
	return l
}

// pythonLeads marks a file that speaks of Spark. Any other may still import one that does.
func pythonLeads(project job.Project, source *job.Source) leads {
	if strings.Contains(source.Data, "park") || strings.Contains(source.Data, "PARK") {
		return leads{marked: true}
	}
	const packageFile = "__init__.py"
	var l leads
	dir, _ := path.Split(source.Path)
	packages := project.Named(packageFile)
	for name := range importedNames(source.Data) {
		if i, exists := slices.BinarySearch(packages, dir+name+"/"+packageFile); exists {
			l.add(packages[i])
		}
		if !l.add(project.Named(name + ".py")...) {
			break
		}
	}
	return l
}

// leadsOf is computed once, since many trails pass through one file.
func leadsOf(project job.Project, source *job.Source) leads {
	return job.Derived(project, source.Path, func() leads {
		if path.Ext(source.Path) == ".py" {
			return pythonLeads(project, source)
		}
		return scriptLeads(project, source.Data)
	})
}

// A trail goes from file to file by their names. Its methods report whether it reaches a sign of Spark.
type trail struct {
	project job.Project
	seen    []string
}

func (t *trail) follow(l leads) bool { return l.marked || slices.ContainsFunc(l.files, t.followFile) }

func (t *trail) followFile(file string) bool {
	if slices.Contains(t.seen, file) {
		return false
	}
	if t.seen = append(t.seen, file); len(t.seen) > maxFollowed {
		return true
	}
	source := t.project.Open(file)
	// Without an extension, only a #! line makes a script.
	if source == nil || path.Ext(file) == "" && !code.IsRunnable(source) {
		return false
	}
	return t.follow(leadsOf(t.project, source))
}
