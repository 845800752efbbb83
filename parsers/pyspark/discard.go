package pyspark

import (
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/pyeval"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// Discard implements pyeval.Host.
func (e *evaluation) Discard(o pyeval.Object, expression python.Node) {
	f, ok := o.(*frame)
	if !ok || f.made != expression || !f.lazy || !f.is(dataFrame|rdd) || e.endsCell(expression.Span()) {
		return
	}
	// A try further up guards the whole job more often than it awaits this statement's error.
	if e.ProbingHere() || strings.HasPrefix(lastName(expression), "select") && (e.Probing() || e.isValidating()) {
		return
	}
	e.note(job.Discarded, f, &pyeval.Call{Node: expression})
}

var namesCheck = words("validate check verify assert ensure require")

// isValidating reports whether the running function is named as one that is meant to raise for a missing column.
func (e *evaluation) isValidating() bool {
	name := e.Function()
	return !name.IsZero() && hasWord(e.fileOf(name).Data[name.Start:name.End], namesCheck)
}

// endsCell reports whether a cell marker of an editor or of an exported notebook follows some code.
func (e *evaluation) endsCell(code job.Span) bool {
	file := e.fileOf(code).Data
	rest := strings.TrimLeft(file[code.End:], " \t\r\n")
	if rest == "" {
		return strings.Contains(file, "\n# In[") || strings.Contains(file, "# %%")
	}
	rest = strings.TrimLeft(rest, "# ")
	return match.AnyPrefix(rest, "%%", "In[", "COMMAND --")
}
