package checks

import (
	"fmt"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "wide-executor",
	Group:   Headline,
	Level:   Warning,
	Summary: "One executor runs more than eight tasks at once.",
	Manual: `An executor runs spark.executor.cores / spark.task.cpus tasks in one JVM. They share its heap and its garbage collector,
one task that runs out of memory fails them all, and each has a Python worker if the job uses Python functions. Several
executors of four or five cores do the same work with the same totals. The split that is offered includes the overhead
which Arrow UDFs need in them.

The limit is the threshold max-executor-tasks. A note for a JAR below twice the limit, under a local master, and for a
default that every job overrides. Silent for executors with a GPU, for --total-executor-cores, for a value that loses to a
better one, and where the platform owns the machine.`,
	Bad: `-- submit.sh --
spark-submit --master yarn --num-executors 4 --executor-cores 16 \
  --executor-memory 24g s3://artifacts/report.py
`,
	Good: `-- submit.sh --
spark-submit --master yarn --num-executors 16 --executor-cores 4 \
  --executor-memory 6g s3://artifacts/report.py
`,
	Settings: checkWidth,
})

func checkWidth(p *Pass, j *job.Job) {
	if j.PlatformOwnsMachine() || usesGPU(j) {
		return
	}
	if finding, found := p.tooWide(j.OnCluster()); found {
		p.reportForExecutors(j, finding)
	}
	if p.overriddenDefault(j.OnCluster(), spark.ExecutorCores) == nil {
		return
	}
	next := job.Resolve(job.Parts{Defaults: j.Defaults, Site: j.Site})[0]
	if finding, found := p.tooWide(next.OnCluster()); found {
		p.reportForNextJob(finding)
	}
}

func (p *Pass) tooWide(j *job.Job) (Finding, bool) {
	cores, limit := j.Entry(spark.ExecutorCores), p.Options.Thresholds.MaxExecutorTasks
	tasks, known := j.Tasks()
	if cores == nil || !known || tasks <= limit {
		return Finding{}, false
	}
	finding := aboutEntry(cores)
	finding.Message = fmt.Sprintf("%d tasks share one executor's JVM", tasks)
	if share := j.TaskMemory(); share.Known() && j.Certain(spark.ExecutorMemory) {
		finding.Message += fmt.Sprintf(", with %s of unified memory each%s", share, assumingHeap(j))
	}
	if mayStartWorkers(j) {
		finding.Message += fmt.Sprintf(", and start up to %d Python workers", tasks)
	}
	if j.Language() == job.JVM && tasks < 2*limit {
		finding.Level = Note
	}
	plan := PlanMemory(j, p.Options)
	finding.Help = plan.split(j, cores.At)
	return finding, true
}

// mayStartWorkers reports whether a job has Python functions for its executors, or is Python that we cannot see.
func mayStartWorkers(j *job.Job) bool {
	return len(j.UDFs) > 0 || (j.Program == nil && j.Language() == job.Python)
}
