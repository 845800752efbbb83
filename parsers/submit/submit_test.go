package submit

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell"
)

// text turns each ? into a hole.
func text(line string) job.Text {
	line = strings.ReplaceAll(line, "?", job.Hole)
	return job.Literal(line, job.Span{Path: "f", End: len(line)})
}

var faultNames = map[job.FaultKind]string{
	job.UnknownOption: "unknown", job.RecentOption: "recent", job.MissingValue: "valueless", job.MissingPair: "pairless",
	job.NoApplication: "no-application", job.NoPySparkShell: "no-shell", job.LateOption: "late",
}

// describe lists a launch's settings in rising precedence, then its application and what is amiss.
func describe(launch job.Launch) string {
	var parts []string
	for _, layer := range launch.Layers {
		for _, setting := range layer.Settings {
			parts = append(parts, fmt.Sprintf("%s=%s", strings.TrimPrefix(setting.Key, "spark."), setting.Value))
		}
		if layer.Open != nil {
			parts = append(parts, "open")
		}
	}
	if !launch.Application.IsZero() {
		parts = append(parts, fmt.Sprint(launch.Application, launch.Arguments))
	}
	for _, fault := range launch.Faults {
		parts = append(parts, faultNames[fault.Kind]+"!")
	}
	return strings.ReplaceAll(strings.Join(parts, " "), job.Hole, "?")
}

var programTests = map[string]string{
	"spark-submit --master=yarn -c spark.a=b=c --conf=spark.d= a.py x":              "a=b=c d= master=yarn a.py [x]",
	"/opt/bin/spark3-submit --executor-memory 1g -c spark.executor.memory=2g a.jar": "executor.memory=2g executor.memory=1g a.jar []",
	"spark-submit --driver-memory 1g -c spark.driver.memory=2g a.jar":               "driver.memory=1g driver.memory=2g a.jar []",
	"spark-submit --supervise -v --driver-java-options -Dx=y a.py":                  "driver.extraJavaOptions=-Dx=y driver.supervise=true a.py []",

	"spark-submit --executor-mem 4g a.py":             "a.py [] unknown!",
	"spark-submit -c=spark.a=b a.py":                  "a.py [] unknown!",
	"spark-submit --master= a.py":                     "a.py [] unknown!",
	"spark-submit –master yarn a.py":                  "a.py [] unknown!",
	"spark-submit -- a.py":                            "a.py [] unknown!",
	"spark-submit --load-spark-defaults a.py":         "a.py [] recent!",
	"spark-submit --conf spark.a a.py":                "a.py [] pairless!",
	"spark-submit --queue --name x a.py":              "app.name=x a.py [] valueless!",
	"spark-submit --name":                             "valueless!",
	"spark-submit --py-files a.py":                    "submit.pyFiles=a.py no-application!",
	"spark-submit a.py --jars x -- --name y":          "a.py [--jars x -- --name y] late!",
	"spark-submit a.py --help --name --dry":           "a.py [--help --name --dry]",
	"spark-submit --class org.apache.spark.repl.Main": "",

	"spark-submit ? --name x a.py":                         "app.name=x open a.py []",
	"spark-submit ? ? a.py":                                "open a.py []",
	"spark-submit ? --day 1":                               "open ? [--day 1]",
	"spark-submit ? --name x --day 1":                      "open ? [--name x --day 1]",
	"spark-submit ? --jars x":                              "jars=x open",
	"spark-submit ?/a.py ?":                                "?/a.py [?]",
	"spark-submit --name ?":                                "app.name=? open",
	"spark-submit --? x --conf ? -c ?=1 -c spark.?=1 a.py": "?=1 open a.py []",
	"spark-submit [options] <app> {{ x }}":                 "open [options] [? ?]",
	"spark-submit --conf $CONF %s a.py":                    "open a.py []",

	"spark-sql -e select --name x --hiveconf a=b --queue q": "app.name=x yarn.queue=q",
	"pyspark ?": "open",

	"python3.12 -u -W ignore a.py --name x": "a.py [--name x]",
	"python -m jobs.a x":                    "jobs.a [x]",
	"./jobs/a.py x":                         "./jobs/a.py [x]",
}

// program is Read for an argument list.
func program(words []job.Text) (job.Launch, bool) {
	if len(words) == 0 {
		return job.Launch{}, false
	}
	return Read(&shell.Command{Name: path.Base(words[0].String()), Words: words, At: words[0].Span()})
}

func TestProgram(t *testing.T) {
	for line, want := range programTests {
		launch, ok := program(shell.Split(text(line)))
		if got := describe(launch); !ok || got != want {
			t.Errorf("%s\n got %s (%v)\nwant %s", line, got, ok, want)
		}
	}
}

func TestCommandsThatStartNothing(t *testing.T) {
	for _, line := range []string{
		"spark-submit", "spark-submit --version", "spark-submit --kill id --master spark://a", "pyspark --help",
		"python", "python -c a.py", "python -m ?", "python ?", "pip install pyspark",
	} {
		if launch, ok := program(shell.Split(text(line))); ok {
			t.Errorf("%s: got %s", line, describe(launch))
		}
	}
}

func TestShellArguments(t *testing.T) {
	for value, want := range map[string]string{
		"--name 'a b' pyspark-shell": "app.name=a b",
		"--driver-memory 4g":         "driver.memory=4g no-shell!",
		"--driver-memory ?g":         "driver.memory=?g no-shell!",
		"--name x ?":                 "app.name=x open",
		"--jars pyspark-shell":       "valueless!",
	} {
		if got := describe(ShellArguments(text(value))); got != want {
			t.Errorf("%s: got %s, want %s", value, got, want)
		}
	}
}

func FuzzProgram(f *testing.F) {
	for line := range programTests {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		launch, _ := program(shell.Split(text(line)))
		for _, fault := range append(launch.Faults, ShellArguments(text(line)).Faults...) {
			if fault.Word.Span().IsZero() {
				t.Errorf("fault %s is nowhere", faultNames[fault.Kind])
			}
		}
	})
}

func BenchmarkProgram(b *testing.B) {
	words := shell.Split(text("spark-submit --master yarn" + strings.Repeat(" --conf spark.a=b --executor-memory 4g", 10) + " a.py --day 1"))
	for b.Loop() {
		program(words)
	}
}
