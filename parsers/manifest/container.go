package manifest

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/command"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/parsers/tree"
	"github.com/sparkvet/sparkvet/spark"
)

// A container is a command with its surroundings, in a pod or a compose service.
type container struct {
	at          job.Span
	via         string
	words       []job.Text
	script      job.Text
	workDir     job.Text
	environment []command.Variable
	mounts      []job.Mount
}

// run returns what a container launches or, if that is nothing, what it sets up for the jobs that will come.
func (f *file) run(c container) []job.Launch {
	context := f.remote()
	context.WorkDir, context.Environment = c.workDir, c.environment
	if c.runsNoTasks() {
		context.Environment = slices.DeleteFunc(slices.Clone(c.environment), func(v command.Variable) bool {
			return v.Name.String() == spark.LocalDirsVariable
		})
	}
	var facts job.Facts
	switch {
	case !c.script.IsZero():
		facts = context.Shell(c.script)
	case len(c.words) > 0:
		facts = context.Words(c.words)
	}
	if !slices.ContainsFunc(facts.Launches, func(launch job.Launch) bool { return launch.Start != job.Interpreted }) {
		facts.Add(context.Provision(c.at, c.via))
	}
	for i := range facts.Launches {
		facts.Launches[i].Mounts = append(facts.Launches[i].Mounts, c.mounts...)
	}
	f.facts.Add(facts)
	return f.facts.Launches[len(f.facts.Launches)-len(facts.Launches):]
}

// runsNoTasks reports whether a container is just a standalone master or a history server, which need no scratch space.
func (c container) runsNoTasks() bool {
	commands := []string{c.script.String()}
	for _, word := range c.words {
		commands = append(commands, word.String())
	}
	starts := func(programs ...string) bool {
		return slices.ContainsFunc(commands, func(command string) bool { return match.Any(command, programs...) })
	}
	coordinates := starts("master.Master", "HistoryServer", "start-master.sh", "start-history-server.sh") ||
		valueIn(c.environment)("SPARK_MODE").String() == "master"
	return coordinates && !starts("worker.Worker", "start-worker.sh", "start-slave.sh", "-submit", "py", "thriftserver", "connect-server")
}

// valueIn returns a lookup of an environment's variables, of which the last with a name wins.
func valueIn(environment []command.Variable) func(string) job.Text {
	values := make(map[string]job.Text, len(environment))
	for _, v := range environment {
		values[v.Name.String()] = v.Value
	}
	return func(name string) job.Text { return values[name] }
}

// containers reads each Kubernetes container below a node, whatever holds it: a Pod, a Job, a CronJob, a
// Deployment, an Argo template or a Tekton step.
func (f *file) containers(root *tree.Node) {
	root.Walk(func(n *tree.Node) bool { return !f.claimContainer(n) })
}

// commands reads the containers below a node, and the scripts outside them.
func (f *file) commands(root *tree.Node) {
	root.Walk(func(n *tree.Node) bool {
		if f.claimContainer(n) {
			return false
		}
		f.scripts(n)
		return true
	})
}

// claimContainer reads a node if it is a container, and reports whether that leaves nothing below it to read.
func (f *file) claimContainer(n *tree.Node) bool {
	if strings.HasSuffix(n.Get("kind").String(), "SparkApplication") {
		return true // its pods are the operator's
	}
	return isContainer(n) && mentions(n, "-submit", spark.LocalDirsVariable, "python") && f.container(n)
}

func isContainer(n *tree.Node) bool {
	return n.Get("image") != nil || n.Get("command").Is(tree.List) && n.Get("args") != nil
}

// container reports whether a map, read as a container, launches or sets up anything.
func (f *file) container(n *tree.Node) bool {
	c := container{
		at: n.At, via: "container", workDir: n.Get("workingDir").Value(),
		environment: request.Environment(n.Get("env")), mounts: request.Mounts("", n),
	}
	lookup := valueIn(c.environment)
	for _, word := range slices.Concat(request.Words(n.Get("command")), request.Words(n.Get("args"))) {
		c.words = append(c.words, tree.References(word, lookup))
	}
	if len(c.words) == 0 || strings.HasSuffix(c.words[0].String(), "sh") {
		c.script = n.Field("source", "script").Value()
	}
	return len(f.run(c)) > 0
}

// mentions reports whether a container's own fields hold one of some words.
func mentions(container *tree.Node, words ...string) (found bool) {
	for _, field := range [...]string{"command", "args", "source", "script", "env"} {
		container.Get(field).Walk(func(n *tree.Node) bool {
			isKey := func(word string) bool { return n.Get(word) != nil }
			found = found || match.Any(n.String(), words...) || slices.ContainsFunc(words, isKey)
			return !found
		})
	}
	return found
}
