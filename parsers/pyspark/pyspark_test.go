package pyspark_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/project"
	"github.com/sparkvet/sparkvet/parsers/pyspark"
)

// mark starts the comment that lists what must be found on a line, as words of the form "topic" or "topic:detail".
const mark = "# => "

// TestMarkedPrograms evaluates each archive of testdata as a project. On each topic that the archive
// mentions, every line must give what its mark says, and nothing else.
func TestMarkedPrograms(t *testing.T) {
	for name, archive := range archives(t) {
		t.Run(name, func(t *testing.T) {
			files, topics := fstest.MapFS{}, map[string]bool{}
			for _, file := range archive.Files {
				files[file.Name] = &fstest.MapFile{Data: file.Data}
				for line := range strings.Lines(string(file.Data)) {
					for _, word := range marked(line) {
						topics[topic(word)] = true
					}
				}
			}
			found := factsByLine(files)
			for _, file := range archive.Files {
				for i, line := range strings.Split(string(file.Data), "\n") {
					got := slices.DeleteFunc(found[place{file.Name, i}], func(word string) bool { return !topics[topic(word)] })
					if slices.Sort(got); !slices.Equal(slices.Compact(got), marked(line)) {
						t.Errorf("%s:%d: got %v for %s", file.Name, i+1, got, strings.TrimSpace(line))
					}
				}
			}
		})
	}
}

func archives(t testing.TB) map[string]*txtar.Archive {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatal("no archives", err)
	}
	all := map[string]*txtar.Archive{}
	for _, name := range names {
		if all[filepath.Base(name)], err = txtar.ParseFile(name); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func marked(line string) []string {
	_, words, _ := strings.Cut(line, mark)
	return slices.Sorted(strings.FieldsSeq(words))
}

func topic(word string) string {
	name, _, _ := strings.Cut(word, ":")
	return name
}

type place struct {
	path string
	line int
}

func factsByLine(files fstest.MapFS) map[place][]string {
	tree := project.Discover(files, project.Options{})
	var programs []*job.Program
	for _, name := range slices.Sorted(maps.Keys(files)) {
		programs = append(programs, pyspark.Evaluate(tree, tree.Open(name), nil).Program)
	}
	pyspark.Reconcile(programs)
	found := map[place][]string{}
	for _, program := range programs {
		describe(program, func(at job.Span, word string) {
			line := place{at.Path, strings.Count(string(files[at.Path].Data[:at.Start]), "\n")}
			found[line] = append(found[line], word)
		})
	}
	return found
}

var (
	bounds = [...]string{
		job.Bounded: "bounded", job.Grouped: "grouped", job.Modest: "modest", job.Packed: "packed",
		job.Untraced: "untraced", job.Unbounded: "unbounded",
	}
	signs = [...]string{
		job.OneDocument: "+document", job.Catalogue: "+catalogue", job.Counted: "+counted", job.OneKey: "+key", job.Committed: "+committed",
		job.NamedSmall: "+named", job.CappedBatch: "+capped", job.PlottedSample: "+plotted", job.InList: "+list", job.DrivesLoop: "+loop",
	}
	kinds = [...]string{
		job.Collect: "rows", job.CollectForFirstRow: "rows:first", job.CapturedCollect: "captured", job.Broadcast: "broadcast",
		job.DriverObjectInWorker: "worker", job.UnknownStorageLevel: "level", job.Discarded: "discarded",
		job.CartesianJoin: "cartesian", job.EmptyDropDuplicates: "no-subset", job.ColumnLoop: "loop", job.GlobalWindow: "window",
		job.SinglePartition: "one-partition", job.SingleUseCache: "one-use", job.RowRDDCache: "row-cache",
		job.CountForEmptiness: "emptiness", job.RowUDF: "row-udf", job.RepeatedAction: "repeated",
	}
	steps = [...]string{
		job.StartSession: "start", job.StopSession: "stop", job.SetAtRuntime: "runtime", job.SetSystemProperty: "property",
		job.SetAfterUse: "late", job.SetSubmitArgs: "submit-args", job.SetEnvironment: "environment",
	}
)

func describe(program *job.Program, found func(at job.Span, word string)) {
	for _, op := range program.Operations {
		word := kinds[op.Kind]
		switch op.Kind {
		case job.Collect, job.Broadcast:
			word += ":" + bounds[op.Rows] + signs[op.Sign]
		case job.DriverObjectInWorker:
			word += ":" + op.Method
		case job.ColumnLoop:
			word += fmt.Sprint(":", op.Times)
		}
		found(op.At, word)
	}
	for _, udf := range program.UDFs {
		word := map[bool]string{false: "udf:plain", true: "udf:arrow"}[udf.Arrow]
		if udf.RefusesArrow {
			word = "udf:pickled"
		}
		found(udf.At, strings.TrimSuffix(word+"+"+udf.Library, "+"))
	}
	for _, step := range slices.Concat(program.Steps, slices.Concat(program.Unreached...)) {
		word := "step:" + steps[step.Kind]
		if step.Bare {
			word += "-bare"
		}
		if len(step.Layer.Open) > 0 {
			word += "..."
		}
		found(step.At, word)
		describeSettings("set:", step.Layer, found)
	}
	for _, layer := range program.Options {
		describeSettings("option:", layer, found)
	}
}

// describeSettings writes "?" for an unknown part of a value, and brackets round a setting that is not always made.
func describeSettings(prefix string, layer job.Layer, found func(at job.Span, word string)) {
	for _, setting := range layer.Settings {
		word := strings.ReplaceAll(strings.TrimPrefix(setting.Key, "spark.")+"="+setting.Value.String(), job.Hole, "?")
		if setting.Float {
			word += "+float"
		}
		if len(setting.When) > 0 {
			word = "(" + word + ")"
		}
		found(setting.At, prefix+word)
	}
}
