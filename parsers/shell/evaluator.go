package shell

import (
	"slices"

	"github.com/sparkvet/sparkvet/parsers/shell/code"
	"mvdan.cc/sh/v3/syntax"
)

// An evaluator holds the state of one script's evaluation, and of all the scripts that it leads to.
type evaluator struct {
	Context
	*workspace
	flow
	shellState
	own ownVariables
	guesses
	patience

	// top is the script under evaluation, and script the one whose statement is running.
	top, script *code.Script
	// entered lists the scripts that are running.
	entered []*code.Script
	// lastFolder is the latest working directory that was looked for.
	lastFolder Folder
	search     *search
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

	Result
}

// flow says where each world is. A subshell has a flow of its own.
type flow struct {
	// path holds the worlds that reach the running statement, and alive those that have not exited.
	path, alive worlds
	// The worlds that have left the innermost function, loop and turn of a loop.
	returned, broken, continued exit
	// tested is set while a condition depends on whether the running statement succeeds. Otherwise that is
	// not worked out, since it would join the tests of every branch in one large set.
	tested bool
}

func (c Context) newEvaluator(s *code.Script) *evaluator {
	e := &evaluator{
		Context: c, top: s, script: s, turns: 1,
		flow:      flow{path: always, alive: always},
		workspace: newWorkspace(maxSteps + s.Text.Len()),
		entered:   []*code.Script{s},
	}
	e.own.arguments, e.own.separators = e.symbol("@"), e.symbol("IFS")
	e.own.folders, e.own.output = e.symbol("PWD"), e.symbol(">")
	if e.mentions = new(mentions); c.Thorough {
		e.mentions.first = map[string]int{}
	}
	e.assign(e.own.arguments, e.scalar(e.spread(s.Text.Slice(0, 0).Span())))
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

func (c Context) evaluate(s *code.Script) Result {
	e := c.newEvaluator(s)
	if c.Isolated {
		e.runLines(s.Statements)
	} else {
		e.runTop(s.Statements)
	}
	e.Variables = e.finalVariables()
	e.runUncalled()
	e.Error = s.Error
	e.Gaps = append(e.Gaps, s.Unread...)
	return e.finish()
}

// finish drops the commands of guesses that turned out needless.
func (e *evaluator) finish() Result {
	e.Commands = slices.DeleteFunc(e.Commands, func(c *Command) bool {
		return slices.ContainsFunc(c.guesses, func(node syntax.Node) bool { return e.reached[node] })
	})
	workspaces.Put(e.workspace)
	return e.Result
}
