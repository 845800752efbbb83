package job

import (
	"fmt"
	"slices"

	"github.com/sparkvet/sparkvet/spark"
)

// Resolve returns the jobs that parts make: one for each path through the program's branches that differs in
// its settings, and on a path one for each session that is configured anew. There is always at least one.
// A UDF belongs to every path on which it can run.
func Resolve(parts Parts) []*Job {
	if parts.Program == nil && parts.Launch != nil && parts.Launch.Program != nil {
		parts.Program, parts.Link = parts.Launch.Program, ByPath
	}
	var jobs []*Job
	scripts, complete := scriptsOf(parts)
	for _, s := range scripts {
		some, all := s.resolve(parts)
		jobs, complete = append(jobs, some...), complete && all
	}
	if !complete {
		reason := fmt.Sprintf("the program can be configured in more than %d ways; the others were not checked", maxPaths)
		jobs[0].Gaps = []Gap{{Span{Path: parts.Program.Path}, reason}}
	}
	return jobs
}

// A script is one way into a program: its top level, or a function that starts a session and was not seen called.
type script struct {
	steps []*Step
	// doubtful is set if the launch may never reach the script.
	doubtful bool
	udfs     []UDF
}

func startsSession(step *Step) bool { return step.Kind == StartSession }

func stepsOf(steps []Step) []*Step {
	pointers := make([]*Step, len(steps))
	for i := range steps {
		pointers[i] = &steps[i]
	}
	return pointers
}

// scriptsOf returns the ways into a program, and whether those are all.
func scriptsOf(parts Parts) ([]script, bool) {
	if parts.Program == nil {
		return []script{{}}, true
	}
	top := script{steps: stepsOf(parts.Program.Steps), udfs: parts.Program.UDFs}
	var starters [][]*Step
	var others []*Step
	for _, function := range parts.Program.Unreached {
		if steps := stepsOf(function); slices.ContainsFunc(steps, startsSession) {
			starters = append(starters, steps)
		} else {
			// With no session in sight, only what is done to a running one has a fate that order cannot change.
			others = append(others, slices.DeleteFunc(steps, func(step *Step) bool { return step.Kind != SetAtRuntime })...)
		}
	}
	var scripts []script
	topStarts := slices.ContainsFunc(top.steps, startsSession)
	if topStarts || starters == nil {
		scripts = append(scripts, top)
	}
	launchPicksOne := parts.Launch != nil && len(starters) > 1
	for i, steps := range starters[:min(len(starters), maxPaths)] {
		s := script{steps: steps, doubtful: topStarts || launchPicksOne}
		if !topStarts {
			s.udfs = top.udfs
			// A long top level is played once, so that time does not grow with the product.
			if i == 0 || len(top.steps) <= maxPaths {
				s.steps = slices.Concat(top.steps, steps)
			}
		}
		scripts = append(scripts, s)
	}
	scripts[0].steps = append(scripts[0].steps, others...)
	return scripts, len(starters) <= maxPaths
}

// resolve returns the script's jobs, and whether those are all.
func (s script) resolve(parts Parts) (jobs []*Job, complete bool) {
	paths, complete := pathsThrough(guardsOf(s.steps))
	// A path that never reaches the session is no Spark job.
	reaches := func(p path) bool {
		return slices.ContainsFunc(s.steps, func(step *Step) bool { return startsSession(step) && p.takes(step.When) })
	}
	if slices.ContainsFunc(paths, reaches) {
		paths = slices.DeleteFunc(paths, func(p path) bool { return !reaches(p) })
	}
	onPaths := make([][]*Job, len(paths))
	for i, p := range paths {
		onPaths[i] = play(parts, s, p)
	}
	if s.doubtful || len(paths) > 1 {
		s.markConditional(onPaths)
	}
	return slices.Concat(onPaths...), complete
}

// markConditional marks the settings that code does not make on every path.
func (s script) markConditional(onPaths [][]*Job) {
	pathsWith := map[place]int{}
	for _, sessions := range onPaths {
		for at := range placesInCode(sessions) {
			pathsWith[at]++
		}
	}
	for _, j := range slices.Concat(onPaths...) {
		for _, entry := range j.Entries {
			if entry.InCode() && (s.doubtful || pathsWith[placeOf(entry)] < len(onPaths)) {
				entry.Conditional = true
			}
		}
	}
}

// A place identifies a setting across paths. One call whose value differs by branch is still made on every
// path, except for the master: there the value is the whole point.
type place struct {
	path         string
	start        int
	name, master string
}

func placeOf(entry *Entry) place {
	at := place{path: entry.At.Path, start: entry.At.Start, name: entry.Name}
	if entry.Name == spark.Master {
		at.master = entry.Value.String()
	}
	return at
}

func placesInCode(jobs []*Job) map[place]bool {
	places := map[place]bool{}
	for _, j := range jobs {
		for _, entry := range j.Entries {
			if entry.InCode() {
				places[placeOf(entry)] = true
			}
		}
	}
	return places
}
