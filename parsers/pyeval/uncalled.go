package pyeval

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// Uncalled yields the functions of the entry file that have not run, likely callers before their callees.
// Running one may add others, and spare the rest.
func (m *Machine) Uncalled(yield func(*Function) bool) {
	if len(m.defined) == 0 {
		return
	}
	m.doubtGlobals(m.defined[0].node)
	relevance := m.newRelevance()
	for done := 0; done < len(m.defined); {
		batch := slices.DeleteFunc(slices.Clone(m.defined[done:]), func(f *Function) bool {
			return f.usage != nil && f.usage.entered || !relevance.worthRunning(f)
		})
		done = len(m.defined)
		slices.SortStableFunc(batch, func(a, b *Function) int { return a.rank() - b.rank() })
		for _, f := range batch {
			if !m.usageOf(f).entered && !yield(f) {
				return
			}
		}
	}
}

// rank orders functions by how likely they are to be called from outside their file.
func (f *Function) rank() int {
	name := f.node.Name()
	switch {
	case name == "main":
		return 0
	case f.closure.parent != nil || name == "":
		return 3
	case strings.HasPrefix(name, "_") && name != "__init__":
		return 2
	}
	return 1
}

// doubtGlobals stops None and other placeholders from deciding conditions, since code that ran before
// may have replaced them.
func (m *Machine) doubtGlobals(at python.Node) {
	for i := range m.entry.scope.variables {
		found := &m.entry.scope.variables[i]
		if IsNone(found.value) {
			found.value = Assume(found.value)
		}
		loosen(found.value, at)
	}
}

// RunUncalled runs a function with unknown arguments, but for those given by name, and returns its result.
// A method gets an instance that was built the same way.
func (m *Machine) RunUncalled(f *Function, given ...Keyword) (result Value) {
	c := &Call{Node: f.node, Keywords: given, OpenArgs: f.node, OpenKeywords: f.node}
	m.uncalled = f
	m.detached(func() {
		var self Value = unset
		switch {
		case f.owner == nil || f.style == static:
		case f.style == classMethod:
			self = f.owner
		default:
			if self = m.specimen(f.owner, c); f.node.Name() == "__init__" && m.usageOf(f).entered {
				return
			}
		}
		result = m.enterFunction(f, self, c, frame{})
		m.store(result)
	})
	return result
}

func (m *Machine) specimen(c *class, call *Call) *instance {
	if c.specimen == nil {
		c.specimen = m.newInstance(c, &Call{Node: c.node.Label(), OpenKeywords: c.node.Label()})
		c.specimen.open = true // a subclass may override anything
		m.construct(c.specimen, call)
	}
	c.specimen.stale = m.Now()
	return c.specimen
}

// Ship runs a callable with unknown arguments, on behalf of outside code that will call it.
func (m *Machine) Ship(callee Value, at python.Node) {
	shipping := m.shipping
	m.shipping = true
	m.Invoke(callee, &Call{Node: at, OpenArgs: at})
	m.shipping = shipping
}

// Defined returns the function of the entry file whose name is at a place, or nil.
func (m *Machine) Defined(name job.Span) *Function {
	if i := slices.IndexFunc(m.defined, func(f *Function) bool { return f.Name() == name }); i >= 0 {
		return m.defined[i]
	}
	return nil
}
