package tree

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// hclFile is a parsed Terraform file. One with an error has no blocks.
type hclFile struct {
	input
	blocks hclsyntax.Blocks
	// definitions holds the defaults of variables and the values of locals, as "var.name" and "local.name".
	definitions map[string]hclsyntax.Expression
	err         *job.SyntaxError
}

func parseHCL(source *job.Source) *hclFile {
	text, _ := source.Whole().CutPrefix(spark.ByteOrderMark)
	if err := TooLarge(text); err != nil {
		return &hclFile{err: err}
	}
	if offset := overNested(text.String()); offset >= 0 {
		return &hclFile{err: tooDeep(text, offset)}
	}
	in := newInput(text)
	parsed, diagnostics := hclsyntax.ParseConfig([]byte(in.masked), source.Path, hcl.InitialPos)
	for _, d := range diagnostics {
		if d.Severity == hcl.DiagError && d.Subject != nil {
			return &hclFile{err: errorAt(text, d.Subject.Start.Byte, "invalid Terraform: "+strings.ToLower(d.Summary))}
		}
	}
	blocks := parsed.Body.(*hclsyntax.Body).Blocks
	return &hclFile{input: in, blocks: blocks, definitions: definitionsIn(blocks)}
}

// overNested returns where the HCL library, which has no limit of its own, could recurse too deeply, or -1.
// It does not know strings and comments, so it allows much more than MaxDepth.
func overNested(source string) int {
	const slack = 25
	brackets, prefixes, conditions := 0, 0, 0
	for i := range len(source) {
		switch source[i] {
		case '(', '[', '{':
			brackets++
		case ')', ']', '}':
			brackets, prefixes = max(brackets-1, 0), 0
		case '!', '-':
			prefixes++
		case '?', '%':
			conditions++
		case '=', '#':
			prefixes = 0
		}
		if brackets+prefixes+conditions > slack*MaxDepth {
			return i
		}
	}
	return -1
}

// Module evaluates the Terraform files of one folder, as far as literals, variables and locals go.
type Module struct {
	project job.Project
	dir     string
	inputs  *Node
	// named holds the variables and locals met so far; one that is being evaluated is nil.
	named map[string]*Node
	// bound holds the variables of the open for expressions.
	bound []Entry
	// budget is what is left of MaxNodes, and depth the nesting of the expression in hand.
	budget, depth int
}

// NewModule returns the module in a folder. Inputs is the body of the block that calls it, or nil.
func NewModule(project job.Project, dir string, inputs *Node) *Module {
	return &Module{project: project, dir: dir, inputs: inputs, named: map[string]*Node{}, budget: MaxNodes}
}

// Exhausted reports whether some values stayed unknown because the module went past MaxNodes.
func (m *Module) Exhausted() bool { return m.budget < 0 }

// Block is a top-level block of a Terraform file.
type Block struct {
	Type string
	// Label is the first label: the type of a resource, or the name of a module.
	Label string
	// Source is the block as it is written.
	Source string

	file *hclFile
	body *hclsyntax.Body
}

// Blocks parses a Terraform file.
func Blocks(source *job.Source) ([]Block, *job.SyntaxError) {
	file := job.Parsed(source, parseHCL)
	blocks := make([]Block, len(file.blocks))
	for i, b := range file.blocks {
		blocks[i] = Block{Type: b.Type, Source: file.slice(b.Range()).String(), file: file, body: b.Body}
		if len(b.Labels) > 0 {
			blocks[i].Label = b.Labels[0]
		}
	}
	return blocks, file.err
}

// Literal returns what is written between the quotes of an attribute, or "".
func (b Block) Literal(name string) string {
	if attribute := b.body.Attributes[name]; attribute != nil {
		return strings.Trim(b.file.slice(attribute.Expr.Range()).String(), `"`)
	}
	return ""
}

func (f *hclFile) slice(r hcl.Range) job.Text { return f.text.Slice(r.Start.Byte, r.End.Byte) }

// Body evaluates a block to a map. A nested block is an entry, and a list if it is repeated.
func (m *Module) Body(block Block) *Node { return m.body(block.file, block.body) }

func (m *Module) body(f *hclFile, body *hclsyntax.Body) *Node {
	node := &Node{Kind: Map, At: spanAt(f.text, body.SrcRange.Start.Byte)}
	inOrder := func(a, b *hclsyntax.Attribute) int { return a.NameRange.Start.Byte - b.NameRange.Start.Byte }
	for _, attribute := range slices.SortedFunc(maps.Values(body.Attributes), inOrder) {
		node.Entries = append(node.Entries, Entry{Key: f.slice(attribute.NameRange), Value: m.evaluate(f, attribute.Expr)})
	}
	first, position := len(node.Entries), map[string]int{}
	for _, block := range body.Blocks {
		key := f.slice(block.TypeRange)
		value := UnknownAt(key.Span())
		if block.Type == "dynamic" && len(block.Labels) > 0 {
			key = job.Literal(block.Labels[0], key.Span())
		} else {
			value = m.body(f, block.Body)
		}
		if _, seen := position[key.String()]; !seen {
			position[key.String()] = len(node.Entries)
			node.Entries = append(node.Entries, Entry{Key: key, Value: &Node{Kind: List, At: key.Span()}})
		}
		list := node.Entries[position[key.String()]].Value
		list.Items = append(list.Items, value)
	}
	for i := first; i < len(node.Entries); i++ {
		if items := node.Entries[i].Value.Items; len(items) == 1 {
			node.Entries[i].Value = items[0]
		}
	}
	return node
}
