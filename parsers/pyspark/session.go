package pyspark

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

type sessionKind string

const (
	sparkSession sessionKind = "SparkSession"
	sparkContext sessionKind = "SparkContext"
)

// session is a SparkSession, a SparkContext, or one of the contexts that wrap them.
type session struct {
	pyeval.Handle
	kind sessionKind
	born pyeval.Moment
}

func (e *evaluation) newSession(kind sessionKind) *session {
	return &session{kind: kind, born: e.Now()}
}

func (s *session) attribute(e *evaluation, name string, at python.Node) pyeval.Value {
	switch name {
	case "read", "readStream":
		e.program.Streams = e.program.Streams || name == "readStream"
		return e.newReader(at)
	case "conf":
		return runtimeConf{}
	case "sparkContext", "_sc":
		return &session{kind: sparkContext, born: s.born}
	case "spark_session", "sparkSession":
		return s
	case "builder":
		return e.newConf(true, at)
	case "udf":
		return udfRegistry{}
	case "_conf":
		return e.copiedConf(at)
	case "_jsc":
		return javaContext{}
	case "create_dynamic_frame":
		return glueReader{into: dynamicFrame}
	case "create_data_frame":
		return glueReader{into: dataFrame}
	}
	return nil
}

// copiedConf returns the SparkConf of a running context, which no longer reads it.
func (e *evaluation) copiedConf(at python.Node) *conf {
	copied := e.unknownConf(false, at)
	copied.used = true
	return copied
}

func (s *session) call(e *evaluation, c *pyeval.Call) pyeval.Value {
	switch name := c.Method; {
	case name == "sql":
		return e.sql(dataFrame, c)
	case name == "table":
		return e.table(c)
	case name == "createDataFrame":
		return e.fromData(dataFrame, c.Arg(0, "data"), c)
	case name == "parallelize" || name == "emptyRDD":
		return e.fromData(rdd, c.Arg(0, "c"), c)
	case name == "range" && s.kind == sparkContext:
		return e.numbers(rdd, c)
	case name == "range":
		return e.numbers(dataFrame, c)
	case name == "union":
		return e.unite(rdd, c.Arg(0, "rdds"))
	case name == "getSource":
		return e.newReader(c.Node.Value())
	case name == "textFile":
		return e.readText(rdd, c)
	case name == "wholeTextFiles" || name == "binaryFiles":
		return e.readWhole(c)
	case readsFiles(name):
		return e.readPath(rdd, c)
	case strings.HasPrefix(name, "create_dynamic_frame_from"):
		return e.read(dynamicFrame, c)
	case strings.HasPrefix(name, "create_data_frame_from"):
		return e.read(dataFrame, c)
	}
	return s.manage(e, c)
}

// manage is the methods of a session that make no frame.
func (s *session) manage(e *evaluation, c *pyeval.Call) pyeval.Value {
	switch c.Method {
	case "stop", "__exit__":
		e.addStep(job.StopSession, c.Node.Span(), job.Layer{})
	case "getConf":
		return e.copiedConf(c.Name())
	case "setConf":
		e.setAtOnce(job.SetAtRuntime, c)
	case "setSystemProperty":
		e.setAtOnce(job.SetSystemProperty, c)
	case "newSession", "getActiveSession", "getOrCreate":
		return s
	case "broadcast":
		return &broadcastVariable{value: c.Arg(0, "value")}
	case "registerFunction":
		return udfRegistry{}.register(e, c)
	case "registerDataFrameAsTable":
		e.register(e.asFrame(c.Arg(0, "df"), dataFrame), c.Arg(1, "tableName"))
	case "forEachBatch":
		e.eachBatch(c.Arg(1, "batch_function"), e.asFrame(c.Arg(0, "frame"), dataFrame), c)
	default:
		return e.Unseen(c)
	}
	return nil
}
