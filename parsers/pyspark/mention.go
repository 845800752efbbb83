package pyspark

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// The questions here are answered by a byte search, once for each file: job.Parsed keeps an answer by its type.

// mentions is what a byte search finds in a file.
type mentions struct {
	// snowparkAlone matters since Snowpark copies Spark's API, down to the names that nothing else has.
	snowparkAlone bool
	session       bool
}

func mentionsIn(source *job.Source) mentions {
	has := func(word string) bool { return strings.Contains(source.Data, word) }
	return mentions{snowparkAlone: !has("pyspark") && has("snowpark"), session: has("SparkSession")}
}

// libraries is what a file's imports say about its purpose.
type libraries struct {
	// runner is set for one that finds Spark for plain python, or that runs code in a Python process of its own.
	runner bool
	charts bool
}

var (
	isRunner       = words("findspark dagster dagster_pyspark prefect flask fastapi streamlit")
	isChartLibrary = words("matplotlib seaborn plotly altair bokeh folium")
)

func librariesOf(source *job.Source) (found libraries) {
	for _, keyword := range [...]string{"import ", "from "} {
		for rest := range strings.SplitSeq(source.Data, keyword) {
			name := rest[:len(rest)-len(strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz_"))]
			found.runner, found.charts = found.runner || isRunner(name), found.charts || isChartLibrary(name)
		}
	}
	return found
}

// onlyThePackage tells that a file says "spark" in "pyspark" alone, and so calls no helper such as init_spark.
type onlyThePackage bool

func namesOnlyThePackage(source *job.Source) onlyThePackage {
	code := strings.ToLower(source.Data)
	return onlyThePackage(strings.Count(code, "spark") == strings.Count(code, "pyspark") && !strings.Contains(code, "session"))
}

// trials tells how a file may try for a storage level that only some releases have.
type trials struct{ catches, asks bool }

func trialsIn(source *job.Source) trials {
	return trials{strings.Contains(source.Data, "AttributeError"), strings.Contains(source.Data, "hasattr(StorageLevel")}
}
