// Package manifest reads the YAML, JSON and Terraform files that launch Spark or configure its clusters.
// Such files are most of a repository's bytes and few of them matter, so a search for markers decides
// which files, and which documents in them, are parsed at all.
package manifest

import (
	"path"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/command"
	"github.com/sparkvet/sparkvet/parsers/helm"
	"github.com/sparkvet/sparkvet/parsers/marker"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// YAML reads Kubernetes manifests, Helm templates, bundles, compose files, CI pipelines and requests.
var YAML = job.Reader{
	Takes:      func(name string) bool { return extension(name) == ".yaml" || extension(name) == ".yml" },
	Concerns:   yamlConcerns,
	Read:       readYAML,
	Directives: directives,
}

// JSON reads requests and Kubernetes manifests.
var JSON = job.Reader{
	Takes:      func(name string) bool { return extension(name) == ".json" },
	Concerns:   func(_ string, data []byte) bool { return hasMarker(marker.View(data)) },
	MaxBytes:   512 << 10, // the services refuse requests far below it
	Read:       readJSON,
	Directives: directives,
}

// A file is one source being read.
type file struct {
	project job.Project
	source  *job.Source
	dir     string
	facts   job.Facts
}

func newFile(project job.Project, source *job.Source) *file {
	return &file{project: project, source: source, dir: path.Dir(source.Path)}
}

// remote is the context of a command that runs where the project's files need not be.
func (f *file) remote() command.Context {
	return command.Context{Project: f.project, Dir: f.dir, Remote: true}
}

func (f *file) gap(at job.Span, reason string) {
	f.facts.Gaps = append(f.facts.Gaps, job.Gap{At: at, Reason: reason})
}

func yamlConcerns(name string, data []byte) bool {
	switch text := marker.View(data); {
	case isBundle(name, text), pipelineReader(name) != nil:
		return true
	case isDefinitionOnly(text):
		return false
	default:
		return isCompose(text) || hasMarker(text) || runsPython(text)
	}
}

func readYAML(project job.Project, source *job.Source) job.Facts {
	f := newFile(project, source)
	switch readPipeline := pipelineReader(source.Path); {
	case isBundle(source.Path, source.Data):
		f.bundle()
	case isInBundle(project, source.Path):
		// It is read with its bundle, which has its variables.
	case (readPipeline != nil || isCompose(source.Data)) && !hasSparksEnvFile(source.Data) && !command.MayLaunch(project, source.Data):
		// None of its commands leads to Spark.
	case readPipeline != nil:
		for _, document := range tree.Documents(tree.Jinja(f.source.Whole())) {
			readPipeline(f, f.parse(tree.YAML, document))
		}
	case helm.IsTemplate(project, source):
		f.chartTemplate()
	case isCompose(source.Data):
		f.compose(f.parse(tree.YAML, tree.Jinja(f.source.Whole())))
	default:
		f.documents(tree.Jinja(f.source.Whole()))
	}
	return f.facts
}

func readJSON(project job.Project, source *job.Source) job.Facts {
	f := newFile(project, source)
	f.document(tree.JSON, tree.Jinja(f.source.Whole()), job.QuotedEntry)
	return f.facts
}
