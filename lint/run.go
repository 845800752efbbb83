package lint

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/lint/config"
	"github.com/sparkvet/sparkvet/lint/project"
	"github.com/sparkvet/sparkvet/spark"
)

// Options say what a run checks and reports.
type Options struct {
	// Dir is the folder that relative paths start from; empty means the working directory.
	Dir string
	// Paths choose what is reported; none means Dir.
	Paths []string
	// Each makes every folder directly below the paths a project.
	Each bool
	// Config names a configuration to use in place of each project's own.
	Config       string
	Selection    config.Selection
	SparkVersion spark.Version
	MinLevel     checks.Level
	// JobsOnly runs no rule, for commands that show jobs and no findings.
	JobsOnly bool

	// Since and Baseline leave out the findings that a revision or a baseline file already has.
	Since, Baseline string

	// Fix works out Result.Changes, and reports what is left after them. It writes nothing.
	Fix, UnsafeFixes bool

	// Progress, if set, is called before each project.
	Progress func(done, total int, project string)
}

// Run checks the projects that hold the paths. An error means that it could not do so.
func Run(options Options) (*Result, error) {
	r, err := newRun(options)
	if err != nil {
		return nil, err
	}
	queue, err := r.findTargets()
	if err != nil {
		return nil, err
	}
	done := map[string]bool{}
	for len(queue) > 0 {
		next := queue[0]
		queue = queue[1:]
		if done[next.root] {
			continue
		}
		if options.Progress != nil {
			options.Progress(len(done), len(done)+len(queue)+1, r.display(next.root))
		}
		done[next.root] = true
		nested, err := r.checkProject(next)
		if err != nil {
			return nil, err
		}
		// A nested project comes first as a whole, whatever else names a part of it.
		queue = append(nested, queue...)
	}
	r.result.Summary.Stale = r.baseline.stale()
	slices.SortStableFunc(r.result.Findings, func(a, b Finding) int {
		return strings.Compare(a.Locations[0].Path, b.Locations[0].Path)
	})
	return &r.result, nil
}

type run struct {
	Options
	// inDir is set if Dir is the working directory.
	inDir bool
	// shared is the configuration that Options.Config names.
	shared   *config.Config
	baseline *accepted
	result   Result
}

func newRun(options Options) (*run, error) {
	r := &run{Options: options, inDir: options.Dir == ""}
	err := options.Selection.Validate()
	if err != nil {
		return nil, err
	}
	if r.Dir, err = filepath.Abs(r.Dir); err != nil {
		return nil, err
	}
	if r.Dir, err = filepath.EvalSymlinks(r.Dir); err != nil {
		return nil, err
	}
	if r.Config != "" {
		if r.shared, err = config.Load(r.absolute(r.Config)); err != nil {
			return nil, r.relative(err)
		}
	}
	if r.Baseline != "" {
		if r.baseline, err = loadBaseline(r.absolute(r.Baseline)); err != nil {
			return nil, fmt.Errorf("%s: %w", r.Baseline, err)
		}
	}
	return r, nil
}

// checkProject adds a project to the result, and returns the projects within it.
func (r *run) checkProject(t target) ([]target, error) {
	a, err := r.newAudit(t)
	if err != nil {
		return nil, r.relative(err)
	}
	files := project.Discover(r.disk(t.root), project.Options{
		Exclude: a.config.Exclude, Include: t.scope, Only: t.only,
		StartsProject: func(dir string, entries []fs.DirEntry) bool {
			return project.Holds(entries, ".git") ||
				project.Holds(entries, config.FileName) && config.IsRoot(filepath.Join(t.root, dir))
		},
	})
	if name := a.config.DefaultsFile; name != "" && r.shared == nil && files.Open(name) == nil {
		return nil, fmt.Errorf("defaults-file: the project %s has no file %s", r.display(t.root), name)
	}
	nested := t.nested(files.Nested)
	if len(files.Paths()) == 0 && len(nested) > 0 {
		return nested, nil
	}
	a.followLinks(files)
	if r.Since != "" {
		if a.before, err = a.readBase(files); err != nil {
			return nil, err
		}
	}
	outcome := a.check(files)
	if r.Fix {
		outcome = a.fix(outcome)
	}
	outcome.addTo(&r.result)
	outcome.files.Forget()
	return nested, nil
}

// disk returns the files below a folder. The system opens a short path sooner, so it starts from the working directory.
func (r *run) disk(dir string) project.Disk {
	if short, err := filepath.Rel(r.Dir, dir); r.inDir && err == nil && filepath.IsLocal(short) {
		dir = short
	}
	return project.Disk(dir)
}

func (r *run) absolute(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(r.Dir, name)
}

// display spells an absolute path as output shows it.
func (r *run) display(name string) string { return relativePath(r.Dir, name) }

// relative shortens the path that starts an error.
func (r *run) relative(err error) error {
	return errors.New(strings.TrimPrefix(err.Error(), r.Dir+string(filepath.Separator)))
}

func relativePath(from, to string) string {
	if relative, err := filepath.Rel(from, to); err == nil {
		to = relative
	}
	return filepath.ToSlash(to)
}
