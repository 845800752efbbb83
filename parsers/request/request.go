// Package request reads what is sent to a service that runs Spark: an operator's resource, or a request to
// EMR, Dataproc, Databricks, Glue or Livy. Each shape is read once, from a tree, whether it was written in
// YAML, JSON, Terraform, a command or Python. A new launcher is one file that registers a shape.
package request

import (
	"cmp"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/marker"
	"github.com/sparkvet/sparkvet/parsers/submit"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// Context is where a request was written.
type Context struct {
	Project job.Project
	// Dir is the folder that relative paths start from.
	Dir string
	// At and Via are the call or command that sends the request, if there is one.
	At  job.Span
	Via string
	// Style is how the language around the request spells an entry of a map.
	Style job.Style
	// Application, if present, replaces the one that an operator's resource names.
	Application job.Text
	// Run reads a command that the request runs, as an EMR step may. It may be nil.
	Run func(words []job.Text) job.Facts
}

// A shape is one kind of request.
type shape struct {
	// markers are spellings of which every file that holds the shape has one. None has fewer than eight bytes.
	markers []string
	// keys are a second such list, with no string under six bytes, for a shape whose markers are common in other files.
	keys []string
	// kind is that of the node at the top of the shape.
	kind tree.Kind
	// read reports whether a node has the shape, and if so adds what it launches.
	read func(*reader, *tree.Node) bool
}

var shapes []shape

func register(s shape) { shapes = append(shapes, s) }

// Markers lists strings of which a file must hold one to hold a request.
func Markers() []string { return gather(func(s shape) []string { return s.markers }) }

func gather(list func(shape) []string) []string {
	var all []string
	for _, s := range shapes {
		all = append(all, list(s)...)
	}
	return all
}

var (
	markers       = marker.Lazy(Markers)
	confirmations = marker.Lazy(func() []string {
		return gather(func(s shape) []string {
			if s.keys != nil {
				return s.keys
			}
			return s.markers
		})
	})
)

// Marked reports whether a text may hold a request.
func Marked(text string) bool { return markers().In(text) && confirmations().In(text) }

// Read finds the requests at or below a node, by their keys. The keyword arguments of a boto3 call or of an
// Airflow operator, as one map, are such a node.
func (c Context) Read(root *tree.Node) job.Facts {
	r := reader{Context: c}
	r.search(root)
	return r.facts
}

// ReadFile is Read for the file of the project that a path names.
func (c Context) ReadFile(name job.Text) job.Facts { return c.Read((&reader{Context: c}).load(name)) }

type reader struct {
	Context
	facts job.Facts
	// embedded counts the strings that the node in hand was parsed out of.
	embedded int
}

func (r *reader) search(root *tree.Node) {
	root.Walk(func(n *tree.Node) bool {
		for _, s := range shapes {
			if n.Kind == s.kind && s.read(r, n) {
				return false
			}
		}
		return true
	})
}

// add records a launch. What the request leaves unsaid comes from the context.
func (r *reader) add(launch job.Launch) {
	launch.At = cmp.Or(launch.At, r.At)
	launch.Via = cmp.Or(r.Via, launch.Via)
	launch.Dir = r.Dir
	launch.Language = cmp.Or(launch.Language, submit.LanguageOf(launch.Application.String()))
	launch.NoDefaults = true
	if launch.Start == job.Submitted && launch.Faults == nil {
		launch.Faults = submit.LateOptions(launch.Arguments)
	}
	if launch.Start == job.Provisioned && !configures(launch.Layers...) {
		return
	}
	AddPodTemplates(r.Project, &launch)
	r.facts.Launches = append(r.facts.Launches, launch)
}
