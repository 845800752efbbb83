package pylaunch

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// remoteCommands are run through Paramiko, Docker's client, Fabric, or the context that Invoke hands to a task.
var remoteCommands = launcher{matches: runsRemotely, read: (*call).remoteCommand, signs: []string{"-submit", "_submit"}}

// anyRun is the name of the method run on a receiver that is unknown.
const anyRun = ".run"

func runsRemotely(c callee) bool {
	switch c.Method {
	case "exec_command", "exec_run":
		return true
	case "run", "sudo":
		return c.Name == anyRun || strings.HasPrefix(c.Name, "fabric.")
	}
	return false
}

func (c *call) remoteCommand() job.Facts {
	words := c.argument(0, "command")
	if c.Method == "exec_run" {
		words = c.argument(0, "cmd")
	}
	facts := c.run(c.command(c.keywords.Field("environment", "env"), true), words)
	if c.Name == anyRun { // it may take a file's name for any reason
		facts.Launches = slices.DeleteFunc(facts.Launches, func(launch job.Launch) bool { return launch.Start == job.Interpreted })
	}
	return facts
}
