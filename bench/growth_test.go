//go:build linux

package bench

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// In these texts, § stands for a number that differs in each copy.
const (
	program = `from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.config("spark.sql.shuffle.partitions", "400").getOrCreate()
score = F.pandas_udf(lambda values: values, "double")
`
	query    = "rows§ = spark.table('t§').withColumn('s', score('v')).collect()\n"
	function = "def step§(frame):\n    return frame.where(F.col('c§') > 0).limit(9).collect()\n"
	launch   = "spark-submit --master yarn --executor-cores 4 --executor-memory 8g --driver-memory 1.5g --name n§ s3://code/jobs/§/main.py\n"
	manifest = `---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: n§}
spec: {type: Python, mainApplicationFile: "local:///app/main.py", executor: {cores: 16, memory: 4Gi}}
`
	resource = `resource "aws_glue_job" "job" {
  command { script_location = "s3://code/main.py" }
  default_arguments = { "--conf" = "spark.sql.shuffle.partitions=${var.partitions§}" }
}
variable "partitions§" { default = 200 }
`
	moduleCall = "module \"m§\" {\n  source = \"./modules/§\"\n}\n"
	bundlePart = "resources: {jobs: {j§: {tasks: [{task_key: load, notebook_task: {notebook_path: main.py}}]}}}\n"
	cell       = `,{"cell_type":"code","source":"rows = spark.table('orders').collect()"}`
)

// shapes lay out a repository of a size, each growing in one way.
var shapes = []struct {
	name string
	lay  func(b *testing.B, dir string, size int)
}{
	{"files", layJobs},
	{"launches in a script", func(b *testing.B, dir string, size int) {
		write(b, dir, "run.sh", size, "", strings.Replace(launch, "jobs/§/", "", 1))
		write(b, dir, "main.py", 1, program, query)
	}},
	{"manifests in a file", func(b *testing.B, dir string, size int) {
		write(b, dir, "jobs.yaml", size, "", manifest)
		write(b, dir, "main.py", 1, program, query)
	}},
	{"findings in a program", func(b *testing.B, dir string, size int) { write(b, dir, "main.py", 5*size, program, query) }},
	{"ignores in a program", func(b *testing.B, dir string, size int) {
		write(b, dir, "main.py", 5*size, program, "# sparkvet: ignore[unbounded-collect]\n"+query)
	}},
	{"functions in a program", func(b *testing.B, dir string, size int) { write(b, dir, "main.py", 5*size, program, function) }},
	{"keys in a file", func(b *testing.B, dir string, size int) {
		write(b, dir, "spark-defaults.conf", 5*size, "", "spark.sql.invented.key§ 1\n")
	}},
	{"findings on a line", func(b *testing.B, dir string, size int) {
		write(b, dir, "main.ipynb", 0, `{"cells":[{}`+strings.Repeat(cell, size)+"]}", "")
	}},
	{"files in a Terraform module", func(b *testing.B, dir string, size int) { writeEach(b, dir, "§.tf", size, resource) }},
	{"Terraform modules", func(b *testing.B, dir string, size int) {
		write(b, dir, "main.tf", size, "", moduleCall)
		writeEach(b, dir, "modules/§/main.tf", size, resource)
	}},
	{"templates in a chart", func(b *testing.B, dir string, size int) {
		write(b, dir, "Chart.yaml", 0, "name: jobs\n", "")
		writeEach(b, dir, "templates/§.yaml", size, "{{/* A job */}}\n"+manifest)
	}},
	{"parts of a bundle", func(b *testing.B, dir string, size int) {
		write(b, dir, "databricks.yml", 0, "include: [jobs/*.yml]\n", "")
		writeEach(b, dir, "jobs/§.yml", size, bundlePart)
	}},
}

func layJobs(b *testing.B, dir string, size int) {
	writeEach(b, dir, "jobs/§/main.py", size, program+query)
	writeEach(b, dir, "bin/§.sh", size, launch)
}

const smallSize, largeSize = 300, 3000

// BenchmarkTenfold gives the ratio of a run on a large input to one on a tenth of it.
func BenchmarkTenfold(b *testing.B) {
	sparkvet := build(b)
	grow := func(name, small, large string, args ...string) {
		b.Run(name, func(b *testing.B) {
			words := append([]string{sparkvet}, args...)
			got, base := compare(b, trial{dir: large, words: words}, trial{dir: small, words: words})
			report(b, got, base)
		})
	}
	for _, shape := range shapes {
		small, large := b.TempDir(), b.TempDir()
		shape.lay(b, small, smallSize)
		shape.lay(b, large, largeSize)
		grow(shape.name, small, large, "--format", "concise")
	}

	small, large := b.TempDir(), b.TempDir()
	for dir, size := range map[string]int{small: smallSize, large: largeSize} {
		layJobs(b, dir, size)
		git(b, dir, "init")
		git(b, dir, "add", ".")
		git(b, dir, "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-m", "jobs")
		write(b, dir, "jobs/0/main.py", 2, program, query)
		measure(b, dir, sparkvet, "--write-baseline", "baseline.json")
	}
	for _, args := range []string{
		"--format text", "--format json", "--format sarif", "--format github", "--format gitlab", "--format markdown", "--format html",
		"explain", "explain --format json", "--since HEAD", "--baseline baseline.json", "--diff", "--diff --unsafe-fixes", "jobs/0/main.py",
	} {
		grow(args, small, large, strings.Fields(args)...)
	}
	b.Run("--fix", func(b *testing.B) {
		fix := func(dir string) trial {
			return trial{dir: dir, words: []string{sparkvet, "--fix"}, reset: func() {
				if git(b, dir, "diff", "--name-only", "bin") == "" {
					b.Fatal("nothing was fixed")
				}
				git(b, dir, "checkout", "bin")
			}}
		}
		got, base := compare(b, fix(large), fix(small))
		report(b, got, base)
	})
}

func git(b *testing.B, dir string, args ...string) string {
	output, err := exec.Command("git", append([]string{"-C", dir}, args...)...).CombinedOutput()
	if err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

// writeEach makes some numbered copies of a file.
func writeEach(b *testing.B, dir, name string, copies int, text string) {
	for i := range copies {
		write(b, dir, numbered(name, i), 0, numbered(text, i), "")
	}
}

func numbered(text string, number int) string {
	return strings.ReplaceAll(text, "§", strconv.Itoa(number))
}

// write makes a file of a head and some numbered copies of a body.
func write(b *testing.B, dir, name string, copies int, head, body string) {
	name = filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		b.Fatal(err)
	}
	file, err := os.Create(name)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	// A child's peak memory starts from its parent's, so no large text is held here.
	text := bufio.NewWriter(file)
	fmt.Fprint(text, head)
	for i := range copies {
		fmt.Fprint(text, numbered(body, i))
	}
	if err := text.Flush(); err != nil {
		b.Fatal(err)
	}
}
