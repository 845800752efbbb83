package pyspark

import (
	"strings"

	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// Unseen implements pyeval.Host. Code that is given a builder is taken to return it.
func (e *evaluation) Unseen(c *pyeval.Call) pyeval.Value {
	var passed pyeval.Value
	for v := range c.Values {
		e.Each(v, func(v pyeval.Value) pyeval.Value {
			switch v := v.(type) {
			case *frame:
				e.Store(v)
			case *conf:
				v.escape(c)
				if v.builder {
					passed = v
				}
			case *udf:
				e.apply(v)
			case argv, *argumentParser:
				e.commandLine.open = true
			}
			return nil
		})
	}
	if passed != nil {
		return passed
	}
	return e.recognise(c)
}

// recognise returns the result of an unknown function or method whose arguments are Spark's.
func (e *evaluation) recognise(c *pyeval.Call) pyeval.Value {
	if c.Method == "spark_udf" { // MLflow's
		return e.newUDF(c, true, nil)
	}
	return e.Each(c.Arg(0, "dataset"), func(first pyeval.Value) pyeval.Value {
		effect := methodOf(dataFrame, c.Method).effect
		switch first := first.(type) {
		case *frame:
			if appliesModel(first, c) || changesColumns(c) {
				return e.derive(first, first.family, c.Node)
			}
			if effect == unites || effect == joins && len(c.Args)+len(c.Keywords) > 1 {
				return e.untraced(first.family).call(e, c)
			}
		case *column:
			if effect != unknownEffect && c.Node.Value().Kind() == python.Attribute {
				return e.untraced(dataFrame).call(e, c)
			}
		}
		return nil
	})
}

// appliesModel reports whether a call is that of a model, which gives a row for each of a frame's.
func appliesModel(f *frame, c *pyeval.Call) bool {
	if f.family == rdd && strings.HasPrefix(c.Method, "predict") {
		return true
	}
	// SynapseML's ComputeModelStatistics is a transformer too, but gives one row.
	return c.Method == "transform" && len(c.Args) < 2 && !strings.Contains(c.Node.Value().Source(), "ModelStatistics")
}

var namesColumnChange = words("col cols column columns field fields cast rename flatten")

// changesColumns reports whether a call reads as "frame = add_column(frame, ...)": it replaces its first
// argument, and is named for what it does to columns.
func changesColumns(c *pyeval.Call) bool {
	assignment := c.Node.Ends()
	if assignment.Kind() != python.Assign || assignment.Target().Source() != c.ArgNode(0, "").Source() {
		return false
	}
	return hasWord(c.Name().Source(), namesColumnChange)
}
