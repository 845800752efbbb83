package checks

import (
	"fmt"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "code-overrides-launcher",
	Group:   Commands,
	Level:   Warning,
	Summary: "Code replaces a value that its launcher gives.",
	Manual: `A builder outranks the launcher's flags. With .master("local[*]") left in the code, a job that is submitted to a cluster
runs on the driver's machine alone, or fails in cluster mode.

A note when only some paths set the local master, when it is a default that something out of sight may replace, when only a
defaults file names the cluster (the launcher's own --properties-file is no such file), and when code replaces any other of
the launcher's values. Silent for equal values and for the application's name.`,
	Bad: `-- submit.sh --
spark-submit --master yarn report.py
-- report.py --
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[*]").getOrCreate()
`,
	Good: `-- submit.sh --
spark-submit --master yarn report.py
-- report.py --
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
`,
	Settings: checkOverrides,
})

func checkOverrides(p *Pass, j *job.Job) {
	if j.Launch == nil {
		return
	}
	leftCluster := p.checkLocalMaster(j)
	for _, lost := range j.Entries {
		reported := lost.Name == spark.Master && leftCluster
		if !codeReplaces(lost) || lost.Name == spark.AppName || reported {
			continue
		}
		finding := aboutEntry(lost.By)
		finding.Level = Note
		finding.Message = "this value of " + lost.Name + " wins, whatever the launcher gives"
		finding.Related = []Evidence{{lost.At, "has no effect"}}
		finding.Help = "keep the setting in one place"
		p.Report(finding)
	}
}

// codeReplaces reports whether an entry is the launcher's, and loses to another value in code.
func codeReplaces(entry *job.Entry) bool {
	if entry.Layer.Origin != job.Launcher || entry.InCode() || entry.Fate != job.Overridden {
		return false
	}
	return entry.By.InCode() && entry.By.Value.Known() && !agree(entry, entry.By)
}

// checkLocalMaster reports code that takes a job off the cluster that it was submitted to.
func (p *Pass) checkLocalMaster(j *job.Job) bool {
	master := j.Entry(spark.Master)
	sentToCluster := j.UnderSubmit() && j.LaunchManager != "" && j.LaunchManager != spark.Local
	if !sentToCluster || j.Manager != spark.Local || master == nil || !master.InCode() {
		return false
	}
	finding := aboutEntry(master)
	finding.Message = fmt.Sprintf("the job is submitted to run %s, but this master wins: it gets no executors and runs in the driver's JVM alone",
		onManager(j.LaunchManager))
	finding.Help = "remove it, and pass --master " + quotable(master) + " where the job is meant to run locally"
	finding.Related = []Evidence{{j.Launch.At, "submits to the cluster"}}
	launcherNamesCluster := j.Launch.Manager != "" || j.Platform != ""
	for _, entry := range j.Entries {
		if entry.Name == spark.Master && !entry.InCode() {
			finding.Related[0].At = entry.At
			launcherNamesCluster = launcherNamesCluster || entry.Layer.Origin == job.Launcher || inNamedFile(j, entry)
		}
	}
	if master.Conditional || !launcherNamesCluster {
		finding.Level = Note
	}
	p.Report(finding)
	return true
}
