package pyspark

import (
	"cmp"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
)

func (e *evaluation) join(f *frame, c *pyeval.Call) {
	own, other := f.rows, e.operand(f, c)
	f.include(other)
	how := strings.ToLower(pyeval.StringOf(c.Arg(2, "how")))
	if strings.HasSuffix(how, "semi") || strings.HasSuffix(how, "anti") {
		f.rows = own
		return
	}
	unconditional := !c.Has(1, "on") && !c.Open() || pyeval.IsNone(c.Arg(1, "on"))
	if !unconditional && !keepsRightSide(how) {
		f.rows = keepChosen(f.rows, own.Extent)
	}
	if !unconditional && (how == "inner" || !c.Has(2, "how")) {
		f.rows = keepChosen(f.rows, other.rows.Extent)
	}
	if unconditional && f.family == dataFrame && how != "cross" && mayBeLong(own) && mayBeLong(other.rows) {
		e.note(job.CartesianJoin, f, c).holds = func() bool { return !f.filtered }
	}
}

var keepsRightSide = words("right rightouter right_outer outer full fullouter full_outer cross")

// keepChosen keeps the sign of a side whose rows were chosen to be few. A join mostly looks something up for each.
func keepChosen(joined job.Rows, side job.Extent) job.Rows {
	if side.Sign == job.OneKey || side.Sign == job.Counted {
		return joined.Few(side.Sign, side.Origin)
	}
	return joined
}

// mayBeLong reports whether there may be many rows. Packed ones hold much, but are few.
func mayBeLong(rows job.Rows) bool { return rows.Bound == job.Grouped || rows.Bound >= job.Untraced }

// operand returns the other frame of a union or a join. If that is unknown, it proves nothing of the first.
func (e *evaluation) operand(f *frame, c *pyeval.Call) *frame {
	v := cmp.Or(c.Arg(0, "other"), c.Arg(0, "right"))
	other := e.asFrame(v, f.family)
	if _, known := v.(*frame); !known && f.unproven {
		other.unproven = true
	}
	return other
}
