package sql

import (
	"github.com/sparkvet/sparkvet/job"
)

type reader struct {
	text job.Text
	view func(name string) (job.Rows, bool)
	// foreign is set if another database runs the statement.
	foreign bool
	// named holds the queries that WITH has named so far.
	named map[string]job.Rows
	// ranks holds the columns so far that number the rows of a window, with the bound that a ceiling on each sets.
	ranks map[string]job.Bound
}

func (r *reader) at(t token) job.Span { return r.text.Slice(t.start, t.start+len(t.word)).Span() }

func (r *reader) rows(bound job.Bound, origin token) job.Rows {
	return job.RowsFrom(bound, r.at(origin))
}

func (r *reader) untraced() job.Rows { return job.RowsFrom(job.Untraced, r.text.Span()) }

// with notes the named queries that t starts with, and returns the rest.
func (r *reader) with(t tokens) tokens {
	if t.word(0) != "with" {
		return t
	}
	if t.word(1) == "recursive" {
		t = t[1:]
	}
	for more := true; more; more = t.word(0) == "," {
		body := t.index("as") + 1
		if t.word(body) != "(" {
			return nil
		}
		r.named[ViewName(t[1].word)] = r.query(t[body].inside)
		t = t[body+1:]
	}
	return t
}

func (r *reader) query(t tokens) job.Rows {
	if t = r.with(t); len(t) == 0 {
		return r.untraced()
	}
	var rows job.Rows
	operator, start := "", 0
	for end := range len(t) + 1 {
		if end < len(t) && !isSetOperator(t, end) {
			continue
		}
		switch term := r.term(t[start:end]); operator {
		case "":
			rows = term
		case "union":
			rows = rows.With(term)
		case "intersect":
			rows = rows.Within(term.Extent)
		}
		if end == len(t) {
			break
		}
		operator, start = t.word(end), end+1
	}
	return r.limited(t[start:], rows)
}

// isSetOperator leaves out the EXCEPT of "SELECT * EXCEPT (column)".
func isSetOperator(t tokens, i int) bool {
	word := t.word(i)
	return word == "union" || word == "intersect" || word == "minus" || word == "except" && t.word(i-1) != "*"
}

// term reads one operand of UNION and its like.
func (r *reader) term(t tokens) job.Rows {
	if t.word(0) == "all" || t.word(0) == "distinct" {
		t = t[1:]
	}
	switch t.word(0) {
	case "":
		return r.untraced()
	case "(":
		return r.query(t[0].inside)
	case "values":
		return r.rows(job.Bounded, t[0])
	case "table":
		return r.relation(t[1:])
	case "select", "from":
		return r.selection(t)
	}
	return r.rows(job.Untraced, t[0])
}

// limited applies the LIMIT of the last term, which belongs to the whole query.
func (r *reader) limited(t tokens, rows job.Rows) job.Rows {
	for i := len(t) - 2; i > 0; i-- {
		if startsLimit(t, i) {
			return rows.AtMost(job.Bounded, r.at(t[i]))
		}
	}
	// A hole where no operand is due may be any clause.
	if last := len(t) - 1; isUnknown(t.word(last)) && !awaitsOperand(t.word(last-1)) {
		return rows.AtMost(job.Untraced, r.at(t[last]))
	}
	return rows
}

// startsLimit tells LIMIT, and what other databases have for it, from a column of that name.
func startsLimit(t tokens, i int) bool {
	switch next := t.word(i + 1); t.word(i) {
	case "limit":
		return next != "all" && next != "from" && next != "," && !awaitsOperand(t.word(i-1))
	case "fetch":
		return next == "first" || next == "next"
	case "rownum":
		return next == "<" || next == "="
	}
	return false
}

func awaitsOperand(word string) bool {
	switch word {
	case "select", "from", "join", "table", "where", "having", "on", "by", "as", "of", "and", "or", "not", "in", "like",
		"rlike", "ilike", "date", "timestamp", ",", "=", "<", ">", "+", "-", "/":
		return true
	}
	return false
}
