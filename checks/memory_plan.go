package checks

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/sparkvet/sparkvet/internal/prose"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// pandasUDFProgram completes the examples of the rules that use a Plan.
const pandasUDFProgram = `-- score.py --
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
with_tax = F.pandas_udf(lambda amount: amount * 1.2, "double")
spark.table("orders").select(with_tax("amount")).write.parquet("gross")
`

// Plan is what an executor's Python workers need, and the ways to give it to them. All remedies for a
// job's memory and width come from it, so they are alternatives and never add up.
type Plan struct {
	// UDF is the job's first Arrow UDF, else its first, else nil.
	UDF   *job.UDF
	Arrow bool
	// Library is the machine-learning library that a UDF loads, if any.
	Library string
	// Tasks is 0 if it is unknown.
	Tasks    int64
	Executor spark.Container
	// Need is what the executor needs outside its heap.
	Need spark.Memory
	// Overhead meets the need and leaves all else as it is. So does PySpark, as spark.executor.pyspark.memory.
	Overhead, PySpark spark.Memory

	// job is as on a cluster that reserves overhead, which the real one may not be.
	job     *job.Job
	options Options
}

// PlanMemory returns the plan for a job. Where no overhead is reserved, its figures are those for YARN.
func PlanMemory(j *job.Job, options Options) Plan {
	j = j.OnCluster()
	tasks, _ := j.Tasks()
	if j.Manager == spark.Standalone {
		j = j.Clone()
		j.Manager = spark.YARN
	}
	plan := Plan{
		Tasks: tasks, Executor: j.Executor(), job: j, options: options,
		Need: spark.UnknownMemory, Overhead: spark.UnknownMemory, PySpark: spark.UnknownMemory,
	}
	plan.chooseUDF()
	if tasks == 0 {
		return plan
	}
	cores, _ := j.Cores()
	plan.PySpark = spark.Memory(cores) * spark.GiB
	plan.Need = plan.workers().Need(plan.Executor.Heap)
	if plan.Need.Known() && plan.Executor.Room().Known() {
		plan.Overhead = max(plan.Need-plan.Executor.Python, plan.defaultOverhead(), plan.Executor.Overhead).RoundUp()
		plan.PySpark = max(plan.PySpark, (plan.Need - plan.Executor.Overhead).RoundUp())
	}
	return plan
}

func (p *Plan) chooseUDF() {
	udfs := p.job.UDFs
	if len(udfs) == 0 {
		return
	}
	first := slices.IndexFunc(udfs, func(udf job.UDF) bool { return udf.Arrow })
	if arrowForAll, _ := p.job.Bool("spark.sql.execution.pythonUDF.arrow.enabled"); arrowForAll && first < 0 {
		first = slices.IndexFunc(udfs, func(udf job.UDF) bool { return !udf.RefusesArrow })
	}
	p.UDF, p.Arrow = &udfs[max(first, 0)], first >= 0
	p.Library = p.UDF.Library
	for _, udf := range udfs {
		if !udf.When.Excludes(p.UDF.When) {
			p.Library = cmp.Or(p.Library, udf.Library)
		}
	}
}

func (p *Plan) workers() spark.Workers {
	limits := p.options.Thresholds
	workers := spark.Workers{Count: p.Tasks, Each: spark.Memory(limits.PlainWorkerMiB)}
	if p.Arrow {
		workers.Each = spark.Memory(limits.ArrowWorkerMiB)
	}
	if p.Library != "" {
		workers.Library = spark.Memory(limits.MLLibraryMiB)
	}
	return workers
}

func (p *Plan) defaultOverhead() spark.Memory {
	return spark.Overhead(p.Executor.Heap, p.job.DefaultOverheadFactor(), spark.MinOverhead)
}

// certain reports whether the need and the room rest on no default that something out of sight may replace.
func (p *Plan) certain() bool {
	return p.Overhead.Known() && p.job.Certain(spark.ExecutorMemory, spark.ExecutorCores, spark.TaskCPUs, spark.PySparkMemory)
}

// shortByDefault reports whether Arrow UDFs provably get the default overhead, and need more.
func (p *Plan) shortByDefault() bool {
	return p.Arrow && p.certain() && p.Executor.Room() < p.Need &&
		p.job.OverheadEntry() == nil && p.job.Certain(p.job.OverheadKeys()...)
}

// farBelowNeed reports whether Arrow UDFs provably get less than half of their need, or less than both that and the default.
func (p *Plan) farBelowNeed() bool {
	room := p.Executor.Room()
	return p.Arrow && p.certain() && p.job.OverheadEntry() != nil && (room < p.Need/2 || room < min(p.Need, p.defaultOverhead()))
}

// finding starts a finding about a setting, or about the UDF if there is no setting to point at.
func (p *Plan) finding(entry *job.Entry) Finding {
	label := "runs in Python workers, outside the heap"
	if p.UDF.Library != "" {
		label += ", with " + p.UDF.Library
	}
	finding := Finding{At: p.UDF.At, Label: label, Subject: p.UDF.Form}
	if entry != nil {
		finding = aboutEntry(entry)
		finding.Related = []Evidence{{p.UDF.At, label}}
	}
	if i := slices.IndexFunc(p.job.UDFs, func(udf job.UDF) bool { return udf.Library == p.Library }); p.Library != p.UDF.Library {
		finding.Related = append(finding.Related, Evidence{p.job.UDFs[i].At, "loads " + p.Library + " there"})
	}
	// A change to any file with such a UDF should show the finding.
	const mostFiles = 4
	files := []string{p.UDF.At.Path}
	for _, udf := range p.job.UDFs {
		if udf.Arrow == p.UDF.Arrow && len(files) < mostFiles && !slices.Contains(files, udf.At.Path) {
			files = append(files, udf.At.Path)
			finding.Related = append(finding.Related, Evidence{udf.At, "so does this"})
		}
	}
	return finding
}

// sharers names the processes that live outside the heap.
func (p *Plan) sharers() string {
	kind := "Arrow"
	if strings.Contains(strings.ToLower(p.UDF.Form), "pandas") {
		kind = "pandas"
	}
	return prose.Count(p.Tasks, kind+" UDF worker") + " and the JVM"
}

// largestContainer returns what the cluster or the platform grants an executor at most, or 0.
func (p *Plan) largestContainer() spark.Memory {
	cores, _ := p.job.Cores()
	return cmp.Or(spark.Memory(p.options.MaxContainerMiB), p.job.Platform.Traits().MemoryPerCore*spark.Memory(cores))
}

// advise spells one way to meet the need, with what it does to the container. What would not fit in the
// largest container comes out of the heap.
func (p *Plan) advise(from job.Span, key string, amount spark.Memory) string {
	advice := spelt(p.job, from, key, amount.Setting())
	changed := p.job.With(key, amount.Setting())
	was, total := p.Executor.Total, changed.Executor().Total
	if limit := p.largestContainer(); limit > 0 && total > limit {
		heap, fits := largestHeap(changed, spark.ExecutorMemory, (*job.Job).Executor, limit)
		if !fits {
			return fmt.Sprintf("%s, with fewer cores: this many do not fit in a container of %s", advice, limit)
		}
		return fmt.Sprintf("%s with %s, to stay within a container of %s", advice, spelt(p.job, from, spark.ExecutorMemory, heap.Setting()), limit)
	}
	if !was.Known() || total <= was {
		return advice
	}
	return fmt.Sprintf("%s (the container grows from %s to %s)", advice, was, total)
}

// largestHeap returns the largest round heap, from 512 MiB up to the present one, whose container is within a limit.
func largestHeap(j *job.Job, key string, container func(*job.Job) spark.Container, limit spark.Memory) (spark.Memory, bool) {
	const step = spark.GiB / 2
	steps := sort.Search(int(container(j).Heap/step), func(i int) bool {
		return container(j.With(key, (spark.Memory(i+1)*step).Setting())).Total > limit
	})
	return spark.Memory(steps) * step, steps > 0
}

// reportForExecutors reports a finding about executors. A local master has none, so there it is a note that says so.
func (p *Pass) reportForExecutors(j *job.Job, finding Finding) {
	if j.Manager == spark.Local {
		finding.Level, finding.Fix = Note, nil
		finding.Message = "the local master ignores executor sizes, but on a cluster " + finding.Message
	}
	p.Report(finding)
}
