package pylaunch

import (
	"cmp"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/parsers/submit"
	"github.com/sparkvet/sparkvet/parsers/tree"
	"github.com/sparkvet/sparkvet/spark"
)

var submitOperator = launcher{
	matches: operator("SparkSubmitOperator", "SparkSubmitHook", "SparkJDBCOperator", "SparkSqlOperator"),
	read:    func(c *call) job.Facts { return c.submission(c.task()) },
}

// submitOption returns the option of spark-submit that the operator turns a keyword into, or "".
func submitOption(keyword string) string {
	switch keyword {
	case "archives", "deploy_mode", "driver_class_path", "driver_memory", "exclude_packages", "executor_cores",
		"executor_memory", "files", "jars", "keytab", "name", "num_executors", "packages", "principal", "py_files",
		"repositories", "total_executor_cores":
		return "--" + strings.ReplaceAll(keyword, "_", "-")
	case "yarn_queue":
		return "--queue"
	}
	return ""
}

// submission follows the operator, which writes the options after conf and leaves out those that are empty or 0.
func (c *call) submission(task *tree.Node) job.Facts {
	layer := c.settings(task, confMap(task.Field("conf", "sparkConf")))
	for _, entry := range task.Entries {
		option, ok := spark.SubmitOptionNamed(submitOption(entry.Key.String()))
		value := entry.Value.Value()
		if entry.Value.Is(tree.List) {
			value = job.Unknown(entry.Value.At)
		}
		if ok && value.Len() > 0 && value.String() != "0" {
			layer.Settings = append(layer.Settings, job.FlagSetting(option.Key, entry.Key.String(), entry.Key.Span(), value))
		}
	}
	launch := job.Launch{
		At: c.At, Via: cmp.Or(c.Class, c.constructs), Dir: c.dir, Hidden: true,
		Application:    task.Field("application").Value(),
		Arguments:      request.Words(task.Field("applicationArgs")),
		PropertiesFile: task.Field("propertiesFile").Value(),
		Layers:         []job.Layer{layer},
	}
	launch.Faults = submit.LateOptions(launch.Arguments)
	launch.Language = submit.LanguageOf(launch.Application.String())
	if launch.Language == "" && task.Field("javaClass").Is(tree.Scalar) {
		launch.Language = job.JVM
	}
	return job.Facts{Launches: []job.Launch{launch}}
}

// confMap also takes the string of key=value pairs that SparkSqlOperator does.
func confMap(conf *tree.Node) *tree.Node {
	if !conf.Is(tree.Scalar) {
		return conf
	}
	return request.Pairs(conf.At, conf.Text)
}

// settings returns the layer of an operator's dict of Spark keys.
func (c *call) settings(task, conf *tree.Node) job.Layer {
	layer := c.request("").Conf(conf)
	layer.At, layer.Style = c.At, job.OperatorKwargs
	layer.Open = append(layer.Open, task.Hidden()...)
	return layer
}
