package checks

import (
	"fmt"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "low-overhead",
	Group:   Sizing,
	Level:   Warning,
	Summary: "An executor's overhead is set lower than it needs.",
	Manual: `An explicit spark.executor.memoryOverhead replaces the default and its floor of 384 MiB, even when it is smaller. The
cluster kills a container that outgrows it.

Fires below 384 MiB. With Arrow UDFs it also fires for an overhead or a factor that leaves less than half of what
udf-default-overhead computes as the need, or less than both the need and the default.

Below 384 MiB it is a note for Spark's own examples and with spark.testing keys, which mark a test of the cluster. Silent
on standalone and local masters, and where the platform owns the machine.`,
	Bad: `-- submit.sh --
spark-submit --master yarn --executor-memory 8g --executor-cores 4 \
  --conf spark.executor.memoryOverhead=1g score.py
` + pandasUDFProgram,
	Good: `-- submit.sh --
spark-submit --master yarn --executor-memory 8g --executor-cores 4 \
  --conf spark.executor.memoryOverhead=3g score.py
` + pandasUDFProgram,
	Settings: checkLowOverhead,
})

func checkLowOverhead(p *Pass, j *job.Job) {
	entry := j.OverheadEntry()
	if entry == nil || !j.Manager.ReservesOverhead() || j.PlatformOwnsMachine() {
		return
	}
	plan := PlanMemory(j, p.Options)
	overhead, byDefault := plan.Executor.Overhead, plan.defaultOverhead()
	switch {
	case plan.farBelowNeed():
		finding := plan.finding(entry)
		finding.Message = fmt.Sprintf("%s share %s outside the heap; they need about %s%s",
			plan.sharers(), plan.Executor.Room(), plan.Need, assuming(plan.Executor.Assumed))
		if overhead < byDefault {
			finding.Label = "the default would be " + byDefault.String()
		}
		finding.Help = "use " + plan.advise(entry.At, spark.ExecutorOverhead, plan.Overhead) + plan.unlessSplit()
		p.Report(finding)
	case entry.Name == spark.ExecutorOverhead && overhead.Known() && overhead < spark.MinOverhead:
		finding := aboutEntry(entry)
		finding.Message = fmt.Sprintf("%s of overhead is less than the %s that Spark would keep for a JVM's native memory, so the container may be killed",
			overhead, spark.MinOverhead)
		finding.Help = "remove it to get the default"
		if byDefault.Known() {
			finding.Help += ", or use " + plan.advise(entry.At, spark.ExecutorOverhead, byDefault.RoundUp())
		}
		if liftsHeapFloor(j) || runsExample(j) {
			finding.lower("this seems to be a test of the cluster, and tiny on purpose")
		}
		p.Report(finding)
	}
}
