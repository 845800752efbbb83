package shell

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// wrapping is what a wrapper's own arguments say.
type wrapping struct {
	variables                []Variable
	workDir, program, script job.Text
	// vague is set if an unknown word may have been taken for an operand.
	vague bool
}

// unwrap applies a wrapper to the shell, which is a subshell, and returns the command that it runs.
func (e *evaluator) unwrap(w *wrapper, words []job.Text) []job.Text {
	var own wrapping
	words, runs := e.readWrapper(w, &own, words)
	if !runs {
		return nil
	}
	if w.subcommands != nil {
		for len(words) > 0 && words[0].String() == job.Hole {
			words = words[1:]
		}
		if len(words) > 0 {
			if sub := w.subcommand(words[0].String()); sub != nil {
				return e.unwrap(sub, words[1:])
			}
		}
		return nil
	}
	if w.remote {
		e.process++
		e.host, e.Remote = e.process, true
		e.enterStartFolder()
	}
	for _, v := range own.variables {
		e.export(v)
	}
	if !own.workDir.IsZero() {
		e.explore(tryEverything, func() { e.enter(own.workDir) })
	}
	return e.wrapped(w, own, words)
}

// wrapped returns the command in what follows a wrapper's own arguments, or runs it if it is a script.
func (e *evaluator) wrapped(w *wrapper, own wrapping, words []job.Text) []job.Text {
	switch {
	case !own.script.IsZero():
		e.startProcess(parse(own.script), nil)
		return nil
	case w.reparses && len(words) == 0:
		e.startInput(nil)
		return nil
	case w.reparses && (!isShell(e.programName(words[0])) || slices.ContainsFunc(words, isQuoted)):
		e.startProcess(parse(Join(words, " ")), nil)
		return nil
	case len(words) == 0:
		return nil
	case w.appends:
		return append(slices.Clip(words), job.Unknown(words[0].Span()))
	case own.program.Len() > 0:
		return slices.Concat([]job.Text{own.program}, words)
	case w.python && words[0].String() == "-m":
		return slices.Concat([]job.Text{job.Literal("python", words[0].Span())}, words)
	case own.vague && !e.isProgram(e.programName(words[0])):
		return e.fromProgram(words, len(words))
	}
	return words
}

func isQuoted(word job.Text) bool {
	return strings.HasPrefix(word.String(), `"`) || strings.HasPrefix(word.String(), "'")
}

// readWrapper returns the words after a wrapper's options and operands, and whether they are run.
func (e *evaluator) readWrapper(w *wrapper, own *wrapping, words []job.Text) ([]job.Text, bool) {
	operands := w.operands
	for len(words) > 0 {
		word := words[0]
		v, isVariable := asVariable(word)
		switch text := word.String(); {
		case text == "--":
			return words[1:], true
		case listed(w.refuses, text[:min(2, len(text))]):
			return nil, false
		case w.python && text == "-m", operands == 0 && own.program.Len() > 0:
			return words, true
		case strings.HasPrefix(text, "-"):
			option, value, inline := word.Cut("=")
			if !inline && len(text) > 1 && w.takesValue(text) && len(words) > 1 {
				words = words[1:]
				value = words[0]
			}
			e.applyWrapperOption(w, own, option.String(), value)
		case operands > 0:
			operands--
			own.vague = own.vague || text == job.Hole
		case isVariable && !w.remote:
			own.variables = append(own.variables, v)
		default:
			return words, true
		}
		words = words[1:]
	}
	return nil, true
}

func (e *evaluator) applyWrapperOption(w *wrapper, own *wrapping, option string, value job.Text) {
	switch {
	case listed(w.variable, option):
		if v, ok := asVariable(value); ok {
			own.variables = append(own.variables, v)
		} else {
			e.once(func() {
				own.variables = appendVariable(own.variables, value.String(), e.read(e.symbol(value.String())))
			})
		}
	case listed(w.workDir, option):
		own.workDir = value
	case listed(w.program, option):
		own.program = value
	case listed(w.script, option):
		own.script = value
	}
}
