// Package helm renders a chart's template as far as its values and helpers go. Each piece of the result
// keeps its origin, and whatever cannot be worked out is a hole.
package helm

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"
	"text/template/parse"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// The limits on one template.
const (
	MaxSteps       = 200_000
	MaxValuesFiles = 16
)

// Rendering is a template with one set of values.
type Rendering struct {
	Text job.Text
	// guessed is sorted.
	guessed []job.Span
}

// Guessed reports whether a place was rendered under a condition that the values do not decide.
func (r Rendering) Guessed(at job.Span) bool {
	after := sort.Search(len(r.guessed), func(i int) bool {
		return cmp.Or(cmp.Compare(r.guessed[i].Path, at.Path), r.guessed[i].Start-at.Start) > 0
	})
	return after > 0 && r.guessed[after-1].Contains(at)
}

// IsTemplate reports whether a file is written for Helm.
func IsTemplate(project job.Project, source *job.Source) bool {
	return strings.Contains(source.Data, "{{") && (strings.Contains(source.Data, ".Values.") || chartOf(project, source.Path) != "")
}

// chartOf returns the folder of the chart in whose templates a file lies, or "".
func chartOf(project job.Project, name string) string {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if path.Base(dir) == "templates" && project.Exists(path.Join(dir, "../Chart.yaml")) {
			return path.Dir(dir)
		}
	}
	return ""
}

// Render renders a template with the chart's values.yaml, and again with each values file beside it, such
// as values-prod.yaml, laid over that. It returns nothing for a template that is invalid or past a limit.
func Render(project job.Project, source *job.Source) []Rendering {
	main := job.Parsed(source, parseFile)
	if main.trees[mainTree] == nil {
		return nil
	}
	files := []template{main}
	valueSets := []*tree.Node{nil}
	if chart := chartOf(project, source.Path); chart != "" {
		for _, name := range project.Glob(path.Join(chart, "templates/**/_*")) {
			if helper := project.Open(name); helper != nil {
				files = append(files, job.Parsed(helper, parseFile))
			}
		}
		valueSets[0] = values(project, path.Join(chart, "values.yaml"))
		others := project.Glob(path.Join(chart, "values[-._]*.{yaml,yml}"))
		for _, name := range others[:min(len(others), MaxValuesFiles)] {
			valueSets = append(valueSets, tree.Merge(valueSets[0], values(project, name), nil))
		}
	}
	var renderings []Rendering
	for _, set := range valueSets {
		at := source.Span(0, 0)
		root := tree.MapAt(at, tree.Entry{Key: job.Literal("Values", at), Value: cmp.Or(set, tree.MapAt(at))})
		root.Open = []job.Span{at} // for .Release, .Chart and the like
		r := renderer{files: files}
		if text := r.run(main, mainTree, root); r.steps <= MaxSteps {
			slices.SortFunc(r.guessed, job.Span.Compare)
			renderings = append(renderings, Rendering{text, r.guessed})
		}
	}
	return renderings
}

// valuesFile gives the parsed values a type of their own, by which job.Parsed knows them.
type valuesFile struct{ root *tree.Node }

func values(project job.Project, name string) *tree.Node {
	source := project.Open(name)
	if source == nil {
		return nil
	}
	return job.Parsed(source, func(source *job.Source) valuesFile {
		root, _ := tree.YAML(source.Whole())
		return valuesFile{root}
	}).root
}

// A template is a parsed text with the templates that it defines. An invalid one has no trees.
type template struct {
	text  job.Text
	trees map[string]*parse.Tree
}

// mainTree names the part of a text that is outside any definition.
const mainTree = "(main)"

func parseFile(source *job.Source) template { return parseText(source.Whole()) }

func parseText(text job.Text) template {
	t := template{text, map[string]*parse.Tree{}}
	parser := parse.New(mainTree)
	parser.Mode = parse.SkipFuncCheck
	if tree.TooLarge(text) != nil {
		return template{}
	}
	if _, err := parser.Parse(text.String(), "", "", t.trees); err != nil {
		return template{}
	}
	return t
}
