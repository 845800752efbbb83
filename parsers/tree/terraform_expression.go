package tree

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/sparkvet/sparkvet/job"
)

// evaluate returns the value of a Terraform expression, which is Unknown past the module's limits.
func (m *Module) evaluate(f *hclFile, expression hclsyntax.Expression) *Node {
	written := f.slice(expression.Range())
	var value *Node
	if m.depth++; m.depth <= MaxDepth && m.budget >= 0 {
		value = m.expression(f, expression, written)
	}
	m.depth--
	if m.budget -= ownWeight(value); value == nil || m.budget < 0 {
		return UnknownAt(written.Span())
	}
	return value
}

// expression returns nil for what cannot be worked out.
func (m *Module) expression(f *hclFile, expression hclsyntax.Expression, written job.Text) *Node {
	switch e := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		if e.Val.IsNull() {
			return &Node{Kind: Null, At: written.Span()}
		}
		return Leaf(written)
	case *hclsyntax.TemplateExpr:
		return m.template(f, e, written)
	case *hclsyntax.TemplateWrapExpr:
		return m.evaluate(f, e.Wrapped)
	case *hclsyntax.ParenthesesExpr:
		return m.evaluate(f, e.Expression)
	case *hclsyntax.TupleConsExpr:
		return &Node{Kind: List, At: spanAt(written, 0), Items: m.evaluateAll(f, e.Exprs)}
	case *hclsyntax.ObjectConsExpr:
		object := &Node{Kind: Map, At: spanAt(written, 0)}
		for _, item := range e.Items {
			object.Entries = append(object.Entries, Entry{Key: m.evaluate(f, item.KeyExpr).Text, Value: m.evaluate(f, item.ValueExpr)})
		}
		return object
	case *hclsyntax.ObjectConsKeyExpr:
		if _, bare := e.Wrapped.(*hclsyntax.ScopeTraversalExpr); bare && !e.ForceNonLiteral {
			return Leaf(written)
		}
		return m.evaluate(f, e.Wrapped)
	case *hclsyntax.ScopeTraversalExpr:
		return m.reference(e.Traversal, written)
	case *hclsyntax.ConditionalExpr:
		switch m.evaluate(f, e.Condition).String() {
		case "true":
			return m.evaluate(f, e.TrueResult)
		case "false":
			return m.evaluate(f, e.FalseResult)
		}
	case *hclsyntax.ForExpr:
		return m.comprehension(f, e, written)
	case *hclsyntax.FunctionCallExpr:
		if len(e.Args) > 0 && !e.ExpandFinal {
			return m.call(e.Name, m.evaluateAll(f, e.Args), written)
		}
	}
	return nil
}

func (m *Module) evaluateAll(f *hclFile, expressions []hclsyntax.Expression) []*Node {
	values := make([]*Node, len(expressions))
	for i, expression := range expressions {
		values[i] = m.evaluate(f, expression)
	}
	return values
}

// comprehension evaluates [for k, v in map : ...] and its forms for lists and maps, without a condition.
func (m *Module) comprehension(f *hclFile, e *hclsyntax.ForExpr, written job.Text) *Node {
	source := m.evaluate(f, e.CollExpr)
	if e.CondExpr != nil || e.Group || !source.Is(Map) && !source.Is(List) {
		return nil
	}
	entries := slices.Clip(source.Entries)
	for _, item := range source.Items {
		entries = append(entries, Entry{Key: job.Unknown(item.At), Value: item})
	}
	for _, at := range source.Open {
		entries = append(entries, Entry{Key: job.Unknown(at), Value: UnknownAt(at)})
	}
	result, outer := &Node{Kind: List, At: spanAt(written, 0)}, m.bound
	for _, entry := range entries {
		m.bound = slices.Concat(outer, []Entry{
			{Key: job.Literal(e.KeyVar, job.Span{}), Value: Leaf(entry.Key)},
			{Key: job.Literal(e.ValVar, job.Span{}), Value: entry.Value},
		})
		if value := m.evaluate(f, e.ValExpr); e.KeyExpr == nil {
			result.Items = append(result.Items, value)
		} else {
			result.Kind = Map
			result.Entries = append(result.Entries, Entry{Key: m.evaluate(f, e.KeyExpr).Printed(), Value: value})
		}
		if m.budget < 0 {
			break
		}
	}
	m.bound = outer
	return result
}

// template evaluates a quoted string or a heredoc.
func (m *Module) template(f *hclFile, e *hclsyntax.TemplateExpr, written job.Text) *Node {
	pieces := []job.Text{written.Slice(0, 0)}
	for _, part := range e.Parts {
		if literal, ok := part.(*hclsyntax.LiteralValueExpr); ok && literal.Val.Type() == cty.String {
			within := input{f.slice(literal.SrcRange), f.masked[literal.SrcRange.Start.Byte:literal.SrcRange.End.Byte]}
			pieces = append(pieces, within.align(literal.Val.AsString(), 0, strings.HasPrefix(written.String(), `"`)))
		} else {
			pieces = append(pieces, m.evaluate(f, part).Printed())
		}
	}
	return Leaf(job.Concat(pieces...))
}

func (m *Module) reference(traversal hcl.Traversal, written job.Text) *Node {
	var names []string
	for _, step := range traversal[1:] {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		case hcl.TraverseIndex:
			if step.Key.Type() != cty.String {
				return nil
			}
			names = append(names, step.Key.AsString())
		}
	}
	var value *Node
	switch scope := traversal.RootName(); {
	case written.String() == "path.module":
		return Leaf(job.Literal(".", written.Span()))
	case len(names) > 0 && (scope == "var" || scope == "local"):
		value = m.lookup(scope, names[0]).Get(names[1:]...)
	default:
		value = (&Node{Entries: m.bound}).Get(scope).Get(names...)
	}
	m.budget -= Weigh(value, m.budget)
	return value
}

func (m *Module) call(name string, arguments []*Node, written job.Text) *Node {
	first, last := arguments[0], arguments[len(arguments)-1]
	switch name {
	case "jsonencode", "yamlencode", "tostring", "tonumber", "tolist", "toset", "tomap", "compact", "sensitive":
		return first
	case "trimspace", "chomp":
		return Leaf(first.Printed().TrimSpace())
	case "jsondecode", "yamldecode":
		value, _ := YAML(first.Printed())
		return value
	case "merge":
		return Overlay(arguments...)
	case "concat":
		list := &Node{Kind: List, At: spanAt(written, 0)}
		for _, argument := range arguments {
			list.Items = append(list.Items, argument.Elements()...)
		}
		return list
	case "join":
		return Join(first.Printed(), last)
	case "format":
		return Format(first.Printed(), arguments[1:])
	case "file", "templatefile":
		source := m.project.Open(path.Join(m.dir, first.String()))
		if source == nil {
			return nil
		}
		text := source.Whole()
		if name == "templatefile" {
			if strings.Contains(source.Data, "%{") {
				return nil
			}
			text = Variables(text, func(name string) job.Text { return last.Get(name).Value() })
		}
		return Leaf(text)
	}
	return nil
}
