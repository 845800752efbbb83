package shell

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"mvdan.cc/sh/v3/syntax"
)

// guesses tracks the code that is evaluated although nothing was seen to reach it: a branch that a constant
// at the top of the script turns off, or a function that others call. What it finds counts only if the code
// is never reached in earnest.
type guesses struct {
	guessing  []syntax.Node
	functions []*function
}

func (e *evaluator) reach(node syntax.Node) {
	if node != nil && e.script == e.top && !slices.Contains(e.guessing, node) {
		e.reached[node] = true
	}
}

func (e *evaluator) guess(node syntax.Node, body func()) {
	if _, seen := e.reached[node]; seen {
		return
	}
	e.reached[node] = false
	e.guessing = append(e.guessing, node)
	e.inSubshell(body)
	e.guessing = e.guessing[:len(e.guessing)-1]
}

// guessArm runs an arm with the variables of its condition unknown, since their values rule it out.
func (e *evaluator) guessArm(condition syntax.Node, a arm) {
	if e.script != e.top || e.path == never {
		return
	}
	e.guess(a.node, func() {
		for _, p := range e.parametersIn(condition) {
			if at := e.script.Span(p); isArgument(p.Param.Value) {
				e.assign(e.own.arguments, e.scalar(e.spread(at)))
			} else {
				e.assign(e.symbol(p.Param.Value), e.scalar(job.Unknown(at)))
			}
		}
		e.runBody(a)
	})
}

// runUncalled runs the functions that nothing called, callers first: they are usually written last.
func (e *evaluator) runUncalled() {
	e.path, e.alive = always, always
	for _, f := range slices.Backward(e.functions) {
		e.guess(f.body, func() {
			e.call(f, []alternative{{when: always, value: e.scalar(e.spread(e.script.Span(f.body)))}})
		})
	}
}
