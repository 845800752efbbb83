package lint

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/lint/config"
	"github.com/sparkvet/sparkvet/lint/project"
)

// A target is a project, with the part of it that the user asked about.
type target struct {
	// root and repository are absolute. Paths in CI formats and baselines start from repository.
	root, repository string
	// scope holds the paths to report on, relative to root and in order.
	scope []string
	// only is set for files that lie in no project: just the folders that hold them are searched.
	only []string
}

func (t target) covers(name string) bool {
	for ; ; name = path.Dir(name) {
		if _, asked := slices.BinarySearch(t.scope, name); asked || name == "." || name == "/" {
			return asked
		}
	}
}

// followLinks adds to the scope the files that the links in it lead to.
func (t *target) followLinks(files *project.Project) {
	for _, name := range t.scope {
		if file := files.Resolve(name); file != "" && file != name {
			t.scope = append(t.scope, file)
		}
	}
	slices.Sort(t.scope)
}

// nested returns the targets for those projects within this one that were asked about.
func (t target) nested(dirs []string) []target {
	var targets []target
	for _, dir := range dirs {
		if t.covers(dir) {
			targets = append(targets, target{root: filepath.Join(t.root, dir), repository: t.repository, scope: []string{"."}})
		}
	}
	return targets
}

// findTargets groups the paths by project, outer projects first.
func (r *run) findTargets() ([]target, error) {
	paths := r.Paths
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var targets []target
	for _, given := range paths {
		found, err := r.targetsAt(r.absolute(given))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", given, project.Cause(err))
		}
		targets = append(targets, found...)
	}
	slices.SortStableFunc(targets, func(a, b target) int {
		return cmp.Or(strings.Compare(a.root, b.root), slices.Compare(a.scope, b.scope))
	})
	var merged []target
	for _, t := range targets {
		if len(merged) == 0 || merged[len(merged)-1].root != t.root {
			merged = append(merged, t)
			continue
		}
		last := &merged[len(merged)-1]
		last.scope = append(last.scope, t.scope...)
		if last.only == nil || t.only == nil {
			last.only = nil
		} else if !slices.Contains(last.only, t.only[0]) {
			last.only = append(last.only, t.only[0])
		}
	}
	return merged, nil
}

func (r *run) targetsAt(name string) ([]target, error) {
	name, err := resolveLinks(name)
	if err != nil {
		return nil, err
	}
	info, err := os.Lstat(name)
	if err != nil {
		return nil, err
	}
	dir := name
	if !info.IsDir() {
		dir = filepath.Dir(name)
	}
	t := target{repository: cmp.Or(nearest(dir, holds(".git")), r.Dir)}
	if r.Each && info.IsDir() {
		return children(dir, t.repository)
	}
	t.root = nearest(dir, func(dir string) bool { return holds(".git")(dir) || config.IsRoot(dir) })
	if t.root == "" {
		t.root = nearest(dir, holds(config.FileName))
	}
	switch {
	case t.root != "":
	case info.IsDir():
		t.root = dir
	case filepath.IsLocal(relativePath(r.Dir, name)):
		t.root, t.only = r.Dir, []string{path.Dir(relativePath(r.Dir, name))}
	default:
		t.root, t.only = dir, []string{"."}
	}
	t.scope = []string{relativePath(t.root, name)}
	return []target{t}, nil
}

// resolveLinks follows the links in a path. A link to a file stays as it is: a hook passes those that a
// commit holds, and they may lead anywhere.
func resolveLinks(name string) (string, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return filepath.EvalSymlinks(name)
	}
	dir, err := filepath.EvalSymlinks(filepath.Dir(name))
	return filepath.Join(dir, filepath.Base(name)), err
}

func children(dir, repository string) ([]target, error) {
	entries, err := os.ReadDir(dir)
	var dirs []string
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			dirs = append(dirs, entry.Name())
		}
	}
	return target{root: dir, repository: repository, scope: []string{"."}}.nested(dirs), err
}

// nearest returns the first folder at or above dir that passes a test, or "".
func nearest(dir string, test func(dir string) bool) string {
	for !test(dir) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
	return dir
}

func holds(name string) func(dir string) bool {
	return func(dir string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
}
