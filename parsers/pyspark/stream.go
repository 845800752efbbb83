package pyspark

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
)

// eachBatch calls a function with a micro-batch, which is as large as the stream makes it.
func (e *evaluation) eachBatch(function pyeval.Value, stream *frame, c *pyeval.Call) {
	batch := e.newFrame(dataFrame, stream.rows)
	if batch.rows.Bound == job.Untraced {
		batch = e.read(dataFrame, c)
	}
	e.CallWith(function, c.Node, batch, nil)
}

// rddStream is a DStream, of which only the end matters.
type rddStream struct{ pyeval.Handle }

// call hands a batch to the function of foreachRDD, which may take the time first.
func (rddStream) call(e *evaluation, c *pyeval.Call) pyeval.Value {
	if f, ok := c.Arg(0, "func").(*pyeval.Function); ok && c.Method == "foreachRDD" {
		arguments := []pyeval.Value{e.untraced(rdd)}
		if f.Node().Len() == 2 {
			arguments = slices.Insert(arguments, 0, nil)
		}
		e.CallWith(f, c.Node, arguments...)
	}
	return nil
}
