package pyspark

import (
	"cmp"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/spark"
)

// maxSettings is how many settings one builder, SparkConf or reader keeps. Past it, the layer is open.
const maxSettings = 10_000

func codeLayer(at python.Node) job.Layer {
	return job.Layer{Origin: job.Code, Style: job.BuilderCall, At: at.Span()}
}

// addSetting adds a setting to a layer that was made at a moment, once for each alternative.
func (e *evaluation) addSetting(layer *job.Layer, since pyeval.Moment, key, value pyeval.Value, c *pyeval.Call) {
	e.Each(key, func(key pyeval.Value) pyeval.Value {
		name, ok := key.(*pyeval.Scalar)
		if !ok || mayBeAnyKey(name.String()) || len(layer.Settings) >= maxSettings {
			layer.Open = append(layer.Open, c.ArgNode(0, "key").Span())
			return nil
		}
		return e.Each(value, func(value pyeval.Value) pyeval.Value {
			value = e.believed(name.String(), name.Text().Span(), value)
			setting := job.NewSetting(name.Text(), e.settingText(name.String(), value, c.ArgNode(1, "value")))
			// What one function sets, another overrides on purpose.
			setting.Group, setting.When = cmp.Or(name.Group(), e.Function()), e.Guard(since)
			setting.Conditional = e.isMasterUnlessTold(setting.Key, value)
			layer.Settings = append(layer.Settings, setting)
			return nil
		})
	})
}

func mayBeAnyKey(key string) bool {
	return strings.HasPrefix(key, job.Hole) || key == spark.Prefix+job.Hole
}

func (e *evaluation) addPairs(layer *job.Layer, since pyeval.Moment, pairs pyeval.Value, c *pyeval.Call) {
	if pyeval.IsNone(pairs) {
		return
	}
	if open := e.Pairs(pairs, c.Name(), func(key, value pyeval.Value) { e.addSetting(layer, since, key, value, c) }); !open.IsZero() {
		layer.Open = append(layer.Open, open.Span())
	}
}

// settingText returns the text that Spark receives for a value.
func (e *evaluation) settingText(key string, v pyeval.Value, at python.Node) job.Text {
	s, ok := v.(*pyeval.Scalar)
	e.settingsVary = e.settingsVary || isWorthRerun(key) && (!ok || s.Assumed || !s.Text().Known())
	switch {
	case !ok || s.Kind == pyeval.None:
		return job.Unknown(at.Span())
	case s.Kind == pyeval.Bool:
		return job.Literal(strings.ToLower(s.String()), s.Text().Span())
	}
	return s.Text()
}

// setAtOnce records a step that sets the one key which a call names.
func (e *evaluation) setAtOnce(kind job.StepKind, c *pyeval.Call) {
	layer := codeLayer(c.Name())
	value := c.Arg(1, "value")
	e.addSetting(&layer, e.Now(), c.Arg(0, "key"), value, c)
	if number, ok := value.(*pyeval.Scalar); ok && kind == job.SetAtRuntime && number.Kind == pyeval.Float && !number.Assumed {
		for i := range layer.Settings {
			layer.Settings[i].Float = true
		}
	}
	e.addStep(kind, c.At(), layer)
}

// runtimeConf is spark.conf.
type runtimeConf struct{ pyeval.Handle }

func (runtimeConf) call(e *evaluation, c *pyeval.Call) pyeval.Value {
	if c.Method == "set" {
		e.setAtOnce(job.SetAtRuntime, c)
	}
	return nil
}
