package pyeval

// Value is what an expression may be: a *Scalar, *List, *Dict, *Function, *Outside, a host's Object, one
// of the evaluator's own kinds, or several alternatives, which Each takes apart. Nil is unknown.
type Value any

// Object is a value that belongs to the host. It embeds Handle or Data, and is comparable.
type Object interface{ isData() bool }

// Handle marks an object that is always true.
type Handle struct{}

func (Handle) isData() bool { return false }

// Data marks an object that stands for unknown data. It may be false, and a copy of it is still itself.
type Data struct{}

func (Data) isData() bool { return true }

// asObject is a type assertion that rules out the commonest values first, since asking for an interface is slow.
func asObject(v Value) (Object, bool) {
	switch v.(type) {
	case nil, *Scalar, *List, *Dict, *Outside, *Function, *instance, *either:
		return nil, false
	}
	o, ok := v.(Object)
	return o, ok
}

func isObject(v Value) bool {
	_, ok := asObject(v)
	return ok
}

func isData(v Value) bool {
	o, ok := asObject(v)
	return ok && o.isData()
}
