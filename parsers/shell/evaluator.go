package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// An evaluator holds the state of one script's evaluation, and of all the scripts that it leads to.
type evaluator struct {
	Context
	*workspace
	flow
	shellState
	guesses
	patience

	// top is the script under evaluation, and script the one whose statement is running.
	top, script *script
	// running holds the functions and scripts that have been entered and not left.
	running map[any]bool
	search  *search
	// input is the running statement's here-document.
	input *syntax.Redirect
	// capturing is set while standard output goes to a command substitution.
	capturing bool
	// uncounted is set inside a loop whose body is evaluated once for an unknown number of turns.
	uncounted bool
	// turns is the product of the turns of the open loops.
	turns int
	// depth is the number of open statements, and stopped is set once a limit has ended the evaluation.
	depth   int
	stopped bool

	// These count events, so that comparing them before and after some code tells what it did.
	reads   int // of variables
	forks   int // branches that went both ways
	choices int // reads of values that are not the same in every world
	exports int // changes to the environment
	relays  int // calls that called scripts make

	found []found
	// done holds the keys of the commands reported and the scripts followed so far.
	done map[string]bool
	Result
}

// flow says where each world is. A subshell has a flow of its own.
type flow struct {
	// path holds the worlds that reach the running statement, and alive those that have not exited.
	path, alive worlds
	// The worlds that have left the innermost function, loop and turn of a loop.
	returned, broken, continued *exit
	// tested is set while a condition depends on whether the running statement succeeds. Otherwise that is
	// not worked out, since it would join the tests of every branch in one large set.
	tested bool
}

func (c Context) newEvaluator(s *script) *evaluator {
	e := &evaluator{
		Context: c, top: s, script: s, turns: 1,
		flow:      flow{path: always, alive: always},
		workspace: newWorkspace(maxSteps + s.text.Len()),
		guesses:   guesses{reached: map[syntax.Node]bool{}},
		patience:  patience{idle: map[idler]int{}},
		running:   map[any]bool{s: true},
		done:      map[string]bool{},
	}
	if e.mentions = new(mentions); c.Thorough {
		e.mentions.first = map[string]int{}
	}
	e.assign(argumentsVariable, e.scalar(e.spread(s.text.Slice(0, 0).Span())))
	e.enterStartFolder()
	e.nameProcess(s)
	if c.WorkDir.Len() > 0 {
		e.once(func() { e.enter(c.WorkDir) })
	}
	for _, v := range c.Environment {
		e.export(v)
	}
	return e
}

func (c Context) evaluate(s *script) Result {
	e := c.newEvaluator(s)
	if c.Isolated {
		e.runLines(s.statements)
	} else {
		e.runTop(s.statements)
	}
	e.Variables = e.finalVariables()
	e.runUncalled()
	e.Error = s.err
	e.Gaps = append(e.Gaps, s.unread...)
	return e.finish()
}

// finish drops the commands of guesses that turned out needless.
func (e *evaluator) finish() Result {
	workspaces.Put(e.workspace)
	e.Commands = make([]Command, 0, len(e.found))
	for _, f := range e.found {
		if !slices.ContainsFunc(f.guesses, func(node syntax.Node) bool { return e.reached[node] }) {
			e.Commands = append(e.Commands, f.command)
		}
	}
	return e.Result
}
