package checks

import (
	"fmt"

	"github.com/sparkvet/sparkvet/internal/prose"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "unbounded-collect",
	Group:   Headline,
	Level:   Warning,
	Summary: "A whole table is pulled into the driver.",
	Manual: `collect, toPandas, toArrow, collectAsMap and pandas-on-Spark's to_pandas bring every row into the driver. The job works until
the data outgrows spark.driver.maxResultSize or the driver's memory, and then fails with no change to its code.

Fires when the frame is traced, through calls, modules and SQL text, to a read, table or query with no bound since. A filter or
a sample is no bound; explode, flatMap, and a union or a join with an unbounded frame remove one. A semi or anti join does
not, nor does SQL's LEFT JOIN whose right key IS NULL.

A note when the origin cannot be traced, when only the first row is used, as in collect()[0], in a notebook that nothing
launches, and when collect_list has packed such a frame into a few rows. A note, too, where the code suggests few rows:

- The source is a file in the repository, one file that is read or parsed whole, or a database's catalogue;
  or it is named as configuration, control, metadata, mapping or reference data.
- The source is a stream that caps each micro-batch, as with maxOffsetsPerTrigger.
- A filter keeps given values of an identifier, such as customer_id, even if a join then adds columns. A day, a type
  or a tenant is no identifier.
- The frame's count() is compared with a limit; or it is sampled after count(), or in a file that draws charts.
- The rows become the list of an isin(), or each of them starts a query or an action.

Where one read is collected in four or more places of a file, in several functions, only the first is a warning.

Silent after limit, a global aggregate, describe or summary; for literal data and a range of up to a million; for a sample of
n / count(); for a filter that never holds, such as 1 = 0; for SQL with LIMIT or only aggregates, commands and metadata tables;
for grouped or distinct results (see grouped-collect), and the top rows that a filter on row_number, rank or dense_rank keeps;
and for receivers that are not Spark's.`,
	Bad: `-- job.py --
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
rows = spark.table("sales.orders").filter("amount > 0").collect()
`,
	Good: `-- job.py --
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
rows = spark.table("sales.orders").filter("amount > 0").limit(1000).collect()
`,
	Project: checkCollects,
})

var signs = [...]string{
	job.OneDocument:   "they are read as one document",
	job.Catalogue:     "they only describe tables",
	job.Counted:       "the program has counted them",
	job.OneKey:        "the filter picks them by an identifier",
	job.Committed:     "their file is in the repository",
	job.NamedSmall:    "their source is named like configuration or reference data",
	job.CappedBatch:   "the stream caps each micro-batch",
	job.PlottedSample: "they are a sample for a chart",
	job.InList:        "they are meant to fit in an isin() list",
	job.DrivesLoop:    "each starts more work in Spark, as a list of tasks does",
}

func checkCollects(p *Pass) {
	var found repeats
	for j := range p.programs {
		for op := range operations(j, job.Collect, job.CollectForFirstRow) {
			if op.Rows > job.Grouped {
				found.add(aboutCollect(j, op), op.Origin, int(op.Function))
			}
		}
	}
	found.report(p)
}

func aboutCollect(j *job.Job, op *job.Operation) Finding {
	everyRow := op.Method + "() brings every row into the driver"
	finding := aboutOperation(op, everyRow+", and nothing limits how many there are")
	finding.Level, finding.Related = Note, originOf(op)
	finding.Help = "aggregate or limit() it first, write it to storage, or stream it with toLocalIterator()"
	switch op.Purpose {
	case job.AsTally:
		finding.Help = "call countByValue(), which counts on the executors"
	case job.AsSlice:
		finding.Help = "only a slice is used, so call limit() or take() to fetch no more than that"
	}
	const ifItGrows = "if the frame can grow with the data, "
	switch {
	case op.Rows == job.Packed:
		finding.Message = op.Method + "() brings few rows into the driver, but nothing limits the lists that they hold"
		finding.Help = "limit() the frame before it is gathered, or write the result to storage"
	case op.Kind == job.CollectForFirstRow:
		finding.Message, finding.Help = everyRow+", and only the first is used", "call first(), which fetches one row"
	case op.Rows == job.Untraced:
		finding.Message, finding.Help = everyRow+", and how many there are could not be traced", ifItGrows+finding.Help
	case op.Rows == job.Modest:
		finding.Message, finding.Help = everyRow+"; they seem to be few, since "+signs[op.Sign], ifItGrows+finding.Help
	default:
		finding.Message += driverLimits(j)
		// A notebook's own %%configure cell describes its session, but does not run it unattended.
		if !j.Program.Notebook || j.Launch != nil && j.Launch.At.Path != j.Program.Path {
			finding.Level = Warning
		}
	}
	return finding
}

// driverLimits returns the clause that says where a collect fails, as far as that is known.
func driverLimits(j *job.Job) string {
	var limits []string
	if bytes, known := j.Bytes(spark.MaxResultSize); known && bytes >= 1<<20 && statesOrLaunched(j, spark.MaxResultSize) {
		limits = append(limits, fmt.Sprintf("maxResultSize is %s", spark.Memory(bytes>>20)))
	}
	if heap := j.Memory(spark.DriverMemory); heap.Known() && statesOrLaunched(j, spark.DriverMemory) {
		limits = append(limits, fmt.Sprintf("the driver's heap is %s", heap))
	}
	if limits == nil {
		return ""
	}
	return "; " + prose.List(limits)
}
