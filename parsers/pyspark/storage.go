package pyspark

import (
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
	"github.com/sparkvet/sparkvet/spark"
)

// checkStorageLevel records a name that StorageLevel lacks, unless the code is trying whether it has it.
func (e *evaluation) checkStorageLevel(name string, at python.Node) {
	if name != strings.ToUpper(name) || slices.Contains(spark.StorageLevels, name) || at.IsZero() {
		return
	}
	if at.Kind() == python.Attribute {
		at = at.Label()
	}
	if file := job.Parsed(e.fileOf(at.Span()), trialsIn); !file.asks && (!file.catches || !e.ProbingHere()) {
		e.record(job.Operation{Kind: job.UnknownStorageLevel, At: at.Span(), Method: name})
	}
}

func (e *evaluation) cache(f *frame, c *pyeval.Call) {
	if f.ofRows {
		e.note(job.RowRDDCache, f, c)
	} else if !f.cached && !e.program.Notebook {
		e.note(job.SingleUseCache, f, c).holds = func() bool { return f.uses == 1 || f.uses == 0 && e.isWholeJob() }
	}
	f.cached = true
}

// isWholeJob reports whether all that the program does was seen. A module that starts no session is there
// to be imported, so others may use its frames.
func (e *evaluation) isWholeJob() bool { return len(e.program.Steps) > 0 && len(e.Gaps()) == 0 }
