package pyspark

import (
	"fmt"
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
)

// maxSteps is how many configuration steps a program may take, and maxCarried how many settings they may
// carry in all: a builder hands all that it holds to each session.
const (
	maxSteps   = 20_000
	maxCarried = 100_000
)

// stepLog holds the steps that a program has been seen to take. Later code may withdraw some.
type stepLog struct {
	steps []*step
	// taken counts the steps so far, and carried their settings. Full is set once either has passed its limit.
	taken, carried int
	full           bool
	// running is set if a session has been started, on some path, and not stopped since.
	running bool
	// started is the step that started it, and stopped the last that stopped one.
	started, stopped *step
}

type step struct {
	job.Step
	moment    pyeval.Moment
	withdrawn bool
	// wraps is set if it starts no context, but may start the first SparkSession on one.
	wraps bool
}

// addStep records a step on the current path. Code on an executor configures nothing.
func (e *evaluation) addStep(kind job.StepKind, at job.Span, layer job.Layer) *step {
	s := &step{Step: job.Step{Kind: kind, At: at, When: e.Guard(0), Layer: layer, Within: e.within}, moment: e.Now()}
	s.Layer.Settings = nil
	if e.worker != nil || e.full {
		return s
	}
	if kind != job.StartSession || !e.running {
		e.Changed()
	}
	if kind == job.StartSession && !e.running {
		e.started = s
	} else if kind == job.StopSession {
		e.stopped = s
	}
	if kind == job.StartSession || kind == job.StopSession {
		e.running = kind == job.StartSession
	}
	e.steps = append(e.steps, s)
	e.taken++
	e.carried += len(layer.Settings)
	if e.taken > maxSteps || e.carried > maxCarried {
		e.full = true
		reason := fmt.Sprintf("the program changes its configuration more than %d times, or with more than %d settings", maxSteps, maxCarried)
		e.program.Gaps = append(e.program.Gaps, job.Gap{At: at, Reason: reason})
		s.Layer.Open = []job.Span{at}
		return s
	}
	for _, setting := range layer.Settings {
		if !setting.When.Excludes(s.When) {
			setting.When = without(setting.When, s.When)
			s.Layer.Settings = append(s.Layer.Settings, setting)
			e.settingsVary = e.settingsVary || isWorthRerun(setting.Key) && len(s.When)+len(setting.When) > 0
		}
	}
	return s
}

// addLoneStep records a step that is one setting.
func (e *evaluation) addLoneStep(kind job.StepKind, origin job.Origin, setting job.Setting) {
	e.addStep(kind, setting.KeyAt, job.Layer{Origin: origin, Style: job.BuilderCall, At: setting.At, Settings: []job.Setting{setting}})
}

// without returns the choices of a guard that another does not make.
func without(guard, other job.Guard) job.Guard {
	rest := slices.DeleteFunc(slices.Clone(guard), func(c job.Choice) bool { return slices.Contains(other, c) })
	if len(rest) == 0 {
		return nil
	}
	return rest
}

// shared returns the choices that two guards both make.
func shared(a, b job.Guard) job.Guard { return without(a, without(a, b)) }

// takeSteps returns the steps since it was last called, but for those that merely fetch the running session.
func (e *evaluation) takeSteps() []job.Step {
	var steps []job.Step
	var running *step
	for _, s := range e.steps {
		if s.withdrawn || s.addsNothingTo(running) {
			continue
		}
		if s.Kind == job.StopSession {
			running = nil
		} else if s.Kind == job.StartSession && s.supersedes(running) {
			running = s
		}
		steps = append(steps, s.Step)
	}
	e.steps, e.running, e.stopped = nil, false, nil
	return steps
}

// addsNothingTo reports whether a step merely fetches the session that another has started, if one has.
func (s *step) addsNothingTo(running *step) bool {
	switch {
	case s.Kind != job.StartSession:
		return false
	case running == nil:
		return s.wraps
	case s.completes(running):
		return false
	}
	plain := len(s.Layer.Settings) == 0 && len(s.Layer.Open) == 0
	return s.wraps || plain && without(running.When, s.When) == nil
}

// completes reports whether a start gives a bare context its SparkSession.
func (s *step) completes(running *step) bool { return running.Bare && !s.Bare }

// supersedes reports whether a start is made on more paths than the running one, or gives that its SparkSession.
func (s *step) supersedes(running *step) bool {
	return running == nil || len(s.When) < len(running.When) || len(s.When) == len(running.When) && s.completes(running)
}
