package shell

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"mvdan.cc/sh/v3/syntax"
)

// maxIdleSteps is how long a function or a subshell may run, over all its calls, without any effect. Helpers that
// log, retry and wait are most of the work in a large script.
const maxIdleSteps = 2_000

// patience tracks the code that has so far neither started a command that matters nor changed its caller.
type patience struct {
	// starts counts the commands that matter, while watching is the number of open idlers.
	starts, watching int
}

// An idler is code that may be idle. Only where its output is captured can that be an effect.
type idler struct {
	node      syntax.Node
	capturing bool
}

const useful = -1

// patiently runs the body of a function or a subshell, unless that has long been idle and neither its text nor its
// arguments give reason to expect otherwise.
func (e *evaluator) patiently(node syntax.Node, body func() worlds) worlds {
	key := idler{node, e.capturing}
	idle := e.idle[key]
	if idle == useful {
		return body()
	}
	if arguments := e.visible(e.own.arguments).alternatives; idle > maxIdleSteps && !slices.ContainsFunc(arguments, e.mayMatter) {
		for _, a := range arguments {
			e.mention(a.value.words...)
		}
		return e.undecided()
	}
	steps, starts, changes := e.steps, e.starts, e.changes
	e.watching++
	succeeds := body()
	e.watching--
	idle += steps - e.steps
	alwaysExits := e.path == never && e.returned.taken == never
	if e.starts != starts || e.changes != changes || alwaysExits || idle > maxIdleSteps && e.Interest.InCode(e.script.Slice(node).String()) {
		idle = useful
	}
	e.idle[key] = idle
	return succeeds
}

func (e *evaluator) mayMatter(a alternative) bool { return e.Interest.InWords(a.value.words...) }

// noteStart counts a command if it matters.
func (e *evaluator) noteStart(name string, words []job.Text) {
	if e.watching > 0 && (e.input != nil || e.Interest.InWords(job.Literal(name, job.Span{})) || e.Interest.InWords(words...)) {
		e.starts++
	}
}
