package shell

import "slices"

// shellState is what a subshell restores, beside the variables and the flow.
type shellState struct {
	// subshell is the number of open subshells, and firstLocal where the running function's locals start.
	subshell   int32
	firstLocal int
	// process and host are numbered as they are entered.
	process, host int32
	// called is set inside another script or an unknown program that was run as a command.
	inFunction, called bool
	exportAll          bool
	// environmentNumber changes with the exported variables. It is 0 until there are any.
	environmentNumber int
	// watched lists the variables that were assigned and are of interest.
	watched []*symbol
	// waiting lists the variables that have been given a placeholder.
	waiting []*symbol
	// writes counts the assignments that are still in effect, and changes those that outlast their scope.
	writes, changes int
}

// A binding is what a symbol stood for.
type binding struct {
	symbol   *symbol
	variable variable
}

func (e *evaluator) rebind(s *symbol, v variable) {
	if (v.exported || s.exported) && s != e.own.folders {
		e.exports++
		e.environmentNumber = e.exports
	}
	if s.subshell != e.subshell {
		e.undo = append(e.undo, binding{s, s.variable})
	}
	s.variable, s.subshell = v, e.subshell
}

// declareLocal makes a variable last until the end of the scope, with some values or with none yet.
func (e *evaluator) declareLocal(s *symbol, values []alternative) {
	if !e.isLocal(s) {
		e.writes++
		e.locals = append(e.locals, binding{s, s.variable})
		e.bind(s, variable{alternatives: e.alternatives.Of(alternative{when: e.path}), exported: e.visible(s).exported})
	}
	if values != nil {
		e.store(s, values)
	}
}

func (e *evaluator) isLocal(s *symbol) bool {
	return slices.ContainsFunc(e.locals[e.firstLocal:], func(b binding) bool { return b.symbol == s })
}

// scope runs body and then restores the variables that it declared local.
func (e *evaluator) scope(body func()) {
	outer, writes, changes := e.firstLocal, e.writes, e.changes
	e.firstLocal = len(e.locals)
	body()
	for _, b := range e.locals[e.firstLocal:] {
		e.rebind(b.symbol, b.variable)
	}
	e.locals, e.firstLocal = e.locals[:e.firstLocal], outer
	if e.changes == changes {
		e.writes = writes
	}
}

// inSubshell runs body and then undoes all that it did to the shell.
func (e *evaluator) inSubshell(body func()) {
	outerFlow, outerState, remote := e.flow, e.shellState, e.Remote
	undone, locals := len(e.undo), len(e.locals)
	e.flow, e.firstLocal = flow{path: e.path, alive: e.path}, locals
	e.subshell++
	body()
	for _, b := range e.undo[undone:] {
		b.symbol.variable = b.variable
	}
	e.undo, e.locals = e.undo[:undone], e.locals[:locals]
	e.flow, e.shellState, e.Remote = outerFlow, outerState, remote
}

// uncaptured runs body in a subshell whose output is not followed.
func (e *evaluator) uncaptured(body func()) {
	capturing := e.capturing
	e.capturing = false
	e.inSubshell(body)
	e.capturing = capturing
}
