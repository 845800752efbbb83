package request

import (
	"cmp"
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// decode returns the value that a string stands for, where a request takes JSON text or a file:// URL in
// place of a structure. Any other node is returned as it is.
func (r *reader) decode(n *tree.Node) *tree.Node {
	if !n.Is(tree.Scalar) {
		return n
	}
	text := n.Text.TrimSpace()
	if name, ok := text.CutPrefix("file://"); ok {
		return r.load(name)
	}
	if !strings.HasPrefix(text.String(), "{") && !strings.HasPrefix(text.String(), "[") {
		return n
	}
	value, err := tree.JSON(text)
	if err != nil && text.Known() {
		r.facts.Errors = append(r.facts.Errors, *err)
	}
	return cmp.Or(value, tree.UnknownAt(n.At))
}

// load parses a file that a request names. Its faults are for the file's own reader to report.
func (r *reader) load(name job.Text) *tree.Node {
	found, _ := r.Project.Find(r.Dir, name.String())
	if source := r.Project.Open(found); source != nil {
		if root := job.Parsed(source, parseNamed).root; root != nil {
			return root
		}
	}
	return tree.UnknownAt(name.Span())
}

// namedFile gives a parsed file a type of its own, by which job.Parsed knows it.
type namedFile struct{ root *tree.Node }

func parseNamed(source *job.Source) namedFile {
	parse := tree.YAML
	if path.Ext(source.Path) == ".json" {
		parse = tree.JSON
	}
	root, _ := parse(tree.Variables(tree.Jinja(source.Whole()), nil))
	return namedFile{root}
}
