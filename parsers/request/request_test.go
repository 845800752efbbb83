package request

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/project"
	"github.com/sparkvet/sparkvet/parsers/shell"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

func written(source string) job.Text {
	return tree.Variables((&job.Source{Path: "file", Data: source}).Text(0, len(source)), nil)
}

func files() job.Project {
	return project.Discover(fstest.MapFS{
		"emr/conf.json": {Data: []byte(`[{"Classification": "spark-defaults", "Properties": {"spark.a": "1"}}]`)},
		"emr/run.json":  {Data: []byte(`{"jobDriver": {"sparkSubmit": {"entryPoint": "a.py"}}}`)},
		"cluster.json":  {Data: []byte(`{"num_workers": 2, "spark_conf": {"spark.a": "1"}}`)},
		"pod.yaml":      {Data: []byte(`spec: {containers: [{volumeMounts: [{name: fast, mountPath: /data}]}]}`)},
	}, project.Options{})
}

// summary writes each launch on a line: what starts it and where, the application, and the settings in rising precedence.
func summary(facts job.Facts) string {
	var lines []string
	for _, l := range facts.Launches {
		words := []string{l.Via + ":", string(l.Platform), string(l.Manager), string(l.DeployMode)}
		if l.Version.Known() {
			words = append(words, l.Version.String())
		}
		words = append(words, map[job.Start]string{job.Attached: "attached", job.Provisioned: "provisioned"}[l.Start], l.Application.String())
		for _, layer := range l.Layers {
			for _, setting := range layer.Settings {
				words = append(words, strings.TrimPrefix(setting.Key, "spark.")+"="+setting.Value.String())
			}
		}
		for _, mount := range l.Mounts {
			words = append(words, fmt.Sprintf("%s/%s@%s", mount.Role, mount.Name, mount.Path))
		}
		if slices.ContainsFunc(l.Layers, func(layer job.Layer) bool { return len(layer.Open) > 0 }) {
			words = append(words, "...")
		}
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	for _, err := range facts.Errors {
		lines = append(lines, err.Message)
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), job.Hole, "?")
}

type example struct{ name, source, want string }

var requests = []example{
	{"Kubeflow", `
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
spec:
  sparkVersion: 3.5.5
  mainApplicationFile: local:///a.py
  executor: {memory: 4g, template: {spec: {containers: [{volumeMounts: [{name: v, mountPath: /v}]}]}}}
  driver: {cores: 2, env: [{name: SPARK_LOCAL_DIRS, value: /d}, {name: OTHER, value: x}]}
  sparkConf: {spark.executor.memory: 2g, spark.kubernetes.driver.podTemplateFile: /etc/pod.yaml}
  hadoopConf: {fs.a: b}
  memoryOverheadFactor: "0.2"
  dynamicAllocation: {enabled: false, maxExecutors: 9}`,
		"SparkApplication: kubernetes cluster 3.5 local:///a.py kubernetes.memoryOverheadFactor=0.2 executor.memory=2g " +
			"kubernetes.driver.podTemplateFile=/etc/pod.yaml hadoop.fs.a=b driver.cores=2 executor.memory=4g SPARK_LOCAL_DIRS=/d executor/v@/v driver/fast@/data"},
	{"Kubeflow patch", `{apiVersion: sparkoperator.k8s.io/v1beta2, kind: ScheduledSparkApplication, spec: {template: {dynamicAllocation: {enabled: true, maxExecutors: 9}}}}`,
		"ScheduledSparkApplication: kubernetes cluster dynamicAllocation.enabled=true dynamicAllocation.maxExecutors=9 ..."},
	{"manifest in a string", "resource:\n  manifest: |\n    apiVersion: spark.apache.org/v1\n    kind: SparkApplication\n    spec: {pyFiles: 'a.py,b.py', sparkConf: {spark.a: '{{inputs.a}}'}}",
		"SparkApplication: kubernetes cluster a.py a=?"},
	{"another operator's kind", `{apiVersion: spark.example.com/v1, kind: SparkApplication, spec: {sparkConf: {spark.a: 1}}}`, ""},

	{"EMR cluster and steps", `
job_flow_overrides:
  ReleaseLabel: emr-6.9.0
  Configurations:
    - {Classification: spark-defaults, Properties: {spark.a: 1}}
    - {Classification: spark-env, Configurations: [{Classification: export, Properties: {SPARK_LOCAL_DIRS: /d}}]}
    - {Classification: yarn-site, Properties: {yarn.a: 1}}
  Steps:
    - HadoopJarStep: {Jar: command-runner.jar, Args: [s3-dist-cp, x]}
    - HadoopJarStep: {Jar: command-runner.jar, Args: [/usr/bin/spark-submit, --executor-cores, 4, a.py]}`,
		"EMR step: EMR yarn 3.3 a.py a=1 SPARK_LOCAL_DIRS=/d executor.cores=4"},
	{"EMR in Terraform", `{release_label: emr-7.0.0, configurations_json: '[{"Classification": "spark-defaults", "Properties": {"spark.a": "1"}}]'}`,
		"EMR cluster: EMR yarn 3.5 provisioned a=1"},
	{"EMR with hidden configurations", `{ReleaseLabel: x, Configurations: $CONF, Steps: [{Type: Spark, Args: [a.py]}]}`, "EMR step: EMR yarn a.py ..."},
	{"EMR in Step Functions", `{Parameters: {Configurations: [{Classification: spark-defaults, Properties: {spark.a.$: x}}]}}`, "EMR cluster: EMR yarn provisioned a=?"},
	{"EMR without Spark", `{ReleaseLabel: emr-7.0.0, Configurations: [{Classification: hive-site, Properties: {a: 1}}]}`, ""},
	{"EMR on EKS", `
jobDriver: {sparkSubmitJobDriver: {entryPoint: a.py, sparkSubmitParameters: "--conf 'spark.b=x y'"}}
configurationOverrides: {applicationConfiguration: [{classification: spark-defaults, properties: {spark.a: 1}}]}`,
		"EMR on EKS: EMR on EKS kubernetes cluster a.py a=1 b=x y"},
	{"EMR Serverless with hidden flags", `{job_driver: {sparkSubmit: {entryPoint: a.py, sparkSubmitParameters: $FLAGS}}}`, "EMR Serverless: EMR Serverless cluster a.py ..."},
	{"EMR Serverless application", `{runtime_configuration: {classification: spark-defaults, properties: {spark.a: 1}}}`, "EMR Serverless: EMR Serverless cluster provisioned a=1"},

	{"Dataproc workflow", `
placement: {managedCluster: {config: {softwareConfig: {imageVersion: 2.2-debian12, properties: {"spark:spark.a": 1, "yarn:b": 2}}}}}
jobs: [{pysparkJob: {mainPythonFileUri: a.py, properties: {spark.b: 2}}}, {hiveJob: {queryFileUri: q}}]`,
		"Dataproc job: Dataproc yarn 3.5 a.py a=1 b=2"},
	{"Dataproc batch", `{batch: {pyspark_batch: {main_python_file_uri: a.py}, runtime_config: {version: "2.1", properties: {"spark:spark.a": 1, "dataproc:b": 2, dataproc.c: 3}}}}`,
		"Dataproc batch: Dataproc Serverless 3.4 a.py a=1"},
	{"Dataproc cluster in Terraform", `{software_config: {override_properties: {"spark:spark.a": 1}}}`, "Dataproc cluster: Dataproc yarn provisioned a=1"},

	{"Databricks job", `
job_clusters:
  - {job_cluster_key: main, new_cluster: {spark_version: 13.3.x-scala2.12, spark_conf: {spark.a: 1, fs.b: 2, pipelines.c: 3}}}
  - {job_cluster_key: spare, new_cluster: {policy_id: p, spark_conf: {spark.d: 4}}}
tasks:
  - {job_cluster_key: main, spark_python_task: {python_file: a.py}}
  - {for_each_task: {task: {existing_cluster_id: c, notebook_task: {notebook_path: b}}}}
  - {environment_key: e, spark_python_task: {python_file: c.py}}
  - {environment_key: e, python_wheel_task: {entry_point: main}}`,
		"Databricks task: Databricks 3.4 attached a.py a=1 hadoop.fs.b=2\nDatabricks task: Databricks attached b ...\n" +
			"Databricks task: Databricks serverless attached c.py\nDatabricks cluster: Databricks provisioned d=4 ..."},
	{"Databricks operator", `{json: {new_cluster: {spark_conf: {spark.a: 1}}}, spark_submit_task: {parameters: [--conf, spark.b=2, a.py]}}`, "Databricks task: Databricks a.py a=1 b=2"},
	{"an application's own spark_conf", `{name: etl, spark_conf: {spark.a: 1}}`, ""},

	{"Glue job", `{GlueVersion: "4.0", Command: {ScriptLocation: a.py}, DefaultArguments: {--conf: spark.a=1 --conf spark.b=x=y}}`, "Glue job: Glue 3.3 a.py a=1 b=x=y"},
	{"Glue operator", `{script_location: a.py, script_args: {--conf: spark.b=2}, create_job_kwargs: {DefaultArguments: {--conf: spark.a=1}}}`, "Glue job: Glue a.py b=2"},
	{"Glue run", `{JobName: j, Arguments: {--conf: spark.a=1}}`, "Glue job: Glue a=1 ..."},
	{"Glue without Spark", `{Command: {Name: pythonshell, ScriptLocation: a.py}}`, ""},

	{"Livy batch", `{file: a.py, executorMemory: 8g, conf: {spark.executor.memory: 4g, livy.a: 1}}`, "Livy batch: a.py executor.memory=4g executor.memory=8g"},
	{"Livy session", `{kind: pyspark, numExecutors: <count>}`, "Livy session: provisioned executor.instances=?"},
	{"Synapse job", `{targetBigDataPool: {}, jobProperties: {file: a.py, conf: {spark.executor.cores: 9}, executorCores: 4}}`, "Livy batch: Synapse a.py executor.cores=4"},
	{"another file and conf", `{file: a.py, conf: {debug: true}}`, ""},
}

func TestRead(t *testing.T) {
	for _, c := range requests {
		t.Run(c.name, func(t *testing.T) {
			root, err := tree.YAML(written(c.source))
			if got := summary(Context{Project: files(), Dir: "."}.Read(root)); got != c.want || err != nil {
				t.Errorf("got %v\n%s\nwant\n%s", err, got, c.want)
			}
		})
	}
}

var commands = []example{
	{"shorthand", `aws --region r emr add-steps --steps 'Type=Spark,Name="a, b",Args=[--jars,"a,b",--conf,spark.a=1,a.py]' Type=Hive,Args=[-f,q]`, "EMR step: EMR yarn a.py a=1 jars=a,b"},
	{"list without brackets", `aws emr add-steps --steps Type=CUSTOM_JAR,Jar=command-runner.jar,Args=spark-submit,--executor-cores,4,a.py --cluster-id c`, "EMR step: EMR yarn a.py executor.cores=4"},
	{"file", `aws emr create-cluster --release-label emr-7.1.0 --configurations file://emr/conf.json --steps Type=Spark,Args=[a.py]`, "EMR step: EMR yarn 3.5 a.py a=1"},
	{"missing file", `aws emr create-cluster --release-label=x --configurations=file://gone.json --steps Type=Spark,Args=[a.py]`, "EMR step: EMR yarn a.py ..."},
	{"nested shorthand", `aws emr create-cluster --configurations Classification=spark-defaults,Properties={spark.a=1,spark.b=2}`, "EMR cluster: EMR yarn provisioned a=1 b=2"},
	{"input file", `aws emr-serverless start-job-run --cli-input-json file://emr/run.json --name n $MORE`, "EMR Serverless: EMR Serverless cluster a.py ..."},
	{"invalid JSON", `aws emr add-steps --steps '[{"Type": "Spark",}]'`, "invalid JSON: a comma cannot follow the last item"},
	{"Glue", `aws glue create-job --command Name=glueetl,ScriptLocation=s3://b/a.py --default-arguments '{"--conf": "spark.a=1"}'`, "Glue job: Glue s3://b/a.py a=1"},
	{"other operation", `aws emr describe-cluster --query '[x'`, ""},

	{"Dataproc cluster", `gcloud beta dataproc clusters create c --image-version=2.1 --properties yarn:a=1,spark:spark.a=1`, "Dataproc cluster: Dataproc yarn 3.3 provisioned a=1"},
	{"Dataproc job", `gcloud dataproc jobs submit pyspark --cluster c --async a.py --properties '^#^spark.a=x,y#spark.b=2' -- --properties spark.c=3`, "Dataproc job: Dataproc yarn a.py a=x,y b=2"},
	{"Dataproc batch", `gcloud dataproc batches submit pyspark $FLAGS a.py --version 2.2`, "Dataproc batch: Dataproc Serverless 3.5 a.py ..."},
	{"Dataproc without Spark", `gcloud dataproc jobs submit hive --properties a=1`, ""},

	{"Databricks", `databricks clusters create --json @cluster.json`, "Databricks cluster: Databricks provisioned a=1"},
	{"Livy", `curl -X POST -d '{"file": "a.py", "queue": "q"}' $LIVY/batches`, "Livy batch: a.py yarn.queue=q"},
	{"other service", `curl -d '{"user": oops}' $API/sessions`, ""},
}

func TestFromCLI(t *testing.T) {
	for _, c := range commands {
		t.Run(c.name, func(t *testing.T) {
			if got := summary(FromCLI(files(), ".", shell.Split(written(c.source)))); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
			if c.want != "" && !slices.ContainsFunc(CLIMarkers, func(marker string) bool { return strings.Contains(c.source, marker) }) {
				t.Error("no marker finds the command")
			}
		})
	}
}

func TestConfigure(t *testing.T) {
	for _, c := range []example{
		{"sparkmagic", `{"executorCores": 4, "conf": {"spark.a": "1"}}`, "%%configure: attached a=1 executor.cores=4"},
		{"Synapse", "{ // sizes\n\"driverCores\": {\"activityParameterName\": \"n\", \"defaultValue\": 4}}", "%%configure: Synapse attached driver.cores=4"},
		{"Glue", `{"--conf": "spark.a=1"}`, "%%configure: Glue attached a=1"},
		{"invalid", `{"conf": }`, "%%configure: attached ...\ninvalid JSON: missing value after object name"},
	} {
		if got := summary(Context{Project: files()}.Configure(written(c.source), "")); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

func TestLivysSizesAloneMarkNoRequest(t *testing.T) {
	const sizes = `"executorMemory": "28g", "conf": {}`
	if Marked(`{"sessionProperties": {`+sizes+`}}`) || !Marked(`{"file": "job.py", `+sizes+`}`) {
		t.Error("a batch and a notebook's session properties are not told apart")
	}
}

func TestMarkersAreLongEnough(t *testing.T) {
	for _, marker := range Markers() {
		if len(marker) < 8 {
			t.Errorf("%q is too short", marker)
		}
	}
}

func FuzzRequest(f *testing.F) {
	for _, c := range slices.Concat(requests, commands) {
		f.Add(c.source)
	}
	context := Context{Project: files(), Dir: "."}
	f.Fuzz(func(t *testing.T, source string) {
		root, _ := tree.YAML(written(source))
		facts := context.Read(root)
		facts.Add(FromCLI(context.Project, ".", shell.Split(written(source))))
		for _, launch := range facts.Launches {
			if launch.At.IsZero() {
				t.Errorf("%s has no place", launch.Via)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	root, _ := tree.YAML(written(requests[0].source))
	context := Context{Project: files(), Dir: "."}
	b.ReportAllocs()
	for b.Loop() {
		context.Read(root)
	}
}
