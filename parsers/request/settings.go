package request

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/submit"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// A field stands for a Spark key, as executorMemory does for spark.executor.memory.
type field struct{ name, key string }

// layer starts a source of settings at a node, open if the node may hold more than we see.
func (r *reader) layer(origin job.Origin, n *tree.Node) job.Layer {
	layer := job.Layer{Origin: origin, Style: r.Style, At: r.At, Open: n.Hidden()}
	if n != nil {
		layer.At = n.At
	}
	return layer
}

// Conf returns the layer of a launcher's map from Spark's keys to values.
func (c Context) Conf(n *tree.Node) job.Layer { return (&reader{Context: c}).conf(job.Launcher, n) }

// conf returns the layer of a map from Spark's keys to values.
func (r *reader) conf(origin job.Origin, n *tree.Node) job.Layer {
	layer := r.layer(origin, n)
	if n != nil && n.At.Path != r.At.Path && strings.HasSuffix(n.At.Path, ".json") {
		layer.Style = job.QuotedEntry
	}
	layer.Settings = slices.Grow(layer.Settings, len(n.Pairs()))
	for _, entry := range n.Pairs() {
		addEntry(&layer, entry)
	}
	return layer
}

func addEntry(layer *job.Layer, entry tree.Entry) {
	key, value := entry.Key, valueOf(entry.Value)
	if strings.HasSuffix(key.String(), ".$") { // Step Functions takes the value from its input
		key, value = key.Slice(0, key.Len()-len(".$")), job.Unknown(value.Span())
	}
	if !key.Known() {
		layer.Open = append(layer.Open, key.FirstHole())
	}
	if value.IsZero() || key.IsZero() || key.IsHole() {
		return
	}
	setting := job.NewSetting(key, value)
	setting.Group = entry.Group
	layer.Settings = append(layer.Settings, setting)
}

// addFields adds the settings that n's fields stand for. prefix is the path to n that a remedy would name.
func addFields(layer *job.Layer, n *tree.Node, prefix string, fields []field) {
	for _, entry := range n.Pairs() {
		i := slices.IndexFunc(fields, func(f field) bool { return entry.Is(f.name) })
		if value := valueOf(entry.Value); i >= 0 && !value.IsZero() {
			setting := job.FlagSetting(fields[i].key, prefix+entry.Key.String(), entry.Key.Span(), value)
			setting.Group = entry.Group
			layer.Settings = append(layer.Settings, setting)
		}
	}
}

// forHadoop returns the setting of Spark's that passes a key on to Hadoop. prefix is as for addFields.
func forHadoop(s job.Setting, prefix string) job.Setting {
	return job.FlagSetting("spark.hadoop."+s.Key, prefix+s.Key, s.At, s.Value)
}

// submitted reads the arguments that a service hands to spark-submit, over the layers that lie beneath them.
func submitted(at job.Span, arguments []job.Text, beneath []job.Layer) job.Launch {
	launch := submit.Arguments(at, arguments)
	launch.Layers = slices.Concat(beneath, launch.Layers)
	return launch
}

// configures reports whether any of the layers sets something.
func configures(layers ...job.Layer) bool {
	return slices.ContainsFunc(layers, func(layer job.Layer) bool { return len(layer.Settings) > 0 })
}
