package sql

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// Table returns the rows of a table that is no temporary view. Those of metadata are few.
func Table(name string, at job.Span) job.Rows {
	if strings.Contains(name, "information_schema.") || strings.HasPrefix(name, "pg_catalog.") || strings.HasPrefix(name, "sys.") {
		return job.RowsFrom(job.Bounded, at)
	}
	switch name {
	case "system.access.workspaces_latest", "system.billing.list_prices", "system.compute.node_types":
		return job.FewRowsFrom(job.Catalogue, at) // most of Databricks' other system tables are logs
	}
	switch name[strings.LastIndexByte(name, '.')+1:] {
	case "snapshots", "history", "refs", "manifests", "partitions", "metadata_log_entries":
		// Iceberg puts these after a table's name. With three parts, it may also be an ordinary table in a catalog.
		dots := strings.Count(name, ".")
		if dots > 2 {
			return job.RowsFrom(job.Bounded, at)
		}
		if dots == 2 || strings.Contains(name, job.Hole) {
			return job.FewRowsFrom(job.Catalogue, at)
		}
	}
	if NamesSmallData(name) {
		return job.FewRowsFrom(job.NamedSmall, at)
	}
	return job.RowsFrom(job.Unbounded, at)
}

// isCatalogue reports whether a name is one under which a database lists its own objects. In Spark, such a
// name means nothing special.
func isCatalogue(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	switch columnName(name[:max(dot, 0)]) {
	case "sys", "syscat", "sysibm", "dbc": // SQL Server, Db2 and Teradata
		return true
	}
	switch prefix, subject, _ := strings.Cut(name[dot+1:], "_"); prefix {
	case "all", "dba", "user", "pg", "svv", "sqlite": // Oracle, PostgreSQL, Redshift and SQLite
		switch subject {
		case "tables", "columns", "indexes", "constraints", "synonyms", "tab_columns", "tab_cols", "tab_partitions",
			"tab_comments", "col_comments", "cons_columns", "ind_columns", "stat_user_tables", "table_info":
			return true
		case "views", "objects", "class", "namespace", "attribute", "database", "master", "schema":
			return prefix != "user" // an application may well have a user_views of its own
		}
	}
	return false
}
