package pyspark

import (
	"cmp"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/sql"
)

// transform returns the frame that a transformation makes of another.
func (e *evaluation) transform(from *frame, m method, c *pyeval.Call) *frame {
	f := e.derive(from, cmp.Or(m.into, from.family), c.Node)
	f.lazy, f.oneColumn = !m.has(runsAtOnce), m.has(oneColumn)
	f.wholeText = from.wholeText && keepsEveryLine(m, c)
	f.keyed = from.keyed && f.is(groupedData)
	f.parents[1], _ = c.Arg(0, "other").(*frame)
	if m.has(ships) && (f.rows.Bound == job.Packed || from.glommed) {
		// The function may well reduce each list, as in glom().map(len).
		f.atMost(job.Grouped, c)
	}
	switch m.effect {
	case filters:
		f.filter()
		f.keep(c.Arg(0, "condition"), c.ArgNode(0, "condition"))
	case projects:
		e.selectColumns(f, c)
	case repartitions:
		if partitions, _ := pyeval.IntOf(c.Arg(0, "numPartitions")); partitions == 1 && f.rows.Bound == job.Unbounded {
			e.note(job.SinglePartition, f, c)
		}
	case samples:
		e.sample(f, c)
	case intersects:
		f.rows = f.rows.Within(e.operand(f, c).rows.Extent)
	case limits:
		f.atMost(job.Bounded, c)
	case dedupes:
		if subset := c.Arg(0, "subset"); isEmptyList(subset) {
			e.note(job.EmptyDropDuplicates, f, c).Related = subset.(*pyeval.List).At.Span()
		}
		f.atMost(job.Grouped, c)
	case summarises:
		f.atMost(job.Grouped, c)
	case groups:
		f.keyed = !namesNoColumn(c)
	case aggregates:
		e.aggregate(f, from.keyed, c)
	case packs:
		f.glommed = true
	case joins:
		e.join(f, c)
	case unites:
		f.include(e.operand(f, c))
	case expands:
		// The items of a Row are its fields.
		if function := c.Arg(0, "f"); !returnsDisplay(function) && (!from.ofRows || !isIdentity(function)) {
			f.rows = f.rows.Exploded()
		}
	case remaps:
		e.remap(f, from, c)
	case hints:
		if isBroadcastHint(strings.ToLower(pyeval.StringOf(c.Arg(0, "name")))) {
			e.note(job.Broadcast, f, c)
		}
	}
	e.pendingAggregate = job.Span{}
	return f
}

// keepsEveryLine reports whether a transformation of a text leaves all its lines.
func keepsEveryLine(m method, c *pyeval.Call) bool {
	switch m.effect {
	case projects, keeps, repartitions, expands:
		return c.Method != "filter"
	}
	return false
}

var isBroadcastHint = words("broadcast broadcastjoin mapjoin")

func (e *evaluation) selectColumns(f *frame, c *pyeval.Call) {
	columns := e.columnOf(c.Args...)
	if c.Method == "selectExpr" {
		columns = columns.with(e.expressions(c.Args))
	}
	if !columns.window.IsZero() {
		e.program.Shuffles = true
	}
	if columns.global && f.rows.Bound == job.Unbounded {
		op := e.note(job.GlobalWindow, f, c)
		op.At, op.Related = columns.window, c.At()
	}
	effect := columns.effect
	if f.oneColumn {
		effect &= sql.Explodes // withColumn cannot aggregate
	}
	f.rows = effect.Select(f.rows, job.Bounded, c.At())
	if effect != 0 {
		f.rank = nil
	} else if f.rank != nil || !columns.window.IsZero() {
		f.rank = rankAfter(f.rank, c)
	}
	// An aggregate among the arguments may have been lost in code that is not followed.
	if effect == 0 && !f.oneColumn && c.Node.Span().Contains(e.pendingAggregate) {
		f.atMost(job.Untraced, c)
	}
}

func (e *evaluation) aggregate(f *frame, keyed bool, c *pyeval.Call) {
	bound := job.Bounded
	if keyed {
		bound = job.Grouped
	}
	f.rows = (e.columnOf(c.Args...).effect | sql.Aggregates).Select(f.rows, bound, c.At())
}

// remap is a transformation whose function may return a row for each that it gets, or one for them all.
func (e *evaluation) remap(f, from *frame, c *pyeval.Call) {
	function := cmp.Or(c.Arg(0, "f"), c.Arg(0, "func"), c.Arg(0, "udf"))
	if u, ok := function.(*udf); ok {
		e.apply(u)
		f.unproven = false
	}
	// The function of a grouping gets a whole group at once, rather than an iterator.
	keepsRows := from.is(dataFrame|rdd) && emitsForEach(function)
	if !keepsRows {
		f.atMost(job.Untraced, c)
	}
}
