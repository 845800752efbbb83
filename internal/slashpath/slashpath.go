// Package slashpath works on the paths of a project, which are clean, relative to its root and have slashes.
package slashpath

import (
	"iter"
	"path"
	"strings"
)

// Upwards yields a folder of the project and each one above it.
func Upwards(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(folder) && folder != path.Dir(folder) {
			folder = path.Dir(folder)
		}
	}
}

// RelativeTo returns the path from one folder of the project to a file.
func RelativeTo(folder, file string) string {
	up := ""
	for ; folder != "." && folder != "/"; folder = path.Dir(folder) {
		if below, ok := strings.CutPrefix(file, folder+"/"); ok {
			return up + below
		}
		up += "../"
	}
	return up + file
}

// Within reports whether a path is dir or lies below it.
func Within(name, dir string) bool {
	rest, ok := strings.CutPrefix(name, dir)
	return dir == "." || ok && (rest == "" || rest[0] == '/')
}

// Dir is path.Dir, without the cost of cleaning.
func Dir(name string) string {
	if i := strings.LastIndexByte(name, '/'); i > 0 {
		return name[:i]
	}
	return "."
}

// Join is path.Join, without the cost of cleaning.
func Join(folder, name string) string {
	if folder == "." {
		return name
	}
	return folder + "/" + name
}
