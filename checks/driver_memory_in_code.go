package checks

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "driver-memory-in-code",
	Group:   Headline,
	Level:   Error,
	Summary: "Code sets the driver's memory after the driver's JVM has started.",
	Manual: `A JVM's heap is fixed when it starts. Under spark-submit that is before the program's first line, so a builder or SparkConf
that sets spark.driver.memory changes nothing, although reading the key back returns the new value. Under plain python it
works for the first session only. spark.conf.set raises, and SparkContext.setSystemProperty starts the JVM first.

A warning when no launcher is known. A note when the launcher gives the same value, if only by default; when only some
paths set it; and when no launcher is known and the code asks for the default, sets a local master, is a notebook, or
shows that python starts it, by using findspark or a framework such as Dagster or Flask. Silent for the first session
under plain python.

--unsafe-fixes moves the setting to the launchers.`,
	Bad: `-- submit.sh --
spark-submit --master yarn report.py
-- report.py --
from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.driver.memory", "6g").getOrCreate()
`,
	Good: `-- submit.sh --
spark-submit --master yarn --driver-memory 6g report.py
-- report.py --
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
`,
	Settings: checkDriverMemory,
})

func checkDriverMemory(p *Pass, j *job.Job) {
	for _, entry := range j.Entries {
		// With no launcher in sight, a setting that python would honour may yet meet spark-submit.
		if !isDriverMemoryInCode(entry) || (!entry.Late() && j.Launch != nil) {
			continue
		}
		finding := aboutEntry(entry)
		finding.Level, finding.Message = p.driverMemoryLevel(j, entry), p.whyHeapStays(j, entry)
		first := p.removal(entry) + ", and "
		if !entry.Late() {
			first = "if spark-submit starts this program, "
		}
		finding.Help = first + beforeStart(j, entry.Name, moved(j, entry))
		if winner := j.Entry(entry.Name); winner != entry && agree(entry, winner) {
			finding.Help = p.removal(entry)
			finding.Related = []Evidence{{winner.At, "this is what sizes the heap"}}
		} else if j.LauncherStartsJVM() {
			finding.Related = []Evidence{{j.Launch.At, "starts the JVM before the program runs"}}
		} else if entry.Late() {
			finding.Related = whatCameFirst(j, entry)
		}
		if asksForDefaultHeap(j, entry) && entry.Late() {
			finding.Help = p.removal(entry) + "; only the launcher can change the heap"
		} else {
			finding.Fix = p.moveToLaunchers(entry)
		}
		p.Report(finding)
	}
}

// asksForDefaultHeap reports whether code asks for the heap that a launcher gives by saying nothing.
func asksForDefaultHeap(j *job.Job, entry *job.Entry) bool {
	if j.Launch == nil && !entry.Late() {
		key, _ := spark.Lookup(entry.Name, j.Versions)
		return spark.SameValue(entry.Name, key.Default, entry.Value.String())
	}
	heap, known := j.Value(entry.Name)
	return known && j.UnderSubmit() && j.Unset(entry.Name) && spark.SameValue(entry.Name, heap, entry.Value.String())
}

func (p *Pass) driverMemoryLevel(j *job.Job, entry *job.Entry) Level {
	inUnlaunchedBuilder := j.Launch == nil && entry.SetBy(job.StartSession)
	start, _ := j.Start()
	switch {
	case entry.Fate == job.Raises && p.mayOnlyRestore(j, entry):
		return Note
	case entry.Fate == job.Raises:
		return Error
	case entry.Conditional:
		return Note
	case !entry.Late() && (j.Manager == spark.Local || j.Program.Notebook || j.Program.OwnProcess || asksForDefaultHeap(j, entry)):
		return Note
	case !entry.Late():
		return Warning
	case agree(entry, j.Entry(entry.Name)), asksForDefaultHeap(j, entry), inUnlaunchedBuilder && j.Program.Notebook:
		return Note
	case inUnlaunchedBuilder && start == job.Submitted: // only the code itself says where it runs
		return Warning
	}
	return Error
}

func (p *Pass) whyHeapStays(j *job.Job, entry *job.Entry) string {
	const ignored = "the driver's JVM already runs, so this is ignored"
	switch heap := j.Driver().Heap; {
	case p.raises(j, entry):
		return "spark.conf.set raises for the driver's memory, which was fixed when its JVM started"
	case !entry.Late() && j.Program.OwnProcess:
		return "this works under plain python, which the imports suggest, but would be ignored under spark-submit"
	case !entry.Late():
		return "this works under plain python, but is ignored under spark-submit, where the driver's JVM already runs"
	case agree(entry, j.Entry(entry.Name)):
		return ignored + "; the heap has this size only because it was given earlier too"
	case asksForDefaultHeap(j, entry):
		return ignored + "; the heap has this size only because that is the default"
	case heap.Known() && j.Certain(entry.Name):
		return ignored + " and the heap stays at " + heap.String()
	}
	return ignored
}

// moveToLaunchers returns the fix that takes a setting out of a builder, if every job that shares the builder
// has a launcher that can take it.
func (p *Pass) moveToLaunchers(entry *job.Entry) *Fix {
	uses := p.firstUse(entry)
	if uses == nil {
		return nil
	}
	edits := p.removeCall(entry)
	size := entry.Value.String()
	heap, valid := spark.SizeMiB(entry.Name, size)
	if edits == nil || !valid || spark.IsBare(size) || heap < int64(spark.MinHeap) {
		return nil
	}
	for _, u := range uses {
		if !u.job.UnderSubmit() || u.job.Link == job.ByBaseName || u.entry.Conditional {
			return nil
		}
		if agree(u.entry, u.job.Entry(entry.Name)) {
			continue
		}
		added := p.addToLauncher(u.job, entry.Name, spark.FormatMiB(heap))
		if added == nil {
			return nil
		}
		edits = append(edits, added...)
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.At.Compare(b.At) })
	return &Fix{Title: "move the driver's memory to the launcher", Unsafe: true, Edits: slices.Compact(edits)}
}
