// Package pyspark works out what a Python file does with Spark: how it configures its sessions, which
// UDFs it runs, and how many rows its frames may have. Package pyeval evaluates the Python; this one is
// the host that knows Spark's API, most of it from the tables in api.go and names.go.
//
// Start at host.go, which hands each event of the machine to the value that it concerns: a session, a conf,
// a channel, a frame (member.go, transform.go), a column or a udf. What they record is steps and operations.
package pyspark

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/notebook"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// Result is what a file does when it is run.
type Result struct {
	Program *job.Program
	Calls   []*pyeval.Watched
}

// Evaluate follows a script or notebook from its first line, and then each of its functions that nothing
// called. Watch, unless it is nil, selects the calls to outside code that the result lists.
func Evaluate(project job.Project, source *job.Source, watch func(pyeval.Callee) bool) Result {
	e := newEvaluation(project, source, watch)
	defer e.Close()
	program := e.run()
	if len(e.commandLine.answers) > 0 && e.settingsVary {
		again := &reruns{project: project, source: source, program: program}
		again.keep(e)
		program.WithArguments = again.withArguments
	}
	return Result{program, e.Watched()}
}

// EvaluateTask returns the program of the function whose name is at a place, when it is handed a session.
func EvaluateTask(project job.Project, source *job.Source, name job.Span) *job.Program {
	e := newEvaluation(project, source, nil)
	defer e.Close()
	e.Run()
	// A task may be defined inside a function that builds its DAG.
	for f := range e.Uncalled {
		if e.Defined(name) != nil {
			break
		}
		e.RunUncalled(f)
	}
	e.seen = seen{}
	if task := e.Defined(name); task != nil {
		e.RunUncalled(task, pyeval.Keyword{Name: "spark", Value: e.newSession(sparkSession)}, pyeval.Keyword{Name: "sc", Value: e.newSession(sparkContext)})
	}
	e.program.Steps = e.takeSteps()
	e.finish()
	e.program.Calls = nil
	return e.program
}

// evaluation is the state of one program, and the host of its machine.
type evaluation struct {
	*pyeval.Machine
	project job.Project
	source  *job.Source
	program *job.Program
	seen

	// within is the function that is running without a caller, and entered the moment at which it began.
	within  job.Span
	entered pyeval.Moment
	// worker is the function that is running as if on an executor, or nil.
	worker *worker

	views       map[string]job.Rows
	environment map[string]pyeval.Value
	commandLine commandLine
	// fallbacks holds the defaults that have been assumed, by where they are written.
	fallbacks map[job.Span]fallback
	loopLog
	// askedForSession holds the calls of getActiveSession that have run.
	askedForSession map[python.Node]bool
	// pendingAggregate is the last call of an aggregate function, until a window or a frame takes it.
	pendingAggregate job.Span
	// settingsVary is set if a setting is unknown, assumed or conditional, so that arguments may decide it.
	settingsVary bool
}

// seen is what a program has been seen to do so far.
type seen struct {
	stepLog
	operations []*operation
	udfs       []*udf
	options    []*job.Layer
}

func newEvaluation(project job.Project, source *job.Source, watch func(pyeval.Callee) bool) *evaluation {
	book := notebook.Load(source)
	e := &evaluation{
		project: project, source: source,
		views: map[string]job.Rows{}, environment: map[string]pyeval.Value{}, askedForSession: map[python.Node]bool{},
		commandLine: commandLine{answers: map[question]answer{}}, fallbacks: map[job.Span]fallback{},
		loopLog: loopLog{computed: map[computation]bool{}, checkpointed: map[*pyeval.Loop]bool{}},
		program: &job.Program{Path: source.Path, Notebook: book.Format != notebook.Script, Platform: book.Platform},
	}
	e.Machine = pyeval.New(project, source, e, watch)
	if e.program.Notebook {
		e.Define("spark", e.newSession(sparkSession))
		e.Define("sc", e.newSession(sparkContext))
	}
	return e
}

// fileOf returns the file that some evaluated code is in.
func (e *evaluation) fileOf(code job.Span) *job.Source {
	if code.Path == e.source.Path {
		return e.source
	}
	return e.project.Open(code.Path)
}

func (e *evaluation) run() *job.Program {
	e.Run()
	e.program.Steps = e.takeSteps()
	for f := range e.Uncalled {
		e.within, e.entered = f.Name(), e.Now()
		e.handOver(f, e.RunUncalled(f))
		if steps := e.takeSteps(); len(steps) > 0 {
			e.program.Unreached = append(e.program.Unreached, steps)
		}
	}
	e.finish()
	if !e.within.IsZero() {
		Reconcile([]*job.Program{e.program})
	}
	return e.program
}

func (e *evaluation) finish() {
	p := e.program
	p.UDFs = e.finishUDFs()
	p.Operations = e.finishOperations()
	for _, layer := range e.options {
		p.Options = append(p.Options, *layer)
	}
	p.Flags, p.OpenFlags = e.commandLine.flags, e.commandLine.mayReadOthers(e.source.Data)
	p.Imports = slices.Sorted(slices.Values(e.Imports()))
	p.Calls = e.Calls()
	p.Gaps = append(p.Gaps, e.Gaps()...)
}
