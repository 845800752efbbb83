package tree

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// lookup returns the value of var.name or local.name, or nil.
func (m *Module) lookup(scope, name string) *Node {
	if input := m.inputs.Get(name); input != nil && scope == "var" {
		return input
	}
	key := scope + "." + name
	if value, seen := m.named[key]; seen {
		return value
	}
	m.named[key] = nil
	for _, source := range job.Derived(m.project, m.dir, m.findDefiners)[name] {
		if file := job.Parsed(source, parseHCL); file.definitions[key] != nil {
			m.named[key] = m.evaluate(file, file.definitions[key])
			break
		}
	}
	return m.named[key]
}

func definitionsIn(blocks hclsyntax.Blocks) map[string]hclsyntax.Expression {
	definitions := map[string]hclsyntax.Expression{}
	for _, block := range blocks {
		for name, attribute := range block.Body.Attributes {
			switch {
			case block.Type == "locals":
				definitions["local."+name] = attribute.Expr
			case block.Type == "variable" && name == "default":
				definitions["var."+strings.Join(block.Labels, "")] = attribute.Expr
			}
		}
	}
	return definitions
}

// definers holds the files of a module that may define each name. They are found without parsing, which is slow.
type definers map[string][]*job.Source

func (m *Module) findDefiners() definers {
	found := definers{}
	for _, file := range m.project.Glob(path.Join(m.dir, "*.tf")) {
		source := m.project.Open(file)
		if source == nil {
			continue
		}
		hasLocals := strings.Contains(source.Data, "locals")
		for line := range strings.Lines(strings.TrimPrefix(source.Data, spark.ByteOrderMark)) {
			name, rest := cutName(line)
			switch assigns := strings.HasPrefix(rest, "="); {
			case !assigns && (name == "variable" || name == "locals"):
				name, _ = cutName(rest)
			case !assigns || !hasLocals:
				continue
			}
			if files := found[name]; len(files) == 0 || files[len(files)-1] != source {
				found[name] = append(files, source)
			}
		}
	}
	return found
}

// cutName cuts the first word off a line, without the quote or brace before it and the blanks after it.
func cutName(line string) (name, rest string) {
	line = strings.TrimLeft(line, " \t\"{")
	end := strings.IndexAny(line, " \t\"{=\r\n")
	if end < 0 {
		return line, ""
	}
	return line[:end], strings.TrimLeft(line[end:], " \t")
}
