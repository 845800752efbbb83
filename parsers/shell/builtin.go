package shell

import (
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// A builtin changes the state of the shell. It returns the worlds in which it succeeds.
type builtin func(*evaluator, invocation) worlds

func builtinNamed(name string) builtin {
	switch name {
	case ":", "true":
		return func(*evaluator, invocation) worlds { return always }
	case "false":
		return func(*evaluator, invocation) worlds { return never }
	case "exit", "return", "break", "continue":
		return (*evaluator).jump
	case "exec":
		return (*evaluator).exec
	case "eval":
		return (*evaluator).eval
	case "source", ".":
		return (*evaluator).source
	case "cd", "pushd", "popd":
		return reading((*evaluator).changeFolder)
	case "set":
		return reading((*evaluator).set)
	case "unset":
		return reading((*evaluator).unset)
	case "shift":
		return reading((*evaluator).shift)
	case "getopts":
		return reading((*evaluator).getopts)
	case "read", "mapfile", "readarray":
		return reading((*evaluator).readVariables)
	case "printf":
		return reading((*evaluator).printf)
	}
	return nil
}

// reading makes a builtin that reads variables run for each of their values.
func reading(run builtin) builtin {
	return func(e *evaluator, in invocation) worlds {
		return e.decide(func() worlds { return run(e, in) })
	}
}

// operands returns a command's arguments after its options.
func operands(words []job.Text) []job.Text {
	words = words[1:]
	for len(words) > 0 && words[0].Len() > 1 && words[0].String()[0] == '-' {
		words = words[1:]
	}
	return words
}

func (e *evaluator) exec(in invocation) worlds {
	if in.words = operands(in.words); len(in.words) > 0 {
		e.inSubshell(func() { e.start(in) })
		e.endShell()
	}
	return always
}

func (e *evaluator) eval(in invocation) worlds {
	text := Join(in.words[1:], " ")
	e.steps -= text.Len()
	if strings.HasPrefix(text.String(), job.Hole) {
		e.forgetPlaceholders()
	}
	outer := e.script
	e.script = code.Parse(text)
	succeeds := e.runAll(e.script.Statements)
	e.script = outer
	return succeeds
}

// commonSetups are the files outside a project that scripts read in for their tools, not for their settings.
const commonSetups = "activate conda.sh profile .profile bashrc .bashrc .bash_profile .zshrc"

func (e *evaluator) source(in invocation) worlds {
	var file *job.Source
	if len(in.words) > 1 {
		e.once(func() { file = e.findSourced(in.words[1]) })
	}
	if file == nil {
		if len(in.words) > 1 && !code.Listed(commonSetups, path.Base(in.words[1].String())) {
			e.forgetPlaceholders()
		}
		return always
	}
	s := code.SharedFile(file)
	if len(in.words) == 2 {
		return e.runScript(s)
	}
	var succeeds worlds
	e.scope(func() {
		e.declareLocal(e.own.arguments, []alternative{{when: e.path, value: list(in.words[2:])}})
		succeeds = e.runScript(s)
	})
	return succeeds
}

// unset leaves a variable as unknown as one that the script never sets, since code out of sight may fill it.
// The same goes for an array that loses an element.
func (e *evaluator) unset(in invocation) worlds {
	for _, name := range operands(in.words) {
		array, _, _ := strings.Cut(name.String(), "[")
		e.assign(e.symbol(array), inherited)
	}
	return always
}

// readVariables follows read and mapfile, whose input is known if it is a here-document.
func (e *evaluator) readVariables(in invocation) worlds {
	array, whole := in.words[0].String() != "read", false
	names := in.words[1:]
	for ; len(names) > 0 && strings.HasPrefix(names[0].String(), "-"); names = names[1:] {
		option := names[0].String()
		array, whole = array || strings.Contains(option, "a"), whole || strings.Contains(option, "d")
		if in.words[0].String() == "read" && strings.ContainsAny(option[len(option)-1:], "dinNptu") && len(names) > 1 {
			names = names[1:]
		}
	}
	input := e.readInput()
	for _, name := range names {
		v := e.scalar(e.hole(name.Span(), trait{spread: array}))
		switch {
		case input.IsZero() || input.IsHole() || len(names) > 1 || in.words[0].String() != "read":
		case array:
			v = list(e.splitFields(input))
		case whole:
			v = e.scalar(input.TrimSpace())
		}
		v.at = name.Span()
		e.assignNamed(name, v)
	}
	return e.undecided()
}

func (e *evaluator) printf(in invocation) worlds {
	at := e.script.Span(in.call)
	if len(in.words) > 3 && in.words[1].String() == "-v" {
		e.assignNamed(in.words[2], e.scalar(format(in.words[3:], at)))
	} else if e.capturing {
		e.write(at, true, func() job.Text { return format(in.words[1:], at) })
	}
	return always
}
