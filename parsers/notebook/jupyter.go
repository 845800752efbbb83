package notebook

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// writtenCell is the value of a code cell's "source".
type writtenCell struct {
	at   job.Span
	code job.Text
}

type jupyterReader struct {
	cursor
	source *job.Source
	book   *Notebook
	// The language is stated by Databricks, by the kernel that last ran, and by the one that was chosen, in falling precedence.
	languages [3]string
	// inJupyter is set if Jupyter's own kernel was chosen, or has run.
	inJupyter bool
}

func readJupyter(source *job.Source) *Notebook {
	r := jupyterReader{cursor: cursor{data: source.Data}, source: source, book: &Notebook{Format: Jupyter}}
	r.at = len(source.Data) - len(strings.TrimPrefix(source.Data, spark.ByteOrderMark))
	r.members(func(key string) {
		switch key {
		case "cells":
			r.items('[', ']', r.cell)
		case "worksheets": // before version 4 of the format
			r.items('[', ']', r.worksheet)
		case "metadata":
			r.members(r.metadata)
		}
	})
	if r.failed {
		at := min(r.at, max(len(source.Data)-1, 0))
		r.book.Error = &job.SyntaxError{At: source.Span(at, min(at+1, len(source.Data))), Message: "the notebook is not valid JSON"}
	}
	// Jupyter keeps the metadata of a notebook that came from Databricks.
	if r.book.Platform == spark.Databricks && r.inJupyter && !slices.ContainsFunc(r.book.written, needsDatabricks) {
		r.book.Platform = ""
	}
	// A Python kernel may call its language "pyspark" or "Python_Glue_Session".
	inPython := strings.HasPrefix(strings.ToLower(cmp.Or(cmp.Or(r.languages[:]...), "python")), "py")
	for _, cell := range r.book.written {
		r.book.add(cell.code, inPython)
	}
	return r.book
}

// needsDatabricks reports whether a cell uses dbutils come what may. A notebook that runs in both places does so in a branch.
func needsDatabricks(cell writtenCell) bool {
	for line := range strings.Lines(cell.code.String()) {
		if strings.Contains(line, "dbutils.") && !strings.ContainsAny(line[:1], " \t#") {
			return true
		}
	}
	return false
}

func (r *jupyterReader) worksheet() {
	r.members(func(key string) {
		if key == "cells" {
			r.items('[', ']', r.cell)
		}
	})
}

func (r *jupyterReader) cell() {
	var kind string
	var at job.Span
	r.members(func(key string) {
		switch key {
		case "cell_type":
			kind = r.word()
		case "source", "input":
			start := r.skip()
			at = r.source.Span(start, r.at)
		}
	})
	if kind != "code" || at.IsZero() || r.failed {
		return
	}
	if code := r.code(at); code.Len() > 0 {
		r.book.written = append(r.book.written, writtenCell{at, code})
	}
}

var kernels = map[string]spark.Platform{"glue_pyspark": spark.Glue, "glue_spark": spark.Glue, "synapse_pyspark": spark.Synapse}

func (r *jupyterReader) metadata(section string) {
	language, languageKey := &r.languages[2], "language"
	switch section {
	case "application/vnd.databricks.v1+notebook":
		r.book.Platform, language = spark.Databricks, &r.languages[0]
	case "language_info":
		language, languageKey = &r.languages[1], "name"
	case "trident", "spark_compute":
		r.book.Platform = spark.Fabric
	case "kernelspec", "kernel_info":
	default:
		return
	}
	r.members(func(key string) {
		switch {
		case key == languageKey:
			if word := r.word(); word != "null" {
				*language = cmp.Or(*language, word)
			}
		case key == "pygments_lexer", key == "display_name" && strings.Contains(r.word(), "ipykernel"):
			r.inJupyter = true
		case key == "name" && r.book.Platform == "":
			r.book.Platform = kernels[r.word()]
		}
	})
}

// Excerpt returns the line of code in which a span of a Jupyter file starts. It is absent outside code.
func Excerpt(source *job.Source, at job.Span) job.Text {
	cells := Load(source).written
	i := sort.Search(len(cells), func(i int) bool { return cells[i].at.End > at.Start })
	if i == len(cells) || !cells[i].at.Contains(at) {
		return job.Text{}
	}
	code, text := cells[i].code, cells[i].code.String()
	offset := sort.Search(len(text)-1, func(i int) bool { return code.Slice(i, i+1).Span().End > at.Start })
	start := strings.LastIndexByte(text[:offset], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	return code.Slice(start, start+len(strings.TrimSuffix(line, "\r")))
}
