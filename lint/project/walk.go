package project

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/parallel"
	"github.com/sparkvet/sparkvet/internal/slashpath"
	"github.com/sparkvet/sparkvet/spark"
)

// Options say which files belong to a project.
type Options struct {
	// Exclude are the configuration's patterns. They hold even against Include.
	Exclude *Patterns
	// Include are paths that the user named, which belong to the project even if git ignores them.
	Include []string
	// StartsProject reports whether a folder with these entries is the root of another project.
	StartsProject func(dir string, entries []fs.DirEntry) bool
	// Only, if set, limits discovery to the files directly in these folders. Others are opened when named.
	Only []string
}

// Tools keep other people's code and their own output in folders of these names.
var foreignFolders = []string{
	".git", ".hg", ".svn", "node_modules", "site-packages", "dist-packages", "__pycache__", ".ipynb_checkpoints",
	".tox", ".nox", ".eggs", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".terraform", ".databricks",
}

// Discover lists a project's files. It follows no symbolic link and opens nothing but regular files.
func Discover(fsys fs.FS, options Options) *Project {
	p := &Project{
		fsys: fsys, options: options,
		files: map[string]*file{}, folders: map[string]*Patterns{}, links: map[string]string{},
	}
	var level []folder
	for _, dir := range options.Only {
		level = append(level, folder{path: dir})
	}
	if options.Only == nil {
		level = []folder{{".", p.withIgnoreFile(nil, ".", ".git/info/exclude")}}
	}
	for len(level) > 0 {
		listings := parallel.Map(level, p.list)
		level = nil
		for _, l := range listings {
			level = append(level, p.add(l)...)
		}
	}
	slices.Sort(p.Nested)
	slices.SortFunc(p.Unlisted, func(a, b *fs.PathError) int { return strings.Compare(a.Path, b.Path) })
	p.index()
	return p
}

// A folder is a path with the ignore patterns that are in force there.
type folder struct {
	path    string
	ignores *Patterns
}

// A listing is a folder's entries, or the reason why they are not the project's.
type listing struct {
	folder
	entries              []fs.DirEntry
	nested, installation bool
	err                  error
}

// list reads a folder, and leaves out what is ignored.
func (p *Project) list(f folder) listing {
	entries, err := fs.ReadDir(p.fsys, f.path)
	switch below := f.path != "."; {
	case below && p.options.Only == nil && p.options.StartsProject != nil && p.options.StartsProject(f.path, entries):
		return listing{folder: f, nested: true}
	case err != nil:
		return listing{folder: f, err: Cause(err)}
	case below && p.isInstallation(f.path, entries) && !p.included(f.path):
		return listing{folder: f, installation: true}
	case Holds(entries, ".gitignore"):
		f.ignores = p.withIgnoreFile(f.ignores, f.path, slashpath.Join(f.path, ".gitignore"))
	}
	return listing{folder: f, entries: slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return p.leavesOut(slashpath.Join(f.path, entry.Name()), entry, f.ignores)
	})}
}

// add records a listing, and returns the folders to list next.
func (p *Project) add(l listing) (next []folder) {
	switch {
	case l.nested:
		p.Nested = append(p.Nested, l.path)
	case l.err != nil:
		p.Unlisted = append(p.Unlisted, &fs.PathError{Op: "list", Path: l.path, Err: l.err})
	case !l.installation:
		p.folders[l.path] = l.ignores
	}
	for _, entry := range l.entries {
		switch name := slashpath.Join(l.path, entry.Name()); {
		case entry.Type() == fs.ModeSymlink:
			p.addLink(name)
		case !entry.IsDir():
			p.files[name] = &file{special: entry.Type()&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0}
		case p.options.Only == nil:
			next = append(next, folder{name, l.ignores})
		}
	}
	return next
}

func (p *Project) leavesOut(name string, entry fs.DirEntry, ignores *Patterns) bool {
	if p.options.Exclude.match(name, entry.IsDir()) {
		return true
	}
	foreign := entry.IsDir() && slices.Contains(foreignFolders, entry.Name())
	return (foreign || ignores.match(name, entry.IsDir())) && !p.included(name)
}

// included reports whether the user named a path or something below it.
func (p *Project) included(name string) bool {
	return slices.ContainsFunc(p.options.Include, func(named string) bool { return slashpath.Within(named, name) })
}

func (p *Project) withIgnoreFile(outer *Patterns, dir, name string) *Patterns {
	if info, err := fs.Lstat(p.fsys, name); err != nil || !info.Mode().IsRegular() {
		return outer
	}
	data, err := readFile(p.fsys, name, 0, nil)
	if err != nil {
		return outer
	}
	return outer.nest(dir, strings.Split(strings.TrimPrefix(string(data), spark.ByteOrderMark), "\n"))
}

func (p *Project) addLink(name string) {
	target, err := fs.ReadLink(p.fsys, name)
	if err != nil {
		return
	}
	if !path.IsAbs(target) {
		target = path.Join(path.Dir(name), target)
	}
	p.links[name] = target
}

// isInstallation recognises a virtual environment or a Spark distribution.
func (p *Project) isInstallation(dir string, entries []fs.DirEntry) bool {
	if Holds(entries, "pyvenv.cfg") || Holds(entries, "conda-meta") {
		return true
	}
	hasProgram := func(name string) bool {
		_, err := fs.Lstat(p.fsys, path.Join(dir, "bin", name))
		return err == nil
	}
	// A project may have a wrapper of its own that is called spark-submit.
	return Holds(entries, "bin") && (hasProgram("spark-class") || Holds(entries, "RELEASE") && hasProgram("spark-submit") || Holds(entries, "sbin") && Holds(entries, "jars"))
}

// Holds reports whether a folder's entries include a name.
func Holds(entries []fs.DirEntry, name string) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
}
