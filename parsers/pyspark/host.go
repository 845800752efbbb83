package pyspark

import (
	"github.com/sparkvet/sparkvet/parsers/notebook"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/parsers/sql"
)

// callable is an object with methods, or one that can be called itself.
type callable interface {
	call(*evaluation, *pyeval.Call) pyeval.Value
}

// These always return nil. Naming them here tells linters that the interface asks for a result.
var _ = [...]callable{&flag{}, runtimeConf{}, rddStream{}, hadoopConf{}}

// owner is an object with attributes.
type owner interface {
	attribute(e *evaluation, name string, at python.Node) pyeval.Value
}

// Magic implements pyeval.Host.
func (e *evaluation) Magic(cell notebook.Cell) {
	if !cell.Env.IsZero() {
		e.setVariable(pyeval.NewScalar(pyeval.Str, cell.Env), pyeval.NewScalar(pyeval.Str, cell.Value), python.Node{})
	}
	for _, statement := range sql.Split(cell.SQL) {
		e.query(statement, nil)
	}
}

// Attribute implements pyeval.Host.
func (e *evaluation) Attribute(o pyeval.Object, name string, at python.Node) pyeval.Value {
	if o, ok := o.(owner); ok {
		return o.attribute(e, name, at)
	}
	return nil
}

// Call implements pyeval.Host.
func (e *evaluation) Call(o pyeval.Object, c *pyeval.Call) pyeval.Value {
	if o, ok := o.(callable); ok {
		return o.call(e, c)
	}
	return e.Unseen(c)
}

// Index implements pyeval.Host.
func (e *evaluation) Index(o pyeval.Object, key pyeval.Value, at python.Node) pyeval.Value {
	switch o := o.(type) {
	case *frame:
		return o.index(e, key, at)
	case *column:
		return o
	case *collected:
		return o.index(key)
	case environ:
		return e.environment[pyeval.StringOf(key)]
	case argv:
		return e.commandLine.word(key)
	case *parsedArguments:
		return o.attribute(e, pyeval.StringOf(key), python.Node{})
	}
	return nil
}

// SetIndex implements pyeval.Host.
func (e *evaluation) SetIndex(o pyeval.Object, key, value pyeval.Value, at python.Node) {
	if _, ok := o.(environ); ok {
		e.setVariable(key, value, at)
	}
}

// Operate implements pyeval.Host.
func (e *evaluation) Operate(op python.Op, left, right pyeval.Value) pyeval.Value {
	if isColumn(left) || isColumn(right) {
		return e.operateOnColumns(op, left, right)
	}
	if count, ok := left.(*rowCount); ok {
		count.compare(op, right)
	} else if count, ok := right.(*rowCount); ok {
		if op == python.Div {
			return share{}
		}
		mirror, _ := op.Mirrored()
		count.compare(mirror, left)
	}
	for _, operand := range [...]pyeval.Value{left, right} {
		if f, ok := operand.(*frame); ok {
			e.Store(f)
		}
	}
	if f, ok := left.(*frame); ok && f.family == rdd && op == python.Add {
		return e.merged(f, e.asFrame(right, rdd))
	}
	return nil
}

// Merge implements pyeval.Host.
func (e *evaluation) Merge(a, b pyeval.Object) pyeval.Object {
	switch a := a.(type) {
	case *frame:
		if b, ok := b.(*frame); ok && a.family == b.family {
			return e.merged(a, b)
		}
	case *session:
		if b, ok := b.(*session); ok && a.kind == b.kind {
			return a
		}
	case *column:
		if _, ok := b.(*column); ok {
			return e.columnOf(a, b)
		}
	}
	return nil
}

// Read implements pyeval.Host.
func (e *evaluation) Read(v pyeval.Value, at python.Node) {
	switch v := v.(type) {
	case *rowCount:
		v.otherUses++
	case *collected:
		v.read(e, at)
	}
	if e.worker != nil {
		e.worker.read(e, v, at)
	}
}

// Store implements pyeval.Host.
func (e *evaluation) Store(o pyeval.Object) {
	switch o := o.(type) {
	case *frame:
		o.use(forever)
	case *rowCount:
		o.otherUses++
	}
}
