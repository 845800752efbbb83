package checks

import (
	"fmt"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "udf-default-overhead",
	Group:   Headline,
	Level:   Warning,
	Summary: "Arrow UDFs run in an executor whose overhead is left at a default that is too small.",
	Manual: `Each task of a pandas UDF runs in a Python worker outside the JVM heap. The workers and the JVM's native memory share
the container's overhead: by default 10% of the heap, 40% for Python in Kubernetes cluster mode, 18.75% on EMR. When they
outgrow it, the cluster kills the container (exit code 137), and more heap hardly helps.

The need is a rule of thumb, in MiB:

    max(1024, 1.2 * (max(512, 0.05 * heap) + tasks * 512 + library))

The library counts 1536 if a UDF uses torch, tensorflow, sklearn or the like. spark.executor.pyspark.memory counts as
room where the manager adds it to the container. --unsafe-fixes writes the overhead beside the executor memory.

A note on a standalone or local master, which reserve no overhead; when nothing shows that the job runs on a cluster or
sizes its executors; and when the manager is unknown and the job caps its total cores, or asks for GPUs with no discovery
script, as it would on a standalone cluster. Silent if the overhead or its factor is set or may be set out of sight, if
the heap or the cores are unknown, and where the platform owns the machine.`,
	Bad: `-- submit.sh --
spark-submit --master yarn --executor-memory 8g --executor-cores 4 score.py
` + pandasUDFProgram,
	Good: `-- submit.sh --
spark-submit --master yarn --executor-memory 8g --executor-cores 4 \
  --conf spark.executor.memoryOverhead=3g score.py
` + pandasUDFProgram,
	Settings: checkDefaultOverhead,
})

func checkDefaultOverhead(p *Pass, j *job.Job) {
	if len(j.UDFs) == 0 || j.PlatformOwnsMachine() {
		return
	}
	plan := PlanMemory(j, p.Options)
	if !plan.shortByDefault() {
		return
	}
	sizes := sizedBy(plan.job)
	if sizes == nil && !j.Manager.ReservesOverhead() {
		return
	}
	finding := plan.finding(sizes)
	if j.Manager == spark.Standalone {
		finding.Level = Note
		finding.Message = fmt.Sprintf("%s need about %s outside the heap, and a standalone worker reserves only the heap", plan.sharers(), plan.Need)
		finding.Help = fmt.Sprintf("leave %s of each machine outside SPARK_WORKER_MEMORY for every executor that it runs", plan.Need.RoundUp())
		p.Report(finding)
		return
	}
	finding.Message = fmt.Sprintf("%s share %s of default overhead; they need about %s%s",
		plan.sharers(), plan.Executor.Room(), plan.Need, assuming(plan.Executor.Assumed))
	finding.Help = "add " + plan.advise(finding.At, spark.ExecutorOverhead, plan.Overhead) + plan.unlessSplit()
	if sizes != nil {
		finding.Label = overheadLabel(&plan, sizes)
		finding.Fix = p.addOverhead(&plan, sizes)
	}
	if (sizes == nil && mayRunLocally(j)) || mayRunStandalone(j) {
		finding.Level = Note
	}
	p.reportForExecutors(j, finding)
}

// mayRunLocally reports whether nothing sends a job to a cluster.
func mayRunLocally(j *job.Job) bool {
	return j.Launch == nil || (j.UnderPlainPython() && j.Manager == "")
}

// mayRunStandalone reports whether a job with an unknown manager is set up as YARN and Kubernetes would not have it: it
// caps its total cores, or asks for GPUs without saying how to find them.
func mayRunStandalone(j *job.Job) bool {
	findsNoGPUs := j.Launch == nil && j.Sets(spark.ExecutorGPUs) && !j.Sets("spark.executor.resource.gpu.discoveryScript")
	return j.Manager == "" && (findsNoGPUs || j.Sets(spark.TotalCores))
}

func overheadLabel(plan *Plan, sizes *job.Entry) string {
	if sizes.Name != spark.ExecutorMemory {
		return "each task gets a Python worker of its own"
	}
	if plan.Executor.Overhead == spark.MinOverhead {
		return "for this heap the overhead defaults to its minimum"
	}
	where := onManager(plan.job.Manager)
	if plan.job.Platform != "" {
		where = "on " + string(plan.job.Platform)
	}
	return fmt.Sprintf("%s the overhead defaults to %.4g%% of this", where, 100*plan.job.DefaultOverheadFactor())
}

func (p *Pass) addOverhead(plan *Plan, sizes *job.Entry) *Fix {
	value := plan.Overhead.Setting()
	limit := plan.largestContainer()
	tooLarge := limit > 0 && plan.job.With(spark.ExecutorOverhead, value).Executor().Total > limit
	edits := p.addBeside(sizes, spark.ExecutorOverhead, value)
	if edits == nil || tooLarge {
		return nil
	}
	return &Fix{Title: "set " + spark.ExecutorOverhead + " to " + value, Unsafe: true, Edits: edits}
}
