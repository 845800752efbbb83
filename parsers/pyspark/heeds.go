package pyspark

import (
	"strings"
	"sync"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/parsers/marker"
)

// Concerns implements pyeval.Host.
func (*evaluation) Concerns(code string) bool { return strings.Contains(code, "park") }

// Acts implements pyeval.Host.
func (*evaluation) Acts(statement string) bool {
	return match.Any(statement, "getOrCreate(", "SparkContext(") ||
		strings.Contains(statement, "SPARK_") && match.Any(statement, "environ[", "setdefault(", "update(", "putenv(")
}

// Uses implements pyeval.Host.
func (*evaluation) Uses(code string) bool { return signsOfUse().In(code) }

// signsOfUse are the texts of which code needs one to get hold of anything of Spark's by itself.
var signsOfUse = marker.Lazy(func() []string {
	signs := strings.Fields(`pyspark awsglue "spark. 'spark. spark() SPARK_ SparkSession SparkConf spark_session
		park.sql park.read park.table park.conf park.range park.udf park.stop park.spark
		rkContext rk_context qlContext ql_context sqlCtx iveContext ive_context lueContext lue_context
		.parallelize .textFile .createDataFrame .readStream .writeStream .foreachRDD`)
	for _, group := range frameAPI {
		if group.has(sparkOnly) {
			for name := range strings.FieldsSeq(group.names) {
				signs = append(signs, "."+name+"(")
			}
		}
	}
	return signs
})

// Ignores implements pyeval.Host. Schemas are much of some modules, and say nothing about rows or settings.
func (*evaluation) Ignores(name string) bool { return name == "StructField" }

// Heeds implements pyeval.Host. A name that makes the host record a step, an operation or a UDF belongs here.
func (*evaluation) Heeds(name string) bool { return heededNames()[name] }

// heededNames holds the methods of frames, and what configures a session, makes a UDF or takes options.
// It leaves out the methods that Python's own types have too, which give nothing without one of the others.
var heededNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, group := range frameAPI {
		for name := range strings.FieldsSeq(group.names) {
			names[name] = names[name] || group.on != pandasFrame || group.effect == collects || group.has(ships)
		}
	}
	for name := range strings.FieldsSeq(`sql builder config conf SparkConf SparkContext GlueContext StreamingContext getOrCreate
		setAll setConf setIfMissing setMaster setSystemProperty getConf stop environ putenv StorageLevel broadcast
		udf udtf UserDefinedFunction pandas_udf arrow_udf arrow_udtf predict_batch_udf spark_udf registerFunction forEachBatch add_argument option options
		readStream writeStream foreachBatch foreachRDD rdd hadoopConfiguration jdbc`) {
		names[name] = true
	}
	for name := range strings.FieldsSeq(`keys values replace copy to_dict min max sum zip id name`) {
		delete(names, name)
	}
	return names
})
