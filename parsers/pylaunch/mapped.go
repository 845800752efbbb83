package pylaunch

import (
	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

func isExpansion(named pyeval.Callee) bool {
	return match.AnySuffix(named.Name, ".partial().expand", ".partial().expand_kwargs")
}

// maxMappedTasks is how many tasks of one mapped operator are told apart. Past it, what differs is unknown.
const maxMappedTasks = 64

// mappedTasks returns the keywords of each task that a call makes: one, unless partial is followed by expand.
func mappedTasks(first *pyeval.Watched, later []*pyeval.Watched) []*tree.Node {
	if first.Method != "partial" {
		return []*tree.Node{first.Kwargs}
	}
	if len(later) == 0 || !isExpansion(later[0].Callee) {
		return []*tree.Node{tree.Overlay(first.Kwargs, tree.UnknownAt(first.At))}
	}
	expansion, tasks := later[0], []*tree.Node{first.Kwargs}
	vary := func(values *tree.Node, asKeywords func(*tree.Node) *tree.Node) {
		choices := values.Elements()
		if !values.Is(tree.List) || len(choices) == 0 || len(tasks)*len(choices) > maxMappedTasks {
			choices = []*tree.Node{tree.UnknownAt(expansion.At)}
		}
		var varied []*tree.Node
		for _, task := range tasks {
			for _, choice := range choices {
				varied = append(varied, tree.Overlay(task, asKeywords(choice)))
			}
		}
		tasks = varied
	}
	if len(expansion.Args) > 0 {
		vary(expansion.Args[0], func(keywords *tree.Node) *tree.Node { return keywords })
		return tasks
	}
	for _, entry := range expansion.Kwargs.Pairs() {
		vary(entry.Value, func(value *tree.Node) *tree.Node {
			return tree.MapAt(first.At, tree.Entry{Key: entry.Key, Value: value})
		})
	}
	return tasks
}
