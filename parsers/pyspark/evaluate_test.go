package pyspark_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/project"
	"github.com/sparkvet/sparkvet/parsers/pyspark"
)

const preamble = `import argparse, click, sys, vendor
from pyspark.sql import SparkSession, Window, functions as F
`

func evaluate(code string) *job.Program {
	tree := project.Discover(fstest.MapFS{"job.py": {Data: []byte(code)}}, project.Options{})
	return pyspark.Evaluate(tree, &job.Source{Path: "job.py", Data: code}, nil).Program
}

func TestShufflesAndStreams(t *testing.T) {
	for code, want := range map[string][2]bool{
		`spark.table("t").filter("a").coalesce(1).write.save()`:           {false, false},
		`spark.table("t").groupBy("a").count()`:                           {true, false},
		`spark.table("t").select(F.rank().over(Window.partitionBy("a")))`: {true, false},
		`spark.sql("INSERT INTO u SELECT DISTINCT a FROM t")`:             {true, false},
		`spark.table("t").rdd.distinct()`:                                 {false, false},
		`vendor.table().distinct()`:                                       {false, false},
		`spark.readStream.table("t").join(spark.table("u"), "a")`:         {true, true},
	} {
		if p := evaluate(preamble + code); [2]bool{p.Shuffles, p.Streams} != want {
			t.Errorf("%s: shuffles %v, streams %v", code, p.Shuffles, p.Streams)
		}
	}
}

func TestSettingsFollowTheCommandLine(t *testing.T) {
	const (
		parser = "p = argparse.ArgumentParser()\n"
		start  = "SparkSession.builder.config('spark.a', v).getOrCreate()"
	)
	for _, test := range []struct{ code, line, want string }{
		{parser + "p.add_argument('-m', '--max-memory', default='1g'); v = p.parse_args().max_memory\n", "--max-memory=2g", "2g"},
		{parser + "p.add_argument('-m', dest='x', type=int); v = p.parse_known_args()[0].x * 2\n", "-m 2", "4"},
		{parser + "p.add_argument('--m'); p.set_defaults(m='1g'); v = p.parse_args().m\n", "--other", "1g"},
		{parser + "p.add_argument('--big', action='store_true'); v = '8g' if p.parse_args().big else '1g'\n", "--big", "8g"},
		{parser + "p.add_argument('--m', nargs='+'); v = p.parse_args().m\n", "--m 1 2", job.Hole},
		{"v = sys.argv[2]\n", "a 3g", "3g"},
		{"v = sys.argv[2]\n", job.Hole + " 3g", job.Hole},
		{"@click.command()\n@click.option('--v', default='1g')\ndef main(v): " + start + "\nmain()\n# ", "--v 2g", "2g"},
	} {
		program := evaluate(preamble + test.code + start).WithArguments(job.Literal(test.line, job.Span{Path: "run.sh"}).Fields())
		if settings := program.Steps[0].Layer.Settings; len(settings) != 1 || settings[0].Value.String() != test.want {
			t.Errorf("%s with %s: got %v", test.code, test.line, settings)
		}
	}
}

func TestCommandLinesThatAnswerAlikeShareAnEvaluation(t *testing.T) {
	program := evaluate(preamble + "SparkSession.builder.config('spark.a', sys.argv[1]).getOrCreate()")
	setting := func(launcher, line string) *job.Setting {
		at := job.Span{Path: launcher, End: len(line)}
		return &program.WithArguments(job.Literal(line, at).Fields()).Steps[0].Layer.Settings[0]
	}
	first := setting("a.sh", "1g monday")
	if setting("a.sh", "1g friday") != first {
		t.Error("an argument that is not read caused an evaluation")
	}
	if got := setting("a.sh", "2g monday").Value.String(); got != "2g" {
		t.Errorf("another value: got %s", got)
	}
	if got := setting("b.sh", "1g monday").Value.Span().Path; got != "b.sh" {
		t.Errorf("another launcher: the value is in %s", got)
	}
}

func TestDeclaredFlags(t *testing.T) {
	for code, open := range map[string]bool{
		"":                         false,
		"vendor.add_options(p)":    true,
		"p.add_argument(vendor.x)": true,
		"import fire":              true,
	} {
		p := evaluate(preamble + "p = argparse.ArgumentParser()\np.add_argument_group().add_argument('--jars')\n" + code)
		if !slices.Equal(p.Flags, []string{"--jars"}) || p.OpenFlags != open {
			t.Errorf("%q: got %v, open %v", code, p.Flags, p.OpenFlags)
		}
	}
}

func TestTooManySettingsLeaveAGap(t *testing.T) {
	p := evaluate(preamble + "b = SparkSession.builder\n" + strings.Repeat("b.config('spark.a', 1).getOrCreate()\n", 1000))
	if last := p.Steps[len(p.Steps)-1]; len(p.Gaps) != 1 || len(last.Layer.Open) == 0 {
		t.Errorf("got %d steps and the gaps %v", len(p.Steps), p.Gaps)
	}
}

func BenchmarkEvaluate(b *testing.B) {
	code := string(archives(b)["frames.txtar"].Files[0].Data)
	b.SetBytes(int64(len(code)))
	for b.Loop() {
		evaluate(code)
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files {
			f.Add(string(file.Data))
		}
	}
	f.Fuzz(func(t *testing.T, code string) {
		program := evaluate(code)
		if program.WithArguments != nil {
			program = program.WithArguments([]job.Text{job.Literal("--memory=1g", job.Span{Path: "job.py"})})
		}
		describe(program, func(at job.Span, word string) {
			if at.IsZero() || at.Start > at.End || at.End > len(code) {
				t.Errorf("%s is at %v", word, at)
			}
		})
	})
}
