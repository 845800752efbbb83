package spark

import (
	"slices"
	"strings"
)

// families start the keys whose remainder the user chooses, or Spark computes. They are written without Prefix.
var families = []string{
	"hadoop.", "hive.", "executorEnv.", "yarn.appMasterEnv.", "metrics.conf.", "ssl.", "plugins.internal.conf.",
	"sql.catalog.", "sql.streaming.stateStore.rocksdb.", "datasource.", "kafka.", "streaming.kafka.", "streaming.kinesis.",
	"streaming.backpressure.pid.", "sql.streaming.kafka.", "sql.kafkaConsumerCache.",
	"shuffle.io.", "rpc.io.", "files.io.", "shuffle.plugin.", "rpc.netty.",
	"driver.rpc.", "driver.shuffle.io.", "driver.files.io.", "executor.rpc.", "executor.shuffle.io.", "executor.files.io.",
	"driver.resource.", "executor.resource.", "task.resource.", "worker.resource.",
	"yarn.am.resource.", "yarn.driver.resource.", "yarn.executor.resource.",
	"security.credentials.", "yarn.security.credentials.", "yarn.security.tokens.",
	"io.encryption.commons.config.", "network.crypto.config.", "scheduler.listenerbus.eventqueue.",
	"kubernetes.authenticate.", "kubernetes.driverEnv.", "kubernetes.node.selector.", "kubernetes.scheduler.volcano.",
	"kubernetes.driver.annotation.", "kubernetes.driver.label.", "kubernetes.driver.node.selector.",
	"kubernetes.driver.secretKeyRef.", "kubernetes.driver.secrets.", "kubernetes.driver.volumes.",
	"kubernetes.driver.service.annotation.", "kubernetes.driver.service.label.",
	"kubernetes.executor.annotation.", "kubernetes.executor.label.", "kubernetes.executor.node.selector.",
	"kubernetes.executor.secretKeyRef.", "kubernetes.executor.secrets.", "kubernetes.executor.volumes.",
	"mesos.driverEnv.", "mesos.dispatcher.driverDefault.", "mesos.dispatcher.queue.",
	"mesos.driver.secret.", "mesos.executor.secret.",
}

// vendors start the keys of libraries and managed platforms. They are written without Prefix.
var vendors = []string{
	// Delta Lake
	"delta.", "sql.delta.", "sql.deltaSharing.",
	// Iceberg
	"sql.iceberg.", "wap.",
	// Hudi
	"hoodie.", "sql.hudi.", "hudi.",
	// Paimon
	"paimon.", "sql.paimon.",
	// RAPIDS
	"rapids.", "sql.rapids.", "shuffle.rapids.",
	// Celeborn and Uniffle
	"celeborn.", "rss.", "shuffle.celeborn.", "shuffle.rss.", "shuffle.s3.",
	// Comet, Gluten and Auron
	"comet.", "gluten.", "auron.", "blaze.",
	// Kyuubi and Livy
	"kyuubi.", "sql.kyuubi.", "sql.watchdog.", "sql.finalStage.", "livy.",
	"sql.optimizer.insertRepartitionBefore", "sql.optimizer.insertZorder", "sql.optimizer.finalStageConfigIsolation.",
	// the Kubernetes operator
	"kubernetes.operator.",
	// catalogs and engines
	"sql.gravitino.", "sql.lakesoul.", "sql.columnar.", "oap.", "sql.carbon.", "sql.kylin.", "sql.maxcompute.", "sql.odps.",
	// connectors
	"cassandra.", "sql.dse.", "mongodb.", "es.", "opensearch.", "redis.", "redshift.", "snowflake.", "bigtable.",
	"hbase.", "sql.hive.hiveserver2.", "sql.hive.llap.", "sql.hive.hwc.", "tispark.", "clickhouse.", "sql.clickhouse.", "doris.",
	"neo4j.", "cosmos.",
	// libraries
	"sedona.", "jsl.", "openlineage.", "spline.", "datahub.", "dataflint.", "mlflow.", "ext.h2o.", "sql.sedona.",
	// Databricks
	"databricks.", "sql.streaming.statefulOperator.asyncCheckpoint.",
	"sql.streaming.statefulOperator.stateRebalancing.", "executor.tempDirectory",
	"sql.adaptive.autoOptimizeShuffle.",
	// EMR
	"emr.", "emr-serverless.", "emr-containers.", "sql.emr.", "decommissioning.", "blacklist.decommissioning.",
	"yarn.heterogeneousExecutors.", "yarn.executor.memoryOverheadFactor", "yarn.driver.memoryOverheadFactor",
	"executor.maxMemory", "executor.maxCores", "resourceManager.cleanupExpiredHost",
	"stage.attempt.ignoreOnDecommissionFetchFailure", "files.fetchFailure.", "sql.parquet.fs.optimized.",
	"sql.dynamicPartitionPruning.", "sql.optimizer.flattenScalarSubqueriesWithAggregates.",
	"sql.optimizer.distinctBeforeIntersect.", "sql.bloomFilterJoin.", "sql.optimizer.sizeBasedJoinReorder.",
	"sql.hive.fs.optimized.", "sql.execution.datasources.SQLEmrOptimizedCommitProtocol.",
	"dynamicAllocation.preallocateExecutors", "sql.optimizedUnsafeRowSerializers.",
	// Glue
	"glue.", "sql.glue.", "shuffle.glue.", "shuffle.storage.",
	// Dataproc
	"dataproc.", "sql.bigquery.", "bigquery.", "dynamicAllocation.diagnosis.", "reducer.fetchMigratedShuffle.",
	// Synapse and Fabric
	"synapse.", "microsoft.", "fabric.", "ms.", "native.", "trident.", "advise.", "autotune.", "sql.parquet.vorder.",
	"yarn.executor.decommission.enabled", "storage.synapse.", "sql.parquet.native.", "dynamicAllocation.disableIfMinMaxNotSpecified.",
	// Cloudera
	"cloudera.", "lineage.", "pyspark.virtualenv.",
}

// namespaces are the first segments under which only Spark defines keys. Applications make up keys elsewhere,
// also under app, job and metrics.
var namespaces = []string{
	"blockManager", "broadcast", "cleaner", "connect", "decommission", "default", "deploy", "driver", "dynamicAllocation",
	"eventLog", "excludeOnFailure", "executor", "files", "history", "io", "jars", "kerberos", "kryo", "kryoserializer",
	"kubernetes", "locality", "master", "memory", "network", "pyspark", "python", "rdd", "reducer", "rpc", "scheduler",
	"serializer", "shuffle", "speculation", "sql", "stage", "storage", "streaming", "submit", "task", "ui", "worker", "yarn",
}

// InFamily reports whether a key belongs to a family with free names, or to a library or platform.
func InFamily(name string) bool {
	rest, ok := strings.CutPrefix(name, Prefix)
	if !ok {
		return false
	}
	// A servlet filter's parameters follow its class name.
	return startsWithAny(rest, families...) || startsWithAny(rest, vendors...) || strings.Contains(rest, "Filter.param")
}

// InOwnNamespace reports whether a key starts the way that only Spark's keys do.
func InOwnNamespace(name string) bool {
	rest, ok := strings.CutPrefix(name, Prefix)
	namespace, _, _ := strings.Cut(rest, ".")
	return ok && slices.Contains(namespaces, namespace)
}
