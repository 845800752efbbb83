package pyeval

import (
	"math"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/parsers/shell"
)

// callLibrary is the functions of the standard library through which settings, paths and commands pass.
func (m *Machine) callLibrary(name string, c *Call) (Value, bool) {
	arg := c.Arg(0, "")
	switch name {
	case "os.path.join", "pathlib.Path", "pathlib.PurePath", "pathlib.PurePosixPath":
		return m.joinPath(argumentPieces(c), c.Node), true
	case "os.path.abspath", "os.path.realpath", "os.path.normpath", "os.path.expanduser", "os.fspath",
		// Indentation means nothing in a query or a command, and data stays data when it is serialised.
		"textwrap.dedent", "json.dumps":
		return arg, true
	case "json.loads":
		if _, text := arg.(*Scalar); !text {
			return arg, true
		}
		return nil, true
	case "typing.cast":
		return m.annotated(c.Arg(1, "val"), c.ArgNode(0, "typ"), m.frame.scope), true
	case "copy.copy":
		return m.copyOf(arg, c.Node, 1), true
	case "copy.deepcopy":
		return m.copyOf(arg, c.Node, maxNesting), true
	case "collections.OrderedDict":
		return m.makeDict(c), true
	case "collections.defaultdict":
		d := m.newDict(c.Node)
		d.entries.Open = c.Node // reading a key adds it
		return d, true
	case "types.SimpleNamespace":
		return m.newNamespace(c, nil), true
	case "collections.namedtuple":
		return newRecord(c.Arg(1, "field_names")), true
	case "dataclasses.asdict":
		return m.attributesOf(arg, c.Node), true
	case "contextlib.closing":
		return arg, true
	case "importlib.import_module":
		return m.Each(arg, func(name Value) Value { return m.importByName(name, c) }), true
	case "concurrent.futures.ThreadPoolExecutor", "multiprocessing.pool.ThreadPool":
		return pool{}, true
	case "threading.Thread":
		arguments := m.flatten(c.Arg(3, "args"), c.Node)
		if target := c.Arg(1, "target"); arguments.Exact() && !c.Has(4, "kwargs") {
			m.CallWith(target, c.Node, arguments.Items...)
			return nil, true
		}
	case "functools.reduce":
		return m.reduce(c), true
	case "functools.partial":
		given := m.keptCall(c)
		given.Args = given.Args[min(1, len(given.Args)):]
		return &partial{arg, given}, true
	case "dataclasses.field":
		if c.Has(-1, "default_factory") {
			return m.CallWith(c.Arg(-1, "default_factory"), c.Node), true
		}
		return c.Arg(-1, "default"), true
	case "shlex.join":
		return m.Each(arg, func(v Value) Value {
			words := m.mapItems(m.sequence(v, c.Node), func(_ int, word Value) Value { return m.onScalar("shlex.quote", word, c) })
			return m.join(m.computed(Str, " ", c.Name()), words, c.Node)
		}), true
	case "os.path.dirname", "shlex.quote", "shlex.split", "math.ceil", "math.floor":
		return m.Each(arg, func(v Value) Value { return m.onScalar(name, v, c) }), true
	}
	return nil, false
}

// onScalar is a function of the standard library that takes one scalar.
func (m *Machine) onScalar(name string, v Value, c *Call) Value {
	s, ok := v.(*Scalar)
	if !ok {
		return nil
	}
	switch name {
	case "os.path.dirname":
		return parentOf(s)
	case "shlex.quote":
		if strings.Contains(s.String(), "'") {
			return nil
		}
		quote := piece{value: m.computed(Str, "'", c.Name())}
		return m.assemble(c.Node, quote, piece{value: s}, quote)
	case "shlex.split":
		return m.stringList(s, shell.Split(s.Text()), c.Node)
	}
	number, ok := s.number()
	if !ok {
		return nil
	}
	if name == "math.ceil" {
		return newNumber(math.Ceil(number), Int, s.Assumed, c.Node.Span())
	}
	return newNumber(math.Floor(number), Int, s.Assumed, c.Node.Span())
}

// pool is a pool of threads, which calls the functions that it is given.
type pool struct{}

func (m *Machine) poolMethod(c *Call) Value {
	if len(c.Args) == 0 || c.Method != "map" && c.Method != "submit" {
		return m.unseen(c)
	}
	if c.Method == "map" {
		return m.mapCall(c)
	}
	task := m.keptCall(c)
	task.Args = task.Args[1:]
	m.store(m.Invoke(c.Args[0], task))
	return nil
}

// copyOf copies the containers in a value, down to a depth.
func (m *Machine) copyOf(v Value, at python.Node, depth int) Value {
	if depth == 0 || m.spent() {
		return v
	}
	return m.Each(v, func(v Value) Value {
		switch v := v.(type) {
		case *List:
			return m.mapItems(v, func(_ int, item Value) Value { return m.copyOf(item, at, depth-1) })
		case *Dict:
			entries := m.view(v, func(p *pair) Value { return &pair{p.key, m.copyOf(m.valueOf(p), at, depth-1)} })
			return &Dict{entries: *entries, keys: slices.Clone(v.keys[:len(entries.Items)]), doubted: v.doubted}
		}
		return v
	})
}
