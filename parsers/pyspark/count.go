package pyspark

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// leastCeiling is the least number that a count is taken to be checked against as a ceiling. With smaller
// ones, code more often asks whether there are enough rows.
const leastCeiling = 1000

// rowCount is the result of count().
type rowCount struct {
	pyeval.Data
	of *frame
	at job.Span
	// otherUses counts how often it is taken from a variable or handed on, and not compared with 0.
	otherUses int
	tested    bool
}

// share is a number divided by a count. A sample by that fraction has about that number of rows.
type share struct{ pyeval.Data }

func (e *evaluation) countRows(f *frame, c *pyeval.Call) *rowCount {
	f.counted = true
	count := &rowCount{of: f, at: c.At()}
	if f.rows.Bound != job.Bounded && !f.cached {
		e.note(job.CountForEmptiness, f, c).holds = func() bool { return count.tested && count.otherUses == 0 }
	}
	return count
}

// compare notes a comparison that has the count on its left.
func (n *rowCount) compare(op python.Op, other pyeval.Value) {
	number, ok := pyeval.IntOf(other)
	_, orders := op.Mirrored()
	switch {
	case ok && testsEmptiness(op, number) && !other.(*pyeval.Scalar).Assumed:
		n.otherUses, n.tested = max(n.otherUses-1, 0), true
	case orders && (other == nil || number >= leastCeiling):
		n.of.seemFew(job.Counted, n.at)
	}
}

func testsEmptiness(op python.Op, number int64) bool {
	switch op {
	case python.Eq, python.NotEq, python.Greater, python.LessEq:
		return number == 0
	case python.GreaterEq, python.Less:
		return number == 1
	}
	return false
}

// sample bounds a sample whose fraction is chosen to give some number of rows, or as many as a chart can show.
func (e *evaluation) sample(f *frame, c *pyeval.Call) {
	fraction := c.Arg(0, "fraction")
	// It comes first unless withReplacement does.
	if first, ok := fraction.(*pyeval.Scalar); ok && first.Kind == pyeval.Bool {
		fraction = c.Arg(1, "fraction")
	}
	_, isShare := fraction.(share)
	_, isFixed := fraction.(*pyeval.Scalar)
	switch {
	case isShare:
		f.rows = f.rows.Within(job.Extent{Bound: job.Bounded, Sign: job.Counted, Origin: c.At()})
	case f.counted && !isFixed:
		f.rows = f.rows.Few(job.Counted, c.At())
	case job.Parsed(e.fileOf(c.At()), librariesOf).charts:
		f.rows = f.rows.Few(job.PlottedSample, c.At())
	}
}
