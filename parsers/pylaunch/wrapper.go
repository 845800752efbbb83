package pylaunch

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// submitWrapper is a team's own operator, known only by taking the keywords of SparkSubmitOperator. If it
// is a class of the project, those are the keywords that it was given, and not those that it passed on.
var submitWrapper = launcher{
	matches: mayWrapSubmit, read: (*call).wrappedSubmission,
	signs: []string{"parkSubmit", "task_id", "spark_task", "spark_job"},
}

var sizeKeywords = []string{"executor_memory", "executor_cores", "driver_memory", "num_executors"}

func mayWrapSubmit(c callee) bool {
	return c.Class != "" && strings.HasSuffix(c.constructs, "Operator") || wrapsSubmit(c.constructs, c.Keywords)
}

func wrapsSubmit(class string, keywords []string) bool {
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(keywords, func(keyword string) bool { return slices.Contains(wanted, keyword) })
	}
	if has("application") {
		return has(sizeKeywords...) || has("java_class", "application_args") || has("task_id") && strings.Contains(class, "Spark")
	}
	return has("task_id") && has(sizeKeywords...)
}

func (c *call) wrappedSubmission() job.Facts {
	var given []string
	for _, entry := range c.Given.Pairs() {
		given = append(given, entry.Key.String())
	}
	switch {
	case wrapsSubmit(c.Class, given):
		c.keywords = c.Given
	case !wrapsSubmit(c.constructs, c.Keywords):
		return job.Facts{}
	}
	task := c.task()
	// It may add settings, and give a bare number its unit.
	task.Open = append(task.Open, c.At)
	for i, entry := range task.Entries {
		if strings.HasSuffix(entry.Key.String(), "_memory") && isNumber(entry.Value) {
			task.Entries[i].Value = tree.UnknownAt(entry.Value.At)
		}
	}
	return c.submission(task)
}

func isNumber(n *tree.Node) bool {
	return n.Is(tree.Scalar) && strings.Trim(n.String(), "0123456789.") == ""
}
