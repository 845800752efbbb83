package sql

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

func isCommand(word string) bool {
	switch word {
	case "add", "alter", "analyze", "cache", "call", "clear", "comment", "convert", "copy", "create", "declare", "delete",
		"desc", "describe", "drop", "explain", "fsck", "generate", "grant", "insert", "list", "load", "merge", "msck",
		"optimize", "refresh", "reorg", "repair", "replace", "reset", "restore", "revoke", "set", "show", "truncate",
		"uncache", "update", "use", "vacuum":
		return true
	}
	return false
}

// mayDefineView reports whether a command that starts with a word may define a temporary view.
func mayDefineView(first, text string) bool {
	return first == "cache" || first == "create" && isTemporary(text)
}

// isTemporary reports whether a CREATE statement says TEMPORARY before it says what it creates.
func isTemporary(text string) bool {
	for _, word := range scan(text) {
		switch lower(word) {
		case "temp", "temporary":
			return true
		case "create", "or", "replace", "global":
		default:
			return false
		}
	}
	return false
}

// definedView reads CREATE TEMPORARY VIEW, and CACHE TABLE with a query.
func (r *reader) definedView(t tokens) (string, job.Rows) {
	name, as := t.index("view", "table")+1, t.index("as")
	temporary := t.word(0) == "create" || t.word(0) == "cache" && as < len(t)
	if t.word(name) == "if" {
		name = t.index("exists") + 1
	}
	switch {
	case !temporary || name >= len(t):
		return "", job.Rows{}
	case as == len(t): // USING a data source
		return ViewName(t[name].word), r.rows(job.Unbounded, t[name])
	}
	return ViewName(t[name].word), r.query(t[as+1:])
}

// assignment reads what follows SET. Its value is not made of tokens: it runs to the end.
func assignment(text job.Text) (key, value job.Text) {
	key, value, assigns := text.Slice(0, len(strings.TrimRight(text.String(), "; \t\r\n"))).Cut("=")
	if !assigns || len(key.Fields()) != 1 {
		return job.Text{}, job.Text{}
	}
	return unquote(key), unquote(value)
}

// unquote removes backticks alone: Spark keeps other quotes as part of the value.
func unquote(text job.Text) job.Text {
	text = text.TrimSpace()
	if s := text.String(); len(s) >= 2 && s[0] == '`' && s[len(s)-1] == '`' {
		return text.Slice(1, len(s)-1)
	}
	return text
}
