// Package notebook cuts a file of Python into cells: those of a Jupyter file or of a notebook saved as
// source, or the one cell that a script is.
package notebook

import (
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/spark"
)

// Format is how a file is saved.
type Format int

// The formats.
const (
	Script Format = iota
	Jupyter
	Exported // source with cells between comment lines, as Databricks, Fabric and nbconvert save it
)

// Notebook is what a file runs, in order. Cells of prose and of other languages are left out.
type Notebook struct {
	Format Format
	// Platform is set if the file shows which service it was made in.
	Platform spark.Platform
	Cells    []Cell
	// Error is set for a Jupyter file that is not JSON.
	Error *job.SyntaxError

	// written holds the code cells of a Jupyter file, for excerpts.
	written []writtenCell
}

// Cell is one thing to run. Only one of its fields is set, or Env with Value.
type Cell struct {
	Code *python.File
	// Run is the script or notebook that %run names.
	Run job.Text
	// Env is a variable that %env sets.
	Env, Value job.Text
	SQL        job.Text
	Shell      job.Text
	// Configure is the request that follows %%configure.
	Configure job.Text
}

// Extension is that of Jupyter files.
const Extension = ".ipynb"

// Load parses a file, once.
func Load(source *job.Source) *Notebook { return job.Parsed(source, load) }

func load(source *job.Source) *Notebook {
	if path.Ext(source.Path) == Extension {
		return readJupyter(source)
	}
	for _, dialect := range dialects {
		if strings.HasPrefix(strings.TrimPrefix(source.Data, spark.ByteOrderMark), dialect.header) {
			return dialect.read(source)
		}
	}
	book := &Notebook{Cells: []Cell{{Code: python.Parse(source.Whole())}}}
	if isConverted(source.Data) {
		book.Format = Exported
	}
	return book
}

// Resolve returns the file that a %run in the file at a path means, or nil.
func Resolve(project job.Project, from string, target job.Text) *job.Source {
	if !target.Known() {
		return nil
	}
	best, firmest := "", job.Unlinked
	for _, extension := range []string{"", ".py", Extension} {
		written := target.String() + extension
		if ext := path.Ext(written); ext != ".py" && ext != Extension {
			continue
		}
		if found, link := project.Find(path.Dir(from), written); link > firmest {
			best, firmest = found, link
		}
	}
	if firmest == job.Unlinked {
		return nil
	}
	return project.Open(best)
}

// Directives returns the comments in a file's Python that are addressed to sparkvet.
func Directives(source *job.Source) []job.Directive {
	var directives []job.Directive
	for _, cell := range Load(source).Cells {
		if cell.Code != nil {
			directives = append(directives, cell.Code.Directives()...)
		}
	}
	return directives
}
