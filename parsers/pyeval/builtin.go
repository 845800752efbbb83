package pyeval

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// builtin is one of Python's own functions, by name.
type builtin string

// inert stands for those that do nothing to their arguments and return nothing we can know.
const inert builtin = "print"

// allocator is object.__new__.
const allocator builtin = "__new__"

// Range is a range that is too long to list.
type Range struct{ Len int64 }

// maxRange is the longest range that is listed.
const maxRange = 32

// builtinName returns the value of a name that the program does not bind.
func (m *Machine) builtinName(n python.Node) Value {
	mod := m.frame.scope.module
	switch name := n.Source(); name {
	case "__name__":
		if mod == m.entry {
			return NewScalar(Str, job.Literal("__main__", n.Span()))
		}
		return NewScalar(Str, job.Literal(mod.path, n.Span()))
	case "__file__":
		return NewScalar(Str, job.Concat(job.Unknown(n.Span()), job.Literal("/"+mod.path, n.Span())))
	case "print", "issubclass", "type", "repr", "id", "callable", "open", "any", "all", "sum", "abs",
		"Exception", "ValueError", "TypeError", "RuntimeError":
		return inert
	case "str", "int", "float", "bool", "round", "len", "min", "max", "range", "list", "tuple", "set", "frozenset", "sorted",
		"reversed", "iter", "next", "dict", "enumerate", "zip", "map", "filter", "getattr", "setattr", "hasattr", "super", "vars", "reduce",
		"isinstance":
		return builtin(name)
	default:
		if v, ok := m.starred(mod, name, m.Now(), false); ok || m.watch == nil {
			return v
		}
		for _, star := range slices.Backward(mod.stars) {
			if o, ok := star.(*Outside); ok {
				return m.outsideAttribute(o, name, true)
			}
		}
		return nil
	}
}

func (m *Machine) callBuiltin(name builtin, c *Call) Value {
	switch name {
	case inert:
		return nil
	case allocator:
		if class, ok := c.Arg(0, "").(*class); ok {
			return m.newInstance(class, c)
		}
		return nil
	case "dict":
		return m.makeDict(c)
	case "min", "max":
		if len(c.Keywords) > 0 || c.Open() {
			return nil
		}
		return extreme(c.Args, name == "max")
	case "isinstance":
		return m.Each(c.Arg(0, ""), func(v Value) Value { return m.isInstance(v, c.Arg(1, ""), c.Node) })
	case "range":
		return m.makeRange(c)
	case "zip":
		return m.zip(c)
	case "reduce":
		return m.reduce(c)
	case "map":
		return m.mapCall(c)
	case "filter":
		return m.sample(c.Arg(1, ""), c.Node)
	case "super":
		if f := m.frame.function; f != nil && f.owner != nil {
			return &super{m.frame.self, f.owner}
		}
		return nil
	case "getattr", "setattr", "hasattr":
		return m.eachPair(c.Arg(0, ""), c.Arg(1, ""), func(owner, key Value) Value { return m.reflect(name, owner, StringOf(key), c) })
	case "list", "tuple", "set":
		if len(c.Args) == 0 {
			return m.NewList(c.Node)
		}
	}
	return m.Each(c.Arg(0, ""), func(v Value) Value { return m.convertValue(name, v, c) })
}

// convertValue is a builtin of one argument.
func (m *Machine) convertValue(name builtin, v Value, c *Call) Value {
	s, isScalar := v.(*Scalar)
	switch name {
	case "str":
		if isScalar {
			return s.with(s.Text())
		}
	case "int", "float", "round":
		if isScalar && c.hasOnly(1) && s.length() <= shortText {
			return toNumber(s, name)
		}
	case "bool":
		if holds, ok := m.truth(v); ok && holds.branch == 0 {
			return m.newBool(holds == always, c.Node)
		}
	case "len":
		if l, ok := v.(*List); ok && l.Exact() {
			return m.newInt(int64(len(l.Items)), c.Node)
		}
		if d, ok := v.(*Dict); ok && len(d.keys) == 0 && d.entries.Open.IsZero() {
			return m.newInt(0, c.Node)
		}
	case "vars":
		if isObject(v) {
			return v
		}
		return m.attributesOf(v, c.Node)
	case "next":
		if l, ok := v.(*List); ok && len(l.Items) > 0 && !l.sampled && !mayBeMissing(l.Items[0]) {
			l.sampled = true // which item comes next is not kept
			return l.Items[0]
		}
	case "enumerate":
		items := m.sequence(v, c.Node)
		start, ok := IntOf(c.Arg(1, "start"))
		counted := items.Exact() && (ok || !c.Has(1, "start"))
		return m.mapItems(items, func(i int, item Value) Value {
			if !counted {
				return m.NewList(c.Node, nil, item)
			}
			return m.NewList(c.Node, m.newInt(start+int64(i), c.Node), item)
		})
	default:
		return m.copyItems(name, v, c.Node)
	}
	return nil
}

// copyItems is list, set, sorted and their like. Those that reorder the items give a sample of them.
func (m *Machine) copyItems(name builtin, v Value, at python.Node) Value {
	if _, long := v.(Range); long || isData(v) {
		return v
	}
	if name != "list" && name != "tuple" && name != "iter" {
		return m.sample(v, at)
	}
	return m.mapItems(m.sequence(v, at), func(_ int, item Value) Value { return item })
}

// sample returns a list that has some of a value's items, in some order.
func (m *Machine) sample(v Value, at python.Node) Value {
	l := m.mapItems(m.flatten(v, at), func(_ int, item Value) Value { return item })
	l.sampled = l.sampled || len(l.Items) > 1
	return l
}

func toNumber(s *Scalar, name builtin) Value {
	number, err := strconv.ParseFloat(strings.TrimSpace(s.String()), 64)
	switch {
	case err != nil:
		return nil
	case name == "float":
		return newNumber(number, Float, s.Assumed, s.Text().Span())
	case name == "round":
		return newNumber(math.RoundToEven(number), Int, s.Assumed, s.Text().Span())
	}
	return newNumber(number, Int, s.Assumed, s.Text().Span())
}

func extreme(values []Value, greatest bool) Value {
	var best *Scalar
	bestNumber, assumed := 0.0, false
	for _, v := range values {
		s, ok := v.(*Scalar)
		if !ok {
			return nil
		}
		number, ok := s.number()
		if !ok {
			return nil
		}
		if assumed = assumed || s.Assumed; best == nil || number != bestNumber && number > bestNumber == greatest {
			best, bestNumber = s, number
		}
	}
	if best == nil {
		return nil
	}
	if assumed {
		return Assume(best)
	}
	return best
}

// RangeOf reads the arguments of range(), which Spark's range shares.
func RangeOf(args []Value) (start, step, length int64, ok bool) {
	numbers := make([]int64, len(args))
	for i, arg := range args {
		if numbers[i], ok = IntOf(arg); !ok || numbers[i] > 1<<53 || numbers[i] < -1<<53 {
			return 0, 0, 0, false
		}
	}
	switch len(numbers) {
	case 0:
		return 0, 0, 0, false
	case 1:
		numbers = []int64{0, numbers[0], 1}
	case 2:
		numbers = append(numbers, 1)
	}
	start, step = numbers[0], numbers[2]
	if step == 0 {
		return 0, 0, 0, false
	}
	return start, step, max(int64(math.Ceil(float64(numbers[1]-start)/float64(step))), 0), true
}

func (m *Machine) makeRange(c *Call) Value {
	start, step, length, ok := RangeOf(c.Args)
	if !ok || slices.ContainsFunc(c.Args, isAssumed) {
		return nil
	}
	if length > maxRange {
		return Range{length}
	}
	l := m.NewList(c.Node)
	for i := range length {
		l.Items = append(l.Items, m.newInt(start+i*step, c.Node))
	}
	return l
}

func (m *Machine) zip(c *Call) Value {
	lists, length := make([]*List, len(c.Args)), maxItems
	for i, arg := range c.Args {
		if lists[i] = m.flatten(arg, c.Node); !lists[i].Exact() {
			return nil
		}
		length = min(length, len(lists[i].Items))
	}
	if len(lists) == 0 || c.Open() {
		return nil
	}
	return m.mapItems(&List{Items: lists[0].Items[:length], At: c.Node}, func(i int, _ Value) Value {
		row := m.NewList(c.Node)
		for _, l := range lists {
			row.Items = append(row.Items, l.Items[i])
		}
		return row
	})
}

func (m *Machine) mapCall(c *Call) Value {
	results, others := m.NewList(c.Node), make([]Value, max(len(c.Args)-2, 0))
	m.iterate(c.Arg(1, ""), c.Node, python.Node{}, func(item Value) flow {
		m.push(results, m.CallWith(c.Arg(0, ""), c.Node, append([]Value{item}, others...)...), c.Node)
		return proceeds
	})
	return results
}

// reflect is getattr, setattr or hasattr.
func (m *Machine) reflect(function builtin, owner Value, name string, c *Call) Value {
	switch {
	case strings.Contains(name, job.Hole):
		m.store(c.Arg(2, ""))
	case function == "setattr":
		m.keep(c.Arg(2, ""))
		m.setAttribute(owner, name, c.Arg(2, ""), c.Node)
	case function == "getattr" && len(c.Args) == 3 && m.lacks(owner, name):
		return Assume(c.Args[2])
	case function == "getattr" && (len(c.Args) == 2 || !isObject(owner)):
		return m.attribute(owner, name, c.ArgNode(1, ""))
	}
	return nil
}

// IsBuiltin reports whether a value is one of Python's own functions, such as list.
func IsBuiltin(v Value) bool {
	_, ok := v.(builtin)
	return ok
}
