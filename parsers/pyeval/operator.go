package pyeval

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

func (m *Machine) evalUnary(n python.Node) Value {
	if n.Op() == python.Not {
		return m.pick(m.test(n), func() Value { return m.newBool(true, n) }, func() Value { return m.newBool(false, n) })
	}
	return m.Each(m.eval(n.Value()), func(v Value) Value {
		switch v := v.(type) {
		case *Scalar:
			if number, ok := v.number(); ok && n.Op() == python.Sub {
				return newNumber(-number, v.Kind, v.Assumed, n.Span())
			}
		case Object:
			return m.host.Operate(n.Op(), v, nil)
		}
		return nil
	})
}

func (m *Machine) evalBinary(n python.Node) Value {
	if n.Op() != python.And && n.Op() != python.Or {
		return m.operate(n.Op(), m.eval(n.Left()), m.eval(n.Right()), n.Left(), n.Right())
	}
	outer := m.newest
	m.newest = 0
	left := m.eval(n.Left())
	var c condition
	if s, ok := left.(*Scalar); ok && s.Assumed && s.known() {
		// A default counts as its value here: os.getenv("A", "8g") or "4g" is 8g.
		c = decided(s.truthy())
	} else {
		c = m.conditionOf(left, n.Left())
	}
	m.newest = max(outer, m.newest)
	if n.Op() == python.And {
		c = c.not()
	}
	v := m.pick(c, func() Value { return m.settle(left) }, func() Value { return m.eval(n.Right()) })
	if isAssumed(left) {
		return m.Each(v, assumeKnown)
	}
	return v
}

// assumeKnown is Assume for a value that would otherwise decide conditions by its type alone.
func assumeKnown(v Value) Value {
	if l, ok := v.(*List); ok && len(l.Items) == 0 {
		return nil
	}
	return Assume(v)
}

// evalCompare works out a comparison of two operands. A chain of them is unknown.
func (m *Machine) evalCompare(n python.Node) Value {
	left := m.eval(n.Left())
	if n.Len() > 1 {
		for comparison := range n.Items() {
			m.store(m.eval(comparison.Value()))
		}
		m.store(left)
		return nil
	}
	comparison := n.First()
	right := m.eval(comparison.Value())
	m.compared, m.operands = n, [2]Value{left, right}
	return m.operate(comparison.Op(), left, right, n.Left(), comparison.Value())
}

// operate applies an operator to two values, which are written at two places.
func (m *Machine) operate(op python.Op, left, right Value, leftAt, rightAt python.Node) Value {
	if left == nil && right == nil {
		return nil
	}
	leftVaries, rightVaries := size(left) > 1, size(right) > 1
	return m.eachPair(left, right, func(left, right Value) Value {
		if op.IsComparison() {
			base, negated := op.Positive()
			if holds, ok := m.compare(base, left, right); ok {
				return m.newBool(holds != negated, leftAt)
			}
		}
		if isObject(left) || isObject(right) {
			return m.host.Operate(op, left, right)
		}
		// A choice of factors often rests on another part of the same default, such as its unit.
		if op.IsComparison() || op == python.Mul && (rightVaries && isAssumed(left) || leftVaries && isAssumed(right)) {
			return nil
		}
		return m.arithmetic(op, piece{value: left, at: leftAt}, piece{value: right, at: rightAt})
	})
}

func (m *Machine) compare(op python.Op, left, right Value) (holds, ok bool) {
	if op == python.In {
		return m.contains(right, left)
	}
	a, aScalar := left.(*Scalar)
	b, bScalar := right.(*Scalar)
	if IsNone(right) && !aScalar && (op == python.Is || op == python.Eq) {
		_, outside := left.(*Outside)
		return false, left != nil && !outside && !isData(left) && (op == python.Is || !isObject(left))
	}
	if !aScalar || !bScalar || !a.certain() || !b.certain() {
		return false, false
	}
	order := cmp.Compare(a.String(), b.String())
	x, xNumber := a.number()
	y, yNumber := b.number()
	if xNumber && yNumber {
		order = cmp.Compare(x, y)
	} else if a.Kind != b.Kind {
		return false, (op == python.Eq || op == python.Is) && (a.Kind == None || b.Kind == None || a.Kind == Str || b.Kind == Str)
	}
	switch op {
	case python.Less:
		return order < 0, true
	case python.LessEq:
		return order <= 0, true
	case python.Greater:
		return order > 0, true
	case python.GreaterEq:
		return order >= 0, true
	}
	return order == 0, true
}

func (m *Machine) contains(container, item Value) (holds, ok bool) {
	s, isScalar := item.(*Scalar)
	if !isScalar || !s.certain() {
		return false, false
	}
	switch container := container.(type) {
	case *Scalar:
		if !m.affordsText(container, s.node) {
			return false, false
		}
		holds = strings.Contains(container.String(), s.String())
		return holds, container.Kind == Str && !container.Assumed && (holds || container.known())
	case *Dict:
		i := container.find(s.String())
		if i < 0 {
			return false, container.entries.Open.IsZero()
		}
		if entry := m.settle(container.entries.Items[i]); entry != missing {
			return true, !mayBeMissing(entry)
		}
		return false, container.entries.Open.IsZero() && lastIndex(container.keys[:i], s.String()) < 0
	case *List:
		if m.steps += len(container.Items) / 8; len(container.Items) > shortList && !m.affords(container.At) {
			return false, false
		}
		ok = container.Exact()
		for _, other := range container.Items {
			equal, known := m.compare(python.Eq, s, other)
			if equal && known {
				return true, true
			}
			ok = ok && known
		}
		return false, ok
	}
	return false, false
}

func (m *Machine) arithmetic(op python.Op, left, right piece) Value {
	a, _ := left.value.(*Scalar)
	b, _ := right.value.(*Scalar)
	aText, bText := a != nil && a.Kind == Str, b != nil && b.Kind == Str
	switch {
	case op == python.Add && (aText || bText):
		return m.assemble(left.at, left, right)
	case op == python.Mod && aText:
		return m.percent(a, right.value, right.at)
	case op == python.Div && bText && (aText || a == nil):
		return m.joinPath([]piece{left, right}, left.at)
	case a != nil && b != nil:
		return calculate(op, a, b, left.at.Span().Through(right.at.Span()))
	}
	_, aList := left.value.(*List)
	_, bList := right.value.(*List)
	if op == python.Add && (aList || bList) {
		sum := m.NewList(left.at)
		m.extend(sum, left.value, left.at)
		m.extend(sum, right.value, right.at)
		return sum
	}
	_, aDict := left.value.(*Dict)
	_, bDict := right.value.(*Dict)
	if op == python.BitOr && (aDict || bDict) {
		union := m.newDict(left.at)
		m.update(union, left.value, left.at, false)
		m.update(union, right.value, right.at, false)
		return union
	}
	return derivedFrom(left.value)
}

func calculate(op python.Op, a, b *Scalar, at job.Span) Value {
	x, okX := a.number()
	y, okY := b.number()
	if !okX || !okY {
		return nil
	}
	kind, result := max(a.Kind, b.Kind), math.NaN()
	switch op {
	case python.Add:
		result = x + y
	case python.Sub:
		result = x - y
	case python.Mul:
		result = x * y
	case python.Div:
		kind, result = Float, x/y
	case python.FloorDiv:
		result = math.Floor(x / y)
	case python.Mod:
		result = x - y*math.Floor(x/y)
	case python.Pow:
		if result = math.Pow(x, y); y < 0 {
			kind = Float
		}
	case python.ShiftLeft:
		result = x * math.Pow(2, y)
	}
	return newNumber(result, kind, a.Assumed || b.Assumed, at)
}

// newNumber returns an Int or a Float, or unknown for what a float64 does not hold exactly.
func newNumber(number float64, kind Kind, assumed bool, at job.Span) Value {
	if !(math.Abs(number) < 1<<53) {
		return nil
	}
	text := formatFloat(number)
	if kind == Int {
		text = strconv.FormatInt(int64(number), 10)
	}
	s := NewScalar(kind, job.Literal(text, at))
	s.Assumed = assumed
	return s
}
