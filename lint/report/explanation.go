package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint"
	"github.com/sparkvet/sparkvet/spark"
)

// An explanation is what explain and the audit report say about a job. The job works out every size;
// this only divides and sums them.
type explanation struct {
	lint.Job
	executor, driver spark.Container
	// The counts are nil where unknown. Totals cover the executors, and a driver that runs on the cluster.
	cores, tasks, executors, totalCores *int64
	totalMemory                         spark.Memory
	// dynamic is set under dynamic allocation, where the executors and totals are those at its limit.
	dynamic bool
	// perTask is a task's share of the unified pool, and perWorker what a Python worker may take.
	perTask, perWorker spark.Memory
}

func explain(j lint.Job) explanation {
	e := explanation{
		Job: j, executor: j.Executor(), driver: j.Driver(),
		cores: ifKnown(j.Cores()), tasks: ifKnown(j.Tasks()),
		totalMemory: spark.UnknownMemory, perWorker: spark.UnknownMemory,
	}
	if j.Runs() {
		e.countExecutors()
	}
	e.perTask = j.TaskMemory()
	switch {
	case j.Language() != job.Python:
	case e.capsWorkers():
		e.perWorker = j.WorkerCap()
	case j.Manager.ReservesOverhead() && e.tasks != nil:
		e.perWorker = e.executor.Room().Among(*e.tasks)
	}
	if e.executors != nil {
		e.addUp(*e.executors)
	}
	return e
}

// explainVariants groups what the branches of one launcher and one program have made into several jobs.
func explainVariants(jobs []lint.Job) [][]explanation {
	type identity struct {
		project, title string
		launch         job.Span
	}
	return groupBy(convert(jobs, explain), func(e explanation) identity {
		id := identity{project: e.Project, title: e.title()}
		if e.Launch != nil {
			id.launch = e.Launch.At
		}
		return id
	})
}

func (e *explanation) countExecutors() {
	on, known := e.Bool(spark.DynamicAllocation)
	e.dynamic = on && known && e.Manager != spark.Local
	if !e.dynamic {
		e.executors = ifKnown(e.Executors())
		return
	}
	// The default, the largest int, means no limit.
	limit, known := e.Int(spark.MaxExecutors)
	e.executors = ifKnown(limit, known && limit > 0 && limit < math.MaxInt32)
}

func (e *explanation) addUp(executors int64) {
	driverCores, driverMemory := new(int64(0)), spark.Memory(0)
	if e.driverIsReserved() {
		driverCores, driverMemory = ifKnown(e.Int(spark.DriverCores)), e.driver.Total
	}
	if e.cores != nil && driverCores != nil {
		executorCores := executors * (*e.cores)
		e.totalCores = new(executorCores + *driverCores)
	}
	e.totalMemory = spark.Sum(e.executor.Total.Times(float64(executors)), driverMemory)
}

func (e explanation) driverIsReserved() bool { return e.DeployMode == spark.Cluster }

func (e explanation) capsWorkers() bool { return e.Sets(spark.PySparkMemory) }

func ifKnown[T any](value T, known bool) *T {
	if !known {
		return nil
	}
	return &value
}

// title names the job by its application, or failing that by what it is.
func (e explanation) title() string {
	switch {
	case e.Application != "":
		return e.Application
	case e.Launch != nil:
		return e.Locate(e.Launch.At).Path
	case len(e.Defaults) > 0:
		return e.Locate(e.Defaults[len(e.Defaults)-1].At).Path
	}
	return "defaults"
}

// launcher says how the job is started.
func (e explanation) launcher() string {
	switch {
	case e.Launch != nil:
		return e.Launch.Via + " at " + e.where(e.Launch.At)
	case e.Runs():
		return "no launcher that could be found"
	}
	return "no job takes these defaults"
}

func (e explanation) where(at job.Span) string { return fileLine(e.Locate(at)) }

func (e explanation) shownValue(entry *job.Entry) string {
	return cmp.Or(Plain(e.Show(entry.Setting)), `""`)
}

// whyNoHeap says why the heap that a key sizes cannot be drawn.
func (e explanation) whyNoHeap(key string) string {
	switch entry := e.Entry(key); {
	case key == spark.ExecutorMemory && e.Manager == spark.Local:
		return "none, since a local master runs tasks in the driver"
	case entry == nil && e.Platform != "":
		return "unknown, since " + string(e.Platform) + " chooses its size"
	case entry != nil && entry.Value.Known():
		return "unknown, since " + key + " is not a valid size"
	}
	return "unknown, since " + key + " is known only at run time"
}

// runsOn names the platform, manager and deploy mode, as far as they are known.
func (e explanation) runsOn() string {
	var known []string
	if e.Platform != "" {
		known = append(known, string(e.Platform))
	}
	if e.Manager != "" {
		known = append(known, e.Manager.Title())
	} else if e.Platform == "" {
		known = append(known, "unknown manager")
	}
	if e.DeployMode != "" && e.Manager != spark.Local {
		known = append(known, string(e.DeployMode)+" mode")
	}
	return strings.Join(known, ", ")
}

// sparkVersion is empty if any version may apply.
func (e explanation) sparkVersion() string {
	switch oldest, newest := e.Versions.Oldest, e.Versions.Newest; {
	case !oldest.Known() && !newest.Known():
		return ""
	case oldest == newest:
		return oldest.String()
	case !newest.Known():
		return oldest.String() + " or newer"
	case !oldest.Known():
		return newest.String() + " or older"
	default:
		return oldest.String() + " to " + newest.String()
	}
}

// futility says why an entry has no effect, unless it is just that another wins.
func futility(entry *job.Entry) string {
	switch entry.Fate {
	case job.Dropped:
		if !strings.HasPrefix(entry.Name, spark.Prefix) {
			return `spark-submit drops keys that do not start with "spark."`
		}
		return "spark-submit drops this option under this master and deploy mode"
	case job.TooLate:
		return "it is set after what it configures has started"
	case job.Raises:
		return "Spark refuses it in a running session"
	}
	return ""
}

// overridden groups the entries that lose to another by key, the strongest first. A call that runs again counts once.
func (e explanation) overridden() map[string][]*job.Entry {
	type call struct {
		start             int
		path, name, value string
	}
	losers, seen := map[string][]*job.Entry{}, map[call]bool{}
	callOf := func(entry *job.Entry) call {
		return call{entry.At.Start, entry.At.Path, entry.Name, entry.Value.String()}
	}
	for _, entry := range slices.Backward(e.Entries) {
		if entry.Fate == job.Overridden && !seen[callOf(entry)] && callOf(entry) != callOf(entry.By) {
			losers[entry.Name], seen[callOf(entry)] = append(losers[entry.Name], entry), true
		}
	}
	return losers
}

func (e explanation) futile() (entries []*job.Entry) {
	for _, entry := range e.Entries {
		if futility(entry) != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

// segments divides a container for drawing. An unknown part is negative, and so is left out.
func segments(c spark.Container) []Segment {
	heap := []Segment{
		{"reserved", int64(c.Reserved)}, {"user", int64(c.User)},
		{"execution", int64(c.Execution)}, {"storage", int64(c.Storage)},
	}
	if !c.Storage.Known() {
		heap = []Segment{{"heap", int64(c.Heap)}}
	}
	return append(heap, Segment{"overhead", int64(c.Overhead)}, Segment{"off-heap", int64(c.OffHeap)}, Segment{"Python", int64(c.Python)})
}
