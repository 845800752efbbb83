package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
	"github.com/sparkvet/sparkvet/parsers/shell/wrapper"
)

// start follows a new process through its wrappers to the program or script that it runs.
func (e *evaluator) start(in invocation) {
	for len(in.words) > 0 && e.steps > 0 {
		e.steps--
		name := e.programName(in.words[0])
		wanted := e.Interest.InProgram(name) || e.readsDocument(name)
		switch {
		case e.isOwnScript(name, in.words[0]):
			e.startScript(in.words)
			return
		case wrapper.Is(name):
			inner, appended := e.unwrap(name, in.words[1:])
			if len(inner) == 0 && wanted {
				e.report(name, in)
			}
			in.words, in.fields = inner, in.fields+appended
		case wanted:
			e.report(name, in)
			return
		case code.IsShell(name):
			in.words = e.startShell(in.words[1:])
		case in.words[0].IsHole():
			// An unknown prefix such as $RUN may well lead into a container.
			in.words, e.Remote = e.fromProgram(in.words[1:], maxPrefixWords), true
		case e.startScript(in.words):
			return
		default:
			in.words, e.Remote, e.called = e.innerCommand(in.words), true, true
		}
	}
}

// unwrap applies a wrapper to the shell, which is a subshell. It runs any script that the wrapper is given, or else
// returns its command, and how many words the wrapper adds to the end of that.
func (e *evaluator) unwrap(name string, arguments []job.Text) (command []job.Text, appended int) {
	w, runs := wrapper.Unwrap(name, arguments)
	if !runs {
		return nil, 0
	}
	e.prepare(w)
	switch {
	case !w.Script.IsZero():
		e.startProcess(code.Parse(w.Script), nil)
	case w.ReadsInput:
		e.startInput(nil)
	case len(w.Command) == 0:
	case w.Reparses && (!code.IsShell(e.programName(w.Command[0])) || slices.ContainsFunc(w.Command, isQuoted)):
		e.startProcess(code.Parse(Join(w.Command, " ")), nil)
	case w.Vague && !e.isProgram(e.programName(w.Command[0])):
		return e.fromProgram(w.Command, len(w.Command)), 0
	default:
		return w.Command, w.Appended
	}
	return nil, 0
}

// prepare gives the shell the host, the variables and the folder of a wrapped command.
func (e *evaluator) prepare(w wrapper.Wrapping) {
	var variables []Variable
	for _, word := range w.Variables {
		if v, ok := asVariable(word); ok {
			variables = append(variables, v)
		} else {
			e.once(func() { variables = appendVariable(variables, word.String(), e.read(e.symbol(word.String()))) })
		}
	}
	if w.Remote {
		e.process++
		e.host, e.Remote = e.process, true
		e.enterStartFolder()
	}
	for _, v := range variables {
		e.export(v)
	}
	if !w.WorkDir.IsZero() {
		e.explore(tryEverything, func() { e.enter(w.WorkDir) })
	}
}

func isQuoted(word job.Text) bool {
	return strings.HasPrefix(word.String(), `"`) || strings.HasPrefix(word.String(), "'")
}

// isOwnScript reports whether a path leads to a script of the project that only borrows a program's name.
func (e *evaluator) isOwnScript(name string, word job.Text) (own bool) {
	if e.Remote || word.Len() == len(name) || len(e.Project.Named(name)) == 0 {
		return false
	}
	e.once(func() {
		source := e.openLocal(word)
		own = source != nil && code.IsRunnable(source)
	})
	return own
}

// innerCommand returns the command that an unknown program, such as a team's own retry tool, is evidently
// told to run.
func (e *evaluator) innerCommand(words []job.Text) []job.Text {
	for i := 1; i+1 < len(words); i++ {
		if e.Interest.InCommand(words[i], words[i+1]) && !onlyPrints(words[0].String()) {
			return words[i:]
		}
	}
	return nil
}

// onlyPrints reports whether a program takes a command among its arguments for text.
func onlyPrints(name string) bool {
	return code.Listed("echo printf logger grep egrep pgrep pkill", name)
}

// maxPrefixWords is how far past an unknown program a known one is looked for.
const maxPrefixWords = 4

// fromProgram returns the words from the first of n that names a program, if any does.
func (e *evaluator) fromProgram(words []job.Text, n int) []job.Text {
	for i, word := range words[:min(n, len(words))] {
		// A file to run could as well be the unknown program's argument.
		if name := e.programName(word); path.Ext(name) == "" && (e.Interest.InProgram(name) || code.IsShell(name)) {
			return words[i:]
		}
	}
	return nil
}

func (e *evaluator) programName(word job.Text) string {
	if symbol := e.traitOf(word).symbol; symbol != "" {
		return "$" + symbol
	}
	return word.String()[strings.LastIndexAny(word.String(), `/\`)+1:]
}
