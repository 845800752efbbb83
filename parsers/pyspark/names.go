package pyspark

import (
	"slices"
	"strings"
	"sync"

	"github.com/sparkvet/sparkvet/parsers/sql"
)

// words returns a test for membership in a list of words, which is built on first use.
func words(list string) func(string) bool {
	set := sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
		return set
	})
	return func(word string) bool { return set()[word] }
}

var (
	// shadowsBuiltin holds the functions that a star import takes from Python's builtins.
	shadowsBuiltin = words(`abs filter max min round sum`)
	// isExported holds the names that matter among those that a star import of a pyspark package binds.
	isExported = words(`SparkSession SparkContext SparkConf SQLContext HiveContext StreamingContext StorageLevel Window
		DataFrame RDD GlueContext DynamicFrame DeltaTable configure_spark_with_delta_pip getResolvedOptions`)

	// readsData holds the methods that end a reader, and readsFiles those of a context that read an RDD of more than lines.
	readsData  = words(`load parquet csv json orc text table jdbc xml avro`)
	readsFiles = words(`wholeTextFiles binaryFiles binaryRecords pickleFile sequenceFile hadoopFile hadoopRDD
		newAPIHadoopFile newAPIHadoopRDD`)
	// configuresReader holds the methods of a reader that read nothing yet, Glue's among them.
	configuresReader = words(`format schema option options setFormat setCatalogInfo`)
	writesData       = words(`save parquet csv json orc text jdbc xml saveAsTable insertInto start toTable append create replace
		createOrReplace overwrite overwritePartitions merge`)
	// readsPipeline holds the functions of Delta Live Tables that read a table.
	readsPipeline = words(`read read_stream readStream`)
	// isSessionMember holds what, on a receiver that is named like a session, shows that it is one.
	isSessionMember = words(`sql table read range conf udf stop catalog newSession broadcast getConf setConf _jsc _conf _sc`)

	// describesFrame and describesPandas hold the attributes of a frame that are not its rows or columns.
	describesFrame  = words(`columns schema dtypes isStreaming is_cached storageLevel`)
	describesPandas = words(`columns dtypes dtype shape size name plot style spark at iat`)

	// isLookalike holds the packages whose frames share method names with Spark's.
	isLookalike = words(`polars duckdb pandas snowflake sqlframe daft dask ray ibis pyflink modin cudf pyarrow narwhals datafusion
		vaex numpy gc apache_beam sqlalchemy django pathway hail`)
	isMLLibrary = words(`torch tensorflow keras sklearn xgboost lightgbm catboost transformers sentence_transformers jax spacy
		onnxruntime prophet fbprophet mxnet`)
	// readsCommandLine holds the packages that parse options in ways that are not followed.
	readsCommandLine = words(`optparse getopt typer fire docopt absl hydra configargparse tap jsonargparse`)
)

// hasWord reports whether one of the words of a name is of some kind.
func hasWord(name string, is func(word string) bool) bool {
	return slices.ContainsFunc(slices.Collect(sql.Words(name)), is)
}
