package pyfile

import (
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/notebook"
)

// syntaxErrors returns the first error of a script, or of each cell of a notebook. Templates have none.
func syntaxErrors(source *job.Source, book *notebook.Notebook, launches bool) []job.SyntaxError {
	found := []*job.SyntaxError{book.Error}
	for _, cell := range book.Cells {
		if cell.Code != nil {
			found = append(found, cell.Code.Error)
		}
	}
	var errors []job.SyntaxError
	for _, e := range found {
		if e != nil && !isPlaceholder(lineAround(source.Data, e.At.Start)) {
			errors = append(errors, *e)
		}
	}
	if errors == nil || isTemplate(source) {
		return nil
	}
	unrelated := !launches && book.Platform == "" && !strings.Contains(source.Data, "pyspark") && !strings.Contains(source.Data, "spark.")
	for i := range errors {
		errors[i].IfNeeded = unrelated
		// A cell that fails keeps no other from being run by hand.
		errors[i].Minor = errors[i].Minor || book.Format != notebook.Script && launches
	}
	return errors
}

func lineAround(data string, offset int) string {
	const reach = 200 // a notebook may be one line
	before, after := data[max(offset-reach, 0):offset], data[offset:min(offset+reach, len(data))]
	after, _, _ = strings.Cut(after, "\n")
	return before[strings.LastIndexByte(before, '\n')+1:] + after
}

// isPlaceholder reports whether a line that is no Python has a part that a template engine would replace.
func isPlaceholder(line string) bool {
	return match.Any(line, "{{", "{%", "${", "<%")
}

func isTemplate(source *job.Source) bool {
	if strings.Contains(source.Path, "{{") || strings.Contains(source.Data, "cookiecutter.") {
		return true
	}
	for line := range strings.Lines(source.Data) {
		if strings.HasPrefix(line, "{%") {
			return true
		}
	}
	return false
}
