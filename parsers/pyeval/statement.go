package pyeval

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/notebook"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// flow is how a piece of code ends, from the nearest destination to the farthest.
type flow uint8

const (
	proceeds flow = iota
	continues
	breaks
	returns
	exits // raises, after doing something that the host recorded
	raises
)

// runCells runs a file in the current scope. Running lists the notebooks whose %run led here.
func (m *Machine) runCells(source *job.Source, running []*job.Source) {
	book := notebook.Load(source)
	for _, cell := range book.Cells {
		switch {
		case cell.Code != nil:
			if book.Format != notebook.Script {
				for statement := range cell.Code.Root().Items() {
					m.frame.shown = statement // the last one stays
				}
			}
			m.run(cell.Code.Root())
		case !cell.Run.IsZero():
			running := append(running, source)
			if other := notebook.Resolve(m.project, source.Path, cell.Run); other != nil && !slices.Contains(running, other) && !m.spent() {
				m.steps += len(other.Data)/16 + 100
				m.noteImport(m.moduleAt(other.Path))
				m.runCells(other, running)
			}
		default:
			m.host.Magic(cell)
		}
	}
}

func (m *Machine) run(block python.Node) flow {
	for statement := range block.Items() {
		if result := m.exec(statement); result != proceeds {
			return result
		}
	}
	return proceeds
}

func (m *Machine) exec(n python.Node) flow {
	if !m.descend(n) {
		return proceeds
	}
	result := m.execByKind(n)
	m.height--
	return result
}

func (m *Machine) execByKind(n python.Node) flow {
	switch n.Kind() {
	case python.Expression:
		return m.execExpression(n)
	case python.Assign, python.AnnAssign:
		m.execAssign(n)
	case python.AugAssign:
		m.execAugAssign(n)
	case python.Return:
		m.giveBack(n.Value(), n)
		return returns
	case python.Raise:
		m.execRaise(n.Value())
		return raises
	case python.Break:
		return breaks
	case python.Continue:
		return continues
	case python.If:
		return m.fork(m.test(n.Test()), func() flow { return m.run(n.Body()) }, func() flow { return m.run(n.Else()) })
	case python.For, python.While:
		return m.execLoop(n)
	case python.With:
		return m.execWith(slices.Collect(n.Items()), n.Body())
	case python.Try:
		return m.execTry(n)
	case python.Match:
		return m.execCases(m.eval(n.Value()), n.Value(), slices.Collect(n.Items()))
	case python.Function:
		m.bindName(n.Name(), m.defineFunction(n))
	case python.Class:
		m.bindName(n.Name(), m.defineClass(n))
	case python.Import, python.ImportFrom:
		m.execImport(n)
	case python.Global, python.Nonlocal:
		m.declareShared(n)
	case python.Delete:
		m.execDelete(n)
	case python.Assert:
		m.execAssert(n)
	case python.Print:
		m.touchParts(n)
	case python.Broken:
		m.execBroken(n)
	}
	return proceeds
}

func (m *Machine) execExpression(statement python.Node) flow {
	n := statement.Value()
	if n.Kind() != python.Call {
		m.touch(n)
		return proceeds
	}
	m.exit = exit{}
	if o, ok := m.eval(n).(Object); ok && statement != m.frame.shown {
		m.host.Discard(o, n)
	}
	if m.exit == (exit{n, len(m.path)}) {
		return raises
	}
	switch n.Value().Source() {
	case "sys.exit", "exit", "quit", "os._exit", "dbutils.notebook.exit":
		return raises
	}
	return proceeds
}

// exit is a call that never returns, and the length of the path on which it was made.
type exit struct {
	call python.Node
	path int
}

// NeverReturns tells that a call raises or exits. It counts if the call is a statement of its own.
func (m *Machine) NeverReturns(c *Call) { m.exit = exit{c.Node, len(m.path)} }

// execRaise evaluates what an exception is given. Constructing it cannot matter.
func (m *Machine) execRaise(exception python.Node) {
	if exception.Kind() == python.Call {
		for argument := range exception.Items() {
			m.store(m.touch(argument))
		}
	}
}

// execAssert goes on where the assertion holds. One that seems to fail is more likely misread.
func (m *Machine) execAssert(n python.Node) {
	if c := m.test(n.Test()); c.branch != 0 && len(m.path) < maxPath {
		m.enter(c.branch, c.arm, raises)
	}
	m.store(m.touch(n.Value()))
}

func (m *Machine) execAssign(n python.Node) {
	if n.Value().IsZero() {
		return
	}
	since := m.Now()
	v := m.eval(n.Value())
	if n.Kind() == python.AnnAssign {
		v = m.annotated(v, n.Annotation(), m.frame.scope)
	}
	for target := range n.Targets() {
		m.bind(target, v)
		m.noteCarried(target, n.Value(), v, since)
	}
}

func (m *Machine) execAugAssign(n python.Node) {
	old, operand := m.eval(n.Target()), m.eval(n.Value())
	m.bind(n.Target(), m.Each(old, func(old Value) Value {
		if l, ok := old.(*List); ok && n.Op() == python.Add && l.At.Kind() != python.Tuple {
			m.activity++
			m.extend(l, operand, n.Value())
			return l
		}
		if d, ok := old.(*Dict); ok && n.Op() == python.BitOr {
			m.activity++
			m.update(d, operand, n.Value(), true)
			return d
		}
		return m.operate(n.Op(), old, operand, n.Target(), n.Value())
	}))
}

// giveBack makes an expression the running function's result on the current path.
func (m *Machine) giveBack(value, at python.Node) {
	var v Value
	if value.IsZero() {
		v = m.literal(None, at)
	} else {
		v = m.eval(value)
	}
	m.frame.result = m.write(m.frame.result, v, m.frame.scope.born, false)
}

func (m *Machine) declareShared(n python.Node) {
	if s := m.frame.scope; s.parent != nil {
		for name := range n.Items() {
			s.shared = append(s.shared, name.Name())
		}
	}
}

func (m *Machine) execDelete(n python.Node) {
	for target := range n.Targets() {
		if target.Kind() != python.Subscript {
			continue
		}
		switch owner := m.eval(target.Value()).(type) {
		case *Dict:
			m.remove(owner, m.eval(target.Right()), target)
		case *List:
			owner.forget(target)
		}
	}
}

// execBroken runs the blocks under a statement with a syntax error, which may have been any kind of header.
func (m *Machine) execBroken(n python.Node) {
	for block := range n.Items() {
		mark := m.enter(m.newBranch(), 0, proceeds)
		m.run(block)
		m.leave(mark)
	}
}

// execTry takes the body to succeed, and each handler as something that may happen after it.
func (m *Machine) execTry(n python.Node) flow {
	probing, began := m.frame.probing, m.Now()
	m.frame.probing = probing || !n.First().IsZero()
	result := m.run(n.Body())
	m.frame.probing = probing
	tried, outer := period{began, m.Now()}, m.tried
	if result == proceeds {
		result = m.run(n.Else())
	}
	for handler := range n.Items() {
		// The fallback for an optional dependency would only hide what the import binds.
		if caught := handler.Test().Source(); caught == "ImportError" || caught == "ModuleNotFoundError" {
			continue
		}
		otherwise := result
		result = m.fork(condition{m.newBranch(), 1}, func() flow {
			m.tried = tried
			m.bind(handler.Target(), nil)
			return m.run(handler.Body())
		}, func() flow { return otherwise })
		// If the body has returned, only a handler leads to the rest of the function.
		if otherwise != returns {
			m.tried = outer
		}
	}
	if final := m.run(n.Finally()); final != proceeds {
		return final
	}
	return result
}

func (m *Machine) execWith(items []python.Node, body python.Node) flow {
	if len(items) == 0 {
		return m.run(body)
	}
	item, result, entered := items[0], proceeds, false
	inside := func(v Value) {
		entered = true
		m.bind(item.Target(), v)
		probing, code := m.frame.probing, item.Value().Source()
		m.frame.probing = probing || strings.Contains(code, "aises") || strings.Contains(code, "suppress(")
		result = m.execWith(items[1:], body)
		m.frame.probing = probing
	}
	switch manager := m.eval(item.Value()).(type) {
	case *suspended:
		m.resume(manager, func(v Value) {
			if !entered {
				inside(v)
			}
		})
		if !entered {
			inside(nil)
		}
	case *instance:
		inside(m.callMethod(manager, "__enter__", item))
		m.callMethod(manager, "__exit__", item)
	case *Outside:
		outer := m.within
		m.within = m.surround(outer, manager)
		inside(manager)
		m.within = outer
	case Object:
		inside(manager)
		m.callMethod(manager, "__exit__", item)
	case pool:
		inside(manager)
	default:
		inside(nil)
	}
	return result
}

func (m *Machine) execCases(subject Value, at python.Node, cases []python.Node) flow {
	if len(cases) == 0 {
		return proceeds
	}
	c := m.matches(subject, at, cases[0].Target())
	if guard := cases[0].Test(); !guard.IsZero() && c != never {
		if passes := m.test(guard); c == always || passes == never {
			c = passes
		} else {
			c = condition{branch: m.newBranch()}
		}
	}
	return m.fork(c, func() flow { return m.run(cases[0].Body()) }, func() flow { return m.execCases(subject, at, cases[1:]) })
}

// matches returns the condition that a subject fits a pattern, and binds the pattern's names.
func (m *Machine) matches(subject Value, at, pattern python.Node) condition {
	switch pattern.Kind() {
	case python.Name:
		m.bind(pattern, subject)
		return always
	case python.String, python.Number, python.True, python.False, python.None, python.Attribute:
		constant := m.eval(pattern)
		if c, ok := m.truth(m.operate(python.Eq, subject, constant, at, pattern)); ok {
			return c
		}
		if pattern.Kind() == python.String {
			m.newest = 0
			m.touch(at)
			return m.equality(at, StringOf(constant))
		}
	case python.Binary:
		left, right := m.matches(subject, at, pattern.Left()), m.matches(subject, at, pattern.Right())
		if left == never || right == always {
			return right
		}
		if right == never || left == always {
			return left
		}
	}
	for part := range pattern.All() {
		if part.Kind() == python.Name && m.owner(part.Name()) == nil {
			m.bind(part, nil)
		}
	}
	return condition{branch: m.newBranch()}
}
