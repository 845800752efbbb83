// Package project finds a project's files and hands them to the parsers. Nothing outside the project,
// and nothing that git ignores, can be read through it.
package project

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/sparkvet/sparkvet/internal/slashpath"
	"github.com/sparkvet/sparkvet/job"
)

// Project is the files of one project. It implements job.Project.
type Project struct {
	// Nested lists the folders below the root that start projects of their own.
	Nested []string
	// Unlisted holds the folders that could not be read.
	Unlisted []*fs.PathError

	fsys    fs.FS
	options Options
	files   map[string]*file
	// folders holds the ignore patterns in force in each folder.
	folders map[string]*Patterns
	links   map[string]string
	paths   []string
	// named holds the files with each base name. That of a folder or a link has an entry too.
	named       map[string][]string
	derivations sync.Map
	// undiscovered holds the files that were opened by name although Options.Only left them out.
	undiscovered fileSet
}

func (p *Project) index() {
	p.paths = slices.Sorted(maps.Keys(p.files))
	p.named = make(map[string][]string, len(p.paths))
	for _, name := range p.paths {
		base := path.Base(name)
		p.named[base] = append(p.named[base], name)
	}
	for _, name := range slices.AppendSeq(slices.AppendSeq(slices.Clone(p.Nested), maps.Keys(p.folders)), maps.Keys(p.links)) {
		if base := path.Base(name); p.named[base] == nil {
			p.named[base] = nil
		}
	}
}

// Paths lists the files, in order.
func (p *Project) Paths() []string { return p.paths }

// Named lists the files with a base name, in order.
func (p *Project) Named(base string) []string { return p.named[base] }

// HasName reports whether a file or folder with a base name may be present.
func (p *Project) HasName(base string) bool {
	_, present := p.named[base]
	return present || p.options.Only != nil
}

// Glob lists the files that match a pattern, in order.
func (p *Project) Glob(pattern string) []string {
	type matches []string
	return job.Derived(p, pattern, func() (found matches) {
		dir, _ := doublestar.SplitPattern(pattern)
		for _, name := range withPrefix(p.paths, slashpath.Join(dir, "")) {
			if doublestar.MatchUnvalidated(pattern, name) {
				found = append(found, name)
			}
		}
		return slices.Clip(found)
	})
}

// Derivations is where job.Derived keeps its results.
func (p *Project) Derivations() *sync.Map { return &p.derivations }

// Resolve returns a file's path without links, or "" if there is no such file.
func (p *Project) Resolve(name string) string {
	if name, f := p.lookup(name); f != nil {
		return name
	}
	return ""
}

// LeadsNowhere reports whether a path is a link that loops, dangles or leaves the project.
func (p *Project) LeadsNowhere(name string) bool {
	_, isLink := p.links[name]
	return isLink && p.Resolve(name) == ""
}

// Exists reports whether a file or folder is present. A link counts, wherever it leads.
func (p *Project) Exists(name string) bool {
	name = path.Clean(name)
	_, isLink := p.links[name]
	name = p.followLinks(name)
	if _, isFolder := p.folders[name]; isLink || isFolder || p.files[name] != nil {
		return true
	}
	if p.options.Only != nil {
		return p.statInside(name) != nil
	}
	return slices.Contains(p.Nested, name)
}

// Ignored reports whether a path, present or not, is one whose absence here proves nothing: git or the
// configuration ignores it, or it lies in another project or behind a link.
func (p *Project) Ignored(name string) bool {
	name = path.Clean(name)
	if !fs.ValidPath(name) {
		return false
	}
	for dir := name; dir != "."; {
		dir = path.Dir(dir)
		if _, isLink := p.links[dir]; isLink || slices.Contains(p.Nested, dir) {
			return true
		}
		if ignores, ok := p.folders[dir]; ok {
			return ignores.Covers(name) || ignores.match(name, true) || p.options.Exclude.Covers(name)
		}
	}
	return false
}

// lookup returns the file at a path, and its path without links.
func (p *Project) lookup(name string) (string, *file) {
	if f := p.files[name]; f != nil {
		return name, f
	}
	name = p.followLinks(path.Clean(name))
	if f := p.files[name]; f != nil || p.options.Only == nil {
		return name, f
	}
	if info := p.statInside(name); info != nil && info.Mode().IsRegular() && !p.options.Exclude.Covers(name) {
		return name, p.undiscovered.get(name)
	}
	return name, nil
}

// maxLinkHops ends loops of symbolic links.
const maxLinkHops = 8

// followLinks rewrites a path by the links found in the project. One that leaves it matches no file.
func (p *Project) followLinks(name string) string {
	if len(p.links) == 0 {
		return name
	}
	for dir, hops := name, 0; dir != "." && dir != "/" && hops < maxLinkHops; {
		if target, ok := p.links[dir]; ok {
			name = path.Join(target, name[len(dir):])
			dir, hops = name, hops+1
		} else {
			dir = path.Dir(dir)
		}
	}
	return name
}

// statInside describes a path if no part of it is a link.
func (p *Project) statInside(name string) fs.FileInfo {
	if !filepath.IsLocal(name) || strings.Contains(name, `\`) || name != "." && p.statInside(path.Dir(name)) == nil {
		return nil
	}
	info, err := fs.Lstat(p.fsys, name)
	if err != nil || info.Mode()&fs.ModeSymlink != 0 {
		return nil
	}
	return info
}

// With returns the project as it would be with some files changed. A nil content removes the file.
// The other files are shared, and so is whatever has been parsed of them.
func (p *Project) With(changes map[string]*string) *Project {
	changed := &Project{
		Nested: p.Nested, fsys: p.fsys, options: p.options,
		files: maps.Clone(p.files), folders: maps.Clone(p.folders), links: p.links,
	}
	for name, content := range changes {
		if content == nil || p.files[name] == nil && p.Ignored(name) {
			delete(changed.files, name)
			continue
		}
		changed.files[name] = fileWith(name, *content)
		for dir := path.Dir(name); dir != "." && !changed.Exists(dir); dir = path.Dir(dir) {
			changed.folders[dir] = nil
		}
	}
	changed.index()
	return changed
}
