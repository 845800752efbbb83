package pyfile

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/marker"
	"github.com/sparkvet/sparkvet/parsers/pylaunch"
)

// A word of fewer than seven bytes in any of these lists would slow the search for all.
var (
	// sparkWords show Spark in a file that does not name it.
	sparkWords = []string{
		"toPandas", "awsglue", "# Databricks notebook", ".textFile(", "sc.parallelize(", "sqlContext", "executorMemory", "executorCores",
		"%run ./", "%run ..",
	}
	// A DAG may take all that shows Spark from the modules that it imports.
	airflowWords = []string{"airflow", "Operator(", "task_id="}
	processWords = []string{"subprocess", "os.system", "os.popen", "os.exec"}

	sparkSigns  = setOf(sparkWords, airflowWords)
	anySign     = setOf(sparkWords, airflowWords, processWords)
	launchSigns = marker.Lazy(func() []string { return slices.Concat(airflowWords, processWords, pylaunch.Signs()) })
)

func setOf(lists ...[]string) func() *marker.Set {
	return marker.Lazy(func() []string { return slices.Concat(lists...) })
}

// errorSigns show the settings, commands and workers' functions that an error can be about. Nothing less is
// reported in test code.
var errorSigns = setOf([]string{
	`"spark.`, "'spark.", "SET spark.", "set spark.", "SPARK_", "master(", "Master(", "_memory", "Memory", "StorageLevel",
	"submit", "Submit", "parallelize", "extFile", "mapPartitions", "InPandas", "InArrow", "foreach",
})

func mayHoldError(text string) bool {
	return errorSigns().In(text) || holds(text, "udf") || holds(text, "UDF") || holds(text, "RDD") || strings.Contains(text, ".rdd")
}

func concerns(name string, data []byte) bool {
	text := marker.View(data)
	if !mayLeadToSpark(name, text) {
		return false
	}
	return !job.IsTestCode(name) || mayHoldError(text)
}

func mayLeadToSpark(name, text string) bool {
	switch {
	case holds(text, "park"), holds(text, "SPARK"):
		return true
	case strings.Contains("/"+name, "/dags/") && namesApplication(text):
		return true
	}
	// One pass settles it for most files.
	return anySign().In(text) && (sparkSigns().In(text) || holds(text, ".py"))
}

func mayLaunch(data []byte) bool { return hasLaunchSign(marker.View(data)) }

// hasLaunchSign also holds for a file that concerns us only because it names an application.
func hasLaunchSign(text string) bool {
	return launchSigns().In(text) || namesApplication(text) && !holds(text, "park")
}

// namesApplication reports whether a string ends in a Python file's name, as one that is handed to a factory of tasks does.
func namesApplication(text string) bool { return holds(text, `.py"`) || holds(text, ".py'") }

// holds is strings.Contains for a word whose last byte is rare.
func holds(text, word string) bool {
	for end := 0; ; {
		length := strings.IndexByte(text[end:], word[len(word)-1])
		if length < 0 {
			return false
		}
		if end += length + 1; strings.HasSuffix(text[:end], word) {
			return true
		}
	}
}
