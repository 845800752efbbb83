package conformance

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint"
	"github.com/sparkvet/sparkvet/parsers/properties"
	"github.com/sparkvet/sparkvet/parsers/setup"
	"github.com/sparkvet/sparkvet/parsers/submit"
	"github.com/sparkvet/sparkvet/spark"
)

// watched are the keys whose effective values a submit question compares.
var watched = []string{
	spark.DriverMemory, spark.ExecutorMemory, spark.ExecutorCores, spark.ExecutorInstances, spark.ShufflePartitions,
	spark.DriverCores, "spark.driver.extraJavaOptions", "spark.driver.extraLibraryPath", spark.TotalCores,
	"spark.yarn.queue", "spark.billing.team",
}

// ask returns sparkvet's answer for one release.
func ask(t *testing.T, q question, release spark.Version) answer {
	versions := spark.Only(release)
	switch q.Kind {
	case "value":
		key, _ := spark.Lookup(q.Args[0], versions)
		if value, _ := key.Parse(q.Args[1]); key.Accepts(q.Args[1]) {
			return answer{"value": formatNumber(value.Number)}
		}
		return refusal()
	case "properties":
		return readProperties(q.File)
	case "set":
		if spark.SetAtRuntime(q.Args[0], versions) == spark.Raises {
			return refusal()
		}
		return answer{}
	case "run":
		return driverHeap(t, q, release)
	}
	j := resolve(q, versions)
	switch {
	case slices.ContainsFunc(checks.Run(&checks.Subject{Jobs: []*job.Job{j}, Options: options, Setup: noFiles}, refusingRules), isError):
		return refusal()
	case q.Kind == "submit":
		return describe(j)
	case q.Kind == "container":
		return containers(j)
	}
	return answer{}
}

var (
	options       = checks.Options{Thresholds: checks.DefaultThresholds}
	refusingRules = []*checks.Rule{
		checks.Lookup("broken-submit"), checks.Lookup("invalid-value"), checks.Lookup("conflicting-settings"), checks.Lookup("removed-key"),
	}
)

func isError(finding checks.Finding) bool { return finding.Level == checks.Error }

func formatNumber(n float64) string { return strconv.FormatFloat(n, 'g', -1, 64) }

func readDefaults(text string) job.Facts {
	return properties.Read(nil, &job.Source{Path: "spark-defaults.conf", Data: text})
}

func readProperties(text string) answer {
	facts := readDefaults(text)
	if facts.Errors != nil {
		return refusal()
	}
	kept := answer{}
	for _, setting := range facts.Defaults.Settings {
		if strings.HasPrefix(setting.Key, spark.Prefix) {
			kept[setting.Key] = setting.Value.String()
		}
	}
	return kept
}

// resolve returns the job that spark-submit starts with a question's arguments and defaults file.
func resolve(q question, versions spark.Versions) *job.Job {
	source := &job.Source{Path: "submit.sh", Data: "spark-submit " + strings.Join(q.Args, " ")}
	at := source.Span(0, len("spark-submit"))
	var words []job.Text
	end := at.End
	for _, arg := range q.Args {
		words, end = append(words, source.Text(end+1, end+1+len(arg))), end+1+len(arg)
	}
	launch := submit.Arguments(at, words)
	return job.Resolve(job.Parts{
		Launch: &launch, Defaults: []*job.Layer{readDefaults(q.File).Defaults}, Site: job.Site{Versions: versions},
	})[0]
}

func describe(j *job.Job) answer {
	var arguments []string
	for _, argument := range j.Launch.Arguments {
		arguments = append(arguments, argument.String())
	}
	described := answer{"application": path.Base(j.Launch.Application.String()), "arguments": strings.Join(arguments, " ")}
	for _, key := range watched {
		if entry := j.Entry(key); entry != nil {
			described[key] = entry.Value.String()
		}
	}
	return withDefaultHeap(described)
}

// withDefaultHeap fills in the heap, which Spark's launcher spells out for a client and leaves out otherwise.
func withDefaultHeap(described answer) answer {
	if _, set := described[spark.DriverMemory]; !set {
		described[spark.DriverMemory] = "1g"
	}
	return described
}

func containers(j *job.Job) answer {
	sizes := answer{"executor": strconv.Itoa(int(j.Executor().Total))}
	if j.DeployMode == spark.Cluster {
		sizes["driver"] = strconv.Itoa(int(j.Driver().Total))
	}
	return sizes
}

// layOut writes a run's program, and a script that holds its command.
func layOut(t *testing.T, q question) string {
	dir := t.TempDir()
	for name, text := range map[string]string{"job.py": q.File, "run.sh": strings.Join(q.Args, " ") + "\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// driverHeap checks a run as a project, from its files, and returns the heap of its last session.
func driverHeap(t *testing.T, q question, release spark.Version) answer {
	result, err := lint.Run(lint.Options{Dir: layOut(t, q), SparkVersion: release})
	if err != nil || len(result.Jobs) == 0 {
		t.Fatalf("%q: no job: %v", q.Args, err)
	}
	for _, finding := range result.Findings {
		if finding.Level == checks.Error && slices.Contains(refusingRules, finding.Rule) {
			return refusal()
		}
	}
	last := result.Jobs[len(result.Jobs)-1]
	if slices.ContainsFunc(last.Entries, func(entry *job.Entry) bool { return entry.Fate == job.Raises }) {
		return refusal()
	}
	return answer{"heap": strconv.Itoa(int(last.Driver().Heap))}
}

// noFiles is the set-up of a project that holds nothing but the question.
var noFiles = setup.New(nil, nil)
