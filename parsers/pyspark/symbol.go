package pyspark

import (
	"strings"

	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// area is a part of the API in which a name means one thing, whichever module it is imported from.
type area uint8

const (
	core area = iota
	sqlFunctions
	pandasOnSpark
	glue
	pipelines
	commandLineTools
)

// symbol is a module, class, function or constant of the API, known by the last two parts of its name.
type symbol struct {
	pyeval.Data
	area        area
	owner, name string
}

// Import implements pyeval.Host.
func (e *evaluation) Import(name string) pyeval.Value {
	switch name {
	case "pyspark", "delta", "databricks.connect":
		return &symbol{name: name}
	case "databricks.koalas":
		return &symbol{area: pandasOnSpark}
	case "awsglue":
		return &symbol{area: glue}
	case "dlt":
		return &symbol{area: pipelines}
	case "argparse", "click":
		return &symbol{area: commandLineTools, name: name}
	case "os.environ":
		return environ{}
	case "os.getenv":
		return environ{method: "get"}
	case "os.putenv":
		return environ{method: "__setitem__"}
	case "sys.argv":
		e.commandLine.raw = true
		return argv{}
	}
	e.commandLine.open = e.commandLine.open || readsCommandLine(name)
	return nil
}

// Export implements pyeval.Host.
func (e *evaluation) Export(module pyeval.Object, name string) (value pyeval.Value, sure bool) {
	s, ok := module.(*symbol)
	switch {
	case !ok || s.name == "types":
	case s.area == sqlFunctions:
		if startsInLowerCase(name) && !isSessionName(name) {
			return s.member(name), shadowsBuiltin(name)
		}
	case isExported(name), s.name == "sql" && name == "functions":
		return s.member(name), true
	case s.area == glue && s.name == "transforms" && !startsInLowerCase(name):
		return s.member(name), false
	}
	return nil, false
}

func startsInLowerCase(name string) bool { return 'a' <= name[0] && name[0] <= 'z' }

// Instance implements pyeval.Host.
func (e *evaluation) Instance(class pyeval.Object, at python.Node) pyeval.Value {
	s, ok := class.(*symbol)
	if !ok {
		return nil
	}
	switch s.name {
	case "DataFrame", "Series":
		if s.area == pandasOnSpark {
			return e.untraced(pandasFrame)
		}
		return e.untraced(dataFrame)
	case "RDD":
		return e.untraced(rdd)
	case "DynamicFrame":
		return e.untraced(dynamicFrame)
	case "SparkSession", "SQLContext", "HiveContext", "GlueContext", "DatabricksSession":
		return e.newSession(sparkSession)
	case "SparkContext":
		return e.newSession(sparkContext)
	case "SparkConf", "Builder":
		return e.unknownConf(s.name == "Builder", at)
	}
	return nil
}

func (s *symbol) call(e *evaluation, c *pyeval.Call) pyeval.Value {
	callee := *s
	if c.Method != "" {
		callee.owner, callee.name = s.name, c.Method
	}
	switch s.area {
	case sqlFunctions:
		return e.sqlFunction(callee.name, c)
	case pandasOnSpark:
		return e.pandasFunction(callee.name, c)
	case glue:
		return e.glueFunction(callee, c)
	case pipelines:
		if readsPipeline(callee.name) {
			return e.read(dataFrame, c)
		}
		return e.Unseen(c)
	case commandLineTools:
		return e.commandLineFunction(callee, c)
	}
	return e.classMethod(callee, c)
}

func (s *symbol) member(name string) *symbol {
	member := &symbol{area: s.area, owner: s.name, name: name}
	switch {
	case name == "functions" && s.area == core:
		member.area = sqlFunctions
	case name == "pandas" && s.name == "pyspark":
		member.area = pandasOnSpark
	}
	return member
}

func (s *symbol) attribute(e *evaluation, name string, at python.Node) pyeval.Value {
	switch {
	case name == "builder" && strings.HasSuffix(s.name, "Session"):
		return e.newConf(true, at)
	case name == "_active_spark_context":
		return e.active(sparkContext, at)
	case s.name == "StorageLevel":
		e.checkStorageLevel(name, at)
	}
	return s.member(name)
}
