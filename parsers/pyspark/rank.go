package pyspark

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
)

// rank is a column that numbers the rows of a window, with the bound that a ceiling on it sets. It is immutable.
type rank struct {
	name  string
	bound job.Bound
}

// rankAfter returns the rank that a frame has after a projection.
func rankAfter(before *rank, c *pyeval.Call) *rank {
	if c.Method == "withColumn" {
		name := pyeval.StringOf(c.Arg(0, "colName"))
		if col, ok := c.Arg(1, "col").(*column); ok && col.rank != nil {
			return &rank{name, col.rank.bound}
		}
		if before != nil && before.name == name {
			return nil
		}
	}
	for _, argument := range c.Args {
		if col, ok := argument.(*column); ok && col.rank != nil {
			return col.rank
		}
	}
	return before
}
