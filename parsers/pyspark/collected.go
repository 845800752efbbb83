package pyspark

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// collected is the rows of a frame in the driver's memory, or something made of all of them.
type collected struct {
	pyeval.Data
	operation *operation
	born      pyeval.Moment
	// otherUses counts how often it is taken from a variable for more than its length or its first row.
	otherUses    int
	firstRowUsed bool
	// wholeText is set if the rows are all the lines of what may be one file.
	wholeText bool
}

func (e *evaluation) collect(f *frame, c *pyeval.Call) *collected {
	r := &collected{operation: e.note(job.Collect, f, c), born: e.Now(), wholeText: f.wholeText}
	r.operation.Function = int32(e.Function().Start)
	if purpose, _ := purposeOf(c.Node); purpose != job.AsTally || f.is(rdd) && c.Method == "collect" {
		r.operation.Purpose = purpose
	}
	r.use(e, c.Node)
	return r
}

// seemFew notes that what becomes of the rows suggests that they are few. What becomes of a slice does not.
func (r *collected) seemFew(sign job.Sign, at job.Span) {
	if op := r.operation; op.Rows == job.Unbounded && op.Purpose != job.AsSlice {
		op.Rows, op.Sign, op.Origin = job.Modest, sign, at
	}
}

// use notes an expression that gives the rows.
func (r *collected) use(e *evaluation, at python.Node) {
	e.lastRows, e.lastRowsAt = r, at
	if !r.wholeText {
		return
	}
	if purpose, user := purposeOf(at); purpose == job.AsDocument {
		r.seemFew(job.OneDocument, user.Span())
	}
}

func (r *collected) read(e *evaluation, at python.Node) {
	if !asksLength(at) {
		r.otherUses++
		r.classify()
		r.use(e, at)
	}
}

// asksLength reports whether a list is only measured, or tested for being empty.
func asksLength(list python.Node) bool {
	user := list.Ends()
	return list.IsCondition() || user.Op() == python.Not || user.Kind() == python.Call && user.Value().Source() == "len"
}

func (r *collected) index(key pyeval.Value) pyeval.Value {
	i, isRow := pyeval.IntOf(key)
	if isRow && i == 0 && r.operation.Method == "collect" {
		// This takes back the read that led here, if there was one.
		r.firstRowUsed, r.otherUses = true, max(r.otherUses-1, 0)
		r.classify()
	}
	if !isRow && r.operation.Method == "toPandas" {
		return r // a column, or some of the rows
	}
	return nil
}

// classify sets the kind of the operation from the uses so far.
func (r *collected) classify() {
	r.operation.Kind = job.Collect
	if r.firstRowUsed && r.otherUses == 0 {
		r.operation.Kind = job.CollectForFirstRow
	}
}

var keepsAllRows = words("items copy set_index to_dict tolist to_numpy")

func (r *collected) call(_ *evaluation, c *pyeval.Call) pyeval.Value {
	if keepsAllRows(c.Method) {
		return r
	}
	return nil
}
