package request

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// gcloudSwitches are the flags of gcloud dataproc that take no value and may stand before the application.
var gcloudSwitches = []string{"--async", "--quiet", "-q", "--log-http", "--user-output-enabled"}

// gcloudCall is a command line of gcloud dataproc.
type gcloudCall struct {
	// positional holds the subcommands, and then the application or the cluster's name.
	positional []job.Text
	flags      *tree.Node
	properties *tree.Node
	arguments  *tree.Node
}

// gcloudCommand reads a call of gcloud dataproc, by building the request that it would send.
func (r *reader) gcloudCommand(words []job.Text) {
	start := indexOf(words, "dataproc")
	if start < 0 {
		return
	}
	call := parseGcloud(words[start+1:])
	if len(call.positional) < 2 {
		return
	}
	r.Style = job.PropertiesFlag
	entry := func(key string, value *tree.Node) tree.Entry {
		return tree.Entry{Key: job.Literal(key, r.At), Value: value}
	}
	object := func(entries ...tree.Entry) *tree.Node { return tree.MapAt(r.At, entries...) }
	properties := entry("properties", call.properties)

	group, verb := call.positional[0].String(), call.positional[1].String()
	if verb == "create" && group == "clusters" || verb == "set-managed-cluster" {
		r.add(r.dataprocSoftware(object(properties, entry("imageVersion", call.flags.Get("--image-version")))))
		return
	}
	if verb != "submit" && verb != "add-job" || len(call.positional) < 3 {
		return
	}
	body := object(entry("args", call.arguments), entry(call.entryPoint(r.At)))
	if group == "batches" {
		runtime := object(properties, entry("version", call.flags.Get("--version")))
		r.dataprocBatch(object(entry("sparkBatch", body), entry("runtimeConfig", runtime)))
		return
	}
	body.Entries = append(body.Entries, properties)
	r.dataprocJob(object(entry("sparkJob", body)), job.Launch{})
}

// entryPoint returns the field of the request that names what is run. It has no name for a job that is not Spark's.
func (c gcloudCall) entryPoint(at job.Span) (string, *tree.Node) {
	application := tree.UnknownAt(at)
	// Unknown words may be flags, so the application is the first word that looks like one.
	files := c.positional[3:]
	if i := slices.IndexFunc(files, func(word job.Text) bool { return !word.IsHole() }); len(files) > 0 {
		application = tree.Leaf(files[max(i, 0)])
	}
	switch c.positional[2].String() {
	case "pyspark":
		return "mainPythonFileUri", application
	case "spark-r":
		return "mainRFileUri", application
	case "spark", "spark-sql":
		return "mainClass", application
	}
	return "", nil
}

func parseGcloud(words []job.Text) gcloudCall {
	call := gcloudCall{flags: &tree.Node{Kind: tree.Map}, properties: &tree.Node{Kind: tree.Map}, arguments: &tree.Node{Kind: tree.List}}
	for i := 0; i < len(words); i++ {
		word := words[i]
		if word.String() == "--" {
			for _, argument := range words[i+1:] {
				call.arguments.Items = append(call.arguments.Items, tree.Leaf(argument))
			}
			break
		}
		if !strings.HasPrefix(word.String(), "-") {
			call.positional = append(call.positional, word)
			if word.IsHole() {
				call.properties.Open = append(call.properties.Open, word.Span())
			}
			continue
		}
		name, value, joined := word.Cut("=")
		takesNext := !joined && !slices.Contains(gcloudSwitches, name.String())
		if takesNext && i+1 < len(words) && !strings.HasPrefix(words[i+1].String(), "-") {
			i++
			value = words[i]
		}
		switch name.String() {
		case "--properties":
			more := Pairs(name.Span(), value)
			call.properties.At = more.At
			call.properties.Entries = append(call.properties.Entries, more.Entries...)
			call.properties.Open = append(call.properties.Open, more.Open...)
		case "--properties-file", "--flags-file":
			call.properties.Open = append(call.properties.Open, word.Span())
		default:
			call.flags.Entries = append(call.flags.Entries, tree.Entry{Key: name, Value: tree.Leaf(value)})
		}
	}
	return call
}
