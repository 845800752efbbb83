package project

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/sparkvet/sparkvet/internal/slashpath"
	"github.com/sparkvet/sparkvet/job"
)

// Find returns the file that a path written in folder dir most likely means: the one at exactly that
// path, else the one that shares the longest ending with it, else the nearest. A tie finds nothing.
func (p *Project) Find(dir, written string) (string, job.Link) {
	tail, relative := knownTail(written)
	if relative {
		for _, from := range []string{dir, "."} {
			if name, f := p.lookup(path.Join(from, tail)); f != nil {
				return name, job.ByPath
			}
		}
	}
	tail = path.Clean(tail)
	ending, candidates := p.longestEnding(tail)
	name := nearest(candidates, dir, path.Base(tail))
	switch {
	case name == "":
		return "", job.Unlinked
	case strings.Contains(ending, "/"):
		return name, job.BySuffix
	case relative && ending == tail && slashpath.Within(dir, path.Dir(name)):
		return name, job.ByPath
	}
	return name, job.ByBaseName
}

// knownTail returns the part of a path after its last unknown or foreign part, and whether that is the
// whole of a relative path.
func knownTail(written string) (tail string, relative bool) {
	tail = strings.ReplaceAll(written, `\`, "/")
	if i := strings.LastIndex(tail, job.Hole); i >= 0 {
		tail = tail[i+len(job.Hole):]
	} else if _, rest, isURL := strings.Cut(tail, ":/"); isURL {
		tail = rest
	}
	tail = strings.TrimLeft(tail, "/")
	return tail, len(tail) == len(written)
}

// longestEnding returns the last segments of a path that some files share with it, and those files in order.
func (p *Project) longestEnding(tail string) (string, []string) {
	base := path.Base(tail)
	type endings map[string][]string
	byEnding := job.Derived(p, base, func() endings {
		index := endings{}
		for _, name := range p.named[base] {
			for ending, more := name, true; more; _, ending, more = strings.Cut(ending, "/") {
				index[ending] = append(index[ending], name)
			}
		}
		return index
	})
	for more := true; more; _, tail, more = strings.Cut(tail, "/") {
		if names := byEnding[tail]; names != nil {
			return tail, names
		}
	}
	return "", nil
}

// nearest goes up from dir to the first folder that holds any of some sorted files with one base name.
// It returns the only one, else the one directly in that folder, else "".
func nearest(names []string, dir, base string) string {
	for dir = path.Join(".", dir); ; dir = path.Dir(dir) {
		below := withPrefix(names, slashpath.Join(dir, ""))
		if len(below) == 1 {
			return below[0]
		}
		if i, found := slices.BinarySearch(below, slashpath.Join(dir, base)); found {
			return below[i]
		}
		if len(below) > 1 || dir == "." {
			return ""
		}
	}
}

// withPrefix returns those of some sorted names that start with a prefix.
func withPrefix(names []string, prefix string) []string {
	first, _ := slices.BinarySearch(names, prefix)
	names = names[first:]
	return names[:sort.Search(len(names), func(i int) bool { return !strings.HasPrefix(names[i], prefix) })]
}
