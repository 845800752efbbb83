package pyfile

import (
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/marker"
)

// loads finds, without parsing, the modules that a file may import. It errs toward too many.
func loads(name string, data []byte) []job.Module {
	text := marker.View(data)
	// Notebooks that %run one file share its functions, so what each does with those bears on all the others.
	if strings.Contains(text, "%run") {
		return []job.Module{job.AnyModule}
	}
	modules := make([]job.Module, 0, 256)
	for {
		// The search starts at the word's rarest letter.
		before, after, found := strings.Cut(text, "mport")
		if !found {
			slices.Sort(modules)
			return append([]job.Module(nil), slices.Compact(modules)...)
		}
		if text = after; strings.HasPrefix(after, "_module(") {
			return []job.Module{job.AnyModule}
		}
		before, isKeyword := strings.CutSuffix(before, "i")
		if !isKeyword || after == "" || isDotted(rune(after[0])) {
			continue
		}
		var from string
		modules, from = appendPath(modules, "", importedFrom(name, before))
		for word := range strings.FieldsFuncSeq(importedNames(after), func(r rune) bool { return !isDotted(r) }) {
			modules, _ = appendPath(modules, from, word)
		}
	}
}

// importedFrom returns the absolute name in the "from" clause that ends a text, or "".
func importedFrom(importer, text string) string {
	text = strings.TrimRight(text, " \t\\\r\n")
	clause := strings.TrimRightFunc(text, isDotted)
	if !strings.HasSuffix(strings.TrimRight(clause, " \t"), "from") {
		return ""
	}
	dotted := text[len(clause):]
	relative := strings.TrimLeft(dotted, ".")
	if dots := len(dotted) - len(relative); dots > 0 {
		return strings.ReplaceAll(path.Join(importer, strings.Repeat("../", dots), relative), "/", ".")
	}
	return dotted
}

// importedNames returns what follows the word import, up to the end of its statement.
func importedNames(text string) string {
	text = text[:min(len(text), maxImportLength)]
	if strings.HasPrefix(strings.TrimLeft(text, " \t"), "(") {
		return untilClosed(text)
	}
	end := 0
	for line := range strings.Lines(text) {
		// A notebook's JSON doubles the backslash that continues a line.
		continued := strings.HasSuffix(strings.TrimRight(line, "\r\n"), `\`) || strings.Contains(line, `\\`)
		if end += len(line); !continued {
			break
		}
	}
	return text[:end]
}

// maxImportLength keeps the search linear in a text that is one long line.
const maxImportLength = 8 << 10

// untilClosed cuts a text at its first closing bracket that is in no comment.
func untilClosed(text string) string {
	end := 0
	for line := range strings.Lines(text) {
		code, _, _ := strings.Cut(line, "#")
		if end += len(line); strings.Contains(code, ")") {
			break
		}
	}
	return text[:end]
}

// appendPath adds each module along a dotted name that starts in a package, and returns the last one's own name.
func appendPath(modules []job.Module, parent, dotted string) ([]job.Module, string) {
	for name := range strings.SplitSeq(dotted, ".") {
		if name != "" {
			modules, parent = append(modules, job.ModuleIn(parent, name)), name
		}
	}
	return modules, parent
}

func isDotted(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '.' || r >= 0x80
}
