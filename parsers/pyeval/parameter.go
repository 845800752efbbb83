package pyeval

import "github.com/sparkvet/sparkvet/parsers/python"

func (m *Machine) bindParameters(f *Function, self Value, c *Call) {
	args, s := c.Args, m.frame.scope
	for parameter := range f.node.Items() {
		name := parameter.Name()
		var v Value = missing
		switch op := parameter.Op(); {
		case op == python.VarPositional:
			rest := m.NewList(parameter)
			if self != unset {
				m.push(rest, self, parameter)
			}
			m.extend(rest, &List{Items: args, Open: c.OpenArgs}, parameter)
			v, self, args = rest, unset, nil
		case op == python.VarKeyword:
			v = m.otherKeywords(f, c, parameter)
		case op != python.KeywordOnly && self != unset:
			v, self = self, unset
		case op != python.KeywordOnly && len(args) > 0:
			v, args = args[0], args[1:]
		case c.keyword(name) >= 0:
			v = c.Arg(-1, name)
		}
		if mayBeMissing(v) {
			v = m.withDefault(v, f, parameter, c.Open())
		}
		if v = m.annotated(v, parameter.Annotation(), f.closure); len(s.variables) == 0 {
			m.frame.self = v
		}
		if s.find(name) == nil {
			m.declare(s, name, v)
		}
	}
}

// withDefault fills in a parameter's default on the paths where no argument was given.
func (m *Machine) withDefault(given Value, f *Function, parameter python.Node, open bool) Value {
	fallback := m.defaultOf(f, parameter, open)
	return m.split(given, func(v Value) Value {
		if v == missing {
			return fallback
		}
		return v
	})
}

func (m *Machine) defaultOf(f *Function, parameter python.Node, open bool) Value {
	if i := keywordIn(f.presets, parameter.Name()); i >= 0 {
		return f.presets[i].Value
	}
	var fallback Value
	if i := keywordIn(f.defaults, parameter.Name()); i >= 0 {
		fallback = m.settle(f.defaults[i].Value)
	} else if literal := parameter.Value(); !literal.IsZero() {
		fallback = m.eval(literal)
	}
	if !open {
		return fallback
	}
	// A default such as None or [] says nothing of what a caller that we cannot see passes.
	if s, ok := fallback.(*Scalar); ok && s.Kind != None {
		return Assume(s)
	}
	return nil
}

// otherKeywords returns the keyword arguments that no parameter takes by name.
func (m *Machine) otherKeywords(f *Function, c *Call, at python.Node) *Dict {
	d := m.newDict(at)
	d.entries.Open = c.OpenKeywords
	for _, keyword := range c.Keywords {
		taken := false
		for parameter := range f.node.Items() {
			taken = taken || parameter != at && parameter.Name() == keyword.Name
		}
		if !taken {
			m.putKeyword(d, keyword, at)
		}
	}
	return d
}
