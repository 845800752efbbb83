package pyspark

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

func (f *frame) attribute(e *evaluation, name string, at python.Node) pyeval.Value {
	if f.is(pandasFrame|pandasGroups) && !describesPandas(name) {
		return f
	}
	if f.family != dataFrame {
		return nil
	}
	switch name {
	case "rdd":
		rows := e.derive(f, rdd, at)
		rows.ofRows, rows.unproven = true, false
		return rows
	case "write", "writeStream":
		e.program.Streams = e.program.Streams || name == "writeStream"
		return e.newWriter(f, at)
	case "na", "stat":
		return f
	case "sparkSession", "sql_ctx":
		return e.newSession(sparkSession)
	}
	if describesFrame(name) {
		return nil
	}
	if methodOf(dataFrame, name).effect != unknownEffect || strings.HasPrefix(name, "_") {
		e.Store(f) // a method that is not called here, or the JVM's frame
		return nil
	}
	return f.column()
}

func (f *frame) index(e *evaluation, key pyeval.Value, at python.Node) pyeval.Value {
	if f.is(pandasFrame | pandasGroups) {
		if _, oneRow := pyeval.IntOf(key); oneRow {
			return nil
		}
		return f
	}
	switch key.(type) {
	case *column:
		f.filter()
		kept := e.derive(f, f.family, python.Node{})
		kept.wholeText = false
		kept.keep(key, at.Right())
		return kept
	case *pyeval.List:
		return e.derive(f, f.family, python.Node{})
	case *pyeval.Scalar:
	default:
		e.Store(f)
		if !f.unproven {
			return &column{selectedFrom: f}
		}
	}
	return f.column()
}

func (f *frame) column() pyeval.Value {
	if f.unproven {
		return nil
	}
	return plainColumn
}

func (f *frame) call(e *evaluation, c *pyeval.Call) pyeval.Value {
	m := methodOf(f.family, c.Method)
	if m.has(sparkOnly) || isColumn(c.Arg(0, "")) {
		f.unproven = false
	}
	if f.family == dataFrame && slices.ContainsFunc(c.Keywords, isForeignParameter) {
		// This is the arm for pandas or for a list, in code that takes those as well.
		return nil
	}
	e.applyTraits(f, m, c)
	switch m.effect {
	case unknownEffect:
		e.Store(f)
		return e.Unseen(c)
	case inspects:
		return nil
	case pipes:
		return e.pipe(f, c)
	case splits:
		return e.split(f, c)
	case marks:
		return f
	case caches:
		e.cache(f, c)
		return f
	case registers:
		e.register(f, c.Arg(0, "name"))
		return nil
	case writes:
		return e.newWriter(f, c.Node.Value())
	case collects, counts, computes:
		return e.act(f, m.effect, c)
	}
	return e.transform(f, m, c)
}

// isForeignParameter reports whether no method of Spark's DataFrame takes a keyword.
func isForeignParameter(keyword pyeval.Keyword) bool {
	switch keyword.Name {
	case "inplace", "axis", "columns", "key", "reverse":
		return true
	}
	return false
}

func (e *evaluation) applyTraits(f *frame, m method, c *pyeval.Call) {
	if m.has(rereads) {
		e.Store(f)
	}
	if f.unproven {
		return
	}
	if m.has(ships) {
		e.shipArguments(c, m.has(arrow))
	}
	// An RDD's shuffles take no notice of spark.sql.shuffle.partitions.
	if m.has(shuffles) && f.family != rdd {
		e.program.Shuffles = true
	}
}

// pipe calls a function with a frame before its other arguments.
func (e *evaluation) pipe(f *frame, c *pyeval.Call) *frame {
	passed := *c
	passed.Method = ""
	passed.Args = append([]pyeval.Value{f}, c.Args[min(1, len(c.Args)):]...)
	return e.asFrame(e.Invoke(c.Arg(0, "func"), &passed), f.family)
}

// split returns the parts of a frame, which all read the whole of it.
func (e *evaluation) split(f *frame, c *pyeval.Call) pyeval.Value {
	e.Store(f)
	parts, count := e.NewList(c.Node), 2
	if weights, ok := c.Arg(0, "weights").(*pyeval.List); ok && weights.Exact() {
		count = min(len(weights.Items), maxListed)
	}
	for range count {
		parts.Items = append(parts.Items, e.derive(f, f.family, c.Node))
	}
	return parts
}

// act runs an action, and returns its result if later code can tell something about the frame from that.
func (e *evaluation) act(f *frame, kind effect, c *pyeval.Call) pyeval.Value {
	e.compute(f, c)
	switch {
	case f.unproven:
	case kind == collects && f.rows.Bound != job.Bounded:
		return e.collect(f, c)
	case kind == counts:
		return e.countRows(f, c)
	}
	return nil
}
