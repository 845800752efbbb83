package shell

import (
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// start follows a new process through its wrappers to the program or script that it runs.
func (e *evaluator) start(in invocation) {
	for len(in.words) > 0 && e.steps > 0 {
		e.steps--
		name := e.programName(in.words[0])
		switch w := wrapperNamed(name); {
		case e.isOwnScript(name, in.words[0]):
			e.startScript(in.words)
			return
		case w == nil && (e.Programs(name) || e.readsDocument(name)):
			e.report(name, in)
			return
		case isShell(name):
			in.words = e.startShell(in.words[1:])
		case w != nil:
			inner := e.unwrap(w, in.words[1:])
			if len(inner) == 0 && (e.Programs(name) || e.readsDocument(name)) {
				e.report(name, in)
			}
			if in.words = inner; w.appends {
				in.fields++
			}
		case in.words[0].String() == job.Hole:
			// An unknown prefix such as $RUN may well lead into a container.
			in.words, e.Remote = e.fromProgram(in.words[1:], maxPrefixWords), true
		case e.startScript(in.words):
			return
		default:
			in.words, e.Remote, e.called = e.innerCommand(in.words), true, true
		}
	}
}

// isOwnScript reports whether a path leads to a script of the project that only borrows a program's name.
func (e *evaluator) isOwnScript(name string, word job.Text) (own bool) {
	if e.Remote || word.Len() == len(name) || len(e.Project.Named(name)) == 0 {
		return false
	}
	e.once(func() {
		source := e.openLocal(word)
		own = source != nil && HasShebang(source)
	})
	return own
}

// innerCommand returns the command that an unknown program, such as a team's own retry tool, is evidently
// told to run.
func (e *evaluator) innerCommand(words []job.Text) []job.Text {
	for i := 1; i+1 < len(words); i++ {
		if e.Begins(words[i], words[i+1]) && !onlyPrints(words[0].String()) {
			return words[i:]
		}
	}
	return nil
}

// onlyPrints reports whether a program takes a command among its arguments for text.
func onlyPrints(name string) bool { return listed("echo printf logger grep egrep pgrep pkill", name) }

// maxPrefixWords is how far past an unknown program a known one is looked for.
const maxPrefixWords = 4

// fromProgram returns the words from the first of n that names a program, if any does.
func (e *evaluator) fromProgram(words []job.Text, n int) []job.Text {
	for i, word := range words[:min(n, len(words))] {
		// A file to run could as well be the unknown program's argument.
		if name := e.programName(word); path.Ext(name) == "" && (e.Programs(name) || isShell(name)) {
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
