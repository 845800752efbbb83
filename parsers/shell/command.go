package shell

import (
	"encoding/binary"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// Command is one way in which a simple command may run, with its wrappers taken off.
type Command struct {
	// Name is the program's base name. For a program held in an unknown variable it is "$NAME".
	Name  string
	Words []job.Text
	// At is the program's word in the command as it is written.
	At job.Span
	// Cut is set if the line after the command could be meant to continue it.
	Cut job.Cut
	// Input is the here-document, if there is one.
	Input       job.Text
	Environment []Variable
	Folder      Folder
	// Remote is set if the command runs in a container or on another host.
	Remote bool
	// Called is set if another script or an unknown program stands between the evaluated script and the command.
	Called bool

	// in is the command as it is written in script.
	in       invocation
	script   *code.Script
	mentions *mentions
	project  job.Project
	// guesses are those that led to it.
	guesses []syntax.Node
}

// Follows reports whether a word or a redirection of an earlier command has a name among its BaseNames.
func (c *Command) Follows(name string) bool { return c.mentions.before(c.in.earlier, name) }

// Spelling returns the source of one of Words, with the space before it and the line ends of its file. It is
// absent unless the word is written there by itself and in one piece.
func (c *Command) Spelling(i int) job.Text {
	n := c.in.sourceOf(i)
	if n < 1 || n == c.in.sourceOf(i-1) || n == c.in.sourceOf(i+1) {
		return job.Text{}
	}
	text := c.script.Spelling(c.in.call.Args[n-1], c.in.call.Args[n])
	at := text.Span()
	source := c.project.Open(at.Path)
	if source == nil || at.End > len(source.Data) || strings.ReplaceAll(source.Data[at.Start:at.End], "\r", "") != text.String() {
		return job.Text{}
	}
	return source.Text(at.Start, at.End)
}

// report records a command once for each environment that it may have.
func (e *evaluator) report(name string, in invocation) {
	e.noteStart(name, in.words)
	c := Command{
		Name: name, Words: in.words, At: e.programSpan(in),
		Remote: e.Remote, Called: e.called, in: in, script: e.script, mentions: e.mentions, project: e.Project,
	}
	e.explore(preferDefaults, func() {
		c.Input, c.Environment, c.Folder = e.readInput(), e.environment(), e.folder()
		if !e.standsAlone(&c) && e.isNew(c.appendKey(e.key[:0], len(e.guessing) > 0)) {
			e.Commands = append(e.Commands, e.keep(c))
		}
	})
}

// keep returns a command that holds nothing of the pile.
func (e *evaluator) keep(c Command) *Command {
	c.Words, c.guesses = slices.Clone(c.Words), slices.Clone(e.guessing)
	c.in.words, c.in.bounds = c.Words, slices.Clone(c.in.bounds)
	if c.in.call != nil {
		c.Cut = e.script.Cut(c.in.call)
	}
	return &c
}

// isNew reports whether a key is met for the first time.
func (e *evaluator) isNew(key []byte) bool {
	e.key, e.steps = key, e.steps-len(key)/bytesPerStep
	digest, known := maphash.Bytes(e.seed, key), len(e.done)
	e.done[digest] = true
	return len(e.done) > known
}

// standsAlone reports whether a command owes nothing but to the scripts that have been entered, so that evaluating
// the first of those by itself finds the same.
func (e *evaluator) standsAlone(c *Command) bool {
	isEntered := func(file string) bool {
		return slices.ContainsFunc(e.entered[1:], func(s *code.Script) bool { return s.Path == file && s.Runnable })
	}
	if e.script == e.top || !e.script.Runnable {
		return false
	}
	for text := range c.texts {
		for at := range text.EachSpan {
			if !at.IsZero() && at.Path != e.script.Path && !text.IsHole() && !isEntered(at.Path) {
				return false
			}
		}
	}
	return true
}

// texts yields the words and the environment.
func (c *Command) texts(yield func(job.Text) bool) {
	for _, word := range c.Words {
		if !yield(word) {
			return
		}
	}
	for _, v := range c.Environment {
		if !yield(v.Name) || !yield(v.Value) {
			return
		}
	}
}

// appendKey gives equal keys to commands that differ at most in where their unknown words come from.
func (c *Command) appendKey(key []byte, guessed bool) []byte {
	key = strconv.AppendBool(binary.AppendVarint(append(key, c.At.Path...), int64(c.At.Start)), guessed)
	add := func(text job.Text) bool {
		key = append(append(key, 0), text.String()...)
		if text.Known() {
			key = binary.AppendVarint(key, int64(text.Span().Start))
		}
		return true
	}
	c.texts(add)
	add(c.Input)
	add(c.Folder.Written)
	return key
}

// programSpan returns the word that names the program, or where that is "$@", the argument behind it.
func (e *evaluator) programSpan(in invocation) job.Span {
	if i := in.sourceOf(0); i >= 0 {
		if written := e.script.Slice(in.call.Args[i]); !strings.ContainsAny(written.String(), "@*") && !written.Span().IsZero() {
			return written.Span()
		}
	}
	return in.words[0].Span()
}
