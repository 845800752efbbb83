package request

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
	"github.com/sparkvet/sparkvet/spark"
)

// Kubeflow's Spark operator: SparkApplication and ScheduledSparkApplication.
func init() {
	register(shape{
		markers: []string{"sparkoperator.k8s.io/v1"},
		kind:    tree.Map,
		read:    (*reader).kubeflow,
	})
}

func (r *reader) kubeflow(n *tree.Node) bool {
	if !strings.HasPrefix(n.Field("apiVersion").String(), "sparkoperator.k8s.io/") {
		return false
	}
	switch kind := n.Field("kind"); kind.String() {
	case "SparkApplication":
		r.kubeflowApplication(kind, n.Field("spec"))
	case "ScheduledSparkApplication":
		r.kubeflowApplication(kind, n.Field("spec").Field("template"))
	}
	return true
}

var (
	kubeflowFields = []field{{"memoryOverheadFactor", "spark.kubernetes.memoryOverheadFactor"}}

	kubeflowRoleFields = [len(roles)][]field{{
		{"cores", spark.DriverCores},
		{"memory", spark.DriverMemory},
		{"memoryOverhead", spark.DriverOverhead},
		{"coreRequest", "spark.kubernetes.driver.request.cores"},
		{"coreLimit", "spark.kubernetes.driver.limit.cores"},
		{"javaOptions", "spark.driver.extraJavaOptions"},
	}, {
		{"cores", spark.ExecutorCores},
		{"memory", spark.ExecutorMemory},
		{"memoryOverhead", spark.ExecutorOverhead},
		{"coreRequest", "spark.kubernetes.executor.request.cores"},
		{"coreLimit", "spark.kubernetes.executor.limit.cores"},
		{"javaOptions", "spark.executor.extraJavaOptions"},
		{"instances", spark.ExecutorInstances},
	}}

	kubeflowAllocationFields = []field{
		{"enabled", spark.DynamicAllocation},
		{"initialExecutors", "spark.dynamicAllocation.initialExecutors"},
		{"minExecutors", "spark.dynamicAllocation.minExecutors"},
		{"maxExecutors", spark.MaxExecutors},
		{"shuffleTrackingEnabled", "spark.dynamicAllocation.shuffleTracking.enabled"},
		{"shuffleTrackingTimeout", "spark.dynamicAllocation.shuffleTracking.timeout"},
	}
)

func (r *reader) kubeflowApplication(kind, spec *tree.Node) {
	if !spec.Is(tree.Map) {
		return
	}
	launch := job.Launch{
		At:          kind.At,
		Via:         kind.String(),
		Application: valueOf(spec.Field("mainApplicationFile")),
		Arguments:   Words(spec.Field("arguments")),
		Manager:     spark.Kubernetes,
		DeployMode:  spark.Cluster,
		GPU:         spec.Field("executor").Field("gpu") != nil,
		Layers:      []job.Layer{r.kubeflowSettings(spec), r.kubeflowScratch(spec)},
	}
	if !r.Application.IsZero() {
		launch.Application = r.Application
	}
	launch.Version, _ = spark.ParseVersion(strings.TrimPrefix(spec.Field("sparkVersion").String(), "v"))
	if strings.HasSuffix(spec.Field("mode").String(), "client") {
		launch.DeployMode = spark.Client
	}
	switch spec.Field("type").String() {
	case "Python":
		launch.Language = job.Python
	case "Scala", "Java":
		launch.Language = job.JVM
	case "R":
		launch.Language = job.R
	}
	if launch.Application.IsZero() { // a patch, or a base that one completes
		launch.Layers[0].Open = append(launch.Layers[0].Open, kind.At)
	}
	for _, role := range roles {
		pod := spec.Field(role)
		launch.Mounts = slices.Concat(launch.Mounts, Mounts(role, pod), podMounts(role, pod.Field("template")))
	}
	r.add(launch)
}

// kubeflowSettings follows the order in which the operator writes its spark-submit command.
func (r *reader) kubeflowSettings(spec *tree.Node) job.Layer {
	layer := r.layer(job.Launcher, spec)
	layer.Style = job.KubeflowSpec
	addFields(&layer, spec, "", kubeflowFields)

	conf := r.conf(job.Launcher, spec.Field("sparkConf"))
	layer.Settings = append(layer.Settings, conf.Settings...)
	layer.Open = append(layer.Open, conf.Open...)
	for _, setting := range r.conf(job.Launcher, spec.Field("hadoopConf")).Settings {
		layer.Settings = append(layer.Settings, forHadoop(setting, "hadoopConf."))
	}
	if configMap := spec.Field("sparkConfigMap"); configMap != nil {
		layer.Open = append(layer.Open, configMap.At)
	}

	for i, role := range roles {
		addFields(&layer, spec.Field(role), role+".", kubeflowRoleFields[i])
		layer.Open = append(layer.Open, spec.Field(role).Hidden()...)
		// Airflow's operator works the sizes out from a field of its own.
		if resources := spec.Field(role).Lookup("containerResources"); resources.Value != nil {
			layer.Open = append(layer.Open, resources.Key.Span())
		}
	}
	allocation := spec.Field("dynamicAllocation")
	if enabled := allocation.Field("enabled"); enabled != nil && enabled.String() != "false" {
		addFields(&layer, allocation, "dynamicAllocation.", kubeflowAllocationFields)
	}
	return layer
}

// kubeflowScratch returns the one variable of the pods that can change a setting.
func (r *reader) kubeflowScratch(spec *tree.Node) job.Layer {
	layer := job.Layer{Origin: job.Environment, Style: r.Style, At: spec.At}
	// The driver passes its own on to the executors, unless they are given one.
	for _, role := range roles {
		for _, v := range Environment(spec.Field(role).Field("env", "envVars")) {
			if v.Name.String() == spark.LocalDirsVariable {
				layer.Settings = []job.Setting{job.NewSetting(v.Name, v.Value)}
			}
		}
	}
	return layer
}
