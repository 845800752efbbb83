package command

import (
	"testing"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/internal/launchtest"
)

var script = launchtest.Subject{Reader: &job.Reader{Read: File}, Path: "bin/run.sh", Beside: map[string]string{
	"jobs/a.py":        "import pyspark",
	"jobs/thin.py":     "from lib.session import start",
	"main.py":          "from lib import start",
	"lib/__init__.py":  "from .session import start",
	"jobs/plain.py":    "import os",
	"jobs/star.py":     "from os import *",
	"lib/session.py":   "import pyspark",
	"bin/wrap.sh":      `spark-submit --queue $1 --name n s3://a.py`,
	"bin/relay.sh":     "./wrap.sh q",
	"bin/spark-submit": "#!/bin/sh\n/opt/spark/bin/spark-submit --queue $2 s3://a.py",
}}

var cases = []launchtest.Case{
	{"tabs", "spark-submit\t--name\tn \\\n\t--queue q \\\n\tjobs/a.py", "spark-submit jobs/a.py 1:app.name=n 2:yarn.queue=q"},
	{"environment", "export SPARK_LOCAL_DIRS=/x\nspark-submit jobs/a.py", "spark-submit jobs/a.py 1:SPARK_LOCAL_DIRS=/x"},
	{"syntax error", "spark-submit jobs/a.py\nfi", "spark-submit jobs/a.py\nerror at 2"},

	{"xargs", "ls | xargs -n1 spark-submit --name n", "spark-submit ? 1:app.name=n ..."},
	{"gcloud ssh", `gcloud compute ssh edge --zone z --command "spark-submit --name n x.py"`, "spark-submit x.py 1:app.name=n"},
	{"shell in ssh", `ssh edge bash -c "'spark-submit x.py'"`, "spark-submit x.py"},
	{"in-house wrapper", "retry --times 3 spark-submit --name n x.py", "spark-submit x.py 1:app.name=n"},
	{"script with the tool's name", "./spark-submit --env prod", "spark-submit s3://a.py bin/spark-submit:yarn.queue=prod"},
	{"called with an empty value", "./wrap.sh '' x\nspark-submit jobs/a.py", "spark-submit jobs/a.py"},
	{"mere mentions", "echo spark-submit --name n\npkill -f spark-submit\nlog spark-submit failed", ""},

	{"only in a comment", "# spark-submit x.py\npython x.py\nfi", ""},
	{"only copied", "cp jobs/a.py /x\npython x.py", ""},
	{"copied and run", "cp jobs/a.py /x && python jobs/a.py", "python jobs/a.py"},
	{"only as a package", "pip install pyspark\npython x.py", ""},
	{"shell after its package", "pip install pyspark && pyspark --name n", "pyspark 1:app.name=n"},
	{"relayed", "./relay.sh x", ""},

	{"python", "python jobs/a.py", "python jobs/a.py"},
	{"python through an import", "python3 -m jobs.thin", "python jobs.thin"},
	{"python through a package", "python main.py", "python main.py"},
	{"python by a variable", "JOB=a\npython jobs/$JOB.py", "python jobs/a.py"},
	{"python by a default", "python ${1:-jobs/a.py}", "python jobs/a.py"},
	{"python with a star import", "case $1 in *) python jobs/star.py;; esac", ""},
	{"python without Spark", "python jobs/plain.py\npython -m pip install x", ""},

	{"second pair", "spark-submit --conf spark.a=1 spark.b=2 --name n jobs/a.py", "spark-submit jobs/a.py 1:a=1 1:app.name=n ... stray(spark.b=2)"},
	{"space in a list", "spark-submit --jars a.jar, b.jar jobs/a.py", "spark-submit jobs/a.py 1:jars=a.jar, ... stray(b.jar)"},
	{"unquoted name", "spark-submit --name My Big Job jobs/a.py", "spark-submit jobs/a.py 1:app.name=My ... stray(Big)"},
	{"class without a file", "spark-submit --class A spark-internal x.py", "spark-submit spark-internal"},
	{"class of Spark's own", "spark-submit --class org.apache.spark.repl.Main --name A B/C --conf spark.a=1", "spark-submit 1:a=1 1:app.name=A"},
	{"joined option", "spark-submit --master yarn\\\n--deploy-mode cluster jobs/a.py", "spark-submit jobs/a.py 1:master=yarn 2:submit.deployMode=cluster joined(--deploy-mode)"},
	{"value that ends like an option", "spark-submit --name a--jars jobs/a.py b.py", "spark-submit jobs/a.py 1:app.name=a--jars"},
	{"broken twice", "spark-submit --queue\nspark-submit --nope jobs/a.py", "spark-submit no-value(--queue)\nspark-submit jobs/a.py unknown(--nope)"},
	{"rest of a cut command", "spark-submit --name n\n  jobs/a.py", "spark-submit 1:app.name=n ... no-application(spark-submit)"},
	{"value left out on one path", "Q=\nif x; then Q=q; fi\nspark-submit --queue $Q --name n jobs/a.py", "spark-submit jobs/a.py 3:yarn.queue=q 3:app.name=n"},

	{"missing", "spark-submit --files jobs/x.yml jobs/b.py", "spark-submit jobs/b.py 1:files=jobs/x.yml missing(jobs/b.py) missing(jobs/x.yml)"},
	{"made earlier", "render jobs/b.py.j2\nspark-submit jobs/b.py", "spark-submit jobs/b.py"},
	{"made under a variable's name", "N=b\necho x >jobs/$N.py\nspark-submit jobs/b.py", "spark-submit jobs/b.py"},
	{"made too late", "spark-submit jobs/b.py\ntouch jobs/b.py", "spark-submit jobs/b.py missing(jobs/b.py)"},
	{"unpacked", "tar xf code.tgz\nspark-submit jobs/b.py", "spark-submit jobs/b.py"},
	{"elsewhere", "cd $APP\nspark-submit jobs/b.py", "spark-submit jobs/b.py"},
	{"in a container", "docker exec c spark-submit jobs/b.py", "spark-submit jobs/b.py"},

	{"option among a service's words", "aws emr --profile p add-steps --cluster-id j --steps Type=Spark,Args=[--name,n,a.py]", "EMR step a.py 1:app.name=n"},
	{"Livy at an unknown address", `curl $URL -d'{"file": "a.py", "executorCores": 2}'`, "Livy batch a.py 1:executor.cores=2"},
}

func TestFile(t *testing.T) { script.Test(t, cases) }

func FuzzFile(f *testing.F) { script.Fuzz(f, cases) }
