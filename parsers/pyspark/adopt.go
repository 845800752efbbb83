package pyspark

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/spark"
)

// Adopt implements pyeval.Host. It recognises a receiver of unknown origin by how it is named and used.
func (e *evaluation) Adopt(from string, attribute, call python.Node) pyeval.Object {
	if e.worker != nil {
		return nil
	}
	o := e.adopt(attribute.Name(), attribute.Value(), call)
	if o == nil || isLookalike(from) || job.Parsed(e.source, mentionsIn).snowparkAlone {
		return nil
	}
	return o
}

func (e *evaluation) adopt(name string, receiver, call python.Node) pyeval.Object {
	switch name {
	case "createDataFrame", "sparkContext", "readStream", "create_dynamic_frame":
		return e.newSession(sparkSession)
	case "spark_session":
		if isSessionName(lastName(receiver)) {
			return e.newSession(sparkSession)
		}
	case "parallelize", "textFile", "wholeTextFiles":
		return e.newSession(sparkContext)
	case "rdd", "writeStream":
		if call.IsZero() && receiver.Source() != "self" {
			return e.untraced(dataFrame)
		}
	case "foreachRDD":
		return rddStream{}
	case "hadoopConfiguration":
		return javaContext{}
	case "config", "set", "setIfMissing":
		return e.adoptConf(name, receiver, call)
	case "limit", "distinct", "agg", "groupby", "describe", "summary":
		// Others have these too, but the bound must be known if a later method proves the frame.
		f := e.untraced(dataFrame)
		f.unproven = true
		return f
	}
	if receiver.Kind() == python.Attribute && receiver.Name() == "read" && (readsData(name) || configuresReader(name)) {
		return e.newReader(receiver)
	}
	if isSessionMember(name) && e.namesSession(receiver) {
		if strings.TrimLeft(lastName(receiver), "_") == "sc" {
			return e.newSession(sparkContext)
		}
		return e.newSession(sparkSession)
	}
	if proved := familyProvedBy(name); proved != 0 && !call.IsZero() {
		return e.untraced(proved)
	}
	return nil
}

// adoptConf recognises a builder or a session's conf by a literal key of Spark's.
func (e *evaluation) adoptConf(method string, receiver, call python.Node) pyeval.Object {
	if !strings.HasPrefix(call.First().Text().String(), spark.Prefix) {
		return nil
	}
	if method == "set" && receiver.Kind() == python.Attribute && receiver.Name() == "conf" && receiver.Value().Source() != "self" {
		return runtimeConf{}
	}
	return e.unknownConf(method == "config", receiver)
}

// lastName returns the name that an expression reads, selects or calls.
func lastName(n python.Node) string {
	if n.Kind() == python.Call {
		n = n.Value()
	}
	return n.Name()
}

func (e *evaluation) namesSession(receiver python.Node) bool {
	name := lastName(receiver)
	if strings.TrimLeft(name, "_") == "session" || name == "ss" {
		return strings.Contains(receiver.Source(), "spark") || job.Parsed(e.source, mentionsIn).session
	}
	return isSessionName(name)
}

// isSessionName reports whether a variable or a getter is named as sessions and contexts usually are.
func isSessionName(name string) bool {
	name = strings.ToLower(strings.ReplaceAll(name, "_", ""))
	for _, ending := range [...]string{"spark", "sparksession", "sparkcontext", "sqlcontext", "sqlctx", "hivecontext", "gluecontext"} {
		if strings.HasSuffix(name, ending) {
			return true
		}
	}
	return name == "sc"
}
