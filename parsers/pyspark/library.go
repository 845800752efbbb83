package pyspark

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// libraries is what a file's imports say about its purpose.
type libraries struct {
	// runner is set for one that finds Spark for plain python, or that runs code in a Python process of its own.
	runner bool
	charts bool
}

func librariesOf(source *job.Source) libraries {
	imports := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			return strings.Contains(source.Data, "import "+name) || strings.Contains(source.Data, "from "+name)
		})
	}
	return libraries{
		runner: imports("findspark", "dagster", "prefect", "flask", "fastapi", "streamlit"),
		charts: imports("matplotlib", "seaborn", "plotly", "altair", "bokeh", "folium"),
	}
}
