package checks

import (
	"fmt"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "large-heap",
	Group:   Sizing,
	Level:   Note,
	Summary: "An executor's heap is so large that the JVM loses compressed pointers.",
	Manual: `From 32 GiB on, the JVM needs 8 bytes for each reference instead of 4. A heap of 32 GiB then holds fewer objects than one of
31, and its collections take longer.

The limit is the threshold large-heap-mib. Silent under a local master, and where the platform owns the machine.`,
	Bad: `-- submit.sh --
spark-submit --master yarn --executor-memory 32g s3://artifacts/report.py
`,
	Good: `-- submit.sh --
spark-submit --master yarn --executor-memory 31g s3://artifacts/report.py
`,
	Settings: checkLargeHeap,
})

func checkLargeHeap(p *Pass, j *job.Job) {
	entry, limit := j.Entry(spark.ExecutorMemory), spark.Memory(p.Options.Thresholds.LargeHeapMiB)
	heap := j.Memory(spark.ExecutorMemory)
	if entry == nil || heap < limit || j.Manager == spark.Local || j.PlatformOwnsMachine() {
		return
	}
	finding := aboutEntry(entry)
	finding.Message = fmt.Sprintf("with a heap of %s, garbage collection pauses are long", heap)
	if heap >= spark.UncompressedHeap {
		finding.Message = fmt.Sprintf("with a heap of %s the JVM loses compressed pointers, so every reference takes twice the room", heap)
	}
	finding.Help = fmt.Sprintf("use %s, and more executors for the same total", respell(entry, max(limit-spark.GiB, spark.GiB).Setting()))
	// Where wide-executor's remedy cures this too, give the same one.
	if plan := PlanMemory(j, p.Options); plan.isWide() && heap*spark.Memory(plan.narrowTasks()) < limit*spark.Memory(plan.Tasks) {
		finding.Help = plan.split(j, entry.At)
	}
	p.Report(finding)
}
