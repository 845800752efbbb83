package pyspark

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
)

// pandasFunction is a function of pyspark.pandas.
func (e *evaluation) pandasFunction(name string, c *pyeval.Call) pyeval.Value {
	if strings.HasPrefix(name, "read_") {
		e.startDefaultSession(c)
		return e.readPath(pandasFrame, c)
	}
	switch name {
	case "DataFrame", "Series", "from_pandas":
		return e.fromData(pandasFrame, c.Arg(0, "data"), c)
	case "range":
		return e.numbers(pandasFrame, c)
	case "concat":
		return e.unite(pandasFrame, c.Arg(0, "objs"))
	case "merge":
		return e.merged(e.asFrame(c.Arg(0, "obj"), pandasFrame), e.asFrame(c.Arg(1, "right"), pandasFrame))
	case "sql":
		return e.sql(pandasFrame, c)
	}
	return e.Unseen(c)
}

// startDefaultSession starts the session that pandas-on-Spark makes for itself, unless other code may have made one.
func (e *evaluation) startDefaultSession(c *pyeval.Call) {
	if !e.running && e.within.IsZero() && !e.program.Notebook && bool(job.Parsed(e.source, namesOnlyThePackage)) {
		e.start(sparkSession, c.At(), codeLayer(c.Name()))
	}
}
