package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// A pairing is a launch and the file that it starts. Either may be missing.
type pairing struct {
	launch      *job.Launch
	application string
	link        job.Link
}

// pair finds each launch's application, and reads those that showed no sign of Spark.
func (l *library) pair() []pairing {
	var pairings []pairing
	var applications []string
	readings := l.inOrder()
	anySpark := l.focus != nil && len(l.focus.deferred) > 0 || slices.ContainsFunc(readings, func(r *reading) bool { return r.usesSpark })
	for _, r := range readings {
		for i := range r.Launches {
			p := pairing{launch: &r.Launches[i]}
			p.application, p.link = l.findApplication(p.launch)
			inFocus := l.focus.has(p.application) || l.focus.hasLaunch(p.launch)
			if p.link != job.Unlinked && inFocus && (anySpark || p.launch.Start != job.Interpreted) {
				applications = append(applications, p.application)
			}
			pairings = append(pairings, p)
		}
	}
	l.require(applications, l.readerFor)
	// Most of what python starts has nothing to do with Spark.
	return slices.DeleteFunc(pairings, func(p pairing) bool {
		return p.launch.Start == job.Interpreted && !usesSpark(l.program(p)) && !setsAnything(p.launch)
	})
}

func (l *library) findApplication(launch *job.Launch) (string, job.Link) {
	written := launch.Application.String()
	if launch.Program != nil {
		return launch.Program.Path, job.ByPath
	}
	if written == "" || !mayRunOurs(launch) {
		return "", job.Unlinked
	}
	spellings := []string{written}
	if launch.Module {
		module := strings.ReplaceAll(written, ".", "/")
		spellings = []string{module + ".py", module + "/__main__.py"}
	} else if path.Ext(written) == "" {
		// Workspaces name notebooks without their extension.
		spellings = append(spellings, written+".py", written+".ipynb")
	}
	best, firmest := "", job.Unlinked
	for _, spelling := range spellings {
		if name, link := l.files.Find(launch.Dir, spelling); link > firmest {
			best, firmest = name, link
		}
	}
	// python -m pytest or python -m venv must not find a namesake somewhere in the project.
	if launch.Module && firmest == job.ByBaseName && path.Base(path.Dir(best)) != "src" {
		return "", job.Unlinked
	}
	return best, firmest
}

// mayRunOurs reports whether a launch's application may be a Python file of the project.
func mayRunOurs(launch *job.Launch) bool {
	return launch.Language != job.JVM && launch.Language != job.R && !spark.IsBundledExample(launch.Application.String())
}

// program returns what a pairing's application does, or nil.
func (l *library) program(p pairing) *job.Program {
	if p.launch != nil && p.launch.Program != nil {
		return p.launch.Program
	}
	if r := l.readings[p.application]; r != nil {
		return r.Program
	}
	return nil
}

func usesSpark(program *job.Program) bool {
	return program != nil && (hasSteps(program) || len(program.UDFs) > 0 || len(program.Operations) > 0)
}

func hasSteps(program *job.Program) bool { return len(program.Steps) > 0 || len(program.Unreached) > 0 }

// setsAnything reports whether a launch carries settings or faults that are worth checking on their own.
func setsAnything(launch *job.Launch) bool {
	return len(launch.Faults) > 0 || slices.ContainsFunc(launch.Layers, func(layer job.Layer) bool {
		return layer.Origin == job.Launcher && len(layer.Settings) > 0
	})
}

// unlaunched sorts the Spark programs that no launcher starts into jobs and the modules that jobs import.
func (l *library) unlaunched(launched map[string]bool) (jobs []pairing, modules []*job.Program) {
	readings := slices.DeleteFunc(l.inOrder(), func(r *reading) bool { return r.Program == nil })
	imported, borrowed := importsOfJobs(readings, launched)
	for _, r := range readings {
		program := r.Program
		if launched[r.path] || !usesSpark(program) {
			continue
		}
		// A module that others import may still be run on its own, from its __main__ block.
		runsAlone := slices.ContainsFunc(program.Steps, func(step job.Step) bool {
			return step.Kind == job.StartSession && step.At.Path == r.path && !borrowed[step.At]
		})
		if runsAlone || !imported[r.path] && (hasSteps(program) || len(program.UDFs) > 0 || program.Notebook) {
			jobs = append(jobs, pairing{application: r.path})
		} else {
			modules = append(modules, program)
		}
	}
	return jobs, modules
}

// importsOfJobs returns the files that jobs import, and the steps that they take in those files.
func importsOfJobs(readings []*reading, launched map[string]bool) (files map[string]bool, steps map[job.Span]bool) {
	files, steps = map[string]bool{}, map[job.Span]bool{}
	for _, r := range readings {
		if job.IsTestCode(r.path) || !launched[r.path] && !hasSteps(r.Program) {
			continue
		}
		for _, name := range r.Program.Imports {
			files[name] = true
		}
		for _, step := range slices.Concat(r.Program.AllSteps()...) {
			if step.At.Path != r.path {
				steps[step.At] = true
			}
		}
	}
	return files, steps
}
