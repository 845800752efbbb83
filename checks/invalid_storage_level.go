package checks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "invalid-storage-level",
	Group:   PySpark,
	Level:   Error,
	Summary: "A StorageLevel name that PySpark does not have.",
	Manual: `PySpark's levels are NONE, DISK_ONLY, DISK_ONLY_2, DISK_ONLY_3, MEMORY_ONLY, MEMORY_ONLY_2, MEMORY_AND_DISK, MEMORY_AND_DISK_2,
MEMORY_AND_DISK_DESER and OFF_HEAP. Any other name raises AttributeError. Scala's _SER levels have no such name in Python, where
the plain ones already store serialised data; --fix drops the suffix. Silent for those names on Spark 2, which still has them,
and where the code tries for a name with hasattr or by catching the error. A note for them if the release is unknown and the
project shows signs of Spark 2.`,
	Bad: `-- job.py --
from pyspark.sql import SparkSession
from pyspark import StorageLevel

spark = SparkSession.builder.getOrCreate()
orders = spark.table("sales.orders").persist(StorageLevel.MEMORY_AND_DISK_SER)
`,
	Good: `-- job.py --
from pyspark.sql import SparkSession
from pyspark import StorageLevel

spark = SparkSession.builder.getOrCreate()
orders = spark.table("sales.orders").persist(StorageLevel.MEMORY_AND_DISK)
`,
	Code: func(p *Pass, j *job.Job) {
		for op := range operations(j, job.UnknownStorageLevel) {
			if strings.Contains(op.Method, "_SER") && j.Versions.Before(spark.Version{Major: 3}) {
				continue
			}
			finding := aboutOperation(op, fmt.Sprintf("PySpark has no StorageLevel.%s, so this raises AttributeError", op.Method))
			finding.Help = "use one of " + strings.Join(spark.StorageLevels, ", ")
			if plain := strings.Replace(op.Method, "_SER", "", 1); slices.Contains(spark.StorageLevels, plain) {
				finding.Help = fmt.Sprintf("use %s, which stores serialised data in PySpark", plain)
				finding.Fix = replace(job.Literal(op.Method, op.At), plain)
			}
			if strings.Contains(op.Method, "_SER") {
				p.lowerForSpark2(j, &finding, "has")
			}
			p.Report(finding)
		}
	},
})
