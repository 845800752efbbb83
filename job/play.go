package job

import (
	"slices"

	"github.com/sparkvet/sparkvet/spark"
)

// A player runs a program's steps along one path, and decides what becomes of each setting.
type player struct {
	path path
	// base is the job as the launch leaves it, and job the one of the current session.
	base, job *Job
	ended     []*Job
	// made holds the settings of the current session, so that a call that runs twice counts once.
	made map[repeat]bool
	// asked holds the calls that have asked for a session so far.
	asked map[Span]bool
	// udfs are those on the path that no session has taken yet.
	udfs []UDF
	// started and stopped are the calls that began and ended the latest context.
	started, stopped Span

	restarts    bool // the script stops a session, so another may follow
	submitted   bool // spark-submit started the JVM
	jvmRuns     bool
	contextRuns bool
	sessionRuns bool // a SparkSession, and not just its context
	sawSession  bool
	configured  bool // code has configured the current session
}

// A repeat identifies one call with one value, however often it runs.
type repeat struct {
	place
	value string
	kind  StepKind
}

// play returns a job for each session that is configured anew.
func play(parts Parts, s script, p path) []*Job {
	start, _ := parts.Start()
	pl := &player{
		restarts: slices.ContainsFunc(s.steps, func(step *Step) bool { return step.Kind == StopSession }),
		path:     p, job: launched(parts), made: map[repeat]bool{}, asked: map[Span]bool{},
		udfs:      slices.DeleteFunc(slices.Clone(s.udfs), func(udf UDF) bool { return !p.allows(udf.When) }),
		submitted: start != Interpreted, jvmRuns: start != Interpreted,
		contextRuns: start == Attached, sessionRuns: start == Attached,
	}
	if pl.jvmRuns {
		pl.keepLaunch()
	}
	for _, step := range s.steps {
		if p.takes(step.When) {
			pl.step(step)
		}
	}
	// A session that is made out of sight may have any settings.
	launcherMakesSession := parts.Launch != nil && start == Attached
	if parts.Program != nil && !pl.sawSession && !launcherMakesSession {
		pl.job.mayHide(anyKey, Span{Path: parts.Program.Path})
	}
	// Where nothing tells which session a UDF runs in, the last is the one that the others prepare for.
	pl.job.UDFs = pl.udfs
	pl.ended = append(pl.ended, pl.job)
	for _, j := range pl.ended {
		j.settle()
	}
	return pl.ended
}

func (p *player) step(step *Step) {
	switch step.Kind {
	case StartSession:
		p.startSession(step)
	case StopSession:
		p.contextRuns, p.sessionRuns, p.stopped = false, false, step.At
	case SetAtRuntime:
		p.set(step, &step.Layer, fromRuntime, p.atRuntime)
		p.job.mayHide(p.job.isRuntimeKey, step.Layer.Open...)
	case SetSystemProperty:
		p.startJVM()
		p.set(step, &step.Layer, fromSystemProperty, p.inNextSession)
		p.job.mayHide(anyKey, step.Layer.Open...)
	case SetAfterUse:
		p.set(step, &step.Layer, fromBuilder, func(Entry) Fate { return TooLate })
	case SetEnvironment:
		p.set(step, &step.Layer, fromCodeEnvironment, p.beforeJVM)
	case SetSubmitArgs:
		p.setSubmitArgs(step)
	}
	p.job.Steps = append(p.job.Steps, step)
}

func (p *player) startSession(step *Step) {
	if p.contextRuns {
		p.set(step, &step.Layer, fromRuntime, p.inLiveSession)
		p.job.mayHide(p.job.isRuntimeKey, step.Layer.Open...)
	} else {
		p.startContext(step)
	}
	p.sawSession, p.contextRuns, p.asked[step.At] = true, true, true
	p.sessionRuns = p.sessionRuns || !step.Bare
}

func (p *player) startContext(step *Step) {
	if len(p.ended) < maxPaths {
		p.endSession(step.At)
	}
	p.started = step.At
	p.set(step, &step.Layer, fromBuilder, p.inNextSession)
	p.job.mayHide(anyKey, step.Layer.Open...)
	p.configured = p.configured || slices.ContainsFunc(step.Layer.Settings, func(s Setting) bool { return s.Key != spark.AppName })
	p.startJVM()
}

// endSession makes a job of the stopped session, if it has settings or UDFs of its own. Its UDFs are those written
// between its start and its stop, in a file that goes on to start the next.
func (p *player) endSession(next Span) {
	lifetime := Span{p.started.Path, p.started.End, p.stopped.Start}
	if p.stopped.Path == lifetime.Path && next.Path == lifetime.Path && lifetime.End < next.Start {
		isOwn := func(udf UDF) bool { return lifetime.Contains(udf.At) }
		p.job.UDFs = slices.DeleteFunc(slices.Clone(p.udfs), func(udf UDF) bool { return !isOwn(udf) })
		p.udfs = slices.DeleteFunc(p.udfs, isOwn)
	}
	if p.configured || len(p.job.UDFs) > 0 {
		p.ended = append(p.ended, p.job)
		p.job, p.made, p.configured = p.base.Clone(), map[repeat]bool{}, false
	}
}

func (p *player) setSubmitArgs(step *Step) {
	if step.Submit == nil {
		if !p.jvmRuns {
			p.job.mayHide(anyKey, step.At)
		}
		return
	}
	for i := range step.Submit.Layers {
		layer := &step.Submit.Layers[i]
		p.set(step, layer, fromLauncher, p.beforeJVM)
		if !p.jvmRuns {
			p.job.mayHide(anyKey, layer.Open...)
		}
	}
	if file := step.Submit.PropertiesFile; !p.jvmRuns && !file.IsZero() {
		p.job.mayHide(anyKey, file.Span())
	}
}

// startJVM notes that the JVM runs. What it was started with outlives every session.
func (p *player) startJVM() {
	if !p.jvmRuns {
		p.jvmRuns = true
		p.keepLaunch()
	}
}

// keepLaunch saves the settings that every later session starts from.
func (p *player) keepLaunch() {
	if p.restarts {
		p.base = p.job.Clone()
	}
}

// set adds the settings of a layer that lie on the path.
func (p *player) set(step *Step, layer *Layer, from rank, fate func(Entry) Fate) {
	for _, setting := range layer.Settings {
		if !p.path.takes(setting.When) {
			continue
		}
		entry := p.job.newEntry(setting, layer, from)
		entry.Step, entry.Live = step, p.contextRuns
		if entry.Fate == InForce {
			entry.Fate = fate(entry)
		}
		again := repeat{placeOf(&entry), entry.Value.String(), step.Kind}
		// A builder that runs again is taken to choose as it did before, although each run has branches of its own.
		choosesAgain := p.asked[step.At] && len(setting.When) > 0
		if (p.made[again] || choosesAgain) && entry.Fate != InForce || p.made[again] && p.job.stillHas(&entry) {
			continue
		}
		p.made[again] = true
		// Plain python hands the builder's options to spark-submit ahead of PYSPARK_SUBMIT_ARGS.
		if from == fromBuilder && !p.jvmRuns && spark.AtLaunch(entry.Name) {
			entry.rank = fromStartingBuilder
		}
		p.job.add(entry)
	}
}

// stillHas reports whether an earlier run of the same call is what is in force, so that this one changes nothing.
func (j *Job) stillHas(again *Entry) bool {
	best := j.inForce[again.Name]
	return best != nil && placeOf(best) == placeOf(again) && best.rank == again.rank && best.Value.String() == again.Value.String()
}

// beforeJVM is the fate of a variable, which only a JVM that has yet to start will see.
func (p *player) beforeJVM(Entry) Fate {
	if p.jvmRuns {
		return TooLate
	}
	return InForce
}

// inNextSession is the fate of a key that a session will read when it starts.
func (p *player) inNextSession(entry Entry) Fate {
	inContainer := p.submitted && p.job.DeployMode == spark.Cluster
	switch {
	case p.jvmRuns && spark.AtLaunch(entry.Name), inContainer && spark.SizesDriverContainer(entry.Name):
		return TooLate
	}
	return InForce
}

// inLiveSession is the fate of a key in a builder that finds a context running. The first SparkSession on it
// still reads static keys, but takes its extensions from the context.
func (p *player) inLiveSession(entry Entry) Fate {
	key, _ := spark.Lookup(entry.Name, p.job.Versions)
	stillRead := !p.sessionRuns && key.Class == spark.Static && entry.Name != "spark.sql.extensions"
	if stillRead || p.job.isRuntimeKey(entry.Name) {
		return InForce
	}
	return TooLate
}

// atRuntime is the fate of a key in spark.conf.set, which checks the name as it is written: an old one gets through.
func (p *player) atRuntime(entry Entry) Fate {
	switch {
	case p.job.isRuntimeKey(entry.Name):
		return InForce
	case spark.SetAtRuntime(entry.Key, p.job.Versions) != spark.Raises:
		return TooLate
	}
	key, _ := spark.Lookup(entry.Key, p.job.Versions)
	if rejects, known := p.job.Bool("spark.sql.legacy.setCommandRejectsSparkCoreConfs"); known && !rejects && key.Class != spark.Static {
		return TooLate
	}
	return Raises
}
