package pyspark

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/parsers/sql"
)

// keep applies a filter. Its condition is read as it is written, so that columns need not carry their names.
func (f *frame) keep(condition pyeval.Value, written python.Node) {
	text, isSQL := condition.(*pyeval.Scalar)
	if r := f.rank; r != nil && (isSQL && sql.Caps(text.String(), r.name) || requires(written, r.isCappedBy)) {
		f.rows = f.rows.AtMost(r.bound, written.Span())
	}
	switch {
	case f.rows.Bound == job.Bounded:
	case isSQL:
		f.rows = sql.Filter(f.rows, text.String(), written.Span())
	case lastName(written) == "lit" && written.First().Kind() == python.False:
		f.rows = f.rows.AtMost(job.Bounded, written.Span())
	case f.rows.Bound == job.Unbounded && requires(written, picksKeys):
		f.rows = f.rows.Few(job.OneKey, written.Span())
	}
}

// A comparison is that of a column with what may be a constant. Between counts as LessEq, and isin as Eq.
type comparison struct {
	column string
	op     python.Op
}

func picksKeys(c comparison) bool { return c.op == python.Eq && sql.IsIdentifier(c.column) }

func (r *rank) isCappedBy(c comparison) bool {
	return (c.op == python.Less || c.op == python.LessEq || c.op == python.Eq) && strings.EqualFold(c.column, r.name)
}

// requires reports whether a condition holds only where a comparison of some kind does.
func requires(condition python.Node, is func(comparison) bool) bool {
	for ; condition.Op() == python.BitAnd; condition = condition.Left() {
		if requires(condition.Right(), is) {
			return true
		}
	}
	compares := func(column python.Node, op python.Op, with python.Node) bool {
		name := columnName(column)
		return name != "" && mayBeConstant(with) && is(comparison{name, op})
	}
	switch method := condition.Value(); {
	case condition.Kind() == python.Compare:
		left, op, right := condition.Left(), condition.First().Op(), condition.First().Value()
		if left.Kind() == right.Kind() && !left.Value().IsZero() && left.Value().Source() == right.Value().Source() {
			return false // two columns of one frame
		}
		mirror, _ := op.Mirrored()
		return compares(left, op, right) || compares(right, mirror, left)
	case condition.Kind() != python.Call || method.Kind() != python.Attribute:
	case method.Name() == "isin":
		return compares(method.Value(), python.Eq, python.Node{})
	case method.Name() == "between":
		return compares(method.Value(), python.LessEq, python.Node{})
	}
	return false
}

// columnName returns the name in col("name"), frame["name"] or frame.name, or "".
func columnName(n python.Node) (name string) {
	switch {
	case n.Kind() == python.Attribute:
		name = n.Name()
	case n.Kind() == python.Subscript:
		name, _ = n.Right().Verbatim()
	case isCol(n):
		name, _ = n.First().Verbatim()
	}
	return name
}

func isCol(n python.Node) bool { return n.Kind() == python.Call && lastName(n) == "col" }

// mayBeConstant leaves out another column, and a share of something.
func mayBeConstant(n python.Node) bool {
	return n.Op() != python.Mul && n.Op() != python.Div && !isCol(n)
}
