package checks

import (
	"math"
	"slices"
	"strconv"

	"github.com/sparkvet/sparkvet/internal/prose"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// isWide reports whether an executor runs more tasks than it should. With a GPU, many share it by design.
func (p *Plan) isWide() bool {
	return p.Tasks > p.options.Thresholds.MaxExecutorTasks && p.job.Sets(spark.ExecutorCores) && !usesGPU(p.job)
}

// preferredTasks lists how many tasks a narrower executor may run, the best first.
var preferredTasks = []int64{4, 5, 6, 3, 7, 8, 2}

// narrowTasks returns the tasks of a narrower executor: if possible a number that divides the present one.
func (p *Plan) narrowTasks() int64 {
	each, _ := p.job.Int(spark.TaskCPUs)
	allowed := slices.DeleteFunc(slices.Clone(preferredTasks), func(n int64) bool {
		return n > p.options.Thresholds.MaxExecutorTasks || !p.job.Platform.Traits().AllowsCores(n*each)
	})
	if len(allowed) == 0 {
		return 1
	}
	if i := slices.IndexFunc(allowed, func(n int64) bool { return n > 2 && p.Tasks%n == 0 }); i >= 0 {
		return allowed[i]
	}
	return allowed[0]
}

// splitSizes are the sizes that narrower executors divide among them, each down to a floor.
var splitSizes = []struct {
	key   string
	least spark.Memory
}{
	{spark.ExecutorMemory, spark.GiB},
	{spark.ExecutorOverhead, spark.MinOverhead},
	{spark.PySparkMemory, spark.GiB},
}

// split spells the settings that give a job narrower executors with the same totals, and with the overhead that
// their Arrow workers need. It takes the real job, since the plan's may have another manager.
func (p *Plan) split(j *job.Job, from job.Span) string {
	narrow, narrowed := p.narrowTasks(), j
	var keys []string
	set := func(key, value string) {
		if narrowed = narrowed.With(key, value); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	multiply := func(key string, count int64) { set(key, strconv.FormatInt((count*p.Tasks+narrow-1)/narrow, 10)) }

	each, _ := j.Int(spark.TaskCPUs)
	set(spark.ExecutorCores, strconv.FormatInt(narrow*each, 10))
	totals := "about the same totals"
	for _, part := range splitSizes {
		amount := j.Memory(part.key)
		share := amount * spark.Memory(narrow) / spark.Memory(p.Tasks)
		if j.Sets(part.key) && amount > part.least {
			set(part.key, max(part.least, share.RoundDown()).Setting())
		}
		if part.key == spark.ExecutorMemory && amount.Known() && j.Sets(part.key) && share < part.least*3/4 {
			totals = "about the same cores, and a heap that is large enough for each"
		}
	}
	for _, key := range []string{spark.ExecutorInstances, spark.MaxExecutors} {
		if count, known := j.Int(key); j.Sets(key) && known && count > 0 && count*p.Tasks <= math.MaxInt32 {
			multiply(key, count)
		}
	}
	if count, fixed := j.Executors(); fixed && j.Runs() && j.ExecutorCount() == nil {
		multiply(spark.ExecutorInstances, count)
	}
	if plan := PlanMemory(narrowed, p.options); j.Manager.ReservesOverhead() && (plan.shortByDefault() || plan.farBelowNeed()) {
		set(spark.ExecutorOverhead, plan.Overhead.Setting())
		totals = "about the same cores and heap, and the overhead that their Python workers need"
	}

	changes := make([]string, len(keys))
	for i, key := range keys {
		changes[i] = spelt(j, from, key, narrowed.Entry(key).Value.String())
	}
	return "use more and narrower executors, for " + totals + ": " + prose.List(changes)
}

// unlessSplit ends a remedy that is sized for an executor which should rather be split.
func (p *Plan) unlessSplit() string {
	if p.isWide() {
		return ", or take wide-executor's remedy instead"
	}
	return ""
}
