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

// lowerForSpark2 makes a finding a note if the job's release is unknown, and the project shows signs of Spark 2.
func (s *Subject) lowerForSpark2(j *job.Job, finding *Finding, verb string) bool {
	if j.Versions.Oldest.Known() || s.Setup.Spark2() == "" {
		return false
	}
	finding.lower(s.Setup.Spark2() + " suggests Spark 2, which " + verb + " it")
	return true
}
