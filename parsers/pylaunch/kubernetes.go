package pylaunch

import "github.com/sparkvet/sparkvet/job"

// kubernetesOperator takes a SparkApplication as a dict, a text or the name of a file.
var kubernetesOperator = launcher{matches: operator("SparkKubernetesOperator"), read: func(c *call) job.Facts {
	task, context := c.task(), c.request(c.constructs)
	context.Application = task.Field("codePath").Value()
	facts := context.Read(task)
	// A file is read on its own too, so only another application makes another job of it.
	if file := task.Field("applicationFile"); facts.Launches == nil && file != nil && !context.Application.IsZero() {
		return context.ReadFile(file.Value())
	}
	return facts
}}
