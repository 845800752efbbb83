package checks

import (
	"fmt"
	"slices"

	"github.com/sparkvet/sparkvet/job"
)

var _ = register(&Rule{
	Name:    "discarded-result",
	Group:   PySpark,
	Level:   Warning,
	Summary: "A transformation is a statement of its own, so it does nothing.",
	Manual: `Frames are immutable. A transformation returns a new one and leaves its receiver as it was, so nothing happens unless the
result is kept.

A note in a script that names a local master and has three or more such statements, as tutorials do.

Silent for cache and persist, which do mark their receiver; for the last line of a notebook's cell, which is displayed; and inside
try, where such a statement tests whether a column exists. A try in a caller excuses select alone, and so does a function
that is named like validate or check.`,
	Bad: `-- job.py --
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
orders = spark.table("sales.orders")
orders.dropna()
orders.write.parquet("s3a://lake/clean")
`,
	Good: `-- job.py --
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
orders = spark.table("sales.orders")
orders = orders.dropna()
orders.write.parquet("s3a://lake/clean")
`,
	Code: checkDiscarded,
})

// leastDemonstrated is the number of such statements from which a local script is taken to show the API.
const leastDemonstrated = 3

func checkDiscarded(p *Pass, j *job.Job) {
	discarded := slices.Collect(operations(j, job.Discarded))
	for _, op := range discarded {
		finding := aboutOperation(op, fmt.Sprintf("%s() returns a new frame, which is dropped here, so the statement does nothing", op.Method))
		finding.Help = "assign the result, or remove the statement"
		if op.Method == "broadcast" {
			finding.Help = "pass the result to the join, or remove the statement"
		}
		if len(discarded) >= leastDemonstrated && staysLocal(j) {
			finding.lower("this local script seems to demonstrate calls")
		}
		p.Report(finding)
	}
}
