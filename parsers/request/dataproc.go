package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
	"github.com/sparkvet/sparkvet/spark"
)

// Dataproc: a workflow template, a job, a serverless batch or a cluster.
func init() {
	register(shape{
		markers: []string{
			"spark:spark.", "mainPythonFileUri", "main_python_file_uri",
			"mainJarFileUri", "main_jar_file_uri", "jarFileUris", "jar_file_uris",
		},
		kind: tree.Map,
		read: (*reader).dataproc,
	})
}

func (r *reader) dataproc(n *tree.Node) bool {
	return r.dataprocWorkflow(n) || r.dataprocJob(n, job.Launch{}) || r.dataprocBatch(n) || r.dataprocCluster(n)
}

// clusterPrefix marks the properties of a cluster that go to its spark-defaults.conf.
const clusterPrefix = "spark:"

func (r *reader) dataprocWorkflow(n *tree.Node) bool {
	cluster := n.Field("placement").Field("managedCluster")
	if cluster == nil {
		return false
	}
	software := cluster.Field("config").Field("softwareConfig")
	provisioned, before := r.dataprocSoftware(software), len(r.facts.Launches)
	for _, step := range n.Field("jobs").Elements() {
		r.dataprocJob(step, provisioned)
	}
	if len(r.facts.Launches) == before {
		r.add(provisioned)
	}
	return true
}

func (r *reader) dataprocCluster(n *tree.Node) bool {
	prefixed := func(entry tree.Entry) bool { return strings.HasPrefix(entry.Key.String(), clusterPrefix) }
	if !slices.ContainsFunc(n.Field("properties", "overrideProperties").Pairs(), prefixed) {
		return false
	}
	r.add(r.dataprocSoftware(n))
	return true
}

// dataprocSoftware returns the cluster that a software configuration makes.
func (r *reader) dataprocSoftware(software *tree.Node) job.Launch {
	properties := software.Field("properties", "overrideProperties")
	defaults, environment := r.layer(job.Defaults, properties), r.layer(job.Environment, nil)
	for _, entry := range properties.Pairs() {
		var ok bool
		if entry.Key, ok = entry.Key.CutPrefix(clusterPrefix); ok || entry.Key.IsHole() {
			addEntry(&defaults, entry)
		} else if entry.Key, ok = entry.Key.CutPrefix("spark-env:"); ok {
			addEntry(&environment, entry)
		}
	}
	return job.Launch{
		At: cmp.Or(r.At, defaults.At), Via: "Dataproc cluster", Start: job.Provisioned,
		Layers: []job.Layer{environment, defaults}, Platform: spark.Dataproc, Manager: spark.YARN,
		Version: spark.Dataproc.Bundled(software.Field("imageVersion").String()),
	}
}

// dataprocJob reads a job for a cluster, of which something is known if the same request creates it.
func (r *reader) dataprocJob(n *tree.Node, cluster job.Launch) bool {
	kind := n.Lookup("pysparkJob", "sparkJob", "sparkRJob", "sparkSqlJob", "pysparkConfig", "sparkConfig")
	launch, ok := dataprocApplication(kind)
	if !ok {
		return false
	}
	launch.Via, launch.Platform, launch.Manager, launch.Version = "Dataproc job", spark.Dataproc, spark.YARN, cluster.Version
	launch.Layers = append(slices.Clip(cluster.Layers), r.dataprocProperties(kind.Value))
	r.add(launch)
	return true
}

func (r *reader) dataprocBatch(n *tree.Node) bool {
	launch, ok := dataprocApplication(n.Lookup("pysparkBatch", "sparkBatch", "sparkRBatch", "sparkSqlBatch"))
	if !ok {
		return false
	}
	runtime := n.Field("runtimeConfig")
	layer := r.dataprocProperties(runtime)
	layer.Open = append(layer.Open, n.Hidden()...)
	launch.Via, launch.Platform, launch.Layers = "Dataproc batch", spark.DataprocServerless, []job.Layer{layer}
	launch.Version = spark.DataprocServerless.Bundled(runtime.Field("version").String())
	r.add(launch)
	return true
}

// dataprocApplication reads the part that jobs and batches share.
func dataprocApplication(kind tree.Entry) (job.Launch, bool) {
	body := kind.Value
	launch := job.Launch{
		At:          kind.Key.Span(),
		Application: valueOf(body.Field("mainPythonFileUri", "mainJarFileUri", "mainRFileUri")),
		Arguments:   Words(body.Field("args")),
	}
	if body.Field("mainClass", "queryFileUri", "queryList") != nil {
		launch.Language = job.JVM
	}
	return launch, launch.Language != "" || !launch.Application.IsZero()
}

// dataprocProperties returns the Spark keys of a job or batch. They need no prefix, but stored batches
// carry it; any other prefix addresses Dataproc itself, as do the keys under "dataproc.".
func (r *reader) dataprocProperties(owner *tree.Node) job.Layer {
	properties := owner.Field("properties")
	layer := r.layer(job.Launcher, properties)
	layer.Open = append(layer.Open, owner.Hidden()...)
	for _, entry := range properties.Pairs() {
		entry.Key, _ = entry.Key.CutPrefix(clusterPrefix)
		if key := entry.Key.String(); !strings.Contains(key, ":") && !strings.HasPrefix(key, "dataproc.") {
			addEntry(&layer, entry)
		}
	}
	return layer
}
