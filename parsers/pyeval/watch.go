package pyeval

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

const (
	// maxSplits is how many branches may give a watched call separate alternatives. What depends on
	// further ones is unknown.
	maxSplits = 4
	// maxNesting is how deeply containers may nest in a watched argument.
	maxNesting = 32
)

// Callee describes a call to code outside the project.
type Callee struct {
	// Name is dotted, from the imported module on: "subprocess.run", "boto3.client().run_job_flow".
	// On an unknown receiver it starts with the dot.
	Name string
	// Method is the last part of Name.
	Method string
	// Class is the project's own class, if the call constructs a subclass of an outside one.
	Class    string
	Keywords []string
}

// Watched is one alternative of a call that the caller asked to see.
type Watched struct {
	Callee
	// At is the last part of the name that is called.
	At   job.Span
	Args []*tree.Node
	// Kwargs is a Map. An outside object among the arguments is an open Map of its own keywords.
	Kwargs *tree.Node
	// Given holds the keywords that Class was called with, while Kwargs holds those that it passed on.
	Given *tree.Node
	// Within holds the outside context managers and decorators around the call, outermost first.
	Within []*Watched
	// Decorates is the name of the function, if the call is its decorator. Returns is what that gives back.
	Decorates job.Span
	Returns   *tree.Node
	// Uncalled is the name of the function that was run without a caller to find the call, if any.
	Uncalled job.Span
}

type watcher struct {
	watch   func(Callee) bool
	watched []*Watched
	within  []*Watched
	// undecidedIn is the first branch that the conversion of an argument found undecided, or 0.
	undecidedIn int32
	// maySplit is set while such a branch makes the conversion start again, once for each arm.
	maySplit bool
}

// Watched lists the selected calls, in the order in which they were made.
func (m *Machine) Watched() []*Watched {
	if len(m.watched) == 0 {
		return nil
	}
	called := make(map[job.Span]bool, len(m.calls))
	for _, name := range m.calls {
		called[name] = true
	}
	return slices.DeleteFunc(m.watched, func(w *Watched) bool { return called[w.Uncalled] })
}

func describe(name string, c *Call) Callee {
	callee := Callee{Name: name, Method: name[strings.LastIndexByte(name, '.')+1:], Keywords: make([]string, len(c.Keywords))}
	for i, keyword := range c.Keywords {
		callee.Keywords[i] = keyword.Name
	}
	return callee
}

// watchCall records a call to an outside name if it is selected. Heir is the instance that it initialises.
func (m *Machine) watchCall(name string, c *Call, heir *instance) []*Watched {
	if m.watch == nil {
		return nil
	}
	callee := describe(name, c)
	if heir != nil {
		callee.Class = heir.class.node.Name()
	}
	if !m.watch(callee) {
		return nil
	}
	m.activity++
	m.noteDeed(c)
	start := len(m.watched)
	m.splitCall(maxSplits, func() *Watched {
		w := m.convert(callee, c)
		if heir != nil {
			w.At, w.Given = heir.made.At(), m.keywordData(heir.made, 0)
		}
		return w
	})
	return slices.Clone(m.watched[start:])
}

// splitCall records what a conversion gives on each path through the branches that it depends on.
func (m *Machine) splitCall(splits int, convert func() *Watched) {
	m.undecidedIn, m.maySplit = 0, splits > 0
	w := convert()
	branch := m.undecidedIn
	m.maySplit = false
	if branch == 0 || splits == 0 {
		m.watched = append(m.watched, w)
		return
	}
	for arm := range uint8(2) {
		mark := m.enter(branch, arm, proceeds)
		m.splitCall(splits-1, convert)
		m.leave(mark)
	}
}

func (m *Machine) convert(callee Callee, c *Call) *Watched {
	w := &Watched{Callee: callee, At: c.At(), Kwargs: m.keywordData(c, 0), Within: m.within}
	for i, v := range c.Args {
		w.Args = append(w.Args, m.data(v, c.ArgNode(i, "")))
	}
	if !c.OpenArgs.IsZero() {
		w.Args = append(w.Args, tree.UnknownAt(c.OpenArgs.Span()))
	}
	if m.uncalled != nil {
		w.Uncalled = m.uncalled.Name()
	}
	return w
}

// surround adds the call that made an outside value to a list of those around some code.
func (m *Machine) surround(within []*Watched, o *Outside) []*Watched {
	if o.call == nil {
		return within
	}
	return append(slices.Clip(within), m.convert(describe(strings.TrimSuffix(o.name, "()"), o.call), o.call))
}

func (m *Machine) watchDecorator(o *Outside, f *Function, at python.Node) {
	watched := o.watched
	if o.call == nil {
		watched = m.watchCall(o.name, &Call{Node: at}, nil)
	}
	for _, w := range watched {
		w.Decorates = f.Name()
	}
	f.decorators, f.within = append(f.decorators, watched...), m.surround(f.within, o)
}

func (m *Machine) data(v Value, at python.Node) *tree.Node { return m.nestedData(v, at, 0) }

// decide returns the alternative that the current path selects. If it selects none, the value is unknown.
func (m *Machine) decide(v Value) Value {
	v = m.settle(v)
	if e, ok := v.(*either); ok {
		if m.undecidedIn == 0 {
			m.undecidedIn = e.branch
		}
		return nil
	}
	return v
}

func (m *Machine) nestedData(v Value, at python.Node, depth int) *tree.Node {
	if m.steps += 2; depth > maxNesting || depth > 1 && !m.affords(at) {
		return tree.UnknownAt(at.Span())
	}
	switch v := m.decide(v).(type) {
	case *Scalar:
		if v.Kind == None {
			return &tree.Node{Kind: tree.Null, At: v.Text().Span()}
		}
		return tree.Leaf(v.Text())
	case *List:
		return m.listData(v, depth)
	case *Dict:
		return m.dictData(v, depth)
	case *Outside:
		if v.call != nil && len(v.call.Keywords) > 0 && isCapitalised(v.call.Name().Source()) {
			object := m.keywordData(v.call, depth+1)
			object.Open = append(object.Open, object.At)
			return object
		}
	}
	return tree.UnknownAt(at.Span())
}

func isCapitalised(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// listData keeps the place of what may add items as an unknown item, so that a command's words stay in order.
func (m *Machine) listData(l *List, depth int) *tree.Node {
	if !m.affordsItems(l, l.At) {
		return tree.UnknownAt(l.At.Span())
	}
	list := &tree.Node{Kind: tree.List, At: l.At.Span(), Open: spans(l.Open)}
	if l.sampled {
		list.Open = append(list.Open, list.At)
	}
	list.Items = slices.Grow(list.Items, len(l.Items))
	written := displayed(l)
	for i, item := range l.Items {
		at := l.At
		if i < len(written) {
			at = written[i]
		}
		if slices.Contains(l.gaps, i) {
			list.Items = append(list.Items, tree.UnknownAt(l.Open.Span()))
		}
		if item = m.decide(item); item != missing {
			list.Items = append(list.Items, m.nestedData(item, at, depth+1))
		}
	}
	if len(l.gaps) > 1 && slices.Contains(l.gaps, len(l.Items)) {
		list.Items = append(list.Items, tree.UnknownAt(l.Open.Span()))
	}
	return list
}

// displayed returns where a list's first items are written, as far as a display shows that.
func displayed(l *List) []python.Node {
	var items []python.Node
	if kind := l.At.Kind(); kind == python.List || kind == python.Tuple {
		for item := range l.At.Items() {
			if item.Kind() == python.Starred || len(items) == shortList {
				break
			}
			items = append(items, item)
		}
	}
	return items
}

func (m *Machine) dictData(d *Dict, depth int) *tree.Node {
	if !m.affordsItems(&d.entries, d.entries.At) {
		return tree.UnknownAt(d.entries.At.Span())
	}
	dict := &tree.Node{Kind: tree.Map, At: d.entries.At.Span(), Open: spans(d.entries.Open)}
	dict.Entries = slices.Grow(dict.Entries, len(d.entries.Items))
	for _, entry := range d.entries.Items {
		switch entry := m.decide(entry).(type) {
		case *pair:
			value := m.nestedData(m.valueOf(entry), d.entries.At, depth+1)
			if value.Kind == tree.Unknown {
				value = tree.UnknownAt(entry.key.Text().Span())
			}
			dict.Entries = append(dict.Entries, tree.Entry{Key: entry.key.Text(), Value: value, Group: entry.key.Group()})
		case nil:
			dict.Open = append(dict.Open, dict.At)
		}
	}
	return dict
}

func (m *Machine) keywordData(c *Call, depth int) *tree.Node {
	dict := &tree.Node{Kind: tree.Map, At: c.At(), Open: spans(c.OpenKeywords)}
	dict.Entries = slices.Grow(dict.Entries, len(c.Keywords))
	for _, keyword := range c.Keywords {
		if m.maySplit && m.undecidedIn != 0 {
			break
		}
		if v := m.decide(keyword.Value); v != missing {
			value := m.nestedData(v, c.ArgNode(-1, keyword.Name), depth)
			dict.Entries = append(dict.Entries, tree.Entry{Key: keyword.Key.Text(), Value: value, Group: keyword.Key.Group()})
		}
	}
	return dict
}

func spans(n python.Node) []job.Span {
	if n.IsZero() {
		return nil
	}
	return []job.Span{n.Span()}
}
