package pyfile

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/sparkvet/sparkvet/job"
)

func TestLoads(t *testing.T) {
	for text, want := range map[string]string{
		"import a.b.c, d\nx = e":             "b/c a/b a d",
		"from a.b import (c,  # (d)\n e)\nf": "a/b a b/c b/d b/e",
		"from . import a, \\\r\n b\r\nc":     "pkg/sub pkg sub/a sub/b",
		"from ..other import *":              "pkg/other pkg",
		`"from a import b\n",` + "\n\"c\"":   "a a/b a/n",
		"# MAGIC %run ./setup":               "*",
		"importlib.import_module(name)":      "*",
		"important = reimported":             "",
		"# we import .":                      "",
	} {
		var modules []job.Module
		for ending := range strings.FieldsSeq(want) {
			module := job.AnyModule
			if parent, name := path.Split(ending); name != "*" {
				module = job.ModuleIn(strings.TrimSuffix(parent, "/"), name)
			}
			modules = append(modules, module)
		}
		slices.Sort(modules)
		if got := loads("pkg/sub/job.py", []byte(text)); !slices.Equal(got, modules) {
			t.Errorf("%q loads %v, want those of %s: %v", text, got, want, modules)
		}
	}
}
