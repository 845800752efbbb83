package pylaunch_test

import (
	"testing"

	"github.com/sparkvet/sparkvet/parsers/internal/launchtest"
	"github.com/sparkvet/sparkvet/parsers/pyfile"
)

var subject = launchtest.Subject{Reader: &pyfile.Script, Path: "dag.py", Beside: map[string]string{
	"a.py":      "import pyspark",
	"shared.py": `CONF = {"spark.a": "1"}`,
}}

const imports = "import os, subprocess, boto3, airflow.operators as op\n"

var cases = []launchtest.Case{
	{"command built in a loop", imports + `cmd = ["spark-submit"]
for key, value in {"spark.a": 1}.items():
	cmd += ["--conf", f"{key}={value}"]
subprocess.run(cmd + ["a.py"])`, "spark-submit a.py 3:a=1"},
	{"continued string", imports + "os.system('''spark-submit \\\n  --name n \\\n  a.py''')", "spark-submit a.py 3:app.name=n"},
	{"lost comma", imports + `subprocess.run(["spark-submit", "--master", "yarn" "--jars", "j", "a.py"])`, "spark-submit a.py 2:master=yarn 2:jars=j joined(--jars)"},
	{"Invoke task", imports + "def task(c):\n  c.run('spark-submit a.py')\n  c.run('a.py')", "spark-submit a.py"},
	{"shared dict", imports + "from shared import CONF\nop.SparkSubmitOperator(application='a.py', conf={**CONF,\n  'spark.b': '{{ ds }}'})",
		"SparkSubmitOperator a.py shared.py:a=1 4:b=?"},
	{"conf as a string", imports + "op.SparkSqlOperator(sql='select 1', conf='spark.a=1,spark.b=2')", "SparkSqlOperator 2:a=1 2:b=2"},
	{"template loop", imports + "op.BashOperator(bash_command='''\n{% for d in days %}\nspark-submit --name n a.py {{ d }}\n{% endfor %}''')", "spark-submit a.py 4:app.name=n"},
	{"classification of an instance group", imports + `boto3.client("emr").run_job_flow(Instances={"InstanceGroups": [{"Configurations": [
	{"Classification": "spark-defaults", "Properties": {"spark.a": "1"}}]}]})`, "EMR cluster 3:a=1"},
	{"clusters of a task group", imports + `op.DatabricksWorkflowTaskGroup(job_clusters=[{"new_cluster": {"num_workers": 1, "spark_conf": {"spark.a": "1"}}}])`,
		"DatabricksWorkflowTaskGroup 2:a=1"},
	{"sizes that Airflow works out", imports + `op.SparkKubernetesOperator(template_spec={"spark": {"apiVersion": "sparkoperator.k8s.io/v1beta2",
	"kind": "SparkApplication", "spec": {"mainApplicationFile": "a.py", "executor": {"container_resources": {}}}}})`, "SparkKubernetesOperator a.py ..."},
}

func TestRead(t *testing.T) { subject.Test(t, cases) }

func FuzzRead(f *testing.F) { subject.Fuzz(f, cases) }
