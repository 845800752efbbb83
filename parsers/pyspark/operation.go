package pyspark

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
)

// operation is one that a program has been seen to make. Later code may show it to be harmless.
type operation struct {
	job.Operation
	// holds is asked at the end of the program, if it is not nil.
	holds func() bool
}

// record notes an operation, and returns it to be completed.
func (e *evaluation) record(op job.Operation) *operation {
	op.Within = e.within
	recorded := &operation{Operation: op}
	if e.worker == nil || mattersInWorker(op.Kind) {
		e.operations = append(e.operations, recorded)
	}
	return recorded
}

func mattersInWorker(kind job.OperationKind) bool {
	return kind == job.DriverObjectInWorker || kind == job.CapturedCollect || kind == job.UnknownStorageLevel
}

// note records an operation on a frame that is known to be Spark's.
func (e *evaluation) note(kind job.OperationKind, f *frame, c *pyeval.Call) *operation {
	if f.unproven {
		return &operation{}
	}
	return e.record(job.Operation{Kind: kind, At: c.At(), Method: c.Name().Source(), Rows: f.rows.Bound, Sign: f.rows.Sign, Origin: f.rows.Origin})
}

// finishOperations returns each operation once. One that was withdrawn on any run of its line is left out.
func (e *evaluation) finishOperations() []job.Operation {
	type place struct {
		kind job.OperationKind
		at   job.Span
	}
	withdrawn := map[place]bool{}
	for _, op := range e.operations {
		if op.holds != nil && !op.holds() {
			withdrawn[place{op.Kind, op.At}] = true
		}
	}
	var operations []job.Operation
	seen := map[job.Operation]bool{}
	for _, op := range e.operations {
		if !withdrawn[place{op.Kind, op.At}] && !seen[op.Operation] {
			seen[op.Operation] = true
			operations = append(operations, op.Operation)
		}
	}
	return operations
}
