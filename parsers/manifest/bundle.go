package manifest

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/tree"
)

// maxTargets is how many of a bundle's targets are checked.
const maxTargets = 32

var bundleNames = [...]string{"databricks.yml", "databricks.yaml", "bundle.yml", "bundle.yaml"}

// isBundle tells a bundle's root from the other files that are called bundle.yaml, such as Juju's and OLM's.
func isBundle(name, text string) bool {
	base := path.Base(name)
	return slices.Contains(bundleNames[:], base) && (strings.HasPrefix(base, "databricks") || hasTopKey(text, "bundle"))
}

// A bundleFile is a parsed part of a Databricks bundle.
type bundleFile struct {
	root *tree.Node
	err  *job.SyntaxError
	// includes are the patterns of its include list, relative to the project.
	includes []string
}

func parseBundleFile(source *job.Source) bundleFile {
	root, err := tree.YAML(tree.Jinja(source.Whole()))
	parsed := bundleFile{root: root, err: err}
	for _, pattern := range root.Get("include").Elements() {
		parsed.includes = append(parsed.includes, path.Join(path.Dir(source.Path), pattern.String()))
	}
	return parsed
}

// bundleParts lists the files that a bundle includes.
func bundleParts(project job.Project, bundle *job.Source) []string {
	var names []string
	for _, pattern := range job.Parsed(bundle, parseBundleFile).includes {
		names = append(names, project.Glob(pattern)...)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == bundle.Path })
}

// bundledFiles are those that a bundle includes, and so reads.
type bundledFiles map[string]bool

func isInBundle(project job.Project, name string) bool {
	return job.Derived(project, "", func() bundledFiles {
		files := bundledFiles{}
		for _, base := range bundleNames {
			for _, name := range project.Named(base) {
				if bundle := project.Open(name); bundle != nil && isBundle(name, bundle.Data) {
					for _, part := range bundleParts(project, bundle) {
						files[part] = true
					}
				}
			}
		}
		return files
	})[name]
}

// bundle reads a Databricks bundle as each of its targets would deploy it.
func (f *file) bundle() {
	config := f.bundleConfig()
	targets := config.Field("targets", "environments").Pairs()
	if len(targets) > maxTargets {
		f.gap(targets[maxTargets].Key.Span(), fmt.Sprintf("only the first %d targets are checked", maxTargets))
		targets = targets[:maxTargets]
	}
	if targets == nil {
		targets = []tree.Entry{{}}
	}
	for _, target := range targets {
		variables := newBundleVariables(config, target.Value)
		shared, own := variables.substitute(config.Get("resources")), variables.substitute(target.Value.Get("resources"))
		f.requests(tree.Merge(shared, own, mergeByKey), job.YAMLEntry)
		if variables.budget < 0 {
			f.gap(config.At, fmt.Sprintf("the variables expand to more than %d values", tree.MaxNodes))
			break
		}
	}
	for i, launch := range f.facts.Launches {
		f.facts.Launches[i].Dir = path.Dir(launch.At.Path)
	}
	f.facts.Launches = distinct(f.facts.Launches)
}

// bundleConfig merges the parts of a bundle that can bear on a job.
func (f *file) bundleConfig() *tree.Node {
	var parts []*tree.Node
	for _, name := range append([]string{f.source.Path}, bundleParts(f.project, f.source)...) {
		source := f.project.Open(name)
		if source == nil || !hasMarker(source.Data) && !match.Any(source.Data, "variables:", "targets:") {
			continue
		}
		part, parsed := newFile(f.project, source), job.Parsed(source, parseBundleFile)
		part.noteFault(parsed.err, source.Data)
		f.facts.Add(part.facts)
		parts = append(parts, parsed.root)
	}
	return mergeParts(parts)
}

// mergeParts goes by halves, since each merge copies what both sides hold.
func mergeParts(parts []*tree.Node) *tree.Node {
	if len(parts) <= 1 {
		return cmp.Or(parts...)
	}
	half := len(parts) / 2
	return tree.Merge(mergeParts(parts[:half]), mergeParts(parts[half:]), mergeByKey)
}

// mergeByKey appends one list to another, but merges the tasks and job clusters that have the same key.
// A key that is left empty replaces nothing.
func mergeByKey(base, over *tree.Node) *tree.Node {
	switch {
	case over.Is(tree.Null):
		return base
	case !base.Is(tree.List) || !over.Is(tree.List):
		return over
	}
	merged := &tree.Node{Kind: tree.List, At: base.At}
	position := map[string]int{}
	for _, item := range slices.Concat(base.Items, over.Items) {
		key := item.Field("taskKey", "jobClusterKey").String()
		if i, seen := position[key]; seen && key != "" {
			merged.Items[i] = tree.Merge(merged.Items[i], item, mergeByKey)
		} else {
			position[key] = len(merged.Items)
			merged.Items = append(merged.Items, item)
		}
	}
	return merged
}
