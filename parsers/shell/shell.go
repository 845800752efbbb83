// Package shell works out which commands a shell script may run, and with which words, without running it.
//
// Every statement is evaluated once, for a set of worlds: the outcomes of the undecided tests so far under
// which it is reached. A variable holds a value for each of several sets of worlds, so the values of one
// branch never meet those of another, and only a command that reads them pays for their number.
package shell

import (
	"github.com/sparkvet/sparkvet/job"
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

	// Programs chooses the commands to report by their Name, and Watches the environment to report with them.
	Programs, Watches func(name string) bool
	// Begins reports whether two words start a command even among the arguments of an unknown program.
	Begins func(program, first job.Text) bool
	// Readers chooses the commands to report only if they have a here-document. It may be nil.
	Readers func(name string) bool
	// Scripts chooses the project's scripts that are worth following when they are run without arguments
	// that name a program.
	Scripts func(*job.Source) bool
	// Matters reports whether some words may lead to a command that the reader has a use for.
	Matters func(words ...job.Text) bool
	// Configures reports whether some code shows such a command or its settings.
	Configures func(code string) bool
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

// IsHasty reports whether the evaluation or a use of its commands has shown that it should have been Thorough.
func (r Result) IsHasty() bool { return r.mentions.missed }

// File evaluates a script that is a file of the project, for arguments that are unknown.
func (c Context) File(source *job.Source) Result { return c.evaluate(scriptOf(source, false)) }

// Text evaluates a script that is embedded in another file.
func (c Context) Text(text job.Text) Result { return c.evaluate(parse(text)) }

// Words evaluates an argument list that no shell reads.
func (c Context) Words(words []job.Text) Result {
	e := c.newEvaluator(&script{})
	if len(words) > 0 {
		e.start(invocation{words: words})
	}
	return e.finish()
}
