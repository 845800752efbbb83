// Package wheel finds the module behind an entry point of a Python package that the project builds.
package wheel

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sparkvet/sparkvet/internal/slashpath"
	"github.com/sparkvet/sparkvet/job"
)

// manifests are the files that declare a package.
var manifests = [...]string{"pyproject.toml", "setup.py", "setup.cfg"}

// Find returns the file that Databricks runs for a package's entry point, or "". The package is looked for in
// and above a folder, and then, if its name is known, in the whole project.
func Find(project job.Project, dir, name, entryPoint string) string {
	search := func(manifest string) string { return declaredIn(project, manifest, name, entryPoint) }
	for folder := range slashpath.Upwards(dir) {
		for _, base := range manifests {
			if file := search(path.Join(folder, base)); file != "" {
				return file
			}
		}
	}
	if name == "" || strings.Contains(name, job.Hole) {
		return ""
	}
	var files []string
	for _, base := range manifests {
		for _, manifest := range project.Named(base) {
			if file := search(manifest); file != "" && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	switch len(files) {
	case 0:
		// What is not declared is taken for a function of the package itself.
		return moduleFile(project, dir, name)
	case 1:
		return files[0]
	}
	return ""
}

// declaredIn returns the file of an entry point, if a manifest declares it and may be that of the package.
func declaredIn(project job.Project, manifest, name, entryPoint string) string {
	source := project.Open(manifest)
	if source == nil {
		return ""
	}
	declared := job.Parsed(source, parse)
	module := declared.modules[entryPoint]
	if module == "" || !strings.Contains(name, job.Hole) && !strings.Contains(declared.text, normalise(name)) {
		return ""
	}
	return moduleFile(project, path.Dir(manifest), module)
}

// moduleFile returns the file of a dotted module whose package lies in or near a folder, or "".
func moduleFile(project job.Project, dir, module string) string {
	module = strings.ReplaceAll(module, ".", "/")
	for _, ending := range []string{module + ".py", module + "/__init__.py"} {
		if file, _ := project.Find(dir, ending); strings.HasSuffix("/"+file, "/"+ending) {
			return file
		}
	}
	return ""
}

// declarations are what one manifest says.
type declarations struct {
	// text is normalised. The package's name is in it, though perhaps only in a variable.
	text string
	// modules holds the module of each entry point.
	modules map[string]string
}

// entryPoints matches "name = module:function", which all three formats write alike but for their quotes.
var entryPoints = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\w.-]+)["']?[ \t]*=[ \t]*["']?([A-Za-z_][\w.]*)[ \t]*:[ \t]*[A-Za-z_]`)
})

func parse(source *job.Source) declarations {
	declared := declarations{text: normalise(source.Data), modules: map[string]string{}}
	for line := range strings.Lines(source.Data) {
		code, _, _ := strings.Cut(line, "#")
		if !strings.Contains(code, ":") {
			continue
		}
		for _, match := range entryPoints().FindAllStringSubmatch(code, -1) {
			declared.modules[match[1]] = match[2]
		}
	}
	return declared
}

// normalise spells a package's name as installers compare it.
func normalise(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "_")) }
