package checks

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

var _ = register(&Rule{
	Name:    "runtime-conf-set",
	Group:   Commands,
	Level:   Error,
	Summary: "A running session is given a key that it cannot change.",
	Manual: `spark.conf.set and SQL's SET change runtime SQL keys only. For a key that Spark fixes when the context or the first
session starts, they raise AnalysisException (CANNOT_MODIFY_CONFIG).

A warning for the keys that they accept and then ignore, such as spark.local.dir and spark.hadoop.*. Spark 2 treats all but
static SQL keys so, and is assumed if the release is unknown and the project shows signs of it. A note if the job already
has the value and sets it again only under a condition, which is usually that it differs. Silent for keys that are not
Spark's own.`,
	Bad: `-- report.py --
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
spark.conf.set("spark.executor.memory", "8g")
`,
	Good: `-- report.py --
from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.executor.memory", "8g").getOrCreate()
`,
	Settings: checkRuntimeSet,
})

func checkRuntimeSet(p *Pass, j *job.Job) {
	for _, entry := range j.Entries {
		if !entry.SetBy(job.SetAtRuntime) || !entry.Late() {
			continue
		}
		finding := aboutEntry(entry)
		finding.Message = "this raises AnalysisException: " + entry.Key + " cannot change in a running session"
		finding.Help = "remove it here" + beforeSession(j, entry.Name, moved(j, entry))
		if !p.raises(j, entry) {
			finding.Level = Warning
			finding.Message = "a running session accepts " + entry.Key + " but goes on with the value that it started with"
			if entry.Fate == job.Raises {
				finding.Message += " (" + p.signOfSpark2(j) + " suggests Spark 2; later releases raise)"
			}
		}
		if hadoopKey, isHadoop := strings.CutPrefix(entry.Name, "spark.hadoop."); isHadoop {
			finding.Message = "this does not set Hadoop's " + hadoopKey + ": the spark.hadoop. prefix is only read when the context starts"
			finding.Help = "set " + hadoopKey + " without the prefix, which the session passes on to its readers and writers"
		}
		if winner := j.Entry(entry.Name); agree(entry, winner) {
			finding.Help = "remove it here"
			finding.Related = []Evidence{{winner.At, "already gives this value"}}
		}
		if p.mayOnlyRestore(j, entry) {
			finding.Level = Note
		}
		if !entry.Step.At.Through(entry.At).Contains(entry.At) {
			finding.Related = append(finding.Related, Evidence{entry.Step.At, "sets it on the running session"})
		}
		p.Report(finding)
	}
}
