// Package pylaunch finds the launches in the calls that a Python file makes to outside code: to
// subprocess, to Airflow's operators, and to the clients of services that run Spark.
package pylaunch

import (
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/command"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// A launcher is one family of calls.
type launcher struct {
	matches func(callee) bool
	read    func(*call) job.Facts
	// signs are texts of which a file needs one to make such a call. Airflow's operators need none of their own.
	// One of fewer than seven bytes would slow the search for all.
	signs []string
}

// Signs returns the texts that show a launcher other than Airflow's.
func Signs() (signs []string) {
	for _, l := range launchers {
		signs = append(signs, l.signs...)
	}
	return signs
}

// A callee is what a call names.
type callee struct {
	pyeval.Callee
	// constructs is the outside class that the call constructs, at once or through Airflow's partial.
	constructs string
}

func newCallee(named pyeval.Callee) callee {
	name := strings.TrimSuffix(named.Name, ".partial")
	return callee{named, name[strings.LastIndexByte(name, '.')+1:]}
}

// launchers are tried in order, so those that go by keywords come after those that go by name.
var launchers = []launcher{
	processes, remoteCommands, bashOperator, sshOperator, dockerOperator, podOperator, bashTask, pysparkTask,
	submitOperator, livyOperator, flatDataprocOperator, kubernetesOperator, serviceOperator, serviceClient, httpPost,
	submitWrapper,
}

// launcherOf returns the launcher that reads a call, or nil.
func launcherOf(called callee) *launcher {
	for i := range launchers {
		if launchers[i].matches(called) {
			return &launchers[i]
		}
	}
	return nil
}

// Watch selects the calls that Read needs to see.
func Watch(named pyeval.Callee) bool {
	return launcherOf(newCallee(named)) != nil || isExpansion(named) || changesFolder(named)
}

// Read returns what a file's calls launch.
func Read(project job.Project, source *job.Source, calls []*pyeval.Watched) job.Facts {
	var facts job.Facts
	var workDir job.Text
	for i, watched := range calls {
		if changesFolder(watched.Callee) && len(watched.Args) > 0 {
			workDir = watched.Args[0].Printed()
		}
		called := newCallee(watched.Callee)
		l := launcherOf(called)
		if l == nil {
			continue
		}
		for _, keywords := range mappedTasks(watched, calls[i+1:]) {
			facts.Add(l.read(&call{watched, called.constructs, project, path.Dir(source.Path), workDir, keywords}))
		}
	}
	return facts
}

// A call is one that launches something.
type call struct {
	*pyeval.Watched
	constructs string
	project    job.Project
	dir        string
	// workDir is the folder that the program last changed to, if any.
	workDir job.Text
	// keywords are the call's own, with those that a mapped task is given later.
	keywords *tree.Node
}

// argument returns what is passed at a position, or under a keyword. None counts as absent.
func (c *call) argument(position int, keyword string) *tree.Node {
	if position < len(c.Args) {
		return c.Args[position]
	}
	return c.keywords.Field(keyword)
}

func (c *call) request(via string) request.Context {
	return request.Context{
		Project: c.project, Dir: c.dir, At: c.At, Via: via, Style: job.QuotedEntry,
		Run: c.command(nil, true).Words,
	}
}

// command returns where a command runs, given a dict of variables or a list of Kubernetes' name and value.
func (c *call) command(environment *tree.Node, remote bool) command.Context {
	return command.Context{Project: c.project, Dir: c.dir, Environment: request.Environment(environment), Remote: remote}
}
