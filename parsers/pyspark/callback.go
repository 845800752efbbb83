package pyspark

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// The functions here tell from the shape of a callback how many rows it gives. They do not evaluate it.

// definitionOf returns the def or lambda of a value, or the zero node.
func definitionOf(v pyeval.Value) python.Node {
	if f, ok := v.(*pyeval.Function); ok {
		return f.Node()
	}
	return python.Node{}
}

func lastParameter(definition python.Node) (name string) {
	for parameter := range definition.Items() {
		name = parameter.Name()
	}
	return name
}

// isIdentity reports whether a function returns its argument, or a copy of it.
func isIdentity(v pyeval.Value) bool {
	lambda := definitionOf(v)
	result := lambda.Value()
	return pyeval.IsBuiltin(v) || result.Kind() == python.Name && result.Source() == lastParameter(lambda)
}

// returnsDisplay reports whether a lambda returns a list or tuple whose items are written out.
func returnsDisplay(v pyeval.Value) bool {
	result := definitionOf(v).Value()
	return (result.Kind() == python.List || result.Kind() == python.Tuple) && !strings.Contains(result.Source(), "*")
}

// returnsScalar reports whether a function is annotated to return one value.
func returnsScalar(v pyeval.Value) bool { return isScalarType(definitionOf(v).Annotation().Source()) }

var isScalarType = words("float int str bool")

// emitsForEach reports whether a function that is given an iterator emits something for each of its items.
func emitsForEach(v pyeval.Value) bool {
	definition := definitionOf(v)
	if definition.IsZero() {
		return false
	}
	input := lastParameter(definition)
	grown := growth{input: true}
	for statement := range definition.Body().Items() {
		switch value := statement.Value(); {
		case statement.Kind() == python.For && grown.includes(value):
			if grown.emitsIn(statement.Body()) {
				return true
			}
		case statement.Kind() == python.Assign:
			grown[statement.Target().Source()] = grown.includes(value)
		case statement.Kind() == python.Return, value.Kind() == python.YieldFrom:
			return grown.includes(value)
		}
	}
	return grown.includes(definition.Value())
}

// growth holds the names of the variables that have an item for each of a function's input.
type growth map[string]bool

// passesItemsOn holds the builtins that give an item for each that they are given, at most.
var passesItemsOn = words("iter list tuple sorted enumerate map filter")

func (g growth) includes(expression python.Node) bool {
	switch expression.Kind() {
	case python.Name:
		return g[expression.Source()]
	case python.YieldFrom:
		return g.includes(expression.Value())
	case python.ListComp, python.Generator:
		return g.includes(expression.First().Value())
	case python.Call:
		return passesItemsOn(expression.Value().Source()) && slices.ContainsFunc(slices.Collect(expression.Items()), g.includes)
	}
	return false
}

// emitsIn reports whether the body of a loop yields, and notes the lists that it appends to.
func (g growth) emitsIn(body python.Node) bool {
	for n := range body.All() {
		if n.Kind() == python.Yield {
			return true
		}
		if n.Kind() == python.Attribute && n.Name() == "append" {
			g[n.Value().Source()] = true
		}
	}
	return false
}
