package pyeval

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// Call is a call with its arguments evaluated. It is valid only while the call lasts.
type Call struct {
	Node python.Node
	// Method is the name after the dot, or empty if the callee itself is called.
	Method   string
	Args     []Value
	Keywords []Keyword
	// OpenArgs and OpenKeywords are a * and a ** argument whose contents are not all known.
	OpenArgs, OpenKeywords python.Node
}

// Keyword is an argument that is passed by name.
type Keyword struct {
	Name  string
	Key   *Scalar
	Value Value
}

// Name returns the last part of the name that is called.
func (c *Call) Name() python.Node {
	callee := c.Node
	if callee.Kind() == python.Call {
		callee = callee.Value()
	}
	if callee.Kind() == python.Attribute {
		return callee.Label()
	}
	return callee
}

// At returns the place of the call's Name.
func (c *Call) At() job.Span { return c.Name().Span() }

func (c *Call) keyword(name string) int { return keywordIn(c.Keywords, name) }

func keywordIn(keywords []Keyword, name string) int {
	for i := range keywords {
		if keywords[i].Name == name {
			return i
		}
	}
	return -1
}

// Has reports whether an argument is given, at a position or by a name. A negative position is none.
func (c *Call) Has(position int, name string) bool {
	return 0 <= position && position < len(c.Args) || c.keyword(name) >= 0
}

// Arg returns the argument at a position or with a name. It is unknown if there is none.
func (c *Call) Arg(position int, name string) Value {
	if 0 <= position && position < len(c.Args) {
		return c.Args[position]
	}
	if i := c.keyword(name); i >= 0 {
		return c.Keywords[i].Value
	}
	return nil
}

// ArgNode returns where the argument at a position or with a name is written, or else the call's name.
func (c *Call) ArgNode(position int, name string) python.Node {
	i := 0
	for item := range c.Node.Items() {
		if item.Kind() != python.Keyword && i == position {
			return item
		}
		if item.Kind() == python.Keyword && item.Name() == name {
			return item.Value()
		}
		i++
	}
	return c.Name()
}

// Open reports whether the call may have arguments that we cannot see.
func (c *Call) Open() bool { return !c.OpenArgs.IsZero() || !c.OpenKeywords.IsZero() }

// hasOnly reports whether a call has so many positional arguments, and no others.
func (c *Call) hasOnly(count int) bool {
	return len(c.Args) == count && len(c.Keywords) == 0 && !c.Open()
}

// Values yields every argument.
func (c *Call) Values(yield func(Value) bool) {
	for _, v := range c.Args {
		if !yield(v) {
			return
		}
	}
	for _, keyword := range c.Keywords {
		if !yield(keyword.Value) {
			return
		}
	}
}

// keptCall returns a copy of a call that outlasts it.
func (m *Machine) keptCall(c *Call) *Call {
	kept := m.clones.Hold(*c)
	kept.Args, kept.Keywords = m.items.Clone(c.Args), m.keywords.Clone(c.Keywords)
	return kept
}

// newCall lends a call until it is put back among the spares.
func (m *Machine) newCall(n python.Node) *Call {
	c := m.spareCalls.Take()
	*c = Call{Node: n, Args: c.Args[:0], Keywords: c.Keywords[:0]}
	return c
}

// CallWith calls a value with positional arguments.
func (m *Machine) CallWith(callee Value, at python.Node, args ...Value) Value {
	c := m.newCall(at)
	defer m.spareCalls.Put(c)
	c.Args = append(c.Args, args...)
	return m.Invoke(callee, c)
}

func (m *Machine) callMethod(receiver Value, name string, at python.Node) Value {
	return m.invokeMethod(receiver, &Call{Node: at, Method: name})
}

func (m *Machine) evalCall(n python.Node) Value {
	callee := n.Value()
	name := callee.Name()
	if m.host.Ignores(name) {
		return nil
	}
	c := m.newCall(n)
	var result Value
	if callee.Kind() != python.Attribute {
		function := m.eval(callee)
		m.arguments(c, m.isOpaque(function))
		result = m.Invoke(function, c)
	} else {
		receiver := m.eval(callee.Value())
		if _, several := receiver.(*either); several {
			m.arguments(c, false)
			result = m.eachReceiver(receiver, callee, n, func(receiver Value) Value {
				c.Method = name
				return m.invokeMethod(receiver, c)
			})
		} else {
			receiver = m.adopt(receiver, callee, n)
			c.Method = name
			m.arguments(c, m.isOpaque(receiver))
			result = m.invokeMethod(receiver, c)
		}
	}
	m.spareCalls.Put(c)
	return result
}

// isOpaque reports whether the constants that are passed to a value, or to its methods, cannot matter.
func (m *Machine) isOpaque(v Value) bool {
	if o, ok := v.(*Outside); ok {
		return m.watch == nil && !o.modelled
	}
	return v == nil && m.watch == nil || v == inert
}

func (m *Machine) arguments(c *Call, opaque bool) {
	for item := range c.Node.Items() {
		switch item.Kind() {
		case python.Keyword:
			if opaque {
				c.Keywords = append(c.Keywords, Keyword{Name: item.Name(), Value: m.touch(item.Value())})
			} else {
				c.Keywords = append(c.Keywords, Keyword{item.Name(), m.literal(Str, item.Label()), m.eval(item.Value())})
			}
		case python.Starred:
			items := m.flatten(m.eval(item.Value()), item)
			for _, v := range items.Items {
				c.Args = append(c.Args, m.present(v))
			}
			if m.steps += len(items.Items); !items.Exact() {
				c.OpenArgs = item
			}
		case python.DoubleStarred:
			m.spread(c, m.eval(item.Value()), item)
		default:
			if opaque {
				c.Args = append(c.Args, m.touch(item))
			} else {
				c.Args = append(c.Args, m.eval(item))
			}
		}
	}
}

// spread adds the entries of a ** argument to a call's keywords.
func (m *Machine) spread(c *Call, v Value, at python.Node) {
	since := m.Now()
	open := m.Pairs(v, at, func(key, v Value) {
		name, ok := key.(*Scalar)
		if !ok || len(c.Keywords) >= maxKeywords {
			c.OpenKeywords = at
			return
		}
		i := c.keyword(name.String())
		if i < 0 {
			i = len(c.Keywords)
			c.Keywords = append(c.Keywords, Keyword{name.String(), name, missing})
		}
		c.Keywords[i].Key, c.Keywords[i].Value = name, m.write(c.Keywords[i].Value, v, since, false)
	})
	if !open.IsZero() {
		c.OpenKeywords = open
	}
}

func (m *Machine) invokeMethod(receiver Value, c *Call) Value {
	switch receiver := receiver.(type) {
	case nil:
		m.watchCall("."+c.Method, c, nil)
		return m.unseen(c)
	case *Scalar:
		return m.stringMethod(receiver, c)
	case pool:
		return m.poolMethod(c)
	case *List:
		return m.listMethod(receiver, c)
	case *Dict:
		return m.dictMethod(receiver, c)
	case Object:
		return m.callHost(receiver, c)
	}
	callee := m.attribute(receiver, c.Method, c.Name())
	if callee == nil {
		return m.invokeMethod(nil, c)
	}
	return m.Invoke(callee, c)
}

// Invoke calls a value with the arguments of a call.
func (m *Machine) Invoke(callee Value, c *Call) Value {
	switch callee := callee.(type) {
	case *either:
		return m.Each(callee, func(callee Value) Value { return m.Invoke(callee, c) })
	case *Function:
		return m.callFunction(callee, unset, c)
	case *method:
		return m.callFunction(callee.function, callee.self, c)
	case *class:
		return m.instantiate(callee, c)
	case *instance:
		if function, ok := m.instanceAttribute(callee, "__call__", c.Node).(*method); ok {
			return m.Invoke(function, c)
		}
	case *record:
		return m.newNamespace(c, callee.fields)
	case *partial:
		return m.Invoke(callee.function, callee.complete(m.keptCall(c)))
	case *initializer:
		m.initialize(callee, c)
		return nil
	case builtin:
		return m.callBuiltin(callee, c)
	case *Outside:
		return m.callOutside(callee, c)
	case Object:
		c.Method = ""
		return m.callHost(callee, c)
	}
	return m.unseen(c)
}

// unseen returns the result of a call whose code cannot be followed.
func (m *Machine) unseen(c *Call) Value {
	objects := false
	for v := range c.Values {
		if v != nil {
			loosen(v, c.Node)
			objects = objects || holdsObject(v)
		}
	}
	if !objects {
		return nil
	}
	m.activity++
	for v := range c.Values {
		m.store(v)
	}
	return m.host.Unseen(c)
}

func holdsObject(v Value) bool {
	if e, ok := v.(*either); ok {
		return holdsObject(e.arms[0]) || holdsObject(e.arms[1])
	}
	return isObject(v)
}

// partial is a function with some of its arguments, as functools.partial makes it.
type partial struct {
	function Value
	given    *Call
}

// complete adds the given arguments to a call.
func (p *partial) complete(all *Call) *Call {
	all.Args = slices.Concat(p.given.Args, all.Args)
	for _, keyword := range p.given.Keywords {
		if all.keyword(keyword.Name) < 0 {
			all.Keywords = append(all.Keywords, keyword)
		}
	}
	if !p.given.OpenKeywords.IsZero() {
		all.OpenKeywords = p.given.OpenKeywords
	}
	return all
}

// IsCallable reports whether a value is something that Ship can run, or that comes from a library.
func IsCallable(v Value) bool {
	switch v := v.(type) {
	case *Function, *method, *partial, *instance, *Outside, builtin:
		return true
	case *either:
		return IsCallable(v.arms[0]) || IsCallable(v.arms[1])
	}
	return false
}
