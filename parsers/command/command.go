// Package command turns shell text and argument lists into launches. It is the one entry for every file
// that holds a command: scripts, recipes, manifests and Python.
package command

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell"
	"github.com/sparkvet/sparkvet/spark"
)

// Context is where a command runs.
type Context struct {
	Project job.Project
	// Dir is the folder of the file that holds the command.
	Dir string
	// WorkDir, if present, is entered first.
	WorkDir     job.Text
	Environment []Variable
	// Remote is set if the command runs in a container or on another host.
	Remote bool
	// Isolated is set if each line of a text runs in a shell of its own.
	Isolated bool
	// Partial is set if whoever runs a command may add words to it, or fill in its empty variables.
	Partial bool
}

// Variable is an environment variable.
type Variable = shell.Variable

// File reads a script. Its Defaults hold the variables that it leaves set, if it is a spark-env.sh.
func File(project job.Project, source *job.Source) job.Facts {
	isEnvironment := path.Base(source.Path) == spark.EnvironmentFile
	if !isEnvironment && !fileMayLaunch(project, source) {
		return job.Facts{}
	}
	c := Context{Project: project, Dir: path.Dir(source.Path)}
	facts, result := c.read(false, func(s shell.Context) shell.Result { return s.File(source) })
	if isEnvironment {
		facts.Defaults = environmentDefaults(source, result.Variables)
	}
	if result.Error != nil && (facts.Defaults != nil || mentionsSpark(source.Data, facts)) {
		facts.Errors = append(facts.Errors, *result.Error)
	}
	return facts
}

// Shell reads text that a shell runs.
func (c Context) Shell(text job.Text) job.Facts {
	if !c.mayLaunch(text) {
		return job.Facts{}
	}
	facts, result := c.read(true, func(s shell.Context) shell.Result { return s.Text(text) })
	// An unknown part may hold the very quote or keyword that seems to be missing.
	if result.Error != nil && text.Known() && mentionsSpark(text.String(), facts) {
		facts.Errors = append(facts.Errors, *result.Error)
	}
	return facts
}

// Words reads an argument list that starts with the program.
func (c Context) Words(words []job.Text) job.Facts {
	if !c.mayLaunch(words...) {
		return job.Facts{}
	}
	facts, _ := c.read(true, func(s shell.Context) shell.Result { return s.Words(words) })
	return facts
}

// read evaluates a script, which is embedded if it is only a part of its file.
func (c Context) read(embedded bool, evaluate func(shell.Context) shell.Result) (job.Facts, shell.Result) {
	for context := c.shell(); ; context.Thorough = true {
		result := evaluate(context)
		if facts := c.facts(result, embedded); !result.IsHasty() {
			return facts, result
		}
	}
}

func (c Context) shell() shell.Context {
	return shell.Context{
		Project: c.Project, Dir: c.Dir, WorkDir: c.WorkDir, Environment: c.Environment, Remote: c.Remote, Isolated: c.Isolated,
		Interest: interest{c},
	}
}

func mentionsSpark(text string, facts job.Facts) bool {
	return strings.Contains(text, "spark-submit") ||
		slices.ContainsFunc(facts.Launches, func(launch job.Launch) bool { return launch.Start != job.Interpreted })
}
