package checks

import (
	"fmt"

	"github.com/sparkvet/sparkvet/internal/prose"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "low-task-memory",
	Group:   Sizing,
	Level:   Note,
	Summary: "Each task has little memory to sort, join and aggregate in.",
	Manual: `An executor's tasks share its unified pool: the heap less 300 MiB, times spark.memory.fraction (0.6), plus any off-heap
memory. With a small share, a task spills to disk early and often.

Fires below the threshold min-task-memory-mib (200). Silent under a local master, for Spark's own examples, and if the heap
or the cores are unknown.`,
	Bad: `-- submit.sh --
spark-submit --master yarn --executor-memory 1g --executor-cores 4 s3://artifacts/report.py
`,
	Good: `-- submit.sh --
spark-submit --master yarn --executor-memory 4g --executor-cores 4 s3://artifacts/report.py
`,
	Settings: checkTaskMemory,
})

func checkTaskMemory(p *Pass, j *job.Job) {
	sizes := sizedBy(j)
	tasks, known := j.Tasks()
	heapLeftToJobs := !j.Runs() && !j.Sets(spark.ExecutorMemory)
	if sizes == nil || !known || !j.Certain(spark.ExecutorMemory, spark.ExecutorCores) || heapLeftToJobs {
		return
	}
	least := spark.Memory(p.Options.Thresholds.MinTaskMemoryMiB)
	share := spark.Sum(j.TaskMemory(), j.OffHeap().Among(tasks))
	if !share.Known() || share >= least || runsExample(j) {
		return
	}
	finding := aboutEntry(sizes)
	finding.Message = fmt.Sprintf("with %s in a heap of %s, a task gets %s of unified memory, so sorts and joins spill early%s",
		prose.Count(tasks, "task"), j.Executor().Heap, share, assumingHeap(j))
	if fraction, _ := j.Float(spark.MemoryFraction); fraction > 0 {
		heap := (least * spark.Memory(tasks)).Times(1/fraction) + spark.ReservedMemory + 1
		finding.Help = "use at least " + spelt(j, sizes.At, spark.ExecutorMemory, max(heap.RoundUp(), spark.GiB).Setting())
	}
	p.Report(finding)
}
