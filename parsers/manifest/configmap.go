package manifest

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/properties"
	"github.com/sparkvet/sparkvet/parsers/tree"
	"github.com/sparkvet/sparkvet/spark"
)

// defaultsKeys spell spark.DefaultsFile as a key in YAML, JSON and Terraform.
var defaultsKeys = []string{spark.DefaultsFile + ": ", spark.DefaultsFile + `":`, spark.DefaultsFile + `" =`}

// configMaps reads a defaults file that is the value of a key, as in a ConfigMap. A file has room for one,
// so the first counts.
func (f *file) configMaps(root *tree.Node) {
	root.Walk(func(n *tree.Node) bool {
		if content := n.Get(spark.DefaultsFile); f.facts.Defaults == nil && strings.Contains(content.String(), spark.Prefix) {
			f.facts.Defaults = f.defaults(tree.Variables(content.Text, nil))
		}
		return f.facts.Defaults == nil
	})
}

// defaults reads a text as a properties file, and moves each place in that to where the text was written.
func (f *file) defaults(text job.Text) *job.Layer {
	written := func(at job.Span) job.Text { return text.Slice(at.Start, at.End) }
	read := properties.Read(f.project, &job.Source{Path: f.source.Path, Data: text.String()}).Defaults
	layer := &job.Layer{Origin: read.Origin, Style: read.Style, At: f.source.Span(0, 0)}
	for _, at := range read.Open {
		layer.Open = append(layer.Open, written(at).Span())
	}
	for _, setting := range read.Settings {
		if strings.HasPrefix(setting.Key, job.Hole) { // a template's own line
			layer.Open = append(layer.Open, written(setting.At).Span())
			continue
		}
		value := written(setting.Value.Span())
		if value.String() != setting.Value.String() { // it has escapes, or goes on over several lines
			value = job.Literal(setting.Value.String(), value.Span())
		}
		setting.Value, setting.At, setting.KeyAt = value, written(setting.At).Span(), written(setting.KeyAt).Span()
		setting.Conditional = layer.Open != nil
		layer.Settings = append(layer.Settings, setting)
	}
	return layer
}
