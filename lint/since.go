package lint

import (
	"slices"
	"strings"
	"sync"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/git"
	"github.com/sparkvet/sparkvet/lint/project"
)

// earlier is a project at the merge base with the --since revision.
type earlier struct {
	// findings checks that state, which a project with no findings today is spared.
	findings func() []finding
	// contents holds the files that differ now; nil stands for one that was absent.
	contents map[string]*string
	// cameOrWent holds the repository paths of the files that only one of the two states has.
	cameOrWent map[string]bool
	lines      map[string]map[string]bool
}

// readBase returns the earlier project. Only the files that differ come from git.
func (a *audit) readBase(files *project.Project) (*earlier, error) {
	base, err := git.Base(a.root, a.Since)
	if err != nil {
		return nil, err
	}
	contents, err := git.Changes(a.root, base, project.MaxFileSize)
	if err != nil {
		return nil, err
	}
	e := &earlier{contents: contents, cameOrWent: map[string]bool{}, lines: map[string]map[string]bool{}}
	for name, content := range contents {
		e.cameOrWent[a.repoPath(name)] = content == nil || !files.Exists(name)
	}
	e.findings = sync.OnceValue(func() []finding {
		return a.checkAll(readProject(files.With(contents)), func(checks.Finding) bool { return true }).findings
	})
	return e, nil
}

func (e *earlier) moved(repoPath string) bool { return e.cameOrWent[repoPath] }

// firstChanged indexes a finding's first place on a changed line, or failing that in a changed file.
func (e *earlier) firstChanged(now *outcome, f finding) int {
	for i, at := range f.places {
		if _, differs := e.contents[at.Path]; !differs {
			continue
		}
		if source := now.files.Open(at.Path); source != nil {
			line := job.Parsed(source, findLineStarts).line(source, f.Locations[i].Line)
			if !e.linesOf(at.Path)[line.String()] {
				return i
			}
		}
	}
	return max(0, slices.IndexFunc(f.places, func(at job.Span) bool { return e.contents[at.Path] != nil }))
}

func (e *earlier) linesOf(name string) map[string]bool {
	if e.lines[name] == nil && e.contents[name] != nil {
		e.lines[name] = map[string]bool{}
		for line := range strings.Lines(*e.contents[name]) {
			e.lines[name][strings.TrimRight(line, "\r\n")] = true
		}
	}
	return e.lines[name]
}
