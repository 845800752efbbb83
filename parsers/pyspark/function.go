package pyspark

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/sql"
)

// classMethod is a function that is reached through one of Spark's classes, or else one that stands alone.
func (e *evaluation) classMethod(callee symbol, c *pyeval.Call) pyeval.Value {
	switch callee.owner {
	case "Window":
		return (&window{at: c.At()}).call(e, c)
	case "DataFrame", "RDD":
		// An unbound method, as in reduce(DataFrame.union, frames).
		if len(c.Args) > 0 {
			bound := *c
			bound.Method, bound.Args = callee.name, c.Args[1:]
			return e.Each(c.Args[0], func(v pyeval.Value) pyeval.Value { return e.asFrame(v, dataFrame).call(e, &bound) })
		}
	case "MLUtils":
		if strings.HasPrefix(callee.name, "load") {
			return e.read(rdd, c)
		}
	case "Summarizer":
		return plainColumn.with(sql.Aggregates)
	case "DeltaTable":
		if callee.name == "forPath" || callee.name == "forName" {
			return e.read(deltaTable, c)
		}
	}
	return e.coreFunction(callee, c)
}

func (e *evaluation) coreFunction(callee symbol, c *pyeval.Call) pyeval.Value {
	switch callee.name {
	case "SparkConf", "Builder":
		return e.newConf(callee.name == "Builder", c.Name())
	case "SparkContext":
		return e.startContext(c, contextParameters)
	case "getOrCreate":
		if callee.owner == "SparkContext" {
			return e.startContext(c, getOrCreateParameters)
		}
		return e.wrap(c)
	case "SparkSession", "SQLContext", "HiveContext":
		return e.wrap(c)
	case "UserDefinedFunction":
		return e.sqlFunction(callee.name, c)
	case "active":
		return e.newSession(sparkSession)
	case "getActiveSession":
		return e.active(sparkSession, c.Name())
	case "StreamingContext":
		e.program.Streams = true
		return e.newSession(sparkContext) // stopping it stops the context
	case "setSystemProperty":
		e.setAtOnce(job.SetSystemProperty, c)
	case "Window":
		return &window{at: c.At()}
	case "configure_spark_with_delta_pip":
		return c.Arg(0, "spark_session_builder")
	}
	return e.Unseen(c)
}

func (e *evaluation) sqlFunction(name string, c *pyeval.Call) pyeval.Value {
	switch name {
	case "udf", "udtf", "UserDefinedFunction":
		useArrow := pyeval.StringOf(c.Arg(-1, "useArrow"))
		u := e.newUDF(c, useArrow == "True", c.Arg(0, "f"))
		u.RefusesArrow = useArrow == "False"
		return u
	case "pandas_udf", "arrow_udf", "arrow_udtf":
		u := e.newUDF(c, true, c.Arg(0, "f"))
		for v := range c.Values {
			kind, ok := v.(*symbol)
			u.aggregates = u.aggregates || ok && kind.name == "GROUPED_AGG"
		}
		return u
	case "predict_batch_udf":
		return e.newUDF(c, true, c.Arg(0, "make_predict_fn"))
	case "broadcast":
		f := e.derive(e.asFrame(c.Arg(0, "df"), dataFrame), dataFrame, c.Node)
		f.lazy, f.unproven = true, false
		e.note(job.Broadcast, f, c)
		return f
	case "call_function":
		name = pyeval.StringOf(c.Arg(0, "funcName"))
	case "expr":
		return plainColumn.with(e.expressions(c.Args))
	}
	if sql.Ranks(name) {
		return rankColumn
	}
	col := e.columnOf(c.Args...)
	effect := sql.Call(name, col.effect)
	if effect&sql.Aggregates != 0 {
		e.pendingAggregate = c.At()
	}
	return col.with(effect)
}
