package pyeval

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// Function is a def or a lambda, with the scope that it closes over.
type Function struct {
	node    python.Node
	closure *scope
	// owner is the class in whose body it is defined.
	owner *class
	style style
	// setter is that of a property.
	setter *Function
	usage  *usage
	// running is set during a call, so that recursion is not followed.
	running bool
	// presets are the arguments that a decorator supplies.
	presets []Keyword
	// defaults are those of its parameters that are more than a literal, as they were at the definition.
	defaults []Keyword
	// within holds the outside calls around the definition, its decorators last.
	within []*Watched
	// decorators are those of them that the caller of the evaluation watches.
	decorators []*Watched
}

// style is what one of Python's own decorators makes of a function.
type style uint8

const (
	plain style = iota
	static
	classMethod
	property
	contextManager
)

// method is a function together with its first argument.
type method struct {
	function *Function
	self     Value
}

// suspended is a call to a context manager, which runs when a with statement enters it.
type suspended struct {
	method
	call *Call
}

// Name returns the place of the function's name, or of the whole lambda.
func (f *Function) Name() job.Span {
	if f.node.Kind() == python.Lambda {
		return f.node.Span()
	}
	return f.node.Label().Span()
}

// Node returns the definition.
func (f *Function) Node() python.Node { return f.node }

// Preset gives a parameter the value that it has when no caller passes one.
func (f *Function) Preset(name string, v Value) {
	f.presets = append(f.presets, Keyword{Name: name, Value: v})
}

func (m *Machine) newFunction(n python.Node) *Function {
	f := m.functions.Hold(Function{node: n, closure: m.frame.scope, within: m.within})
	for parameter := range n.Items() {
		if fallback := parameter.Value(); !fallback.IsZero() && !fallback.Kind().IsLiteral() {
			f.defaults = append(f.defaults, Keyword{Name: parameter.Name(), Value: m.eval(fallback)})
		}
	}
	if f.closure.module == m.entry {
		m.defined = append(m.defined, f)
	}
	return f
}

func (m *Machine) defineFunction(n python.Node) Value {
	f := m.newFunction(n)
	if owner := m.frame.defining; owner != nil {
		f.owner, f.closure = owner, owner.closure
	}
	var result Value = f
	if n.Decorator().IsZero() {
		return result
	}
	for _, decorator := range slices.Backward(slices.Collect(n.Decorators())) {
		switch code := decorator.Source(); code[strings.LastIndexByte(code, '.')+1:] {
		case "staticmethod":
			f.style = static
		case "classmethod":
			f.style = classMethod
		case "property", "cached_property":
			f.style = property
		case "contextmanager":
			f.style = contextManager
		case "setter", "deleter":
			getter, _ := m.get(m.frame.scope, n.Name())
			if getter, ok := getter.(*Function); ok && strings.HasSuffix(code, "setter") {
				getter.setter = f
			}
			return getter
		default:
			result = m.decorate(f, result, decorator)
		}
	}
	if wrapper, ok := result.(*Function); ok && f.style != contextManager {
		wrapper.style = f.style
	}
	return result
}

// decorate applies a decorator to what has become of a function. One that cannot be followed changes nothing.
func (m *Machine) decorate(f *Function, decorated Value, at python.Node) Value {
	decorator := m.eval(at)
	if outside, ok := decorator.(*Outside); ok {
		m.watchDecorator(outside, f, at)
		return decorated
	}
	if result := m.CallWith(decorator, at, decorated); result != nil && !IsNone(result) {
		return result
	}
	return decorated
}

func (m *Machine) usageOf(f *Function) *usage {
	if f.usage == nil {
		if f.usage = m.usage[f.node]; f.usage == nil {
			f.usage = m.usages.Hold(usage{})
			m.usage[f.node] = f.usage
		}
	}
	return f.usage
}

// callFunction follows a call if that is worth it. Self is unset unless the function is a method.
func (m *Machine) callFunction(f *Function, self Value, c *Call) Value {
	if f.style == contextManager {
		return &suspended{method{f, self}, m.keptCall(c)}
	}
	return m.follow(f, self, c, nil)
}

// resume runs a context manager, with the body of the running with statement in the place of its yield.
func (m *Machine) resume(manager *suspended, body func(Value)) {
	outer, f := m.frame, manager.function
	m.follow(f, manager.self, manager.call, func(v Value) {
		inner := m.frame
		m.frame, f.running = outer, false
		m.frame.depth = inner.depth
		body(v)
		m.frame.depth = outer.depth
		outer, m.frame, f.running = m.frame, inner, true
	})
	m.frame = outer
}

func (m *Machine) follow(f *Function, self Value, c *Call, resume func(Value)) Value {
	u, load, detours := m.usageOf(f), cargoOf(c), 0
	if load == constants && m.concerned && !m.concerns(f.closure.module) {
		detours = m.frame.detours + 1
	}
	if f.running && load == objects && !m.recursing && resume == nil {
		return m.recurse(f, self, c)
	}
	if f.running || detours > maxDetours || !m.affordsCall(c) || !m.worthFollowing(f, c, load) {
		return m.skip(f, c)
	}
	// A call that only forwards unknown arguments says nothing about the function's parameters.
	if !u.called && (c.OpenArgs.IsZero() || len(c.Args) > 0 || m.shipping) {
		u.called = true
		m.calls = append(m.calls, f.Name())
	}
	before := m.effort
	result := m.enterFunction(f, self, c, frame{resume: resume, detours: detours})
	m.account(u, before, result)
	return result
}

// recurse follows one recursive call for all of them. Its constants are unknown, so that it reaches the base case.
func (m *Machine) recurse(f *Function, self Value, c *Call) Value {
	anyRound := m.keptCall(c)
	for i, v := range anyRound.Args {
		anyRound.Args[i] = m.Each(v, widened)
	}
	for i, keyword := range anyRound.Keywords {
		anyRound.Keywords[i].Value = widened(keyword.Value)
	}
	m.recursing, f.running = true, false
	result := m.follow(f, self, anyRound, nil)
	m.recursing, f.running = false, true
	return result
}

// skip returns the result of a call that is not followed, and which may change the containers that it gets.
func (m *Machine) skip(f *Function, c *Call) Value {
	u := f.usage
	if u.active || !u.followed {
		for v := range c.Values {
			if l := contentsOf(v); l != nil {
				l.Open = c.Node
			}
		}
	}
	if u.steady && cargoOf(c) != objects {
		return u.last
	}
	return m.annotated(m.unseen(c), f.node.Annotation(), f.closure)
}

func (m *Machine) enterFunction(f *Function, self Value, c *Call, inner frame) Value {
	outer, within, tried, mark, u := m.frame, m.within, m.tried, len(m.path), m.usageOf(f)
	inner.scope, inner.function, inner.result = m.newScope(f.closure, f.node.Len()+2), f, unset
	inner.depth, inner.probed, inner.repeated = outer.depth+1, m.Probing(), u.entered
	m.frame, f.running, u.entered = inner, true, true
	if len(f.within) > len(within) {
		m.within = f.within
	}
	m.steps += 8
	m.bindParameters(f, self, c)
	ending := returns
	if f.node.Kind() == python.Lambda {
		m.frame.result = m.eval(f.node.Value())
	} else if ending = m.run(f.node.Body()); ending == proceeds && !isStub(f.node.Body()) {
		m.giveBack(python.Node{}, f.node.Label())
	}
	result := m.frame.result
	// A method that only raises is there to be overridden, and one that checks its arguments may be misread.
	dies := ending >= exits && result == unset && f.owner == nil && !strings.Contains(f.node.Body().Source(), "if ")
	if m.frame.yields != nil {
		result = m.frame.yields
	} else if result == unset {
		result = nil
	}
	m.leave(mark)
	m.frame, m.within, m.tried, f.running = outer, within, tried, false
	if result = m.settle(result); dies {
		m.NeverReturns(c)
	}
	for _, decorator := range f.decorators {
		decorator.Returns = m.data(result, f.node.Label())
	}
	return m.annotated(result, f.node.Annotation(), f.closure)
}

// isStub reports whether a body does nothing, like that of a method which subclasses supply.
func isStub(body python.Node) bool {
	for n := range body.Items() {
		if kind := n.Value().Kind(); n.Kind() != python.Pass && (n.Kind() != python.Expression || kind != python.String && kind != python.Ellipsis) {
			return false
		}
	}
	return true
}

func (m *Machine) yield(n python.Node) {
	v := m.eval(n.Value())
	if m.frame.resume != nil {
		m.frame.resume(v)
		return
	}
	if m.frame.yields == nil {
		m.frame.yields = &List{At: n, born: m.frame.scope.born}
	}
	if n.Kind() == python.YieldFrom {
		m.extend(m.frame.yields, v, n)
	} else {
		m.push(m.frame.yields, v, n)
	}
}
