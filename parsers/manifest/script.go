package manifest

import (
	"path"
	"slices"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/parsers/submit"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// scriptKeys are those under which CI services, task runners and Ansible keep commands.
var scriptKeys = [...]string{
	"run", "script", "beforeScript", "afterScript", "inlineScript", "bash", "bashCommand", "shell",
	"command", "commands", "cmd", "cmds", "args",
}

// programs show that a value is a command, and not just the name of a file for the tool to run.
var programs = [...]string{"-submit", "python ", "python3", "aws ", "gcloud "}

// scripts reads the commands in a map of a format that has no reader of its own. Nothing is
// known of where they run, or of what the tool adds to them.
func (f *file) scripts(n *tree.Node) {
	for _, entry := range n.Pairs() {
		if !slices.ContainsFunc(scriptKeys[:], entry.Is) && path.Ext(entry.Key.String()) != ".sh" {
			continue
		}
		facts := f.script(entry.Value)
		// A tool that splits one command into words needs no backslashes.
		if entry.Is("command") || entry.Is("cmd") || entry.Is("args") {
			for i, launch := range facts.Launches {
				facts.Launches[i].Faults = slices.DeleteFunc(launch.Faults, isCut)
			}
		}
		f.facts.Add(facts)
	}
}

func isCut(fault job.Fault) bool { return fault.Kind == job.NoApplication }

// script reads a value that may be the words of one command, or the lines of several.
func (f *file) script(value *tree.Node) job.Facts {
	lines := joinLines(value)
	if !match.Any(lines.String(), programs[:]...) {
		return job.Facts{}
	}
	context := f.remote()
	context.Partial = true
	var facts job.Facts
	if words := request.Words(value); slices.ContainsFunc(words, isSparkTool) {
		facts = context.Words(words)
	} else {
		facts = context.Shell(lines)
	}
	facts.Errors = nil // the text need not be a shell's
	return facts
}

func isSparkTool(word job.Text) bool { return submit.IsTool(path.Base(word.String())) }

// joinLines makes one script of strings and nested lists of them.
func joinLines(parts ...*tree.Node) job.Text {
	var lines []job.Text
	for _, part := range parts {
		part.Walk(func(line *tree.Node) bool {
			if line.Is(tree.Scalar) {
				lines = append(lines, line.Text, job.Literal("\n", job.Span{}))
			}
			return line.Is(tree.List)
		})
	}
	return job.Concat(lines...)
}
