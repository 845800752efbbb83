package pylaunch

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// flatDataprocOperator takes the fields of a job as keywords of its own.
var flatDataprocOperator = launcher{
	matches: operator("DataProcPySparkOperator", "DataprocSubmitPySparkJobOperator", "DataProcSparkOperator", "DataprocSubmitSparkJobOperator"),
	read:    (*call).flatDataprocJob,
}

func (c *call) flatDataprocJob() job.Facts {
	task := c.task()
	fields := &tree.Node{Kind: tree.Map, At: c.At, Open: task.Open}
	for _, entry := range task.Entries {
		if name := dataprocField(entry.Key.String()); name != "" {
			fields.Entries = append(fields.Entries, tree.Entry{Key: job.Literal(name, entry.Key.Span()), Value: entry.Value})
		}
	}
	return c.request(c.constructs).Read(tree.MapAt(c.At, tree.Entry{Key: job.Literal("spark_job", c.At), Value: fields}))
}

// dataprocField returns the field of the request that a keyword fills, or "".
func dataprocField(keyword string) string {
	switch keyword {
	case "main":
		return "main_python_file_uri"
	case "main_jar":
		return "main_jar_file_uri"
	case "main_class":
		return "main_class"
	case "arguments":
		return "args"
	case "dataproc_properties", "dataproc_pyspark_properties", "dataproc_spark_properties":
		return "properties"
	}
	return ""
}
