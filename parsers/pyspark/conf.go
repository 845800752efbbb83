package pyspark

import (
	"cmp"
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/spark"
)

// conf is a session builder or a SparkConf. Both change in place and return themselves.
type conf struct {
	pyeval.Handle
	builder bool
	layer   job.Layer
	born    pyeval.Moment
	// used is set once a session has read it, and late holds the changes that none has read since.
	used bool
	late []*step
}

func (e *evaluation) newConf(builder bool, at python.Node) *conf {
	return &conf{builder: builder, layer: codeLayer(at), born: e.Now()}
}

// unknownConf returns a builder or SparkConf that may already hold anything.
func (e *evaluation) unknownConf(builder bool, at python.Node) *conf {
	c := e.newConf(builder, at)
	c.layer.Open = []job.Span{at.Span()}
	return c
}

func (b *conf) call(e *evaluation, c *pyeval.Call) pyeval.Value {
	before := len(b.layer.Settings)
	switch c.Method {
	case "config":
		b.config(e, c)
	case "set":
		e.addSetting(&b.layer, b.born, c.Arg(0, "key"), c.Arg(1, "value"), c)
	case "setIfMissing":
		// It yields to the launcher and to the defaults, so the value in force is not known here.
		b.layer.Open = append(b.layer.Open, c.At())
	case "setAll":
		e.addPairs(&b.layer, b.born, c.Arg(0, "pairs"), c)
	case "master", "setMaster":
		b.setByMethod(e, spark.Master, c)
	case "appName", "setAppName":
		b.setByMethod(e, spark.AppName, c)
	case "remote":
		b.setByMethod(e, "spark.remote", c)
	case "getOrCreate", "create":
		b.consume()
		return e.start(sparkSession, c.At(), b.layer)
	case "getAll":
		return b.pairs(e, c)
	case "get", "contains", "toDebugString":
		return nil
	default:
		if c.Method != "" && !setsNoKey(c.Method) {
			return b.asSession(e, c.At()).call(e, c)
		}
	}
	if added := b.layer.Settings[before:]; b.used && len(added) > 0 {
		b.changeAfterUse(e, added, c)
	}
	return b
}

// changeAfterUse takes settings that are added once a session has read the others, which were therefore not lost.
func (b *conf) changeAfterUse(e *evaluation, added []job.Setting, c *pyeval.Call) {
	for i := range added {
		added[i].Group = c.At()
	}
	if !b.builder {
		layer := codeLayer(c.Name())
		layer.Settings = added
		b.late = append(b.late, e.addStep(job.SetAfterUse, c.At(), layer))
	}
}

// setsNoKey holds the methods of a builder or SparkConf, Databricks' among them, that set no key which rules know.
var setsNoKey = words("enableHiveSupport setExecutorEnv setSparkHome withExtensions serverless profile clusterId host token")

func (b *conf) attribute(e *evaluation, name string, at python.Node) pyeval.Value {
	return b.asSession(e, at.Span()).attribute(e, name, at)
}

// asSession is for a builder that is used as a session: code that we cannot see must have started it.
func (b *conf) asSession(e *evaluation, at job.Span) *session {
	if !b.builder || b.used || len(b.layer.Open) == 0 {
		return e.newSession(sparkSession)
	}
	b.consume()
	return e.start(sparkSession, at, b.layer)
}

func (b *conf) config(e *evaluation, c *pyeval.Call) {
	switch {
	case c.Has(2, "conf"):
		b.include(e, c.Arg(2, "conf"), c.ArgNode(2, "conf"))
	case c.Has(-1, "map"):
		e.addPairs(&b.layer, b.born, c.Arg(-1, "map"), c)
	case c.Has(1, "value"):
		e.addSetting(&b.layer, b.born, c.Arg(0, "key"), c.Arg(1, "value"), c)
	case c.Open():
		b.layer.Open = append(b.layer.Open, c.At())
	}
}

// include copies the settings of a SparkConf.
func (b *conf) include(e *evaluation, v pyeval.Value, at python.Node) {
	e.Each(v, func(v pyeval.Value) pyeval.Value {
		other, ok := v.(*conf)
		if !ok || len(b.layer.Settings)+len(other.layer.Settings) > maxSettings || e.carried > maxCarried {
			if !pyeval.IsNone(v) {
				b.layer.Open = append(b.layer.Open, at.Span())
			}
			return nil
		}
		other.consume()
		e.carried += len(other.layer.Settings)
		guard := e.Guard(b.born)
		for _, setting := range other.layer.Settings {
			if !setting.When.Excludes(guard) {
				setting.When = append(without(setting.When, guard), guard...)
				setting.Group = cmp.Or(setting.Group, other.layer.At)
				b.layer.Settings = append(b.layer.Settings, setting)
			}
		}
		if len(other.layer.Open) > 0 {
			b.layer.Open = append(b.layer.Open, other.layer.Open[0])
		}
		return nil
	})
}

// pairs is SparkConf.getAll. Whoever asks may pass the settings on, so they count as read.
func (b *conf) pairs(e *evaluation, c *pyeval.Call) pyeval.Value {
	b.consume()
	list := e.NewList(c.Node)
	if len(b.layer.Open) > 0 || len(b.layer.Settings) > maxListed {
		list.Open = c.Node
	}
	for _, setting := range b.layer.Settings[:min(len(b.layer.Settings), maxListed)] {
		if setting.KeyAt.IsZero() || len(setting.When) > 0 {
			list.Open = c.Node
			continue
		}
		key := pyeval.NewScalar(pyeval.Str, job.Literal(setting.Key, setting.KeyAt))
		list.Items = append(list.Items, e.NewList(c.Node, key, pyeval.NewScalar(pyeval.Str, setting.Value)))
	}
	return list
}

// consume notes that a session reads the settings, so that the changes until now were not too late.
func (b *conf) consume() {
	for _, change := range b.late {
		change.withdrawn = true
	}
	b.used, b.late = true, nil
}

// escape notes that code which we cannot see may read or change the settings.
func (b *conf) escape(c *pyeval.Call) {
	used := b.used
	b.consume()
	b.used = used
	if !isLogging(c.Method) {
		b.layer.Open = append(b.layer.Open, c.At())
	}
}

var isLogging = words("debug info warning warn error")

// handOver takes a builder or SparkConf that an uncalled function returns to be meant for a session.
// That of a function which is named for tests is no job's.
func (e *evaluation) handOver(from *pyeval.Function, result pyeval.Value) {
	e.Each(result, func(v pyeval.Value) pyeval.Value {
		b, ok := v.(*conf)
		if !ok {
			return nil
		}
		if !b.used && len(b.layer.Settings) > 0 && !hasWord(from.Node().Name(), namesTests) {
			layer := b.layer
			layer.Open = append(slices.Clip(layer.Open), from.Name())
			e.addStep(job.StartSession, layer.At, layer)
		}
		b.consume()
		return nil
	})
}

var namesTests = words("test tests testing unittest pytest")

// setByMethod sets a key to the first argument, whether that is passed by position or by name.
func (b *conf) setByMethod(e *evaluation, key string, c *pyeval.Call) {
	if given := slices.Collect(c.Values); len(given) > 0 {
		b.setFlag(e, key, c.Name(), given[0], c.ArgNode(0, ""))
	}
}

// setFlag sets a key for which a method or a parameter stands.
func (b *conf) setFlag(e *evaluation, key string, flag python.Node, v pyeval.Value, at python.Node) {
	e.Each(v, func(v pyeval.Value) pyeval.Value {
		if !pyeval.IsNone(v) {
			v = e.believed(key, flag.Span(), v)
			setting := job.FlagSetting(key, flag.Source(), flag.Span(), e.settingText(key, v, at))
			setting.Group, setting.When, setting.Conditional = e.Function(), e.Guard(b.born), e.isMasterUnlessTold(key, v)
			b.layer.Settings = append(b.layer.Settings, setting)
		}
		return nil
	})
}
