package pyspark

import (
	"math"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// many is the count of uses at which counting stops.
const many = 2

// frame is a DataFrame, an RDD or one of their relatives, with how many rows it may have.
type frame struct {
	pyeval.Handle
	family family
	rows   job.Rows
	// wholeText is set if the rows are all the lines of what may be one text file.
	wholeText bool
	parents   [2]*frame
	// made is the call that derived it.
	made python.Node
	born pyeval.Moment
	// uncachedSince is when the oldest frame that computing it would compute again was made.
	uncachedSince pyeval.Moment
	// uses counts the actions that compute it.
	uses uint8

	// unproven is set while nothing shows that it is Spark's.
	unproven bool
	// lazy is set if making it did nothing, and oneColumn if that changed a single column.
	lazy, oneColumn bool
	cached          bool
	// counted is set once the program has counted it, or a frame that it is made of.
	counted bool
	// ofRows is set for the RDD of a DataFrame, and keyed for a grouping by some column.
	ofRows, keyed bool
	// filtered is set once a filter may apply to it, or to something that is made of it.
	filtered bool
	// merges is set if it is all the rows of one parent or of both.
	merges bool
	// glommed is set if each item is the list of a whole partition.
	glommed bool
	// rank is its last column that numbers rows, while no row has been repeated since.
	rank *rank
}

func (e *evaluation) newFrame(kind family, rows job.Rows) *frame {
	now := e.Now()
	return &frame{family: kind, rows: rows, born: now, uncachedSince: now}
}

func (f *frame) is(kinds family) bool { return f.family&kinds != 0 }

// derive returns a frame with the rows of another.
func (e *evaluation) derive(from *frame, kind family, made python.Node) *frame {
	f := &frame{
		family: kind, rows: from.rows, wholeText: from.wholeText, parents: [2]*frame{from}, made: made, born: e.Now(),
		uncachedSince: from.uncachedSince, unproven: from.unproven, counted: from.counted, rank: from.rank,
	}
	if from.cached {
		f.uncachedSince = f.born
	}
	return f
}

// include makes a frame as large as another that feeds it.
func (f *frame) include(other *frame) {
	f.parents[1], f.rank = other, nil
	f.rows = f.rows.With(other.rows)
	f.wholeText = f.wholeText && other.wholeText
	f.unproven = f.unproven && other.unproven
}

// merged returns the larger of two alternatives. Their uses can no longer be counted apart.
func (e *evaluation) merged(a, b *frame) *frame {
	f := e.derive(a, a.family, python.Node{})
	f.include(b)
	f.merges, f.cached, f.keyed = true, a.cached || b.cached, a.keyed || b.keyed
	f.use(forever)
	return f
}

// seemFew notes a sign that the rows are few. A variable holds the alternatives, and merges them at each use.
func (f *frame) seemFew(sign job.Sign, at job.Span) {
	before := f.rows.Bound
	if f.rows = f.rows.Few(sign, at); f.merges && f.rows.Bound < before {
		f.parents[0].seemFew(sign, at)
		f.parents[1].seemFew(sign, at)
	}
}

// forever is later than any frame is made.
const forever pyeval.Moment = math.MaxInt32

// use counts one use of a lineage, or many of the part that was made before the code that repeats.
func (f *frame) use(repeatsFrom pyeval.Moment) {
	for ; f != nil && f.uses < many; f = f.parents[0] {
		f.uses++
		if f.born < repeatsFrom {
			f.uses = many
		}
		f.parents[1].use(repeatsFrom)
	}
}

// filter notes that a filter may apply to a lineage.
func (f *frame) filter() {
	for ; f != nil && !f.filtered; f = f.parents[0] {
		f.filtered = true
		f.parents[1].filter()
	}
}

// untraced returns a frame of unknown origin, which others may use too.
func (e *evaluation) untraced(kind family) *frame {
	f := e.newFrame(kind, job.RowsFrom(job.Untraced, job.Span{}))
	f.uses = many
	return f
}

// asFrame returns a value that must be a frame: the largest of its alternatives.
func (e *evaluation) asFrame(v pyeval.Value, kind family) *frame {
	var worst *frame
	e.Each(v, func(v pyeval.Value) pyeval.Value {
		f, ok := v.(*frame)
		if !ok {
			f = e.untraced(kind)
		}
		if worst != nil {
			f = e.merged(worst, f)
		}
		worst = f
		return nil
	})
	if worst == nil {
		return e.untraced(kind)
	}
	return worst
}

func (f *frame) atMost(bound job.Bound, c *pyeval.Call) { f.rows = f.rows.AtMost(bound, c.At()) }
