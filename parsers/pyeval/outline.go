package pyeval

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/notebook"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// outline lists what the top level of a module or of a class does. Programs share it, so it never changes.
type outline struct {
	statements []python.Node
	// names numbers what the statements bind or change, and bindings lists the statements for each number.
	// Star imports are under "*".
	names    map[string]int
	bindings [][]int
	// classes holds the outlines of a module's classes.
	classes map[python.Node]*outline
	// acts is set if importing the module has an effect.
	acts bool
	// ordered is set if a name's value may depend on statements that do not show it, so all must run in order.
	ordered bool
	// assigns is set once a statement is an assignment.
	assigns bool
}

func (m *Machine) newOutline(source *job.Source) *outline {
	o := &outline{names: map[string]int{}, classes: map[python.Node]*outline{}}
	for _, cell := range notebook.Load(source).Cells {
		if cell.Code == nil {
			continue
		}
		for statement := range cell.Code.Root().Items() {
			switch statement.Kind() {
			case python.Function:
			case python.Class:
				o.classes[statement] = classOutline(statement)
			default:
				if statement.Kind() == python.If && strings.Contains(statement.Test().Source(), "__name__") {
					continue
				}
				o.acts = o.acts || statement.Value().Kind() != python.String && m.host.Acts(statement.Source())
			}
			o.ordered = o.ordered || o.callsOwn(statement)
			o.add(statement)
		}
	}
	return o
}

// callsOwn reports whether a statement calls one of the module's own functions for its effect, or as a decorator.
func (o *outline) callsOwn(statement python.Node) bool {
	callee := statement.Decorator()
	if statement.Kind() == python.Expression {
		callee = statement.Value()
	}
	if callee.Kind() == python.Call {
		callee = callee.Value()
	}
	return callee.Kind() == python.Name && o.firstBinding(callee.Name()).Kind() == python.Function
}

func classOutline(class python.Node) *outline {
	o := &outline{names: make(map[string]int, class.Body().Len())}
	for statement := range class.Body().Items() {
		o.add(statement)
	}
	return o
}

func (o *outline) add(statement python.Node) {
	o.statements = append(o.statements, statement)
	o.file(statement)
}

// file lists the last statement under the names that one of its parts binds or changes.
func (o *outline) file(n python.Node) {
	switch n.Kind() {
	case python.Name, python.Function, python.Class:
		o.fileUnder(n.Name())
	case python.Alias:
		o.fileUnder(boundBy(n))
	case python.Assign, python.AugAssign, python.AnnAssign, python.Delete, python.WithItem:
		for target := range n.Targets() {
			o.file(target)
		}
	case python.Expression, python.Attribute, python.Subscript, python.Starred:
		o.file(n.Value())
	case python.Call:
		if n.Value().Kind() == python.Attribute {
			o.file(n.Value())
		}
	case python.Import, python.ImportFrom, python.Tuple, python.List, python.Block, python.If, python.For, python.While,
		python.With, python.Try, python.Handler, python.Match, python.Case:
		for item := range n.Items() {
			o.file(item)
		}
		o.file(n.Body())
		o.file(n.Else())
		o.file(n.Finally())
	}
}

func (o *outline) fileUnder(name string) {
	number, known := o.names[name]
	if !known {
		number, o.names[name], o.bindings = len(o.bindings), len(o.bindings), append(o.bindings, nil)
	}
	// What stands between two statements for one name may read it, and a star import may replace anything.
	earlier, last := o.bindings[number], len(o.statements)-1
	apart := known && name != "*" && earlier[len(earlier)-1] < last-1 && o.statements[earlier[0]].Kind() == python.Assign &&
		(len(earlier) > 1 || !repeats(o.statements[last], o.statements[earlier[0]]))
	o.ordered = o.ordered || apart || name == "*" && o.assigns
	o.assigns = o.assigns || o.statements[last].Kind() == python.Assign
	o.bindings[number] = append(earlier, last)
}

// repeats reports whether a statement assigns the same literal as an earlier one.
func repeats(statement, earlier python.Node) bool {
	return statement.Value().Kind().IsLiteral() && statement.Value().Source() == earlier.Value().Source()
}

// firstBinding returns the first statement that binds a name, if there is one.
func (o *outline) firstBinding(name string) python.Node {
	if number, ok := o.names[name]; ok {
		return o.statements[o.bindings[number][0]]
	}
	return python.Node{}
}
