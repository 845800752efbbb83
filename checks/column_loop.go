package checks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "column-loop",
	Group:   PySpark,
	Level:   Note,
	Summary: "A loop changes a frame one column at a time.",
	Manual: `Each withColumn or withColumnRenamed adds a projection, and Spark analyses the whole plan again. Over hundreds of columns,
planning takes minutes and can overflow the driver's stack. withColumns (Spark 3.3), withColumnsRenamed (3.4) and select change
them all in one projection.

Fires when the frame is carried from one round of a loop or of reduce into the next, unless the loop is known to have at most
max-loop-columns rounds. A file with more than five such calls gets one note, which lists them.`,
	Bad: `-- job.py --
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
orders = spark.table("sales.orders")
for name in orders.columns:
    orders = orders.withColumn(name, F.trim(name))
`,
	Good: `-- job.py --
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
orders = spark.table("sales.orders")
orders = orders.withColumns({name: F.trim(name) for name in orders.columns})
`,
	Project: checkColumnLoops,
})

// mostColumnLoops is how many notes a file may get. Past that they would drown its other findings.
const mostColumnLoops = 5

func checkColumnLoops(p *Pass) {
	byFile := map[string][]Finding{}
	for j := range p.programs {
		for op := range operations(j, job.ColumnLoop) {
			if op.Times == 0 || int64(op.Times) > p.Options.Thresholds.MaxLoopColumns {
				byFile[op.At.Path] = append(byFile[op.At.Path], aboutColumnLoop(j, op))
			}
		}
	}
	for _, findings := range byFile {
		slices.SortStableFunc(findings, func(a, b Finding) int { return a.At.Compare(b.At) })
		findings = slices.CompactFunc(findings, func(a, b Finding) bool { return a.At == b.At })
		if len(findings) > mostColumnLoops {
			findings = []Finding{foldedInto(findings[0], findings[1:])}
		}
		for _, finding := range findings {
			p.Report(finding)
		}
	}
}

func aboutColumnLoop(j *job.Job, op *job.Operation) Finding {
	finding := aboutOperation(op, fmt.Sprintf("%s() adds a projection %s, and the growing plan is analysed again each time", op.Method, inEachRound(op)))
	finding.Related = evidence(op.Related, "the loop")
	finding.Help = fmt.Sprintf("gather the changes in a dict, and call %s() once", strings.Replace(op.Method, "Column", "Columns", 1))
	// withColumnsRenamed came in Spark 3.4.
	if oldest := j.Versions.Oldest; op.Method == "withColumnRenamed" && oldest.Known() && oldest.Compare(spark.Version{Major: 3, Minor: 4}) < 0 {
		finding.Help = "work out all the new names, and call toDF(*names) once"
	}
	return finding
}

func foldedInto(first Finding, others []Finding) Finding {
	first.Message += fmt.Sprintf("; %d more calls in this file do the same", len(others))
	for _, other := range others {
		first.Related = append(first.Related, Evidence{other.At, "the same here"})
	}
	return first
}
