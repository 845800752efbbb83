package lint

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/internal/parallel"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/project"
)

// A focus spares a run on a few files, such as a hook's, from evaluating the programs that cannot change
// what it reports. Launchers and defaults are always read. A nil *focus takes in every file.
type focus struct {
	// files are those that must be judged exactly as in a full run. With each come all that may load it.
	files map[string]bool
	// loaders holds the files that may load a module.
	loaders map[job.Module][]string
	// deferred files concern Spark, and have not been read. Few ever are, so their text is not kept.
	deferred map[string]bool
}

func (f *focus) has(name string) bool { return f == nil || f.files[name] }

// hasLaunch reports whether any part of a launch is written in a file of the focus.
func (f *focus) hasLaunch(launch *job.Launch) bool {
	return f.has(launch.At.Path) || slices.ContainsFunc(launch.Layers, func(layer job.Layer) bool {
		return slices.ContainsFunc(layer.Settings, func(s job.Setting) bool { return f.has(s.At.Path) || f.has(s.Value.Span().Path) })
	})
}

// readAround reads a project's launchers and defaults, and the programs that may load the named files.
func readAround(files *project.Project, named func(string) bool) *library {
	type survey struct {
		reading  *reading
		loads    []job.Module
		deferred bool
	}
	f := &focus{files: map[string]bool{}, loaders: map[job.Module][]string{}, deferred: map[string]bool{}}
	l := &library{files: files, readings: map[string]*reading{}, focus: f}
	surveys := parallel.Map(files.Paths(), func(name string) (s survey) {
		s.reading = l.readIfConcerned(name, func(reader *job.Reader, data []byte) bool {
			if reader.Loads == nil {
				return reader.Concerns(name, data)
			}
			concerned := reader.Concerns(name, data)
			s.loads, s.deferred = reader.Loads(name, data), concerned && !reader.MayLaunch(data)
			return concerned && !s.deferred
		})
		return s
	})
	for i, s := range surveys {
		name := files.Paths()[i]
		l.add(s.reading)
		if s.deferred {
			f.deferred[name] = true
		}
		for _, module := range s.loads {
			f.loaders[module] = append(f.loaders[module], name)
		}
	}
	l.widen(append(filter(files.Paths(), named), f.loaders[job.AnyModule]...))
	return l
}

// loadersOf returns the files that may load one, by its name alone or within its package.
func (f *focus) loadersOf(file string) []string {
	module := strings.TrimSuffix(strings.TrimSuffix(file, ".py"), "/__init__")
	parent, name := path.Base(path.Dir(module)), path.Base(module)
	return slices.Concat(f.loaders[job.ModuleIn(parent, name)], f.loaders[job.ModuleIn("", name)])
}

// widen adds files to the focus, and reports whether any was new. A defaults file brings in everything,
// since its findings depend on every job that might take it.
func (l *library) widen(names []string) bool {
	f := l.focus
	if f == nil {
		return false
	}
	var added []string
	for ; len(names) > 0; names = names[1:] {
		name := names[0]
		if f.files[name] {
			continue
		}
		if r := l.readings[name]; r != nil && r.Defaults != nil {
			l.focus = nil
			l.require(slices.Collect(maps.Keys(f.deferred)), l.readerFor)
			return true
		}
		f.files[name] = true
		added, names = append(added, name), append(names, f.loadersOf(name)...)
	}
	l.require(filter(added, func(name string) bool { return f.deferred[name] }), l.readerFor)
	return len(added) > 0
}

// involved lists the files that some findings and jobs depend on.
func (l *library) involved(findings []checks.Finding, jobs []*job.Job) []string {
	var names []string
	for _, f := range findings {
		names = append(names, f.At.Path)
	}
	for _, j := range jobs {
		if j.Program != nil {
			names = append(names, j.Program.Path)
		}
	}
	// What a job without defaults may leave unset depends on which defaults files other jobs take.
	if slices.ContainsFunc(jobs, func(j *job.Job) bool { return takesDefaults(j.Launch) && len(j.Defaults) == 0 }) {
		for name, r := range l.readings {
			if r.Defaults != nil {
				names = append(names, name)
			}
		}
	}
	return names
}
