package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
	"github.com/sparkvet/sparkvet/spark"
)

// Livy: a batch or a session. Synapse's job definitions hold a batch.
func init() {
	register(shape{
		markers: []string{
			`"executorMemory"`, `"executorCores"`, `"driverMemory"`, `"numExecutors"`, "executorMemory:",
			`"conf": {`, `"conf":{`, `"conf" : {`,
		},
		keys: []string{`"file"`, `"kind"`, "targetBigDataPool", "session_configs", "executorMemory:"},
		kind: tree.Map,
		read: (*reader).livy,
	})
}

func (r *reader) livy(n *tree.Node) bool {
	switch kind := n.Get("kind").String(); {
	case n.Get("targetBigDataPool") != nil && n.Get("jobProperties") != nil:
		r.livyBatch(n.Get("jobProperties"), spark.Synapse)
	case n.Get("file").Is(tree.Scalar) && sizesLivy(n):
		r.livyBatch(n, "")
	case sizesLivy(n.Get("session_configs")): // sparkmagic's config.json
		r.add(r.livySession(n.Get("session_configs"), ""))
	case slices.Contains(livyKinds, kind) && sizesLivy(n):
		r.add(r.livySession(n, ""))
	default:
		return false
	}
	return true
}

var livyKinds = []string{"spark", "pyspark", "sparkr", "sql"}

// livySizes override the same keys in conf. Synapse ignores those keys in conf altogether.
var livySizes = []field{
	{"driverMemory", spark.DriverMemory},
	{"driverCores", spark.DriverCores},
	{"executorMemory", spark.ExecutorMemory},
	{"executorCores", spark.ExecutorCores},
	{"numExecutors", spark.ExecutorInstances},
}

// livyField returns the name of the field among livySizes that stands for a key, or "".
func livyField(key string) string {
	for _, f := range livySizes {
		if f.key == key {
			return f.name
		}
	}
	return ""
}

// sizesLivy reports whether a map has settings in the spelling of Livy's own API.
func sizesLivy(n *tree.Node) bool {
	return slices.ContainsFunc(livySizes, func(f field) bool { return n.Get(f.name) != nil }) ||
		slices.ContainsFunc(n.Get("conf").Pairs(), func(e tree.Entry) bool { return strings.HasPrefix(e.Key.String(), spark.Prefix) })
}

// LivyBatch reads a node that is known to be a batch, such as the arguments of Airflow's LivyOperator.
func (c Context) LivyBatch(batch *tree.Node) job.Facts {
	r := reader{Context: c}
	r.livyBatch(batch, "")
	return r.facts
}

func (r *reader) livyBatch(batch *tree.Node, platform spark.Platform) {
	file := batch.Lookup("file")
	r.add(job.Launch{
		At: cmp.Or(r.At, file.Key.Span(), batch.At), Via: "Livy batch", Platform: platform,
		Application: valueOf(file.Value), Arguments: Words(batch.Field("args")),
		Layers: []job.Layer{r.livySettings(batch, platform)},
	})
}

func (r *reader) livySession(session *tree.Node, platform spark.Platform) job.Launch {
	return job.Launch{
		At: cmp.Or(r.At, session.At), Via: "Livy session", Start: job.Provisioned, Platform: platform,
		Layers: []job.Layer{r.livySettings(session, platform)},
	}
}

func (r *reader) livySettings(n *tree.Node, platform spark.Platform) job.Layer {
	n = withDefaults(n)
	layer := r.conf(job.Launcher, n.Field("conf"))
	layer.At, layer.Open = n.At, append(layer.Open, n.Hidden()...)
	layer.Settings = slices.DeleteFunc(layer.Settings, func(s job.Setting) bool {
		return strings.HasPrefix(s.Key, "livy.") || platform == spark.Synapse && livyField(s.Key) != ""
	})
	addFields(&layer, n, "", livySizes)
	addFields(&layer, n, "", []field{{"queue", "spark.yarn.queue"}})
	return layer
}

// withDefaults replaces each parameter of a Synapse or Fabric pipeline by its default value.
func withDefaults(n *tree.Node) *tree.Node {
	return tree.Rewrite(n, func(n *tree.Node) *tree.Node { return cmp.Or(n.Get("defaultValue"), n) })
}
