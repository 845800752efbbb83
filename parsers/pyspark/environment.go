package pyspark

import (
	"cmp"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/parsers/submit"
	"github.com/sparkvet/sparkvet/spark"
)

// environ is os.environ or, with a method, the function of os that does the same.
type environ struct {
	pyeval.Data
	method string
}

func (env environ) call(e *evaluation, c *pyeval.Call) pyeval.Value {
	key, value := c.Arg(0, "key"), c.Arg(1, "default")
	switch cmp.Or(env.method, c.Method) {
	case "get":
		if set := e.environment[pyeval.StringOf(key)]; set != nil {
			return set
		}
		return e.assumeFallback(value, pyeval.StringOf(key))
	case "setdefault":
		if set := e.environment[pyeval.StringOf(key)]; set != nil {
			return set
		}
		value = e.assumeFallback(value, pyeval.StringOf(key))
		e.setVariable(key, value, c.Node)
		return value
	case "__setitem__":
		e.setVariable(key, value, c.Node)
	case "update":
		e.Pairs(key, c.Node, func(key, value pyeval.Value) { e.setVariable(key, value, c.Node) })
		for _, keyword := range c.Keywords {
			e.setVariable(keyword.Key, keyword.Value, c.Node)
		}
	}
	return nil
}

func (e *evaluation) setVariable(key, value pyeval.Value, at python.Node) {
	name, ok := key.(*pyeval.Scalar)
	if !ok {
		return
	}
	e.environment[name.String()] = e.Each(value, pyeval.Assume)
	_, configures := spark.KeyOfVariable(name.String())
	if !configures && name.String() != spark.SubmitArgsVariable {
		return
	}
	e.Each(value, func(value pyeval.Value) pyeval.Value {
		setting := job.NewSetting(name.Text(), e.settingText(name.String(), value, at))
		if configures {
			e.addLoneStep(job.SetEnvironment, job.Environment, setting)
		} else {
			e.addStep(job.SetSubmitArgs, setting.KeyAt, job.Layer{}).Submit = new(submit.ShellArguments(setting.Value))
		}
		return nil
	})
}
