package pylaunch

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/parsers/shell"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

var bashOperator = launcher{matches: operator("BashOperator"), read: func(c *call) job.Facts { return c.bash("bashCommand") }}

var bashTask = launcher{matches: taskDecorator("bash"), read: func(c *call) job.Facts { return c.bash(returned) }}

// bash reads a script that runs on a worker, whose files need not be the project's.
func (c *call) bash(script string) job.Facts {
	task := c.task(script, "env", "cwd")
	context := c.command(task.Field("env"), true)
	context.WorkDir = task.Field("cwd").Value()
	return c.run(context, task.Field(script))
}

var sshOperator = launcher{matches: operator("SSHOperator", "SSHExecuteOperator"), read: func(c *call) job.Facts {
	task := c.task("environment", "command", "bashCommand")
	return c.run(c.command(task.Field("environment"), true), task.Field("command", "bashCommand"))
}}

var dockerOperator = launcher{matches: operator("DockerOperator", "DockerSwarmOperator"), read: func(c *call) job.Facts {
	task := c.task("environment", "workingDir", "entrypoint", "command")
	context := c.command(task.Field("environment"), true)
	context.WorkDir = task.Field("workingDir").Value()
	return context.Words(slices.Concat(dockerWords(task.Field("entrypoint")), dockerWords(task.Field("command"))))
}}

// dockerWords splits a string as Docker's client does, without a shell. The operator also takes a list
// written out in a string.
func dockerWords(n *tree.Node) []job.Text {
	if !n.Is(tree.Scalar) {
		return request.Words(n)
	}
	if text := n.Text.TrimSpace(); strings.HasPrefix(text.String(), "[") {
		list, _ := tree.YAML(text) // a list that is no literal launches nothing that we can see
		return request.Words(list)
	}
	return shell.Split(n.Text)
}

var podOperator = launcher{matches: operator("PodOperator"), read: func(c *call) job.Facts {
	task := c.task("cmds", "arguments", "envVars")
	words := slices.Concat(request.Words(task.Field("cmds")), request.Words(task.Field("arguments")))
	return c.command(task.Field("envVars"), true).Words(words)
}}
