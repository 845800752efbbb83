package checks

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// The functions here tell what a job is meant for, which several rules take into account.

// runsExample reports whether a job is one of the examples that come with Spark.
func runsExample(j *job.Job) bool {
	return j.Launch != nil && spark.IsBundledExample(j.Launch.Application.String())
}

// liftsHeapFloor reports whether a job sets a key of Spark's own tests, with which a heap may be of any size.
func liftsHeapFloor(j *job.Job) bool {
	return j.Sets("spark.testing.reservedMemory") || j.Sets("spark.testing")
}

// staysLocal reports whether a program always names a local master, and no launcher means it for a cluster.
func staysLocal(j *job.Job) bool {
	master := j.Entry(spark.Master)
	return j.Manager == spark.Local && master != nil && master.InCode() && !master.Conditional &&
		(j.LaunchManager == "" || j.LaunchManager == spark.Local)
}

// usesGPU reports whether executors have a GPU, which many tasks share by design.
func usesGPU(j *job.Job) bool {
	asks := func(key string) bool { return j.Sets(key) && j.Entry(key).Value.String() != "0" }
	plugins, _ := j.Value("spark.plugins")
	return (j.Launch != nil && j.Launch.GPU) || strings.Contains(plugins, "com.nvidia.") ||
		asks(spark.ExecutorGPUs) || asks("spark.task.resource.gpu.amount")
}

// signOfSpark2 returns the file that suggests Spark 2 for a job whose release is unknown, or "".
func (s *Subject) signOfSpark2(j *job.Job) string {
	if j.Versions.Oldest.Known() {
		return ""
	}
	return s.Setup.Spark2()
}

// lowerForSpark2 makes a finding a note if there is such a sign.
func (s *Subject) lowerForSpark2(j *job.Job, finding *Finding, verb string) bool {
	sign := s.signOfSpark2(j)
	if sign != "" {
		finding.lower(sign + " suggests Spark 2, which " + verb + " it")
	}
	return sign != ""
}

// raises reports whether spark.conf.set raises for an entry. Spark 2 does so for static SQL keys alone.
func (s *Subject) raises(j *job.Job, entry *job.Entry) bool {
	if entry.Fate != job.Raises {
		return false
	}
	key, _ := spark.Lookup(entry.Name, j.Versions)
	return key.Class == spark.Static || s.signOfSpark2(j) == ""
}
