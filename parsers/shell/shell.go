// Package shell works out which commands a shell script may run, and with which words, without running it.
//
// Every statement is evaluated once, for a set of worlds: the outcomes of the undecided tests so far under
// which it is reached. A variable holds a value for each of several sets of worlds, so the values of one
// branch never meet those of another, and only a command that reads them pays for their number.
//
// To read it, start with evaluator.go and statement.go. Then, by topic:
//
//   - Worlds: worlds.go has the sets, branch.go, case.go, loop.go and jump.go narrow them, and search.go tries
//     the values of a variable in turn.
//   - State: value.go, variable.go and scope.go; unknown.go for what cannot be known.
//   - Words: word.go, parameter.go and output.go.
//   - Commands: call.go decides what a name means. Programs go on through process.go and subprocess.go, and
//     command.go reports them.
//   - Syntax is in package code, and the arguments of sudo, ssh and their kin in package wrapper.
//   - Cost: limit.go, patience.go and thin.go bound the work, and workspace.go reuses its memory.
package shell

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// Context is where a script runs, and what its reader wants to know.
type Context struct {
	Project job.Project
	// Dir is the folder of the file that holds the script.
	Dir string
	// WorkDir, if present, is entered first.
	WorkDir     job.Text
	Environment []Variable
	// Remote is set if the script runs in a container or on another host.
	Remote bool
	// Isolated is set if each line runs in a shell of its own, as in a recipe of make.
	Isolated bool
	// Thorough is set to keep track of the files that commands name, which is slower and seldom needed.
	Thorough bool

	Interest Interest
}

// Interest says what the reader of a script has a use for.
type Interest interface {
	// InProgram chooses the commands to report, by their Name.
	InProgram(name string) bool
	// InDocument chooses those to report only if they have a here-document.
	InDocument(program string) bool
	// InVariable chooses the environment to report with them.
	InVariable(name string) bool
	// InCommand reports whether two words start a command even among the arguments of an unknown program.
	InCommand(program, first job.Text) bool
	// InScript chooses the project's scripts that are worth following even if no argument names a program.
	InScript(*job.Source) bool
	// InWords reports whether some words may lead to a command of use.
	InWords(words ...job.Text) bool
	// InCode reports whether some code shows such a command or its settings.
	InCode(text string) bool
}

// Variable is a variable with one of its values. Name is written where the value is assigned.
type Variable struct{ Name, Value job.Text }

// Result is what a script may do.
type Result struct {
	Commands []*Command
	// Variables are those that the script leaves set, with an entry for each value that they may have.
	Variables []Variable
	// Error is the first syntax error. What follows it is still evaluated.
	Error *job.SyntaxError
	// Gaps are where a limit was reached.
	Gaps []job.Gap

	mentions *mentions
}

// IsHasty reports whether the evaluation or a use of its commands has shown that it must be made again,
// with Thorough set.
func (r Result) IsHasty() bool { return r.mentions.missed }

// File evaluates a script that is a file of the project, for arguments that are unknown.
func (c Context) File(source *job.Source) Result { return c.evaluate(code.File(source)) }

// Text evaluates a script that is embedded in another file.
func (c Context) Text(text job.Text) Result { return c.evaluate(code.Parse(text)) }

// Words evaluates an argument list that no shell reads.
func (c Context) Words(words []job.Text) Result {
	e := c.newEvaluator(&code.Script{})
	if len(words) > 0 {
		e.start(invocation{words: words})
	}
	return e.finish()
}
