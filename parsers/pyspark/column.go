package pyspark

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/parsers/sql"
)

// maxListed is how many items of a list of columns, frames or settings are looked at.
const maxListed = 256

// column is an expression over a frame, with what it does to the number of rows. It is immutable.
type column struct {
	pyeval.Handle
	effect sql.Effect
	// window is where a window that it runs over is defined, and global is set if that has no partitions.
	window job.Span
	global bool
	// rank is set for row_number() and its like.
	rank *rank
	// selectedFrom is the frame of frame[key] with an unknown key, which gives a frame if that is a list or a condition.
	selectedFrom *frame
}

var plainColumn, rankColumn = &column{}, &column{rank: &rank{}}

func isColumn(v pyeval.Value) bool {
	_, ok := v.(*column)
	return ok
}

// columnOf returns a column that is computed from others. Lists and dicts of them count too.
func (e *evaluation) columnOf(parts ...pyeval.Value) *column {
	var sum column
	for _, part := range parts {
		e.gather(&sum, part, true)
	}
	if sum == *plainColumn {
		return plainColumn
	}
	return new(sum)
}

func (e *evaluation) gather(sum *column, part pyeval.Value, descend bool) {
	e.Each(part, func(part pyeval.Value) pyeval.Value {
		switch part := part.(type) {
		case *column:
			sum.effect |= part.effect
			if !part.window.IsZero() && !sum.global {
				sum.window, sum.global = part.window, part.global
			}
		case *pyeval.List:
			for i := 0; descend && i < min(len(part.Items), maxListed); i++ {
				e.gather(sum, part.Items[i], false)
			}
		case *pyeval.Dict:
			if descend {
				e.Pairs(part, python.Node{}, func(_, v pyeval.Value) { e.gather(sum, v, false) })
			}
		case *frame:
			e.Store(part)
		}
		return nil
	})
}

// with returns the column with another effect.
func (col *column) with(effect sql.Effect) *column {
	if effect == col.effect {
		return col
	}
	return &column{effect: effect, window: col.window, global: col.global}
}

// expressions returns the effect of some SQL expressions, or lists of them.
func (e *evaluation) expressions(texts []pyeval.Value) (sum sql.Effect) {
	for _, text := range texts {
		items := []pyeval.Value{text}
		if list, ok := text.(*pyeval.List); ok {
			items = list.Items[:min(len(list.Items), maxListed)]
		}
		for _, item := range items {
			if code := pyeval.StringOf(item); strings.Contains(code, "(") {
				e.Charge(len(code))
				sum |= sql.Expression(code)
			}
		}
	}
	return sum
}

// namesNoColumn reports whether a call such as groupBy() is certainly given no column.
func namesNoColumn(c *pyeval.Call) bool {
	return !c.Open() && (len(c.Args) == 0 || len(c.Args) == 1 && isEmptyList(c.Args[0]))
}

func isEmptyList(v pyeval.Value) bool {
	list, ok := v.(*pyeval.List)
	return ok && len(list.Items) == 0 && list.Exact()
}

func (col *column) attribute(*evaluation, string, python.Node) pyeval.Value { return col }

func (col *column) call(e *evaluation, c *pyeval.Call) pyeval.Value {
	if c.Method == "over" {
		e.pendingAggregate = job.Span{}
		windowed := &column{window: c.At()}
		if w, ok := c.Arg(0, "window").(*window); ok {
			windowed.window, windowed.global = w.at, !w.partitioned
		}
		if col.rank != nil {
			windowed.rank = &rank{bound: sql.RankBound(!windowed.global)}
		}
		return windowed
	}
	if rows, ok := c.Arg(0, "").(*collected); ok && c.Method == "isin" {
		rows.seemFew(job.InList, c.At())
	}
	if c.Method == "alias" && col.rank != nil {
		named := *col
		named.rank = &rank{pyeval.StringOf(c.Arg(0, "")), col.rank.bound}
		return &named
	}
	if from := col.selectedFrom; from != nil && (familyProvedBy(c.Method) != 0 || c.Method == "collect") {
		return e.derive(from, from.family, python.Node{}).call(e, c)
	}
	if proved := familyProvedBy(c.Method); proved != 0 {
		return e.untraced(proved).call(e, c)
	}
	if arguments := e.columnOf(c.Args...); arguments != plainColumn {
		return e.columnOf(col, arguments)
	}
	return col
}

func (e *evaluation) operateOnColumns(op python.Op, left, right pyeval.Value) pyeval.Value {
	switch op {
	case python.Is, python.IsNot, python.In, python.NotIn: // a column cannot override these
		return nil
	}
	return e.columnOf(left, right)
}
