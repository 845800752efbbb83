package shell

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// startShell runs the text given to bash, or returns the script's name and arguments.
func (e *evaluator) startShell(words []job.Text) []job.Text {
	inline, fromInput := false, false
	for ; len(words) > 0 && isShellOption(words[0]); words = words[1:] {
		if option := words[0].String(); !strings.HasPrefix(option, "--") {
			if strings.Contains(option, "n") {
				return nil
			}
			inline, fromInput = inline || strings.Contains(option, "c"), fromInput || strings.Contains(option, "s")
			if strings.HasSuffix(option, "o") && len(words) > 1 {
				words = words[1:]
			}
		}
	}
	switch {
	case inline && len(words) > 0:
		e.startProcess(code.Parse(words[0]), words[min(2, len(words)):])
	case fromInput || len(words) == 0:
		e.startInput(words)
	default:
		return words
	}
	return nil
}

func (e *evaluator) startInput(arguments []job.Text) {
	e.explore(preferDefaults, func() {
		input := e.readInput()
		e.inSubshell(func() { e.startProcess(code.Parse(input), arguments) })
	})
}

// startScript reports whether the words run one of the project's scripts, and follows it if that can show more.
func (e *evaluator) startScript(words []job.Text) (found bool) {
	// A script that is told nothing does what it does when it is evaluated by itself.
	tells := func(word job.Text) bool { return !word.IsHole() }
	if e.environmentNumber == 0 && !slices.ContainsFunc(words[1:], tells) {
		return false
	}
	e.explore(preferDefaults, func() {
		if source := e.findScript(words[0]); source != nil {
			found = true
			e.followScript(source, words)
		}
	})
	return found
}

func (e *evaluator) findScript(word job.Text) *job.Source {
	// A namesake in another folder would take the wrong place for its own.
	folder := e.folder()
	if file, inside := folder.Join(word); inside && folder.IsExact(word) && !e.Project.Exists(file) {
		return nil
	}
	if source, _ := e.findFile(word); source != nil && code.IsRunnable(source) {
		return source
	}
	return nil
}

// maxRelays is the number of calls followed from the scripts that a script calls. Each of those is also
// evaluated by itself, with all its calls.
const maxRelays = 8

// followScript runs a script once for each list of arguments and each environment.
func (e *evaluator) followScript(source *job.Source, words []job.Text) {
	arguments := words[1:]
	namesProgram := func(word job.Text) bool { return e.isProgram(e.programName(word)) }
	if !e.Interest.InScript(source) && !slices.ContainsFunc(arguments, namesProgram) {
		return
	}
	key := binary.AppendVarint(binary.AppendVarint(append(e.key[:0], source.Path...), int64(e.environmentNumber)), int64(len(e.guessing)))
	for _, argument := range arguments {
		key = append(append(key, 0), argument.String()...)
	}
	if !e.isNew(key) {
		return
	}
	s := code.SharedFile(source)
	if e.called {
		e.relays++
	}
	if slices.Contains(e.entered, s) {
		return
	}
	if e.called && e.relays > maxRelays {
		caller := cmp.Or(e.top.Path, "a command")
		e.addGap(words[0].Span(), fmt.Sprintf("only %d calls are followed from the scripts that %s calls", maxRelays, caller))
		return
	}
	e.inSubshell(func() {
		e.called = true
		e.startProcess(s, arguments)
	})
}

// startProcess runs a script in a new shell, which sees only exported variables. It is called in a subshell.
func (e *evaluator) startProcess(s *code.Script, arguments []job.Text) {
	e.steps -= s.Text.Len() / bytesPerStep
	e.process++
	e.inFunction, e.exportAll = false, false
	e.bind(e.own.arguments, variable{alternatives: e.alternatives.Of(alternative{when: always, value: list(arguments)})})
	e.nameProcess(s)
	e.runScript(s)
}

// nameProcess sets $0, if the script is a file.
func (e *evaluator) nameProcess(s *code.Script) {
	if s.Path != "" {
		e.assign(e.symbol("0"), e.scalar(FromRoot(s.Path)))
	}
}

func (e *evaluator) runScript(s *code.Script) worlds {
	if slices.Contains(e.entered, s) {
		return e.undecided()
	}
	e.entered = append(e.entered, s)
	succeeds := e.within(s, func() worlds { return e.runAll(s.Statements) })
	e.entered = e.entered[:len(e.entered)-1]
	return succeeds
}
