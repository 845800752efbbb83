package checks

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// spellsKey reports whether an entry's key was written out in full, so that it can be judged and edited.
func spellsKey(entry *job.Entry) bool {
	return entry.Flag == "" && !entry.IsVariable() &&
		!strings.Contains(entry.Key, job.Hole) && !spark.IsPlaceholder(entry.Key)
}

// inApplicationFile reports whether an entry lies in a properties file that Spark is not known to read, and that
// holds other keys beside Spark's. An application reads such a file, and picks from it by its own rules.
func (s *Subject) inApplicationFile(j *job.Job, entry *job.Entry) bool {
	layer := entry.Layer
	standsAlone := layer.Origin == job.Defaults && !j.Runs() && j.Launch == nil
	if !standsAlone || spark.IsDefaultsFile(layer.At.Path) {
		return false
	}
	return s.mixedFiles.get(layer, func() bool { return slices.ContainsFunc(layer.Settings, hasForeignKey) })
}

// inNamedFile reports whether an entry lies in the file that its launcher gives to --properties-file.
func inNamedFile(j *job.Job, entry *job.Entry) bool {
	return j.Launch != nil && entry.Layer.Origin == job.Defaults && path.Base(j.Launch.PropertiesFile.String()) == path.Base(entry.At.Path)
}

func hasForeignKey(setting job.Setting) bool {
	return !strings.HasPrefix(strings.TrimPrefix(setting.Key, spark.ByteOrderMark), spark.Prefix)
}

// isSlot reports whether an entry's value is a word that a script replaces before Spark sees it. A unit may follow.
func (s *Subject) isSlot(entry *job.Entry) bool {
	value := entry.Value.String()
	if entry.InCode() || strings.IndexFunc(value, unicode.IsLetter) != 0 {
		return false
	}
	return s.Setup.Replaces(value) != "" || s.Setup.Replaces(strings.TrimRight(value, "kmgtbs")) != ""
}

// agree reports whether two entries are known to give a key the same value.
func agree(a, b *job.Entry) bool {
	if a == nil || b == nil || !a.Value.Known() || !b.Value.Known() {
		return false
	}
	return spark.SameValue(a.Name, a.Value.String(), b.Value.String())
}

// differ reports whether two entries are known to give a key different values.
func differ(a, b *job.Entry) bool { return a.Value.Known() && b.Value.Known() && !agree(a, b) }

// itemsOf returns the items of an entry's value, or nil if its key takes no list.
func itemsOf(entry *job.Entry) []string { return spark.Items(entry.Name, entry.Value.String()) }

// supplies reports whether one entry gives all that another asks for: its value, or every item of its list.
func supplies(given, asked *job.Entry) bool {
	if given == nil || !asked.Value.Known() {
		return false
	}
	wanted, have := itemsOf(asked), itemsOf(given)
	if len(wanted) == 0 {
		return agree(given, asked)
	}
	return !slices.ContainsFunc(wanted, func(item string) bool { return !slices.Contains(have, item) })
}

// reachesSpark reports whether an entry is in force, or would be but for a better source. One that loses within its
// own source is a duplicate, and one that comes too late has a rule of its own.
func reachesSpark(entry *job.Entry) bool {
	return entry.Fate == job.InForce || (entry.Fate == job.Overridden && entry.By.Layer != entry.Layer)
}

// reachesSubmit reports whether an entry is in force, or is a flag that spark-submit checks before it drops it.
func reachesSubmit(entry *job.Entry) bool {
	return entry.Fate == job.InForce || entry.DroppedFlag()
}

// isInEnvironment reports whether code sets an entry through an environment variable.
func isInEnvironment(entry *job.Entry) bool {
	return entry.SetBy(job.SetEnvironment, job.SetSubmitArgs)
}

// sizedBy returns the setting that sizes a job's executors, or nil.
func sizedBy(j *job.Job) *job.Entry {
	return cmp.Or(j.Entry(spark.ExecutorMemory), j.Entry(spark.ExecutorCores))
}

// driverHeap returns a driver's heap where it is fair to measure other settings against it. The default is not
// where code tries to replace it: that has a finding of its own.
func driverHeap(j *job.Job) (spark.Memory, bool) {
	heap := j.Driver().Heap
	if j.Sets(spark.DriverMemory) {
		return heap, heap.Known()
	}
	tried := slices.ContainsFunc(j.Entries, func(entry *job.Entry) bool { return entry.Name == spark.DriverMemory && entry.Late() })
	return heap, heap.Known() && j.Launch != nil && j.Runs() && j.Unset(spark.DriverMemory) && !tried
}

// statesOrLaunched reports whether a key's value is written down, or is Spark's default under a launcher that we see.
func statesOrLaunched(j *job.Job, key string) bool {
	return j.Sets(key) || (j.Launch != nil && j.Platform == "" && j.Unset(key))
}

func isDriverMemoryInCode(entry *job.Entry) bool {
	return entry.Name == spark.DriverMemory && entry.InCode() && !isInEnvironment(entry)
}
