// Package wrapper reads the command lines of the programs that run another command, such as sudo, ssh and docker exec.
package wrapper

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// A Wrapping is what a wrapper runs, and how.
type Wrapping struct {
	// Command is the words that are run, unless a shell reads Script, or its input if ReadsInput is set.
	Command    []job.Text
	Script     job.Text
	ReadsInput bool
	// Reparses is set if a shell reads the words of Command again.
	Reparses bool
	// Appended is the number of unknown words that the wrapper has added to the end of Command.
	Appended int
	// Vague is set if an unknown word may have been taken for an operand, so that Command may start later.
	Vague bool

	// Variables holds NAME=value, or NAME for a variable that is passed on.
	Variables []job.Text
	WorkDir   job.Text
	// Remote is set if the command runs in a container or on another host.
	Remote bool

	entrypoint job.Text
}

// Is reports whether a program's base name is that of a wrapper.
func Is(name string) bool { return named(name) != nil }

// Unwrap reads the arguments of a wrapper, and reports whether they may run something.
func Unwrap(name string, arguments []job.Text) (Wrapping, bool) { return named(name).unwrap(arguments) }

func (p *program) unwrap(words []job.Text) (Wrapping, bool) {
	w := Wrapping{Remote: p.remote, Reparses: p.reparses}
	words, runs := p.skipOwn(&w, words)
	if !runs {
		return Wrapping{}, false
	}
	if p.subcommands != nil {
		return p.unwrapSubcommand(words)
	}
	switch {
	case !w.Script.IsZero():
	case len(words) == 0:
		w.ReadsInput = p.reparses
	case p.appends:
		w.Command, w.Appended = append(slices.Clip(words), job.Unknown(words[0].Span())), 1
	case w.entrypoint.Len() > 0:
		w.Command, w.Vague = slices.Concat([]job.Text{w.entrypoint}, words), false
	case p.python && words[0].String() == "-m":
		w.Command = slices.Concat([]job.Text{job.Literal("python", words[0].Span())}, words)
	default:
		w.Command = words
	}
	return w, true
}

func (p *program) unwrapSubcommand(words []job.Text) (Wrapping, bool) {
	if first := slices.IndexFunc(words, func(word job.Text) bool { return !word.IsHole() }); first >= 0 {
		for i := range p.subcommands {
			if code.Listed(p.subcommands[i].names, words[first].String()) {
				return p.subcommands[i].unwrap(words[first+1:])
			}
		}
	}
	return Wrapping{}, false
}

// skipOwn returns the words after a wrapper's options and operands, and whether they are run.
func (p *program) skipOwn(w *Wrapping, words []job.Text) ([]job.Text, bool) {
	for operands := p.operands; len(words) > 0; words = words[1:] {
		switch text := words[0].String(); {
		case text == "--":
			return words[1:], true
		case code.Listed(p.refuses, text[:min(2, len(text))]):
			return nil, false
		case p.python && text == "-m", operands == 0 && w.entrypoint.Len() > 0:
			return words, true
		case strings.HasPrefix(text, "-"):
			option, value, inline := words[0].Cut("=")
			if !inline && len(text) > 1 && p.takesValue(text) && len(words) > 1 {
				words = words[1:]
				value = words[0]
			}
			p.applyOption(w, option.String(), value)
		case operands > 0:
			operands--
			w.Vague = w.Vague || text == job.Hole
		case !p.remote && code.IsAssignment(text):
			w.Variables = append(w.Variables, words[0])
		default:
			return words, true
		}
	}
	return nil, true
}

func (p *program) applyOption(w *Wrapping, option string, value job.Text) {
	switch {
	case code.Listed(p.variable, option):
		w.Variables = append(w.Variables, value)
	case code.Listed(p.workDir, option):
		w.WorkDir = value
	case code.Listed(p.entrypoint, option):
		w.entrypoint = value
	case code.Listed(p.script, option):
		w.Script = value
	}
}

// takesValue also knows clusters of short options, such as -it and -iu.
func (p *program) takesValue(option string) bool {
	if !strings.HasPrefix(option, "--") && len(option) > 2 {
		if p.takesValue(option[:2]) {
			return false
		}
		option = "-" + option[len(option)-1:]
	}
	if p.switches != "" {
		return !code.Listed(p.switches, option)
	}
	return code.Listed(p.valued, option) || code.Listed(p.workDir, option) || code.Listed(p.script, option)
}
