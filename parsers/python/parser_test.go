package python

import (
	goparser "go/parser"
	gotoken "go/token"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

func parse(code string) *File {
	source := &job.Source{Path: "job.py", Data: code}
	return Parse(source.Text(0, len(code)))
}

func sources(root Node, kind Kind) []string {
	var found []string
	for n := range root.All() {
		if n.Kind() == kind {
			found = append(found, n.Source())
		}
	}
	return found
}

func first[T any](items func(func(T) bool)) (zero T) {
	for item := range items {
		return item
	}
	return zero
}

func readFile(tb testing.TB, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// shape shows how an expression is grouped: each node with parts is between parentheses.
func shape(n Node) string {
	var parts []string
	for child := range n.Children() {
		parts = append(parts, shape(child))
	}
	if parts == nil {
		return n.Source()
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestGrouping(t *testing.T) {
	for code, want := range map[string]string{
		"a + b * c - d":             "((a (b c)) d)",
		"-a ** -b ** c":             "((a ((b c))))",
		"not a == b and c or d":     "((((a (b))) c) d)",
		"a < b is not c not in d":   "(a (b) (c) (d))",
		"a if b else c if d else e": "(a b (c d e))",
		"await a.b ** c":            "(((a b)) c)",
		"f(a, *b, c=d, **e)[1:, 2]": "((f a (b) (c d) (e)) ((1) 2))",
		"lambda a, /, *b, c=1: a":   "((a) (b) (c 1) a)",
		"{a: b for a, b in c if d}": "((a b) ((a b) c d))",
		"(a := 1, *b)":              "((a 1) (b))",
		`f"a{b!r:>{c}}{{" "d"`:      `(a (b (> (c))) { "d")`,
		`f"{a:=1}{(b:=1)}{c["d"]}"`: `((a (=1)) ((b 1)) ((c "d")))`,
		"1if a else.5e-3j":          "(1 a .5e-3j)",
	} {
		file := parse(code)
		if got := shape(first(file.Root().Items()).Value()); got != want || file.Error != nil {
			t.Errorf("%s: got %s, %v", code, got, file.Error)
		}
	}
}

func TestPartsOfStatements(t *testing.T) {
	root := parse("from ..a . b import (c as d,)\n@e\ndef f[T](g, /, h: int = 0x1_0, *, i, **j) -> k:\n" +
		"  if l: m = n = 1\n  elif o: pass\n").Root()
	statements := slices.Collect(root.Items())
	alias, function := first(statements[0].Items()), statements[1]
	parameters, branch := slices.Collect(function.Items()), first(function.Body().Items())
	got := []string{
		statements[0].Name(), alias.Name(), alias.Target().Name(), first(function.Decorators()).Name(), function.Name(),
		first(function.TypeParams()).Name(), parameters[1].Annotation().Name(), function.Annotation().Name(),
		branch.Test().Name(), first(first(branch.Body().Items()).Targets()).Name(), first(branch.Else().Items()).Test().Name(),
	}
	if want := strings.Fields("..a.b c d e f T int k l m o"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for i, want := range []Op{PositionalOnly, Ordinary, KeywordOnly, VarKeyword} {
		if parameters[i].Op() != want {
			t.Errorf("%s is passed as %d, want %d", parameters[i].Name(), parameters[i].Op(), want)
		}
	}
	if number, ok := parameters[1].Value().Int(); !ok || number != 16 {
		t.Errorf("the default is %d", number)
	}
}

func TestEveryWayOfSaving(t *testing.T) {
	code := readFile(t, "testdata/syntax.py.txt")
	clean := parse(code)
	if clean.Error != nil {
		t.Fatalf("%s at %.30q", clean.Error.Message, code[clean.Error.At.Start:])
	}
	for name, saved := range map[string]string{
		"CRLF":             strings.ReplaceAll(code, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(code, "\n", "\r"),
		"byte-order mark":  spark.ByteOrderMark + code,
		"tabs":             strings.ReplaceAll(code, "    ", "\t"),
		"mixed tabs":       strings.Replace(code, "\n        ", "\n\t", 1),
		"form feeds":       strings.ReplaceAll(code, "\n\n", "\n\f\n\f"),
		"Latin-1":          strings.ReplaceAll(code, "é", "\xe9"),
		"no final newline": strings.TrimSpace(code),
	} {
		file := parse(saved)
		if file.Error != nil || !slices.EqualFunc(file.nodes, clean.nodes, func(a, b node) bool { return a.kind == b.kind }) {
			t.Errorf("%s: the tree differs: %v", name, file.Error)
		}
	}
}

func TestStrings(t *testing.T) {
	for _, test := range []struct{ code, want string }{
		{`'a' "b" '''c"'''`, `abc"`},
		{`"\n\t\'\\\x41\101\0\u00e9\U0001F600\d"`, "\n\t'\\AA\x00é😀\\d"},
		{`r"\n\""`, `\n\"`},
		{`b"\xe9\u0041"`, "\xe9\\u0041"},
		{"'''a\r\nb\\\r\nc'''", "a\nbc"},
		{`"\N{EM DASH}"`, job.Hole},
		{`""`, ""},
	} {
		if got := first(parse(test.code).Root().Items()).Value().Text(); got.String() != test.want || got.IsZero() {
			t.Errorf("%s: got %q, want %q", test.code, got, test.want)
		}
	}
	code := "x = ('a\\tb' # c\n 'key=8g')"
	_, value, _ := first(parse(code).Root().Items()).Value().Text().Cut("=")
	if at := value.Span(); code[at.Start:at.End] != "8g" {
		t.Errorf("the value is at %q", code[at.Start:at.End])
	}
}

func TestErrorsAndRecovery(t *testing.T) {
	for _, test := range []struct{ code, at, message string }{
		{"a = = 3", "=", "expected an expression, found `=`"},
		{"a = f(1,\nb = 2", "(", "this `(` is never closed"},
		{"a = [1, 2)\n", ")", "expected `,` or `]`, found `)`"},
		{"a = 'hunter2", "'hunter2", unclosedString},
		{"a = f'{b} c", "f'", unclosedString},
		{"a = f'}'", "}", "a single `}`"},
		{"a = “b”", "“b”", "not allowed"},
		{"a = b \\ \n  .c", `\`, "a backslash must be"},
		{"a 'hunter2'", "'hunter2'", "found a string"},
		{"f() = 1", "f()", "cannot be assigned to"},
		{"f(a=1, b)", "b", "a positional argument follows"},
		{"def f(a=1, b): pass", "b", "without a default"},
		{"a = 08", "08", "cannot start with a zero"},
		{"if a\n  b = 1", "a", "expected `:`, found the end of the line"},
		{"if a:\nb = 1", "b", "expected an indented block"},
		{"a = 1\n  b = 2", "b", "the indentation"},
		{"if a:\n    b\n  c", "c", "the indentation"},
		{"@a\n  def f(): pass", "def", "the indentation"},
		{"try: a\nb", "b", "expected `except` or `finally`"},
		{"else:\n  a", "else", "expected an expression"},
		{"%pip install a", "%", "expected an expression"},
		{"a = " + strings.Repeat("(", 100_000), "(", "nested more than"},
		{"a = " + strings.Repeat("f'{", 100_000), "f'", "nested more than"},
		{"a = " + strings.Repeat("-", 100_000) + "1", "-", "nested more than"},
		{"a" + strings.Repeat(".b", 100_000), ".", "chains more than"},
	} {
		code := test.code + "\nafter()\n"
		file := parse(code)
		if e := file.Error; e == nil || e.Minor || code[e.At.Start:e.At.End] != test.at || !strings.Contains(e.Message, test.message) {
			t.Errorf("%.40q: got %+v", test.code, e)
		}
		if !slices.Contains(sources(file.Root(), Call), "after()") {
			t.Errorf("%.40q: the next statement is lost", test.code)
		}
	}
}

func TestBlocksUnderABrokenHeaderAreKept(t *testing.T) {
	broken := first(parse("def f(:\n    inside()\n").Root().Items())
	if got := sources(first(broken.Items()), Call); broken.Kind() != Broken || len(got) != 1 {
		t.Errorf("got kind %d with calls %q", broken.Kind(), got)
	}
}

func TestPython2(t *testing.T) {
	for _, code := range []string{
		`print "a", kept(),`, `exec "a" in kept()`, "try: kept()\nexcept A, e: pass", "a = `kept()`", "kept() <> 1",
		"kept(0777)", "kept(1L)", "kept(ur'a')", "raise A, kept()", "lambda (a, b): kept()", "a = = 1\nprint kept()",
	} {
		file := parse(code)
		if file.Error == nil || !file.Error.Minor || len(sources(file.Root(), Call)) != 1 {
			t.Errorf("%s: got %+v with calls %q", code, file.Error, sources(file.Root(), Call))
		}
	}
}

func TestLongChains(t *testing.T) {
	for _, link := range []string{".b(1)", " + 1", " and b", " < 1", "[0]"} {
		code := "a" + strings.Repeat(link, 5000)
		if file := parse(code); file.Error != nil || first(file.Root().Items()).Source() != code {
			t.Errorf("%s: %v", link, file.Error)
		}
	}
	if file := parse("if a: pass\n" + strings.Repeat("elif a: pass\n", 5000)); file.Error != nil {
		t.Error(file.Error)
	}
}

func TestCells(t *testing.T) {
	code := "  a = !ls 'b\n  if a:\n    %cd (c \\\n d\n  e?\n  pip install f\n  %time g(h\n% i, '''\n!j''')"
	file := ParseCell(job.Literal(code, job.Span{Path: "a.ipynb", End: len(code)}))
	want := []string{"!ls 'b", "%cd (c \\\n d", "e?", "pip install f"}
	if got := sources(file.Root(), Magic); file.Error != nil || !slices.Equal(got, want) || len(sources(file.Root(), Call)) != 1 {
		t.Errorf("got %q, %v", got, file.Error)
	}
}

func TestDirectives(t *testing.T) {
	for _, test := range []struct{ code, covers string }{
		{"a\nb = (1,  §\n 2)\nc", "b = (1,  §\n 2)"},
		{"a; b  §\nc", "a; b  §"},
		{"@a\ndef f():  §\n  b", "@a\ndef f():  §"},
		{"if a:\n  b\nelse:  §\n  c", "else:  §"},
		{"a\n§\n\n# why\nif b:\n  c\nelse:\n  d\ne", "if b:\n  c\nelse:\n  d"},
		{"def f():\n  §\n  a\n  b", "a"},
		{"a = (b\n §\n .c(1,\n 2)\n .d())", ".c(1,\n 2)"},
		{"with (\n §\n a as b): c", "a as b): c"},
		{"a = '§'\n§", "§"},
	} {
		const comment = "# sparkvet: ignore[a]"
		code := strings.ReplaceAll(test.code, "§", comment)
		directives := parse(code).Directives()
		if len(directives) != 1 || directives[0].Text.String() != comment {
			t.Fatalf("%q: got %v", test.code, directives)
		}
		if at := directives[0].Covers; code[at.Start:at.End] != strings.ReplaceAll(test.covers, "§", comment) {
			t.Errorf("%q: covers %q", test.code, code[at.Start:at.End])
		}
	}
}

func FuzzParse(f *testing.F) {
	for paragraph := range strings.SplitSeq(readFile(f, "testdata/syntax.py.txt"), "\n\n") {
		f.Add(paragraph+" # sparkvet: ignore", false)
	}
	f.Add("%time a = !b\nprint `c`, 'd\\", true)
	f.Fuzz(func(t *testing.T, code string, inCell bool) {
		file := parseFile(job.Literal(code, job.Span{Path: "job.py", End: len(code)}), inCell)
		var spans []job.Span
		for n := range file.Root().All() {
			spans = append(spans, n.Span(), n.Text().Span())
		}
		for _, directive := range file.Directives() {
			spans = append(spans, directive.Covers)
		}
		if file.Error != nil {
			spans = append(spans, file.Error.At)
		}
		for _, at := range spans {
			if at.Start < 0 || at.Start > at.End || at.End > len(code) {
				t.Fatalf("%v is outside the code", at)
			}
		}
	})
}

// BenchmarkParse sets the parser beside Go's own, each on ordinary code of its language.
func BenchmarkParse(b *testing.B) {
	b.Run("python", func(b *testing.B) {
		code := strings.Repeat(readFile(b, "testdata/facts.py"), 4)
		b.SetBytes(int64(len(code)))
		for b.Loop() {
			parse(code)
		}
	})
	b.Run("go", func(b *testing.B) {
		code := []byte(readFile(b, "scanner.go"))
		b.SetBytes(int64(len(code)))
		for b.Loop() {
			if _, err := goparser.ParseFile(gotoken.NewFileSet(), "", code, goparser.SkipObjectResolution); err != nil {
				b.Fatal(err)
			}
		}
	})
}
