package pylaunch

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// operator matches classes by the end of their names, since Airflow's modules move between releases and
// teams put their own words in front.
func operator(endings ...string) func(callee) bool {
	return func(c callee) bool { return match.AnySuffix(c.constructs, endings...) }
}

// taskDecorator matches @task.KIND.
func taskDecorator(kind string) func(callee) bool {
	return func(c callee) bool { return c.Method == kind && strings.HasSuffix(c.Name, ".task."+kind) }
}

// task returns an operator's arguments as Airflow hands them over: on top of the default_args of its DAG
// and groups, and with templates rendered. If any names are given, it holds only those.
func (c *call) task(names ...string) *tree.Node {
	wanted := func(entry tree.Entry) bool {
		if names != nil {
			return slices.ContainsFunc(names, entry.Is)
		}
		return !entry.Is("dag") && !entry.Is("defaultArgs") && !entry.Is("params")
	}
	var sources, params []*tree.Node
	inherit := func(scope *tree.Node) {
		sources = append(sources, scope.Field("defaultArgs").Only(wanted))
		params = append(params, scope.Get("default_args", "params"), scope.Get("params"))
	}
	for _, outer := range c.Within {
		inherit(outer.Kwargs)
	}
	inherit(c.keywords.Get("dag"))
	inherit(c.keywords)
	arguments := tree.Overlay(append(sources, c.keywords.Only(wanted))...)
	if c.Returns != nil {
		arguments.Entries = append(arguments.Entries, tree.Entry{Key: job.Literal(returned, c.At), Value: c.Returns})
	}
	return render(arguments, params)
}

// returned is the key under which task puts what a decorated function returns.
const returned = "return"
