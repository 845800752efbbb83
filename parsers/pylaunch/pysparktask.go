package pylaunch

import (
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyspark"
	"github.com/sparkvet/sparkvet/spark"
)

// pysparkTask builds a session in the worker's own Python, and hands it to the function.
var pysparkTask = launcher{matches: taskDecorator("pyspark"), read: func(c *call) job.Facts {
	source := c.project.Open(c.Decorates.Path)
	if source == nil {
		return job.Facts{}
	}
	task := c.task()
	layer := c.settings(task, task.Field("configKwargs"))
	layer.Style = job.QuotedEntry
	launch := job.Launch{
		At: c.At, Via: "@task.pyspark", Start: job.Attached, Dir: c.dir, Language: job.Python,
		Application: job.Literal(source.Path, c.Decorates), Program: pyspark.EvaluateTask(c.project, source, c.Decorates),
		Layers: []job.Layer{layer},
	}
	// A connection gives the master, and may give any other setting.
	if connection := task.Field("connId"); connection != nil {
		launch.Hidden, launch.Layers[0].Open = true, append(layer.Open, connection.At)
	} else if task.Get("config_kwargs", "spark.master") == nil {
		launch.Manager = spark.Local
	}
	return job.Facts{Launches: []job.Launch{launch}}
}}
