package lint

import (
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/internal/parallel"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/config"
	"github.com/sparkvet/sparkvet/lint/project"
)

// An audit checks one project: as it is, as it was at a revision, or as fixes would leave it.
type audit struct {
	*run
	target
	config *config.Config
	rules  []*checks.Rule
	// shownRoot and repoRoot are the root's path from the working directory and from its repository.
	shownRoot, repoRoot string
	// before is the project at the --since revision.
	before *earlier
}

func (r *run) newAudit(t target) (*audit, error) {
	a := &audit{run: r, target: t, config: r.shared, shownRoot: r.display(t.root), repoRoot: relativePath(t.repository, t.root)}
	if a.config == nil {
		var err error
		if a.config, err = config.Find(t.root); err != nil {
			return nil, err
		}
	}
	if !r.JobsOnly {
		a.rules = a.config.Rules(r.Selection)
	}
	return a, nil
}

// shownPath and repoPath spell a path of the project from the working directory and from its repository.
func (a *audit) shownPath(name string) string { return a.display(filepath.Join(a.root, name)) }
func (a *audit) repoPath(name string) string  { return path.Join(a.repoRoot, name) }

// An outcome is what an audit found in one state of the project's files.
type outcome struct {
	*audit
	*library
	secrets  func() secrets
	jobs     []*job.Job
	errors   []job.SyntaxError
	findings []finding
	// ignored findings have an ignore comment, and known ones are at the revision or in the baseline.
	ignored, known int
	// matched indexes the baseline's entries that still apply.
	matched []int
	changes []Change
	fixed   int
}

// check returns the findings that the user asked about.
func (a *audit) check(files *project.Project) *outcome {
	var l *library
	if a.covers(".") {
		l = readProject(files)
	} else {
		l = readAround(files, a.covers)
	}
	o := a.checkAll(l, a.asksAbout)
	o.dropKnown()
	o.findings = slices.DeleteFunc(o.findings, func(f finding) bool { return f.Level < a.MinLevel })
	return o
}

// checkAll runs the rules, and keeps the wanted findings that no comment or configuration switches off.
func (a *audit) checkAll(l *library, wanted func(checks.Finding) bool) *outcome {
	production, findings := a.runRules(l)
	for l.focus != nil && l.widen(l.involved(filter(findings, wanted), filter(production.Jobs, a.asksAboutJob))) {
		production, findings = a.runRules(l)
	}
	o := &outcome{audit: a, library: l, jobs: production.Jobs, errors: production.Errors}
	o.secrets = sync.OnceValue(func() secrets { return findSecrets(l, o.jobs) })

	ignores := readIgnores(l)
	findings = slices.DeleteFunc(findings, func(f checks.Finding) bool {
		covered := ignores.cover(f)
		if covered && wanted(f) {
			o.ignored++
		}
		return covered
	})
	findings = append(findings, ignores.unused(a.rules)...)
	slices.SortStableFunc(findings, func(a, b checks.Finding) int { return a.At.Compare(b.At) })

	findings = slices.DeleteFunc(findings, func(f checks.Finding) bool {
		return !wanted(f) || a.config.Ignores(f.Rule.Name, f.At.Path) || job.IsTestCode(f.At.Path) && f.Level < checks.Error
	})
	o.findings = parallel.Map(findings, o.present)
	o.fingerprint()
	return o
}

func (a *audit) runRules(l *library) (*checks.Subject, []checks.Finding) {
	production, tests := a.assemble(l)
	inTests := filter(checks.Run(tests, a.rules), func(f checks.Finding) bool { return job.IsTestCode(f.At.Path) })
	return production, append(checks.Run(production, a.rules), inTests...)
}

func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// asksAbout reports whether a finding has a place in the paths given, or is about a job that reads one.
func (a *audit) asksAbout(f checks.Finding) bool {
	return a.covers(f.At.Path) ||
		slices.ContainsFunc(f.Related, func(e checks.Evidence) bool { return !e.At.IsZero() && a.covers(e.At.Path) }) ||
		slices.ContainsFunc(f.Jobs, a.asksAboutJob)
}

func (a *audit) asksAboutJob(j *job.Job) bool {
	return a.covers(".") || slices.ContainsFunc(filesOf(j), func(name string) bool { return name != "" && a.covers(name) })
}

// filesOf lists the files that a job reads, some of them more than once.
func filesOf(j *job.Job) []string {
	var names []string
	if j.Launch != nil {
		names = append(names, j.Launch.At.Path)
	}
	if j.Program != nil {
		names = append(append(names, j.Program.Path), j.Program.Imports...)
	}
	for _, layer := range j.Defaults {
		names = append(names, layer.At.Path)
	}
	for _, entry := range j.Entries {
		names = append(names, entry.At.Path, entry.Value.Span().Path)
	}
	return names
}
