package pyeval

import (
	"strings"

	"github.com/sparkvet/sparkvet/parsers/python"
)

// Outside is a module, class, function or result that comes from outside the project and the host.
type Outside struct {
	// Package is the top-level package that it comes from.
	Package string
	// name is dotted. Unless calls are watched, a package and all that derives from it are one value.
	name string
	// modelled is set for the parts of the standard library that we know something about.
	modelled bool
	// call made it, and watched holds that call's alternatives. Both are kept only when calls are watched.
	call    *Call
	watched []*Watched
}

// maxName is the length at which the name of an outside value stops growing with each call in a chain.
const maxName = 256

// outside returns the module with a dotted name.
func (m *Machine) outside(dotted string) Value {
	top, rest, _ := strings.Cut(dotted, ".")
	v := m.host.Import(top)
	if v == nil {
		v = m.outsides.Hold(Outside{Package: top, name: top, modelled: isModelled(top)})
	}
	for part := range strings.SplitSeq(rest, ".") {
		if part != "" {
			v = m.outsideAttribute(v, part, true)
		}
	}
	return v
}

func (m *Machine) outsideAttribute(owner Value, name string, importing bool) Value {
	o, ok := owner.(*Outside)
	if !ok {
		return m.attribute(owner, name, python.Node{})
	}
	if !importing && !o.modelled && m.watch == nil || len(o.name) > maxName {
		return o
	}
	dotted := o.name + "." + name
	if v := m.host.Import(dotted); v != nil {
		return v
	}
	return m.outsides.Hold(Outside{Package: o.Package, name: dotted, modelled: o.modelled})
}

func (m *Machine) callOutside(o *Outside, c *Call) Value {
	if o.modelled {
		if v, ok := m.callLibrary(o.name, c); ok {
			return v
		}
	}
	watched := m.watchCall(o.name, c, nil)
	if v := m.unseen(c); v != nil {
		return v
	}
	if m.watch == nil || len(o.name) > maxName || o.modelled {
		return derivedFrom(o)
	}
	return m.outsides.Hold(Outside{Package: o.Package, name: o.name + "()", call: m.keptCall(c), watched: watched})
}

// derivedFrom returns an unknown part or result of a value. That of a library's value stays the library's,
// but the standard library hands back anybody's.
func derivedFrom(v Value) Value {
	o, ok := v.(*Outside)
	if !ok || isStandard(o.Package) {
		return nil
	}
	if o.call != nil {
		return &Outside{Package: o.Package, name: o.name + "[]"}
	}
	return o
}

// isModelled reports whether callLibrary or the host may know some name in a package.
func isModelled(name string) bool {
	switch name {
	case "copy", "dataclasses", "functools", "json", "os", "pathlib", "shlex", "sys", "textwrap", "typing", "collections", "math",
		"concurrent", "contextlib", "importlib", "multiprocessing", "threading", "types":
		return true
	}
	return false
}

// isStandard reports whether a top-level module is one of the standard library's that jobs commonly import.
func isStandard(name string) bool {
	switch name {
	case "__future__", "abc", "argparse", "array", "ast", "asyncio", "base64", "builtins", "calendar",
		"configparser", "csv", "datetime", "decimal", "enum", "gc", "glob", "gzip", "hashlib",
		"inspect", "io", "itertools", "logging", "operator", "pickle", "pprint",
		"random", "re", "shutil", "socket", "string", "struct", "subprocess", "tempfile", "time",
		"traceback", "unittest", "urllib", "uuid", "warnings", "zipfile":
		return true
	}
	return isModelled(name)
}
