package pyeval

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/parsers/python"
)

// Loop is a loop, a comprehension or a reduce that is running.
type Loop struct {
	// At is what is iterated over.
	At    python.Node
	Since Moment
	// Times is the number of rounds, or 0 if that is unknown.
	Times int

	outer *Loop
	// sampling is set while one round stands for any number of them.
	sampling bool
	// carried tells, for each target assigned so far, whether it still derives from the round before.
	carried map[string]bool
}

// Loop returns the innermost running loop, in this function or a caller, or nil.
func (m *Machine) Loop() *Loop { return m.loop }

// repeatsSince reports whether a loop that began after a moment runs an unknown number of times.
func (m *Machine) repeatsSince(moment Moment) bool {
	for loop := m.loop; loop != nil && loop.Since > moment; loop = loop.outer {
		if loop.sampling {
			return true
		}
	}
	return false
}

func (m *Machine) execLoop(n python.Node) flow {
	at, items, broke := n.Test(), Value(nil), false
	if n.Kind() == python.For {
		at, items = n.Value(), m.eval(n.Value())
	}
	result := m.iterate(items, at, n.Body(), func(item Value) flow {
		m.touch(n.Test())
		m.bind(n.Target(), item)
		m.noteCarried(n.Target(), python.Node{}, nil, 0)
		ending := m.run(n.Body())
		broke = ending == breaks && !m.loop.sampling
		return ending
	})
	if result != proceeds || broke || n.Else().IsZero() {
		return result
	}
	completes := always
	if strings.Contains(n.Body().Source(), "break") {
		completes = condition{branch: m.newBranch()}
	}
	return m.fork(completes, func() flow { return m.run(n.Else()) }, func() flow { return proceeds })
}

// iterate runs a round for each known item of a value, and one more for all those that are unknown.
func (m *Machine) iterate(v Value, at, body python.Node, round func(item Value) flow) flow {
	items := m.flatten(v, at)
	loop := m.loops.Hold(Loop{At: at, Since: m.Now(), outer: m.loop, sampling: items.sampled})
	if items.Open.IsZero() && !items.sampled {
		loop.Times = len(items.Items)
	}
	inner, mark := m.frame.loop, len(m.path)
	m.loop, m.frame.loop = loop, loop
	result := m.rounds(items, derivedFrom(v), body, round)
	m.loop, m.frame.loop = loop.outer, inner
	m.leave(mark, returns, exits)
	if result < returns {
		return proceeds
	}
	return result
}

// flatten returns one list for all alternatives of an iterable.
func (m *Machine) flatten(v Value, at python.Node) *List {
	if _, ok := v.(*either); !ok {
		return m.sequence(v, at)
	}
	all := m.NewList(at)
	m.extend(all, v, at)
	return all
}

func (m *Machine) rounds(items *List, unknown Value, body python.Node, round func(Value) flow) flow {
	loop, pace, open := m.loop, m.newPace(), !items.Open.IsZero()
	known := items.Items
	if (len(known) > 1 || open) && !m.affords(loop.At) {
		known, open = nil, true // a known round and an unknown one would double the cost of each nested loop
	}
	if loop.sampling {
		m.widen(body, widened)
	}
	for i, item := range known {
		if result := m.round(item, round); result > continues && !loop.sampling {
			return result
		}
		if !m.keepsUp(&pace, known[i+1:]) {
			open = true
			break
		}
	}
	if open {
		loop.sampling = true
		m.widen(body, widened)
		// The loop may not run at all, so even a round that always leaves does not end the function.
		mark := len(m.path)
		if result := m.round(unknown, round); result == returns && len(m.path) < maxPath {
			m.leave(mark)
			m.enter(m.newBranch(), 0, returns)
		}
		m.widen(body, Assume)
	}
	return proceeds
}

func (m *Machine) round(item Value, round func(Value) flow) flow {
	m.steps++
	mark, result := len(m.path), proceeds
	if item = m.settle(item); mayBeMissing(item) {
		m.Each(item, func(item Value) Value {
			round(item)
			return nil
		})
	} else {
		result = round(item)
	}
	m.leave(mark, breaks, returns, exits)
	return result
}

// widen weakens what is known of the scalars that a loop's body assigns, since one round stands for all.
func (m *Machine) widen(n python.Node, weaken func(Value) Value) {
	switch n.Kind() {
	case python.Name:
		if found := m.owner(n.Name()); found != nil {
			found.value, found.written = m.Each(found.value, weaken), m.Now()
		}
	case python.Assign, python.AugAssign, python.AnnAssign:
		for target := range n.Targets() {
			m.widen(target, weaken)
		}
	case python.Tuple, python.Block, python.If, python.For, python.While, python.With, python.Try, python.Handler:
		for part := range n.Items() {
			m.steps++
			m.widen(part, weaken)
		}
		// Nested loops widen for themselves, so skipping them keeps the cost linear.
		if n.Kind() != python.For && n.Kind() != python.While || !m.spent() {
			m.widen(n.Body(), weaken)
			m.widen(n.Else(), weaken)
		}
	}
}

func widened(v Value) Value {
	if s, ok := v.(*Scalar); ok && (s.Kind == Int || s.Kind == Float) {
		return nil
	}
	return Assume(v)
}

// noteCarried tells the host of an assignment like "x = f(x)" that feeds one round of a loop into the next.
func (m *Machine) noteCarried(target, value python.Node, v Value, since Moment) {
	loop := m.frame.loop
	if loop == nil {
		return
	}
	if loop.carried == nil {
		loop.carried = map[string]bool{}
	}
	if target.Kind() == python.Tuple {
		for part := range target.Items() {
			loop.carried[part.Source()] = false
		}
		return
	}
	name := target.Source()
	carried, seen := loop.carried[name]
	o, isObject := asObject(v)
	carried = (carried || !seen) && isObject && mentions(value, name)
	if loop.carried[name] = carried; carried {
		m.host.Carry(o, since, loop)
	}
}

func mentions(n python.Node, code string) bool {
	for part := range n.All() {
		if (part.Kind() == python.Name || part.Kind() == python.Attribute) && part.Source() == code {
			return true
		}
	}
	return false
}

func (m *Machine) comprehension(n python.Node) Value {
	outer, clauses := m.frame.scope, slices.Collect(n.Items())
	if len(clauses) > maxDepth {
		m.giveUp(n, "code nests too deeply to follow")
		return nil
	}
	source := m.eval(clauses[0].Value())
	m.frame.scope = m.newScope(outer, 2)
	var result Value
	if n.Kind() == python.DictComp {
		d := m.newDict(n)
		m.generate(source, clauses, func() { m.put(d, m.eval(n.Value().Left()), m.eval(n.Value().Right()), n, true) })
		result = d
	} else {
		l := m.NewList(n)
		m.generate(source, clauses, func() { m.push(l, m.eval(n.Value()), n) })
		result = l
	}
	m.frame.scope = outer
	if l, ok := result.(*List); ok && slices.ContainsFunc(l.Items, isObject) || !isData(source) {
		return result
	}
	return source
}

func (m *Machine) generate(source Value, clauses []python.Node, emit func()) {
	clause := clauses[0]
	m.iterate(source, clause.Value(), python.Node{}, func(item Value) flow {
		m.bind(clause.Target(), item)
		mark := len(m.path)
		defer m.leave(mark)
		for filter := range clause.Items() {
			switch c := m.test(filter); c {
			case never:
				return proceeds
			case always:
			default:
				m.enter(c.branch, c.arm, proceeds)
			}
		}
		if rest := clauses[1:]; len(rest) > 0 {
			m.generate(m.eval(rest[0].Value()), rest, emit)
		} else {
			emit()
		}
		return proceeds
	})
}

// reduce is functools.reduce.
func (m *Machine) reduce(c *Call) Value {
	step, items, result := c.Arg(0, ""), c.Arg(1, ""), Value(unset)
	if c.Has(2, "initial") {
		result = c.Arg(2, "initial")
	}
	m.iterate(items, c.Node, python.Node{}, func(item Value) flow {
		if result == unset {
			if result = item; !m.loop.sampling {
				return proceeds
			}
		}
		since := m.Now()
		result = m.CallWith(step, c.Node, result, item)
		if o, ok := result.(Object); ok {
			m.host.Carry(o, since, m.loop)
		}
		return proceeds
	})
	if result == unset {
		return nil
	}
	return result
}
