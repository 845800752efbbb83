package shell

import (
	"path"
	"slices"

	"github.com/sparkvet/sparkvet/job"
)

// The shell's own state is kept in variables, so that it follows branches like any other.
type ownVariables struct {
	arguments, separators *symbol
	// folders holds the working directory, then those that popd returns to.
	folders *symbol
	// output holds what has been printed for a command substitution.
	output *symbol
}

// A symbol is the name of a variable or of a program, with what it stands for now.
type symbol struct {
	name string
	variable
	// wanted is set for a variable that is of interest, and for a program that is followed.
	wanted bool
}

type variable struct {
	alternatives []alternative
	function     *function
	// process and host say who can see the variable, and subshell which one has bound it.
	process, host, subshell int32
	// written is the count of writes at the latest assignment.
	written  int
	exported bool
	// overflowed is set once a value has been too long.
	overflowed bool
}

func (w *workspace) symbolIn(table map[string]*symbol, name string, isWanted func(string) bool) *symbol {
	s := table[name]
	if s == nil {
		s = &w.symbolStore.Of(symbol{name: name, wanted: isWanted(name)})[0]
		table[name] = s
	}
	return s
}

func (e *evaluator) symbol(name string) *symbol {
	return e.symbolIn(e.symbols, name, e.Interest.InVariable)
}

func (e *evaluator) program(name string) *symbol {
	return e.symbolIn(e.programs, name, func(string) bool { return builtinNamed(name) != nil || e.isProgram(path.Base(name)) })
}

// visible returns what a symbol, which may be nil, stands for in the running process.
func (e *evaluator) visible(s *symbol) variable {
	if s != nil && (s.process == e.process || s.exported && s.host == e.host) {
		return s.variable
	}
	return variable{}
}

func (e *evaluator) bind(s *symbol, v variable) {
	v.process, v.host = e.process, e.host
	e.rebind(s, v)
}

// onlyValue returns a variable's value if it is the same in every world.
func (v variable) onlyValue() (value, bool) {
	if len(v.alternatives) != 1 {
		return value{}, false
	}
	return v.alternatives[0].value, true
}

// inherited is the value of a variable that the script has not set.
var inherited = value{inherited: true}

// read returns one of a variable's values, and narrows the path to the worlds that have it.
func (e *evaluator) read(s *symbol) *value {
	e.reads++
	alternatives := e.visible(s).alternatives
	for i := range alternatives {
		if a := &alternatives[i]; a.value.inherited && e.isTestedAsSet(s.name, a.when) {
			alternatives = e.alternatives.Of(alternatives...)
			alternatives[i].override = true
			break
		}
	}
	if v := e.choose(alternatives); v != nil {
		return v
	}
	return &inherited
}

func (e *evaluator) assign(s *symbol, v value) { e.store(s, e.onPath(v)) }

// onPath makes a value the only alternative of the worlds on the path.
func (e *evaluator) onPath(v value) []alternative {
	return e.alternatives.Of(alternative{when: e.path, value: v, override: v.isUnknown()})
}

// store gives a variable new values on the path, and keeps its old ones elsewhere. It takes over the slice.
func (e *evaluator) store(s *symbol, values []alternative) {
	e.writes++
	if !e.isLocal(s) {
		e.changes++
	}
	v := e.visible(s)
	merged := values[:0]
	if elsewhere := e.without(e.alive, e.path); elsewhere != never {
		merged = e.restrict(v.alternatives, elsewhere, len(values))
	}
	for _, a := range values {
		size := a.value.size()
		e.steps -= 1 + size/bytesPerStep
		if size > maxValueBytes || v.overflowed && size > maxRegrownBytes {
			a.value, a.override, v.overflowed = e.scalar(job.Unknown(a.value.at)), true, true
		}
		merged = e.merge(merged, a)
	}
	if len(merged) == 1 {
		merged[0].when = always
		if only := &merged[0].value; only.isPlaceholder() && !only.at.IsZero() {
			e.waiting = append(e.waiting, s)
		}
	} else if len(merged) > maxCombinations {
		merged = e.thin(merged)
	}
	v.alternatives, v.written, v.exported = merged, e.writes, v.exported || e.exportAll
	e.bind(s, v)
	if s.wanted && !slices.Contains(e.watched, s) {
		e.watched = append(e.watched, s)
	}
}
