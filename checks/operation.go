package checks

import (
	"fmt"
	"iter"
	"slices"

	"github.com/sparkvet/sparkvet/job"
)

// programs yields the jobs and libraries that have code.
func (s *Subject) programs(yield func(*job.Job) bool) {
	for _, jobs := range [...][]*job.Job{s.Jobs, s.Libraries} {
		for _, j := range jobs {
			if j.Program != nil && !yield(j) {
				return
			}
		}
	}
}

// operations yields what a job's program does, of some kinds.
func operations(j *job.Job, kinds ...job.OperationKind) iter.Seq[*job.Operation] {
	return func(yield func(*job.Operation) bool) {
		for i := range j.Program.Operations {
			if op := &j.Program.Operations[i]; slices.Contains(kinds, op.Kind) && !yield(op) {
				return
			}
		}
	}
}

// aboutOperation starts a finding at a method.
func aboutOperation(op *job.Operation, message string) Finding {
	return Finding{At: op.At, Subject: op.Method, Message: message}
}

var originLabels = [...]string{
	job.Grouped:   "gives a row for each key",
	job.Modest:    "suggests that the rows are few",
	job.Packed:    "gathers every value into lists",
	job.Untraced:  "gives an unknown number of rows",
	job.Unbounded: "the rows come from here",
}

// originOf returns the place that decides how many rows an operation's frame has.
func originOf(op *job.Operation) []Evidence { return evidence(op.Origin, originLabels[op.Rows]) }

// inEachRound says how often a loop repeats an operation.
func inEachRound(op *job.Operation) string {
	if op.Times == 0 {
		return "in each round of a loop"
	}
	return fmt.Sprintf("in each of %d rounds", op.Times)
}
