package runlog

import (
	"strconv"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/spark"
)

var (
	managerMarks = []struct {
		mark    string
		manager spark.Manager
	}{
		{"Starting executor ID driver", spark.Local},
		{" executor driver)", spark.Local},
		{"StandaloneSchedulerBackend", spark.Standalone},
		{"WorkerWatcher", spark.Standalone},
		{"YarnAllocator", spark.YARN},
		{"YarnScheduler", spark.YARN},
		{"YarnCl", spark.YARN},
		{"YarnCoarse", spark.YARN},
		{"by YARN", spark.YARN},
		{"AM Container for ", spark.YARN},
		{": container_", spark.YARN},
		{"KubernetesCluster", spark.Kubernetes},
		{"KubernetesExecutorBackend", spark.Kubernetes},
		{"The executor with id ", spark.Kubernetes},
		{"spark-kubernetes-", spark.Kubernetes},
	}

	// resourceKeys gives the setting behind each amount in a resource profile.
	resourceKeys = []struct {
		resource, key string
		isMemory      bool
	}{
		{"memory", spark.ExecutorMemory, true},
		{"memoryOverhead", spark.ExecutorOverhead, true},
		{"pyspark.memory", spark.PySparkMemory, true},
		{"cores", spark.ExecutorCores, false},
		{"cpus", spark.TaskCPUs, false},
	}
)

// describe picks up what a line says about the application, its settings and the process that wrote it.
func (r *reader) describe(line string) {
	run := &r.run
	for _, m := range managerMarks {
		if run.Manager == "" && strings.Contains(line, m.mark) {
			run.Manager = m.manager
		}
	}
	if match.Any(line, "SparkContext: ", "DAGScheduler: ", "TaskSetManager: ") {
		r.text.process = driver
	}
	if _, version, found := strings.Cut(line, "Running Spark version "); found {
		run.Version, _ = spark.ParseVersion(version)
	} else if _, name, found := strings.Cut(line, "Submitted application: "); found {
		run.set(spark.AppName, name)
		r.text.process = driver
	} else if _, id, found := strings.Cut(line, "Starting executor ID "); found && !strings.HasPrefix(id, "driver") {
		r.text.process = executor
	} else if _, site, found := strings.Cut(line, "Starting job: "); found {
		run.Action = callSite(site)
	} else if _, profile, found := strings.Cut(line, "Default ResourceProfile created"); found {
		run.setResources(profile)
	} else if _, command, found := strings.Cut(line, "spark-submit "); found && run.Script == "" {
		run.submitted(command)
	} else if strings.Contains(line, "-Xmx") {
		run.started(line)
	} else if key, value, found := loggedSetting(line); found {
		run.set(key, value)
	}
}

// loggedSetting reads spark.logConf's key=value, or the (key,value) of spark-submit --verbose.
func loggedSetting(line string) (key, value string, found bool) {
	if strings.HasPrefix(line, "("+spark.Prefix) && strings.HasSuffix(line, ")") {
		key, value, found = strings.Cut(line[1:len(line)-1], ",")
	} else if strings.HasPrefix(line, spark.Prefix) {
		key, value, found = strings.Cut(line, "=")
	}
	return key, value, found && !strings.ContainsAny(key, " (")
}

// setResources reads "Map(memory -> name: memory, amount: 1024, script: , vendor: , ...)".
func (r *Run) setResources(profile string) {
	for _, resource := range resourceKeys {
		_, rest, _ := strings.Cut(profile, "name: "+resource.resource+", amount: ")
		digits := leadingDigits(rest)
		if amount, err := strconv.ParseInt(digits, 10, 32); err == nil && resource.isMemory {
			r.set(resource.key, spark.FormatMiB(amount))
		} else if err == nil {
			r.set(resource.key, digits)
		}
	}
}

// submitted reads a spark-submit command, whose quoting is lost, for its main file and its plainer settings.
func (r *Run) submitted(command string) {
	var option spark.SubmitOption
	for word := range strings.FieldsSeq(command) {
		word = strings.Trim(word, `"',`)
		key, value := option.Key, word
		if option.Name == "--conf" {
			key, value, _ = strings.Cut(word, "=")
		}
		isValue := option.Name != "" && !option.Switch || strings.Contains(word, "=")
		if !isValue && (strings.HasSuffix(word, ".py") || strings.HasSuffix(word, ".jar")) {
			r.Script = word
			return
		}
		if !r.Complete && isPlain(key, value) {
			r.set(key, value)
		}
		option, _ = spark.SubmitOptionNamed(word)
	}
}

// isPlain reports whether a setting is whole without its quotes.
func isPlain(key, value string) bool {
	known, found := spark.Lookup(key, spark.Versions{})
	return key == spark.Master || key == spark.SubmitDeployMode || found && known.Type != spark.String && known.Accepts(value)
}

// started reads the command of an executor's JVM or of YARN's application master, as their own logs show it.
func (r *Run) started(command string) {
	isExecutor, previous := strings.Contains(command, "ExecutorBackend"), ""
	for word := range strings.FieldsSeq(command) {
		word = strings.Trim(word, `"'`)
		heap, isHeap := strings.CutPrefix(word, "-Xmx")
		bytes, isSize := spark.ParseSize(heap, spark.Bytes)
		switch {
		case isExecutor && isHeap && isSize:
			r.set(spark.ExecutorMemory, spark.MemoryOf(bytes).Setting())
		case isExecutor && previous == "--cores":
			r.set(spark.ExecutorCores, word)
		case previous == "--primary-py-file":
			r.Script = word
		}
		previous = word
	}
}
