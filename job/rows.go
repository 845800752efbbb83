package job

// Bound says how many rows a frame may have.
type Bound uint8

// The bounds, from the least data to the most.
const (
	Bounded Bound = iota
	Grouped       // a row for each key
	Modest        // nothing limits them, but a Sign suggests that they are few
	Packed        // few rows, but their lists hold every value of a frame that may be large
	Untraced
	Unbounded
)

// RangeBound returns the bound of a range of numbers.
func RangeBound(length int64) Bound {
	const longestBounded = 1_000_000
	if length > longestBounded {
		return Unbounded
	}
	return Bounded
}

// Extent is a bound, with the read, limit or grouping that set it. A Modest one has a Sign, which is at Origin.
type Extent struct {
	Bound  Bound
	Sign   Sign
	Origin Span
}

// Rows is the extent of a frame or a query, and that of the largest Source which was read to make it.
type Rows struct {
	Extent
	Source Extent
}

// RowsFrom returns the rows of a source.
func RowsFrom(bound Bound, origin Span) Rows {
	source := Extent{Bound: bound, Origin: origin}
	return Rows{source, source}
}

// FewRowsFrom returns the rows of a source that shows a sign of being small.
func FewRowsFrom(sign Sign, origin Span) Rows {
	source := Extent{Modest, sign, origin}
	return Rows{source, source}
}

// AtMost returns the rows that are left by a limit or a grouping.
func (r Rows) AtMost(bound Bound, origin Span) Rows {
	return r.Within(Extent{Bound: bound, Origin: origin})
}

// Few returns the rows when something suggests that they are few.
func (r Rows) Few(sign Sign, at Span) Rows { return r.Within(Extent{Modest, sign, at}) }

// Within returns the rows when there are no more of them than of some others.
func (r Rows) Within(limit Extent) Rows {
	if limit.Bound < r.Bound {
		r.Extent = limit
	}
	return r
}

// With returns the rows of a union or a join.
func (r Rows) With(other Rows) Rows {
	if other.Bound > r.Bound {
		r.Extent = other.Extent
	}
	if other.Source.Bound > r.Source.Bound {
		r.Source = other.Source
	}
	return r
}

// Exploded returns the rows when each may become many. Those of literal data stay few.
func (r Rows) Exploded() Rows { return Rows{r.Source, r.Source} }
