package pyspark

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// loopLog is what is known of the work that loops repeat.
type loopLog struct {
	computed map[computation]bool
	// checkpointed holds the loops that cut their plan short.
	checkpointed map[*pyeval.Loop]bool
	// lastRows are the collected rows that were last used, at lastRowsAt. A loop over them has just begun.
	lastRows   *collected
	lastRowsAt python.Node
}

// startWork notes a query or an action. Rows that each start one are a list of tasks, and no data.
func (e *evaluation) startWork(at job.Span) {
	if loop := e.Loop(); loop != nil && e.lastRows != nil && loop.At.Span().Contains(e.lastRowsAt.Span()) {
		e.lastRows.seemFew(job.DrivesLoop, at)
	}
}

// computation is an action, and the oldest frame that it computes, known by when that was made.
type computation struct {
	action python.Node
	oldest pyeval.Moment
}

// compute counts an action on a frame, and notes if a loop repeats the work behind it.
func (e *evaluation) compute(f *frame, c *pyeval.Call) {
	e.startWork(c.At())
	loop := e.Loop()
	repeated := e.entered
	if loop != nil && loop.Times != 1 {
		repeated = loop.Since
		costly := !f.cached && f.rows.Source.Bound != job.Bounded
		if costly && f.uncachedSince < loop.Since && e.computesAgain(f, loop, c.Node) {
			op := e.note(job.RepeatedAction, f, c)
			op.Related, op.Times = loop.At.Span(), loop.Times
		}
	}
	f.use(repeated)
}

// computesAgain tells a loop that computes one frame in every round from one that takes several in turn.
func (e *evaluation) computesAgain(f *frame, loop *pyeval.Loop, action python.Node) bool {
	this := computation{action, f.uncachedSince}
	again := loop.Times == 0 || e.computed[this]
	e.computed[this] = true
	return again
}

// Carry implements pyeval.Host.
func (e *evaluation) Carry(o pyeval.Object, since pyeval.Moment, loop *pyeval.Loop) {
	f, _ := o.(*frame)
	for ; f != nil && f.born > since; f = f.parents[0] {
		// A checkpoint starts the plan afresh.
		if methodOf(f.family, lastName(f.made)).has(runsAtOnce) {
			e.checkpointed[loop] = true
		}
		if f.oneColumn && loop.Times != 1 {
			op := e.note(job.ColumnLoop, f, &pyeval.Call{Node: f.made})
			op.Related, op.Times = loop.At.Span(), loop.Times
			op.holds = func() bool { return !e.checkpointed[loop] }
		}
	}
}
