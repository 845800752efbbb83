package request

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
	"github.com/sparkvet/sparkvet/parsers/wheel"
	"github.com/sparkvet/sparkvet/spark"
)

// Databricks: a job with its tasks and clusters, a run of one task, or a cluster.
func init() {
	register(shape{
		markers: []string{
			`spark_conf"`, "spark_conf'", `spark_conf\`, "spark_conf:", "spark_conf ", "spark_conf=",
			"spark_python_task", "notebook_task", "python_wheel_task", "spark_submit_task",
		},
		kind: tree.Map,
		read: (*reader).databricks,
	})
}

func (r *reader) databricks(n *tree.Node) bool {
	// Airflow's operators take a request as json, and let their other arguments replace its keys.
	if body := n.Get("json"); body.Is(tree.Map) && (isDatabricksJob(n) || isDatabricksJob(body)) {
		n = tree.Overlay(body, n)
	}
	switch {
	case isDatabricksJob(n):
		r.databricksJob(n)
	case isDatabricksCluster(n):
		r.databricksCluster(n)
	default:
		return false
	}
	return true
}

func databricksTaskKind(task *tree.Node) tree.Entry {
	return task.Lookup("sparkPythonTask", "notebookTask", "pythonWheelTask", "sparkJarTask", "sparkSubmitTask")
}

// databricksTasks returns a job's tasks. A run of one task is that task itself.
func databricksTasks(n *tree.Node) []*tree.Node {
	var tasks []*tree.Node
	add := func(task *tree.Node) {
		if task = cmp.Or(task.Field("forEachTask").Field("task"), task); databricksTaskKind(task).Value != nil {
			tasks = append(tasks, task)
		}
	}
	add(n)
	for _, task := range n.Field("tasks", "task").Elements() {
		add(task)
	}
	return tasks
}

func isDatabricksJob(n *tree.Node) bool { return databricksTasks(n) != nil }

// isDatabricksCluster takes the API's spelling alone, since many other files have a sparkConf and a sparkVersion.
func isDatabricksCluster(n *tree.Node) bool {
	if n.Get("spark_conf") == nil {
		return false
	}
	version := n.Get("spark_version")
	has := func(key string) bool { return n.Get(key) != nil }
	return version.Is(tree.Unknown) || strings.Contains(version.String(), ".x") || slices.ContainsFunc(databricksClusterKeys, has)
}

var databricksClusterKeys = []string{"node_type_id", "instance_pool_id", "policy_id", "num_workers", "autoscale", "label"}

func (r *reader) databricksJob(n *tree.Node) {
	shared := map[string]*tree.Node{}
	clusters := n.Field("jobClusters", "jobCluster").Elements()
	for _, cluster := range clusters {
		shared[cluster.Field("jobClusterKey").String()] = cluster.Field("newCluster")
	}
	used := map[*tree.Node]bool{}
	for _, task := range databricksTasks(n) {
		cluster := task.Field("newCluster")
		if key := task.Field("jobClusterKey", "existingClusterId"); cluster == nil && key != nil {
			cluster = cmp.Or(shared[key.String()], tree.UnknownAt(key.At))
		}
		if hidden := task.Hidden(); cluster == nil && hidden != nil {
			cluster = tree.UnknownAt(hidden[0])
		}
		used[cluster] = true
		r.databricksTask(databricksTaskKind(task), cluster)
	}
	for _, cluster := range clusters {
		if cluster = cluster.Field("newCluster"); cluster != nil && !used[cluster] {
			r.databricksCluster(cluster)
		}
	}
}

// databricksTask adds a task, which is serverless if it has no cluster.
func (r *reader) databricksTask(kind tree.Entry, cluster *tree.Node) {
	layer := r.databricksConf(cluster)
	arguments := Words(kind.Value.Field("parameters"))
	launch := job.Launch{At: kind.Key.Span(), Start: job.Attached, Layers: []job.Layer{layer}}
	switch notebook := valueOf(kind.Value.Field("notebookPath")); {
	case kind.Is("sparkSubmitTask"):
		launch = submitted(launch.At, arguments, launch.Layers)
	case kind.Is("sparkPythonTask"):
		launch.Application, launch.Arguments, launch.Language = valueOf(kind.Value.Field("pythonFile")), arguments, job.Python
	case kind.Is("pythonWheelTask"):
		launch.Application, launch.Language = r.wheelApplication(kind.Value), job.Python
	case kind.Is("notebookTask") && mayBePython(notebook.String()):
		launch.Application = notebook
	default:
		launch.Language = job.JVM
	}
	if launch.Start == job.Attached && launch.Application.IsZero() && !configures(layer) {
		return // neither its code nor its cluster can be checked
	}
	launch.Via, launch.Platform, launch.Version = "Databricks task", spark.Databricks, databricksVersion(cluster)
	if cluster == nil {
		launch.Platform = spark.DatabricksServerless
	}
	r.add(launch)
}

func mayBePython(notebook string) bool {
	return !slices.Contains([]string{".sql", ".scala", ".r"}, strings.ToLower(path.Ext(notebook)))
}

// wheelApplication returns the file that holds a wheel task's entry point, if the project builds that wheel.
func (r *reader) wheelApplication(task *tree.Node) job.Text {
	entryPoint := valueOf(task.Field("entryPoint"))
	file := wheel.Find(r.Project, r.Dir, valueOf(task.Field("packageName")).String(), entryPoint.String())
	if file == "" {
		return job.Text{}
	}
	return job.Literal(file, entryPoint.Span())
}

func (r *reader) databricksCluster(cluster *tree.Node) {
	r.add(job.Launch{
		At: cmp.Or(r.At, cluster.At), Via: "Databricks cluster", Start: job.Provisioned,
		Layers: []job.Layer{r.databricksConf(cluster)}, Platform: spark.Databricks, Version: databricksVersion(cluster),
	})
}

func (r *reader) databricksConf(cluster *tree.Node) job.Layer {
	layer := r.conf(job.Launcher, cluster.Field("sparkConf"))
	layer.Open = append(layer.Open, cluster.Hidden()...)
	if policy := cluster.Field("policyId"); policy != nil {
		layer.Open = append(layer.Open, policy.At)
	}
	// Databricks, unlike spark-submit, keeps keys like fs.azure.account.key and hands them to Hadoop.
	for i, setting := range layer.Settings {
		if strings.HasPrefix(setting.Key, "fs.") {
			layer.Settings[i] = forHadoop(setting, "")
		}
	}
	layer.Settings = slices.DeleteFunc(layer.Settings, func(s job.Setting) bool { return !strings.HasPrefix(s.Key, spark.Prefix) })
	return layer
}

func databricksVersion(cluster *tree.Node) spark.Version {
	return spark.Databricks.Bundled(cluster.Field("sparkVersion").String())
}
