package shell

import (
	"fmt"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
)

// Limits on one evaluation. Past a limit on steps or depth the result has a gap.
const (
	maxSteps        = 500_000 // on top of one for each byte of the script
	maxDepth        = 30_000  // of statements inside statements, through calls
	maxValueBytes   = 1 << 18 // a longer value is unknown
	maxRegrownBytes = 1 << 8  // the same once a variable has been too long, lest it double its way up again
	bytesPerStep    = 32      // what copying a value costs
	wordsPerStep    = 4       // the same for a list
)

// exhausted reports whether the evaluation is to end, at a limit or in order to start again more thoroughly. It
// records that a limit was first reached at a node.
func (e *evaluator) exhausted(node syntax.Node) bool {
	switch {
	case e.stopped, e.mentions.missed:
		return true
	case e.depth > maxDepth:
		e.addGap(e.script.Span(node), fmt.Sprintf("the script nests deeper than %d statements and calls", maxDepth))
	case e.steps <= 0:
		e.addGap(e.script.Span(node), fmt.Sprintf("the script takes more than %d steps to evaluate", maxSteps))
	default:
		return false
	}
	e.steps, e.stopped = 0, true
	return true
}

// addGap records the first place where a limit is reached.
func (e *evaluator) addGap(at job.Span, reason string) {
	if !slices.ContainsFunc(e.Gaps, func(gap job.Gap) bool { return gap.Reason == reason }) {
		e.Gaps = append(e.Gaps, job.Gap{At: at, Reason: reason})
	}
}
