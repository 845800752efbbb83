package manifest

import (
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/command"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// A parser reads one document of YAML or JSON.
type parser func(job.Text) (*tree.Node, *job.SyntaxError)

// documents reads those documents of a YAML stream that can matter.
func (f *file) documents(stream job.Text) {
	for _, document := range tree.Documents(stream) {
		switch text := document.String(); {
		case isDefinition(text):
		case hasMarker(text), runsPython(text) && command.MayLaunch(f.project, text):
			f.document(tree.YAML, document, job.YAMLEntry)
		}
	}
}

// document finds the requests, commands and defaults in a document, wherever they are nested.
func (f *file) document(parse parser, text job.Text, style job.Style) {
	// A variable in a request is for whatever deploys it. In a container's command it may be for the shell.
	if request.Marked(text.String()) {
		text = tree.Variables(text, nil)
	}
	root, err := parse(text)
	if err != nil && strings.Contains(text.String(), "${") { // it may be valid once envsubst has run
		root, err = parse(tree.Variables(text, nil))
	}
	f.noteFault(err, text.String())
	if strings.Contains(text.String(), "AWS::") {
		root = resolveIntrinsics(root)
	}
	before := len(f.facts.Launches)
	f.requests(root, style)
	if len(f.facts.Launches) == before {
		f.commands(root)
	} else {
		f.containers(root) // the other commands have been read with their request
	}
	f.configMaps(root)
}

func (f *file) requests(root *tree.Node, style job.Style) {
	f.facts.Add(request.Context{Project: f.project, Dir: f.dir, Style: style, Run: f.remote().Words}.Read(root))
}

// parse returns as much of a document's tree as there is, and notes why the rest is missing.
func (f *file) parse(parse parser, text job.Text) *tree.Node {
	root, err := parse(text)
	f.noteFault(err, text.String())
	return root
}

// noteFault records why a document could not be parsed, if it could not.
func (f *file) noteFault(err *job.SyntaxError, document string) {
	switch {
	case err == nil || !namesSpark(document):
	case isTemplate(f.source):
		f.gap(err.At, "the template cannot be read until it is rendered")
	default:
		f.facts.Errors = append(f.facts.Errors, *err)
	}
}

// namesSpark tells the documents whose faults are our business from those that matched a marker by chance.
func namesSpark(text string) bool {
	return match.Any(text, "spark", "Spark", "SPARK", "executorMemory", "executorCores", "notebook_task", "Glue")
}
