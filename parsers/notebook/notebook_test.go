package notebook

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/project"
	"github.com/sparkvet/sparkvet/spark"
)

// jupyter saves code cells as Jupyter does, each with an output that looks like code.
func jupyter(metadata string, cells ...string) *job.Source {
	saved := []string{`{"cell_type": "markdown", "source": ["prose"]}`}
	for _, cell := range cells {
		lines, _ := json.MarshalIndent(slices.Collect(strings.Lines(cell)), "", " ") // strings always encode
		saved = append(saved, `{"outputs": [{"source": ["a\\", "\"]}"], "n": -1.5e3}], "source": `+string(lines)+`, "cell_type": "code"}`)
	}
	return &job.Source{Path: "a.ipynb", Data: `{"cells": [` + strings.Join(saved, ",\n") + `], "metadata": {` + metadata + `}}`}
}

func describe(book *Notebook) []string {
	var cells []string
	for _, cell := range book.Cells {
		kinds := map[string]job.Text{"run": cell.Run, "sql": cell.SQL, "shell": cell.Shell, "configure": cell.Configure, "env " + cell.Env.String(): cell.Value}
		if cell.Code != nil && cell.Code.Error != nil {
			cells = append(cells, "error")
		} else if cell.Code != nil && cell.Code.Root().Source() != "" {
			kinds["code"] = cell.Code.Root().Code()
		}
		for kind, text := range kinds {
			if !text.IsZero() {
				cells = append(cells, kind+": "+text.TrimSpace().String())
			}
		}
	}
	return cells
}

func TestMagics(t *testing.T) {
	for cell, want := range map[string][]string{
		"a = '''\n!b'''":                          {"code: a = '''\n!b'''"},
		"!run {a} ${B}\nc":                        {"shell: run " + job.Hole + " ${B}", "code: !run {a} ${B}\nc"},
		"\n%%time\na":                             {"code: a"},
		"%%spark -o b\na":                         {"code: a"},
		"%%spark -c sql\nSELECT 1":                nil,
		"%glue_version 4.0\n# a\n%%configure\n{}": {"code: %glue_version 4.0", "configure: {}"},
		"%python a\nb":                            {"code: a\nb"},
		"%%bash -s a\nb\nc":                       {"shell: b\nc"},
		"%%sql\nSELECT 1":                         {"sql: SELECT 1"},
		"%sql\nSELECT 1":                          {"sql: SELECT 1"},
		"%sql SELECT 1\na":                        {"code: %sql SELECT 1\na"},
		"%%configure -f\n{}":                      {"configure: {}"},
		"%run\n./a $b=1":                          {"run: ./a"},
		"%run -i 'a b.py' c":                      {"run: a b.py", "code: %run -i 'a b.py' c"},
		"%env A = b c":                            {"env A: b c", "code: %env A = b c"},
		"%env A $b":                               {"env A: " + job.Hole, "code: %env A $b"},
		"%%writefile a.txt\nb c d":                nil,
		"%scala\nval a = b.collect":               nil,
		"a = = 1":                                 {"error"},
	} {
		if got := describe(Load(jupyter("", cell))); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", cell, got, want)
		}
	}
}

func TestKernels(t *testing.T) {
	for _, test := range []struct {
		metadata string
		platform spark.Platform
		cells    int
	}{
		{`"kernelspec": {"language": "", "name": "pysparkkernel"}, "language_info": {"name": "pyspark"}`, "", 2},
		{`"kernelspec": {"language": "", "name": "sparkkernel"}, "language_info": {"name": "scala"}`, "", 1},
		{`"kernelspec": {"language": "python", "name": "glue_pyspark"}`, spark.Glue, 2},
		{`"kernel_info": {"name": "synapse_pyspark"}, "trident": {}`, spark.Fabric, 2},
		{`"application/vnd.databricks.v1+notebook": {"language": "sql"}`, spark.Databricks, 1},
		{`"kernelspec": {"language": "Python", "name": "synapse_pyspark"}, "language_info": {"name": "scala"}`, spark.Synapse, 1},
		{`"application/vnd.databricks.v1+notebook": {}, "kernelspec": {"display_name": "Python 3 (ipykernel)"}`, "", 2},
		{`"application/vnd.databricks.v1+notebook": {}, "language_info": {"pygments_lexer": "ipython3"}`, "", 2},
	} {
		if book := Load(jupyter(test.metadata, "a", "%%pyspark\nb")); book.Platform != test.platform || len(book.Cells) != test.cells {
			t.Errorf("%s: got %q on %q", test.metadata, describe(book), book.Platform)
		}
	}
}

func TestJupytersKernelDoesNotHideWhatOnlyDatabricksCanRun(t *testing.T) {
	const metadata = `"application/vnd.databricks.v1+notebook": {}, "kernelspec": {"display_name": "Python 3 (ipykernel)"}`
	for cell, want := range map[string]spark.Platform{
		"day = dbutils.widgets.get('day')": spark.Databricks, "if hosted:\n    dbutils.fs.ls('/')": "",
	} {
		if got := Load(jupyter(metadata, cell)).Platform; got != want {
			t.Errorf("%q runs on %q, want %q", cell, got, want)
		}
	}
}

func TestConvertedNotebooks(t *testing.T) {
	for text, want := range map[string]Format{
		"# coding: utf-8\r\n\r\n# In[12]:\r\na": Exported, "# In[ ]:\na": Exported, "a  # In[1]:": Script, "# In[dex]:\na": Script,
	} {
		if got := Load(&job.Source{Path: "a.py", Data: text}).Format; got != want {
			t.Errorf("%q has format %d, want %d", text, got, want)
		}
	}
}

func TestOldFormat(t *testing.T) {
	source := &job.Source{Path: "a.ipynb", Data: spark.ByteOrderMark + `{"worksheets": [{"cells": [{"cell_type": "code", "input": "a\nb"}]}]}`}
	if got := describe(Load(source)); !slices.Equal(got, []string{"code: a\nb"}) {
		t.Errorf("got %q", got)
	}
}

func TestCellsBeforeBrokenJSONAreKept(t *testing.T) {
	source := jupyter("", "a", "b")
	source.Data = strings.Replace(source.Data, `"b"`, "\n<<<<<<< HEAD\n", 1)
	if book := Load(source); book.Error == nil || !slices.Equal(describe(book), []string{"code: a"}) {
		t.Errorf("got %q, %v", describe(book), book.Error)
	}
}

func TestEscapesAreDecodedAsTheStandardLibraryDoes(t *testing.T) {
	for _, literal := range []string{
		`"a\tb\r\n\"c\" \\n \/ \b\f"`, `"\u00e9 é \u003c\u003e"`, `"\ud83d\ude00!"`, `"\ud83d alone"`, `"\x41"`, `"\u12"`,
	} {
		var want string
		err := json.Unmarshal([]byte(literal), &want)
		source := &job.Source{Path: "a.ipynb", Data: `{"cells": [{"cell_type": "code", "source": ` + literal + `}]}`}
		book, got := Load(source), ""
		for _, cell := range book.written {
			got += cell.code.String()
		}
		if got != want || (book.Error == nil) != (err == nil) {
			t.Errorf("%s: got %q, %v; want %q, %v", literal, got, book.Error, want, err)
		}
	}
}

const databricks = `# Databricks notebook source
# MAGIC %md
# MAGIC Not code.

# COMMAND ----------

# DBTITLE 1,Helpers
# MAGIC %run ./helpers

# COMMAND ----------

a = 1

# COMMAND ----------

# MAGIC %sh
# MAGIC b
# MAGIC
# MAGIC c

# COMMAND ----------

# MAGIC %python
# MAGIC d = 2
`

func TestDatabricksSource(t *testing.T) {
	want := []string{"run: ./helpers", "code: %run ./helpers", "code: a = 1", "shell: b\n\nc", "code: d = 2"}
	for _, data := range []string{databricks, spark.ByteOrderMark + strings.ReplaceAll(databricks, "\n", "\r\n")} {
		book := Load(&job.Source{Path: "a.py", Data: data})
		got := strings.ReplaceAll(strings.Join(describe(book), "|"), "\r", "")
		if got != strings.Join(want, "|") || book.Platform != spark.Databricks {
			t.Errorf("got %q", got)
		}
		if at := book.Cells[len(book.Cells)-1].Code.Root().Span(); data[at.Start:at.End] != "d = 2" {
			t.Errorf("the last cell is at %q", data[at.Start:at.End])
		}
	}
}

func TestRunFindsANotebookWithOrWithoutItsExtension(t *testing.T) {
	files := project.Discover(fstest.MapFS{"a/b.py": {Data: []byte("1")}, "c.ipynb": {Data: []byte("{}")}}, project.Options{})
	for target, want := range map[string]string{"./b": "a/b.py", "b.py": "a/b.py", "../c": "c.ipynb", "d": "", job.Hole: ""} {
		got := ""
		if source := Resolve(files, "a/main.py", job.Literal(target, job.Span{})); source != nil {
			got = source.Path
		}
		if got != want {
			t.Errorf("%s: got %q", target, got)
		}
	}
}

func TestPlacesAreInTheFileAndExcerptsInTheCode(t *testing.T) {
	source := jupyter("", "a", "b\n# sparkvet: ignore[c]\nd(\"é\", e)\nf")
	covers := Directives(source)[0].Covers
	if got := source.Data[covers.Start:covers.End]; got != `d(\"é\", e)` {
		t.Errorf("the statement is at %q", got)
	}
	if got := Excerpt(source, source.Span(covers.End-2, covers.End)).String(); got != `d("é", e)` {
		t.Errorf("the excerpt is %q", got)
	}
	if got := Excerpt(source, source.Span(0, 1)); !got.IsZero() {
		t.Errorf("outside code the excerpt is %q", got)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(jupyter(`"kernelspec": {"name": "a"}`, "%env a=b\n!c {d}\n%run 'e'", "%%configure\n{}").Data, true)
	f.Add(databricks, false)
	f.Fuzz(func(t *testing.T, data string, isJupyter bool) {
		source := &job.Source{Path: "a.py", Data: data}
		if isJupyter {
			source.Path = "a.ipynb"
		}
		describe(Load(source))
		if e := Load(source).Error; e != nil && (e.At.Start > e.At.End || e.At.End > len(data)) {
			t.Errorf("the error is at %v", e.At)
		}
		if line := Excerpt(source, source.Span(len(data)/2, len(data))); strings.Contains(line.String(), "\n") {
			t.Errorf("the excerpt is %q", line)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	cells := slices.Repeat([]string{"orders = spark.table(\"orders\")\norders.groupBy(\"shop\").count().plot()"}, 30)
	data := strings.ReplaceAll(jupyter("", cells...).Data, "-1.5e3", `"`+strings.Repeat("iVBORw0K", 10_000)+`"`)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		Load(&job.Source{Path: "a.ipynb", Data: data})
	}
}
