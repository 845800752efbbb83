package setup_test

import (
	"testing"
	"testing/fstest"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/project"
	"github.com/sparkvet/sparkvet/parsers/setup"
)

func setupOf(name, text string) job.Setup {
	return setup.New(project.Discover(fstest.MapFS{name: {Data: []byte(text)}}, project.Options{}), []string{name})
}

func TestSpark2(t *testing.T) {
	for _, c := range []struct {
		name, text string
		shows      bool
	}{
		{"Dockerfile", "FROM example/spark:2.4.5\r\n", true},
		{"ci/base.dockerfile", "ARG SPARK_VERSION=2.3.1\n", true},
		{"home/.bashrc", "export SPARK_HOME=/opt/spark-2.4.0-bin-hadoop2.7\n", true},
		{"README.md", "# Runs on Spark 2.4\n", true},
		{"run.sh", "module load spark/2.4.0\n", true},
		{"run.sh", "spark2-submit job.py\n", true},
		{"run.sh", "spark-submit --packages com.example:reader_2.11:1.0 job.py\n", true},
		{"build.sbt", "scalaVersion := \"2.11.12\"\n", true},
		{"pom.xml", "<artifactId>spark-sql_2.11</artifactId>\n", true},
		{"Makefile", "\tunzip reader-1.0-py2-none-any.whl\n", true},

		{"run.sh", "# spark2-submit job.py\n", false},
		{"Makefile", "\tunzip reader-1.0-py2.py3-none-any.whl\n", false},
		{"README.md", "It needs delta-spark 2.4.0, built for spark-2.12.\n", false},
		{"docker-compose.yml", "services:\n  spark2:\n    image: apache/spark:3.5.2\n", false},
		{"history.txt", "Spark 2.4\n", false},
	} {
		if shows := setupOf(c.name, c.text).Spark2() == c.name; shows != c.shows {
			t.Errorf("%s with %q: got %v", c.name, c.text, shows)
		}
	}
}

func TestInstalls(t *testing.T) {
	image := setupOf("Dockerfile", `RUN curl -O "https://example.com/reader_${SCALA}-${VERSION}.jar" && \
  cp codec-native-1.2.jar plain.jar /opt/spark/jars/
# ADD https://example.com/writer-1.0.jar /opt/spark/jars/
`)
	for artifact, want := range map[string]string{
		"reader": "Dockerfile", "codec-native": "Dockerfile", "plain": "Dockerfile", "codec": "", "writer": "",
	} {
		if got := image.Installs(artifact); got != want {
			t.Errorf("%s: got %q, want %q", artifact, got, want)
		}
	}
}

func TestThingsInLines(t *testing.T) {
	for _, c := range []struct {
		ask               func(job.Setup, string) string
		name, text, thing string
		shows             bool
	}{
		{job.Setup.Replaces, "start.sh", `sed -i 's/HEAP/4g/; s|CORES|2|' a.conf`, "CORES", true},
		{job.Setup.Replaces, "setup-node", "sed -i \\\n  -e \"s/HEAP/$heap/g\" a.conf", "HEAP", true},
		{job.Setup.Replaces, "start.sh", `cp s/HEAP/a.conf .`, "HEAP", false},
		{job.Setup.Renders, "main.tf", `content = templatefile("conf/a.conf", local.sizes)`, "conf/a.conf", true},
		{job.Setup.Renders, "Dockerfile", `COPY conf/a.conf /opt/spark/conf/`, "conf/a.conf", false},
		{job.Setup.Links, "Dockerfile", `RUN ln -sfn /mnt/fast "/tmp/scratch/" && ls /tmp`, "/tmp/scratch", true},
		{job.Setup.Links, "start.sh", "sudo mount /dev/sdb /tmp/scratch\r\n", "/tmp/scratch", true},
		{job.Setup.Links, "start.sh", `ln -s /tmp/scratch /mnt/fast`, "/tmp/scratch", false},
		{job.Setup.Reads, "Job.scala", `conf.getOption("spark.input.dir")`, "spark.input.dir", true},
		{job.Setup.Reads, "job.py", `conf.set("spark.input.dir", os.environ.get("DIR"))`, "spark.input.dir", false},
	} {
		if shows := c.ask(setupOf(c.name, c.text), c.thing) == c.name; shows != c.shows {
			t.Errorf("%s with %q: got %v", c.name, c.text, shows)
		}
	}
}
