package pyspark

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// flag is an option that argparse or click declares.
type flag struct {
	pyeval.Handle
	names []string
	// dest is the attribute or parameter that receives it.
	dest            string
	fallback, parse pyeval.Value
	// isSwitch is set if it takes no value, and opaque if it takes several or its action is not followed.
	isSwitch, opaque bool
	at               python.Node
}

func (e *evaluation) declareFlag(c *pyeval.Call) *flag {
	f := &flag{fallback: c.Arg(-1, "default"), parse: c.Arg(-1, "type"), at: c.Node}
	for _, arg := range c.Args {
		name := pyeval.StringOf(arg)
		if strings.Contains(name, job.Hole) {
			e.commandLine.open = true
		}
		if strings.HasPrefix(name, "-") {
			f.names = append(f.names, name)
		}
		// A long name beats a single letter, and a bare one beats both.
		if f.dest == "" || strings.HasPrefix(name, "--") && len(f.dest) == 1 || !strings.HasPrefix(name, "-") {
			f.dest = strings.ReplaceAll(strings.TrimLeft(name, "-"), "-", "_")
		}
	}
	if c.Has(-1, "dest") {
		f.dest = pyeval.StringOf(c.Arg(-1, "dest"))
	}
	f.isSwitch = pyeval.StringOf(c.Arg(-1, "action")) == "store_true" || c.Has(-1, "is_flag")
	positional := len(f.names) == 0
	takesSeveral := c.Has(-1, "nargs") || c.Has(-1, "multiple")
	f.opaque = positional || takesSeveral || c.Has(-1, "envvar") || c.Has(-1, "action") && !f.isSwitch
	e.commandLine.flags = append(e.commandLine.flags, f.names...)
	e.commandLine.open = e.commandLine.open || c.Open() || positional && takesSeveral
	return f
}

// value returns what an option holds: what the command line gives it if that is known, or else its default.
func (f *flag) value(e *evaluation) pyeval.Value {
	switch given := e.commandLine.ask(f); {
	case f.isSwitch && !f.opaque && (given.found || given.off && f.fallback == nil):
		return boolean(given.found, f.at)
	case given.found && (f.opaque || given.value.IsZero()):
		return nil
	case given.found && f.parse != nil:
		return e.CallWith(f.parse, f.at, pyeval.NewScalar(pyeval.Str, given.value))
	case given.found:
		return pyeval.NewScalar(pyeval.Str, given.value)
	}
	return e.Each(f.fallback, func(fallback pyeval.Value) pyeval.Value {
		// A default that is a string is parsed like a word of the command line.
		if s, ok := fallback.(*pyeval.Scalar); ok && s.Kind == pyeval.Str && pyeval.IsCallable(f.parse) {
			fallback = e.CallWith(f.parse, f.at, s)
		}
		return e.assumeFallback(fallback, "")
	})
}

func boolean(holds bool, at python.Node) pyeval.Value {
	text := "False"
	if holds {
		text = "True"
	}
	return pyeval.NewScalar(pyeval.Bool, job.Literal(text, at.Span()))
}

// answerIn gives the option's last value. A switch that is absent is off, unless an unknown word may hold it.
func (f *flag) answerIn(cl *commandLine) (last answer) {
	complete := cl.given
	for i, word := range cl.words {
		if word.IsHole() && (i == 0 || !strings.HasPrefix(cl.words[i-1].String(), "-")) {
			complete = false
		}
		if name, attached, joined := word.Cut("="); slices.Contains(f.names, name.String()) {
			last.value, last.found = attached, true
			if !joined && i+1 < len(cl.words) {
				last.value = cl.words[i+1]
			}
		}
	}
	if f.isSwitch {
		return answer{found: last.found, off: complete && !last.found}
	}
	return last
}

// call applies one of click's decorators to a command.
func (f *flag) call(e *evaluation, c *pyeval.Call) pyeval.Value {
	if command, ok := c.Arg(0, "").(*pyeval.Function); ok {
		command.Preset(f.dest, f.value(e))
	}
	return nil
}
