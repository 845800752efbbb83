// Package pyfile reads Python scripts and notebooks: it joins their syntax, what they do with Spark and
// what they launch into one set of facts.
package pyfile

import (
	"cmp"
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/command"
	"github.com/sparkvet/sparkvet/parsers/notebook"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/pylaunch"
	"github.com/sparkvet/sparkvet/parsers/pyspark"
	"github.com/sparkvet/sparkvet/parsers/request"
)

// Script reads Python files, among them notebooks that are saved as source.
var Script = job.Reader{
	Takes: func(name string) bool { return path.Ext(name) == ".py" },
	Interprets: func(shebang string) bool {
		return strings.Contains(shebang, "python") || strings.Contains(shebang, "uv run")
	},
	Concerns:   concerns,
	Read:       read,
	Loads:      loads,
	MayLaunch:  mayLaunch,
	Directives: notebook.Directives,
}

// Jupyter reads .ipynb files.
var Jupyter = job.Reader{
	Takes:      func(name string) bool { return path.Ext(name) == notebook.Extension },
	Concerns:   concerns,
	Read:       read,
	Loads:      loads,
	MayLaunch:  mayLaunch,
	Directives: notebook.Directives,
	Excerpt:    notebook.Excerpt,
}

func read(project job.Project, source *job.Source) job.Facts {
	var watch func(pyeval.Callee) bool
	if hasLaunchSign(source.Data) {
		watch = pylaunch.Watch
	}
	book, result := notebook.Load(source), pyspark.Evaluate(project, source, watch)

	facts := pylaunch.Read(project, source, result.Calls)
	facts.Program = result.Program
	facts.Launches = append(facts.Launches, magicLaunches(project, book, result.Program)...)
	facts.Errors = append(facts.Errors, syntaxErrors(source, book, len(facts.Launches) > 0)...)
	return facts
}

// magicLaunches returns those of a notebook's shell lines and %%configure cells. A magic that cannot be
// read is not reported: IPython fills it in first.
func magicLaunches(project job.Project, book *notebook.Notebook, program *job.Program) []job.Launch {
	dir := path.Dir(program.Path)
	shell := command.Context{Project: project, Dir: dir, Remote: true} // the kernel may run anywhere
	var commands, sessions []job.Launch
	for _, cell := range book.Cells {
		switch {
		case !cell.Env.IsZero():
			shell.Environment = append(shell.Environment, command.Variable{Name: cell.Env, Value: cell.Value})
		case !cell.Shell.IsZero():
			commands = append(commands, shell.Shell(cell.Shell).Launches...)
		case !cell.Configure.IsZero():
			context := request.Context{Project: project, Dir: dir, Style: job.QuotedEntry}
			sessions = append(sessions, context.Configure(cell.Configure, book.Platform).Launches...)
		}
	}
	// Each %%configure replaces the session, so only the last is known to run the code.
	for i := range sessions {
		session := &sessions[i]
		session.Platform, session.Language = cmp.Or(session.Platform, book.Platform), job.Python
		if i < len(sessions)-1 {
			session.Start = job.Provisioned
		} else {
			session.Application, session.Program = job.Literal(program.Path, session.At), program
		}
	}
	return append(commands, sessions...)
}
