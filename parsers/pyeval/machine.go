// Package pyeval follows values through Python code without running it: names, containers, strings,
// branches, loops, calls, classes and imports. It knows nothing of Spark; a Host supplies that.
//
// Both arms of a condition that cannot be decided are evaluated, one after the other, on the same state.
// A write inside an arm keeps the old value as the other alternative, so no state is ever copied.
//
// Speed comes from leaving things out. An imported module runs only the statements behind the names that are
// read (demand.go), a string is joined only if it is read (rope.go), a function without a caller runs only if
// its names lead to the host (relevance.go), and work that brings nothing is not repeated (patience.go).
// What is left out is unknown.
package pyeval

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/notebook"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// Host gives meaning to the libraries that an evaluation is about.
type Host interface {
	// Concerns reports whether a text mentions the host's libraries, and Uses whether a module's code may
	// really use them.
	Concerns(text string) bool
	Uses(code string) bool
	// Acts reports whether a top-level statement must run when its module is imported.
	Acts(statement string) bool
	// Heeds reports whether code that uses a name, alone or after a dot, may make the host record something.
	// A function that nothing calls is not evaluated unless it leads to one.
	Heeds(name string) bool
	// Ignores reports whether calls of a name are of no account, arguments and all.
	Ignores(name string) bool
	// Magic runs a notebook cell that is not Python.
	Magic(cell notebook.Cell)

	// Import returns the value of a dotted name from outside the project, if it is the host's.
	Import(name string) Value
	// Export returns what a star import of a module binds to a name, and whether that is more than a guess.
	Export(module Object, name string) (value Value, sure bool)
	// Instance returns a value of the class that an annotation names.
	Instance(class Object, at python.Node) Value
	// Adopt returns what an unknown receiver must be, given the Attribute node that uses it, and the Call
	// node if it is called. From is the outside package that the receiver came from, if that is known.
	Adopt(from string, attribute, call python.Node) Object

	Attribute(o Object, name string, at python.Node) Value
	// Call calls a method of o, or o itself if the call names no method.
	Call(o Object, call *Call) Value
	Index(o Object, key Value, at python.Node) Value
	SetIndex(o Object, key, value Value, at python.Node)
	// Operate applies an operator of which at least one operand is an Object.
	Operate(op python.Op, left, right Value) Value
	// Merge returns one object that stands for two alternatives, or nil to keep them apart.
	Merge(a, b Object) Object

	// Read tells that a variable or attribute holding an Object or an Outside value is read.
	Read(v Value, at python.Node)
	// Store tells that an object is put where its uses cannot all be counted.
	Store(o Object)
	// Unseen returns the result of a call to code that cannot be followed.
	Unseen(call *Call) Value
	// Discard tells that an expression statement drops an object.
	Discard(o Object, expression python.Node)
	// Carry tells that a loop feeds an object, computed since a moment, into its next round.
	Carry(o Object, since Moment, loop *Loop)
}

// Moment orders the events of one evaluation.
type Moment int32

type period struct{ from, to Moment }

// Machine evaluates one program. It is not safe for concurrent use.
type Machine struct {
	host    Host
	project job.Project
	entry   *module
	imports []string

	frame frame
	loop  *Loop
	exit  exit
	// annotations holds the expressions that quoted annotations were parsed into.
	annotations map[python.Node]python.Node
	// defined holds the functions of the entry file, and calls the names of all those that were called.
	defined []*Function
	calls   []job.Span
	// uncalled is the function that last ran without a caller.
	uncalled *Function
	// shipping is set inside a function that outside code calls.
	shipping bool
	// recursing is set inside the one recursive call that is followed.
	recursing bool
	// concerned is set if the entry file concerns the host. If not, any module may be the one that does.
	concerned bool
	// tried is when the body of a try statement ran, if the running code is reached only through its handler.
	tried period

	budget
	paths
	refutations
	watcher

	clock Moment

	*arena
}

// frame is the state of the function or module body that is running.
type frame struct {
	scope    *scope
	function *Function
	// defining is the class whose body this is.
	defining *class
	// self is the function's first argument, for super().
	self   Value
	result Value
	yields *List
	// resume runs the body of the with statement that called a context manager.
	resume func(Value)
	// loop is the innermost loop in this body.
	loop *Loop
	// depth counts the calls that lead here, and detours those of them that left the host's concerns.
	depth, detours int
	// repeated is set if the function has run before.
	repeated bool
	// probing is set where this body expects an exception, and probed where a caller does.
	probing, probed bool
	// inspecting is set while a test looks into values.
	inspecting bool
	// shown is the statement whose value a notebook displays.
	shown python.Node
}

// New returns a machine for the program that starts in a file. Watch selects the outside calls that
// Watched will list, and may be nil.
func New(project job.Project, source *job.Source, host Host, watch func(Callee) bool) *Machine {
	m := &Machine{
		host: host, project: project, arena: newArena(), annotations: map[python.Node]python.Node{},
		watcher: watcher{watch: watch}, budget: newBudget(source),
	}
	m.entry = m.moduleAt(source.Path)
	m.entry.source, m.entry.loaded = source, true
	m.frame.scope, m.concerned = &m.entry.scope, host.Concerns(source.Data)
	return m
}

// Define binds a global name before the program runs.
func (m *Machine) Define(name string, v Value) { m.declare(&m.entry.scope, name, v) }

// Run evaluates the file's top level.
func (m *Machine) Run() { m.runCells(m.entry.source, nil) }

// Now returns a moment that is later than all before it.
func (m *Machine) Now() Moment {
	m.clock++
	return m.clock
}

// Imports lists the project's other files that the program was seen to load.
func (m *Machine) Imports() []string { return m.imports }

// Calls lists the names of the functions that were called, where they are defined.
func (m *Machine) Calls() []job.Span { return m.calls }

// Gaps lists the places where evaluation gave up.
func (m *Machine) Gaps() []job.Gap { return m.gaps }

// Probing reports whether the running code, or a caller, expects an exception, as in the body of a try.
func (m *Machine) Probing() bool { return m.frame.probing || m.frame.probed }

// ProbingHere is Probing for the running function alone.
func (m *Machine) ProbingHere() bool { return m.frame.probing }

// Failed reports whether a moment lies in the body of a try statement that must have raised.
func (m *Machine) Failed(moment Moment) bool { return m.tried.from < moment && moment < m.tried.to }

// Function returns the name of the running function, or nowhere at the top level.
func (m *Machine) Function() job.Span {
	if m.frame.function == nil {
		return job.Span{}
	}
	return m.frame.function.Name()
}

// store tells the host of each object among a value's alternatives that it leaves our sight.
func (m *Machine) store(v Value) {
	if e, ok := v.(*either); ok {
		m.store(e.arms[0])
		m.store(e.arms[1])
	} else if o, ok := asObject(v); ok {
		m.host.Store(o)
	}
}
