package pyspark

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// commandLine is what a program does with its arguments.
type commandLine struct {
	// words are the arguments, if they are given.
	words []job.Text
	given bool

	flags []string
	// answers holds what the program has learnt from the arguments.
	answers map[question]answer
	// raw is set if the program mentions sys.argv.
	raw bool
	// open is set if the arguments go to code that we do not follow.
	open bool
}

// mayReadOthers reports whether a program may take options that it was not seen to declare.
func (cl *commandLine) mayReadOthers(code string) bool {
	return cl.open || cl.raw && len(cl.flags) == 0 && (strings.Contains(code, `"--`) || strings.Contains(code, `'--`))
}

// argv is sys.argv, or a slice of it.
type argv struct{ pyeval.Data }

// word is sys.argv[i].
func (cl *commandLine) word(index pyeval.Value) pyeval.Value {
	if i, ok := pyeval.IntOf(index); ok {
		if word := cl.ask(position(i)); word.found {
			return pyeval.NewScalar(pyeval.Str, word.value)
		}
	}
	return nil
}

// position is an index into sys.argv.
type position int64

func (i position) answerIn(cl *commandLine) answer {
	// An unknown word before it may stand for any number of words.
	if i < 1 || i > position(len(cl.words)) || slices.ContainsFunc(cl.words[:i-1], job.Text.IsHole) {
		return answer{}
	}
	return answer{value: cl.words[i-1], found: true}
}

func (e *evaluation) commandLineFunction(callee symbol, c *pyeval.Call) pyeval.Value {
	switch callee.name {
	case "ArgumentParser":
		e.commandLine.open = e.commandLine.open || c.Has(-1, "parents")
		return &argumentParser{}
	case "option":
		return e.declareFlag(c)
	}
	return nil
}

// argumentParser is an ArgumentParser, or one of its groups or subparsers.
type argumentParser struct {
	pyeval.Handle
	flags map[string]*flag
}

func (p *argumentParser) call(e *evaluation, c *pyeval.Call) pyeval.Value {
	switch c.Method {
	case "add_argument":
		f := e.declareFlag(c)
		if p.flags == nil {
			p.flags = map[string]*flag{}
		}
		if p.flags[f.dest] != nil {
			// Two options, or two subcommands, write to it.
			f = &flag{dest: f.dest}
		}
		p.flags[f.dest] = f
	case "set_defaults":
		for _, keyword := range c.Keywords {
			if f := p.flags[keyword.Name]; f != nil {
				f.fallback = keyword.Value
			}
		}
	case "error", "exit":
		e.NeverReturns(c)
	case "parse_args":
		return &parsedArguments{parser: p}
	case "parse_known_args":
		return e.NewList(c.Node, &parsedArguments{parser: p}, nil)
	case "add_subparsers", "add_parser", "add_argument_group", "add_mutually_exclusive_group":
		return p
	}
	return nil
}

// parsedArguments is the namespace that parse_args returns.
type parsedArguments struct {
	pyeval.Handle
	parser *argumentParser
}

func (a *parsedArguments) attribute(e *evaluation, name string, _ python.Node) pyeval.Value {
	if f := a.parser.flags[name]; f != nil {
		return f.value(e)
	}
	return nil
}
