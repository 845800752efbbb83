package pyspark

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/spark"
)

// start records the start of a session. In a worker that is a fault, unless the function does it only on some paths.
func (e *evaluation) start(kind sessionKind, at job.Span, layer job.Layer) *session {
	if e.worker != nil && len(e.Guard(e.worker.since)) == 0 {
		e.worker.report(e, string(kind), at)
	}
	if slices.ContainsFunc(layer.Settings, func(s job.Setting) bool { return s.Key == spark.DriverMemory }) {
		e.program.OwnProcess = e.program.OwnProcess || job.Parsed(e.source, librariesOf).runner || job.Parsed(e.fileOf(at), librariesOf).runner
	}
	if len(layer.Settings) > 0 && e.startsAfresh(at) {
		if e.running { // how far the failed builder got is unknown
			layer.Settings = allConditional(layer.Settings)
		}
		e.addStep(job.StopSession, at, job.Layer{})
	}
	e.addStep(job.StartSession, at, layer).Bare = kind == sparkContext
	return e.newSession(kind)
}

func allConditional(settings []job.Setting) []job.Setting {
	settings = slices.Clone(settings)
	for i := range settings {
		settings[i].Conditional = true
	}
	return settings
}

// startsAfresh reports whether a builder is meant to find no session, although some path seems to leave one running:
// it is in an except clause and stands in for one that failed, or it follows a stop under a condition.
func (e *evaluation) startsAfresh(at job.Span) bool {
	switch {
	case e.started == nil || e.started.At == at:
		return false
	case e.running:
		return e.Failed(e.started.moment)
	case e.stopped == nil:
		return false
	}
	here := e.Guard(0)
	return !e.stopped.When.Excludes(here) && without(e.stopped.When, here) != nil
}

// active returns the session that runs, or None. Code that asks again has started a session if it found none before.
func (e *evaluation) active(kind sessionKind, at python.Node) pyeval.Value {
	if e.running && (e.askedForSession[at] || without(e.started.When, e.Guard(0)) == nil) {
		return e.newSession(kind)
	}
	e.askedForSession[at] = true
	return e.OneOf(e.newSession(kind), pyeval.NewScalar(pyeval.None, job.Literal("None", at.Span())))
}

// wrap returns the session that a call such as SQLContext(sc) makes on a running context.
func (e *evaluation) wrap(c *pyeval.Call) *session {
	e.addStep(job.StartSession, c.At(), codeLayer(c.Name())).wraps = true
	return e.newSession(sparkSession)
}

// contextPositions says where a function that starts a context takes its arguments. A negative one is nowhere.
type contextPositions struct{ master, appName, conf int }

var (
	contextParameters     = contextPositions{master: 0, appName: 1, conf: 7}
	getOrCreateParameters = contextPositions{master: -1, appName: -1, conf: 0}
)

func (e *evaluation) startContext(c *pyeval.Call, at contextPositions) pyeval.Value {
	b := e.newConf(true, c.Name())
	if c.Has(at.conf, "conf") {
		b.include(e, c.Arg(at.conf, "conf"), c.ArgNode(at.conf, "conf"))
	}
	if c.Has(at.master, "master") {
		b.setFlag(e, spark.Master, c.Name(), c.Arg(at.master, "master"), c.ArgNode(at.master, "master"))
	}
	if c.Has(at.appName, "appName") {
		b.setFlag(e, spark.AppName, c.Name(), c.Arg(at.appName, "appName"), c.ArgNode(at.appName, "appName"))
	}
	if c.Open() {
		b.layer.Open = append(b.layer.Open, c.At())
	}
	return e.start(sparkContext, c.At(), b.layer)
}
