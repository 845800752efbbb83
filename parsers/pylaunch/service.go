package pylaunch

import (
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
)

var livyOperator = launcher{matches: operator("LivyOperator", "LivyOperatorAsync", "LivyBatchOperator"), read: func(c *call) job.Facts {
	context := c.request(c.constructs)
	context.Style = job.OperatorKwargs
	return context.LivyBatch(c.task())
}}

// serviceOperator takes a request that is known by its own keys.
var serviceOperator = launcher{matches: isServiceOperator, read: func(c *call) job.Facts {
	return c.request(c.constructs).Read(c.task())
}}

func isServiceOperator(c callee) bool {
	if !match.AnyPrefix(c.constructs, "Emr", "EMR", "Dataproc", "Databricks", "GlueJob", "AwsGlueJob", "SparkKubernetes") {
		return false
	}
	return strings.Contains(c.constructs, "Operator") || c.constructs == "DatabricksWorkflowTaskGroup"
}
