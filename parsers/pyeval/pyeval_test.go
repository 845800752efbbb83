package pyeval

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
	"github.com/sparkvet/sparkvet/parsers/notebook"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// probe is a host with one library, "probe". Calling its show records a value, and any other of its
// names gives a thing, as does an annotation with one.
type probe struct {
	*Machine
	// shown holds what each call of show was given, in order.
	shown map[job.Span][]string
}

type thing struct {
	Handle
	name string
}

func (*probe) Uses(code string) bool                         { return strings.Contains(code, "probe") }
func (*probe) Concerns(code string) bool                     { return strings.Contains(code, "probe") }
func (*probe) Acts(statement string) bool                    { return strings.Contains(statement, "show(") }
func (*probe) Heeds(name string) bool                        { return name == "show" }
func (*probe) Ignores(name string) bool                      { return name == "ignored" }
func (*probe) Magic(notebook.Cell)                           {}
func (*probe) Adopt(string, python.Node, python.Node) Object { return nil }
func (*probe) Index(Object, Value, python.Node) Value        { return nil }
func (*probe) SetIndex(Object, Value, Value, python.Node)    {}
func (*probe) Operate(python.Op, Value, Value) Value         { return nil }
func (*probe) Merge(Object, Object) Object                   { return nil }
func (*probe) Read(Value, python.Node)                       {}
func (*probe) Store(Object)                                  {}
func (*probe) Unseen(*Call) Value                            { return nil }
func (*probe) Discard(Object, python.Node)                   {}
func (*probe) Carry(Object, Moment, *Loop)                   {}
func (*probe) Instance(class Object, _ python.Node) Value    { return class }

func (*probe) Attribute(_ Object, name string, _ python.Node) Value { return thing{name: name} }

func (*probe) Export(_ Object, name string) (Value, bool) {
	if name == "show" {
		return thing{name: name}, true
	}
	return nil, false
}

func (*probe) Import(name string) Value {
	if name == "probe" {
		return thing{name: name}
	}
	return nil
}

func (p *probe) Call(o Object, c *Call) Value {
	if o != (thing{name: "show"}) {
		return o
	}
	p.Guard(0) // as a host does when it records something
	p.shown[c.At()] = append(p.shown[c.At()], p.describe(c.Arg(0, ""), 0))
	return nil
}

// describe spells a value: "?" is unknown, "~" marks a default, "|" parts alternatives, "-" is an item
// that is not there, and "..." stands for any number of other items.
func (p *probe) describe(v Value, depth int) string {
	if p.steps++; depth > 4 || p.spent() && depth > 0 {
		return "…"
	}
	switch v := p.settle(v).(type) {
	case *either:
		alternatives := strings.Split(p.describe(v.arms[0], depth)+"|"+p.describe(v.arms[1], depth), "|")
		slices.Sort(alternatives)
		return strings.Join(slices.Compact(alternatives), "|")
	case *Scalar:
		text := strings.NewReplacer(job.Hole, "?", "\n", `\n`).Replace(v.Text().String())
		if v.Kind == Str {
			text = "'" + text + "'"
		}
		if v.Assumed {
			return "~" + text
		}
		return text
	case *List:
		return "[" + p.describeItems(v, depth) + "]"
	case *Dict:
		return "{" + p.describeItems(&v.entries, depth) + "}"
	case *pair:
		return v.key.String() + ": " + p.describe(p.valueOf(v), depth)
	case thing:
		return "<" + v.name + ">"
	case marker:
		return "-"
	}
	return "?"
}

func (p *probe) describeItems(l *List, depth int) string {
	var items []string
	for _, item := range l.Items {
		items = append(items, p.describe(item, depth+1))
	}
	if l.sampled || !l.Open.IsZero() {
		items = append(items, "...")
	}
	return strings.Join(items, ", ")
}

func discover(files map[string]string) *project.Project {
	fsys := fstest.MapFS{}
	for name, data := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return project.Discover(fsys, project.Options{})
}

// evaluate runs a file, and then its functions that nothing called.
func evaluate(files job.Project, name string, watch func(Callee) bool) *probe {
	p := &probe{shown: map[job.Span][]string{}}
	p.Machine = New(files, files.Open(name), p, watch)
	p.Run()
	for f := range p.Uncalled {
		p.RunUncalled(f)
	}
	return p
}

// all returns everything that was shown, in the order in which the calls are written.
func (p *probe) all() string {
	var values []string
	for _, at := range slices.SortedFunc(maps.Keys(p.shown), job.Span.Compare) {
		values = append(values, p.shown[at]...)
	}
	return strings.Join(values, "; ")
}

func examples(tb testing.TB) map[string]map[string]string {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		tb.Fatal("no examples: ", err)
	}
	all := map[string]map[string]string{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			tb.Fatal(err)
		}
		all[name] = map[string]string{}
		for _, file := range archive.Files {
			all[name][file.Name] = string(file.Data)
		}
	}
	return all
}

// TestExamples runs each main.py in testdata. The comment on a line that calls show lists what it shows
// each time, or says "never".
func TestExamples(t *testing.T) {
	for archive, files := range examples(t) {
		for name, code := range files {
			if !strings.HasSuffix(name, "main.py") {
				continue
			}
			t.Run(filepath.Base(archive)+"/"+name, func(t *testing.T) {
				p := evaluate(discover(files), name, nil)
				if len(p.Gaps()) > 0 {
					t.Errorf("gave up: %v", p.Gaps())
				}
				checkShown(t, p, name, code)
			})
		}
	}
}

func checkShown(t *testing.T, p *probe, name, code string) {
	byLine := map[int][]string{}
	for at, values := range p.shown {
		if at.Path == name {
			byLine[strings.Count(code[:at.Start], "\n")] = values
		}
	}
	for i, line := range strings.Split(code, "\n") {
		statement, want, _ := strings.Cut(line, "  # ")
		got := strings.Join(byLine[i], "; ")
		if got == "" {
			got = "never"
		}
		if strings.Contains(statement, "show(") && got != want {
			t.Errorf("line %d: %s\n got %s\nwant %s", i+1, strings.TrimSpace(statement), got, want)
		}
	}
}

func TestWaysOfSavingChangeNothing(t *testing.T) {
	for archive, files := range examples(t) {
		if files["main.py"] == "" {
			continue
		}
		saved := map[string]string{}
		for name, code := range files {
			saved[name] = "\uFEFF" + strings.ReplaceAll(code, "\n", "\r\n")
		}
		if evaluate(discover(saved), "main.py", nil).all() != evaluate(discover(files), "main.py", nil).all() {
			t.Errorf("%s differs with a byte-order mark and CRLF", archive)
		}
	}
}

func TestProgramsDoNotAffectOneAnother(t *testing.T) {
	files := map[string]string{"shared.py": "TABLE = {'n': [0]}\nclass Base:\n    names = ['a']\n"}
	const programs = 8
	for i := range programs {
		files[fmt.Sprint(i, ".py")] = fmt.Sprintf("from probe import show\nfrom shared import *\n"+
			"TABLE['n'].append(%d)\nBase.names += ['b']\nshow([TABLE, Base.names])", i)
	}
	shared := discover(files)
	for i := range programs {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			if got, want := evaluate(shared, fmt.Sprint(i, ".py"), nil).all(), fmt.Sprintf("[{n: [0, %d]}, ['a', 'b']]", i); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, files := range examples(f) {
		for paragraph := range strings.SplitSeq(files["main.py"], "\n\n") {
			f.Add(paragraph, files["settings.py"], len(paragraph)%2 == 0)
		}
	}
	f.Fuzz(func(t *testing.T, code, settings string, watches bool) {
		var watch func(Callee) bool
		if watches {
			watch = func(Callee) bool { return true }
		}
		files := discover(map[string]string{"main.py": "from probe import show\nfrom settings import *\n" + code, "settings.py": settings})
		p := evaluate(files, "main.py", watch)
		if p.height != 0 || p.loop != nil {
			t.Errorf("the machine is left at height %d, in loop %v", p.height, p.loop)
		}
		if again := evaluate(files, "main.py", watch); again.all() != p.all() {
			t.Errorf("got %s, and then %s", p.all(), again.all())
		}
	})
}
