package checks

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// The functions here tell a job that is meant to be small.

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
