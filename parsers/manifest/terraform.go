package manifest

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/marker"
	"github.com/sparkvet/sparkvet/parsers/request"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// Terraform reads the resources that launch Spark or configure its clusters.
var Terraform = job.Reader{
	Takes:      func(name string) bool { return path.Ext(name) == ".tf" },
	Concerns:   func(_ string, data []byte) bool { return declaresSpark(marker.View(data)) },
	Read:       readTerraform,
	Directives: directives,
}

// sparkResources start the types of the resources whose settings may all be in variables and locals.
var sparkResources = [...]string{`"aws_emr`, `"google_dataproc_`, `"databricks_job"`, `"databricks_cluster"`}

func declaresSpark(text string) bool {
	return allMarkers().In(text) || followedBy(text, "resource ", func(rest string) bool {
		return match.AnyPrefix(rest, sparkResources[:]...)
	})
}

func readTerraform(project job.Project, source *job.Source) job.Facts {
	f := newFile(project, source)
	blocks, err := tree.Blocks(source)
	if err != nil {
		return job.Facts{Errors: []job.SyntaxError{*err}}
	}
	blocks = slices.DeleteFunc(blocks, func(block tree.Block) bool {
		return block.Type != "resource" && block.Type != "module" || !declaresSpark(block.Source)
	})
	if len(blocks) == 0 {
		return job.Facts{}
	}
	for _, inputs := range f.moduleCalls() {
		module := tree.NewModule(project, f.dir, inputs)
		for _, block := range blocks {
			f.resource(module.Body(block))
		}
		if module.Exhausted() {
			f.gap(source.Span(0, 0), fmt.Sprintf("the module expands to more than %d values", tree.MaxNodes))
			break
		}
	}
	f.facts.Launches = distinct(f.facts.Launches)
	return f.facts
}

func (f *file) resource(body *tree.Node) {
	f.requests(body, job.HCLEntry)
	f.containers(body)
	f.configMaps(body)
	for _, provisioner := range body.Get("provisioner").Elements() {
		if script := provisioner.Get("command"); script.Is(tree.Scalar) {
			context := f.remote()
			context.Environment = request.Environment(provisioner.Get("environment"))
			f.facts.Add(context.Shell(script.Text))
		}
	}
}

// moduleCalls returns the inputs of each block in the project that calls the file's folder as a module, or
// one nil if there is none.
func (f *file) moduleCalls() []*tree.Node {
	var calls []*tree.Node
	for _, source := range job.Derived(f.project, "", func() moduleCallers { return findCallers(f.project) })[f.dir] {
		caller := tree.NewModule(f.project, path.Dir(source.Path), nil)
		for _, block := range job.Parsed(source, findModuleBlocks)[f.dir] {
			calls = append(calls, caller.Body(block))
		}
	}
	if calls == nil {
		return []*tree.Node{nil}
	}
	return calls
}

// moduleCallers holds the files that may call each folder as a module. They are found without parsing, which is slow.
type moduleCallers map[string][]*job.Source

func findCallers(project job.Project) moduleCallers {
	callers := moduleCallers{}
	for _, name := range project.Glob("**/*.tf") {
		if source := project.Open(name); source != nil {
			for _, dir := range calledFolders(name, source.Data) {
				callers[dir] = append(callers[dir], source)
			}
		}
	}
	return callers
}

// moduleBlocks holds the blocks of a file that call each folder.
type moduleBlocks map[string][]tree.Block

func findModuleBlocks(source *job.Source) moduleBlocks {
	calls := moduleBlocks{}
	blocks, _ := tree.Blocks(source)
	for _, block := range blocks {
		if written := block.Literal("source"); block.Type == "module" && written != "" {
			dir := path.Join(path.Dir(source.Path), written)
			calls[dir] = append(calls[dir], block)
		}
	}
	return calls
}

// calledFolders returns those that a file names as in source = "./folder".
func calledFolders(name, text string) []string {
	var dirs []string
	followedBy(text, "source", func(rest string) bool {
		if value, isLocal := strings.CutPrefix(strings.TrimLeft(rest, " \t="), `".`); isLocal {
			written, _, _ := strings.Cut(value, `"`)
			dirs = append(dirs, path.Join(path.Dir(name), "."+written))
		}
		return false
	})
	slices.Sort(dirs)
	return slices.Compact(dirs)
}
