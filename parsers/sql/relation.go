package sql

import (
	"strconv"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// sources reads a FROM clause, of whose rows those are kept in which some columns are null.
func (r *reader) sources(t tokens, null map[string]bool) job.Rows {
	// After VALUES and LATERAL VIEW, commas part rows or names rather than relations.
	rows, listing := r.relation(t), false
	for i := range t {
		switch word := t.word(i); {
		case word == "join" && (t.word(i-1) == "semi" || t.word(i-1) == "anti" || keepsUnmatched(t, i, null)):
		case word == "lateral" && (t.word(i+1) == "view" || Call(t.word(i+1), 0) == Explodes):
			rows, listing = rows.Exploded(), true
		case word == "join", word == "," && !listing:
			rows = rows.With(r.relation(t[i+1:]))
		case word == "pivot":
			rows = rows.AtMost(job.Grouped, r.at(t[i]))
		case word == "values":
			listing = true
		}
	}
	return rows
}

// relation reads the table, view, subquery or function that t starts with.
func (r *reader) relation(t tokens) job.Rows {
	if t.word(0) == "lateral" {
		t = t[1:]
	}
	switch {
	case len(t) == 0:
		return r.untraced()
	case t.word(0) == "(":
		return r.parenthesised(t[0])
	case t.word(0) == "values":
		return r.rows(job.Bounded, t[0])
	case t.word(1) == "(" && Call(t.word(0), 0) == Explodes: // of a literal, or of the relation before it
		return r.rows(job.Bounded, t[0])
	case t.word(1) == "(":
		return r.rows(functionBound(t[0].word, t[1].inside), t[0])
	case t.word(1) == "tablesample" && t.word(2) == "(" && t[2].inside.word(1) == "rows":
		return r.rows(job.Bounded, t[1])
	}
	name := ViewName(t[0].word)
	if rows, ok := r.named[name]; ok {
		return rows
	}
	if rows, ok := r.view(name); ok {
		return rows
	}
	if strings.HasPrefix(name, "{") && strings.HasSuffix(name, "}") {
		return r.rows(job.Untraced, t[0])
	}
	if r.foreign && isCatalogue(name) {
		return job.FewRowsFrom(job.Catalogue, r.at(t[0]))
	}
	return Table(name, r.at(t[0]))
}

func (r *reader) parenthesised(group token) job.Rows {
	switch t := group.inside; {
	case isCommand(t.word(0)): // (DESCRIBE HISTORY t)
		return r.rows(job.Bounded, group)
	case t.index("select", "with", "values", "table", "from") == len(t) && t.index("join") < len(t):
		return r.sources(t, nil)
	}
	return r.query(group.inside)
}

func functionBound(name string, arguments tokens) job.Bound {
	switch name {
	case "range":
		end := arguments.word(0)
		if arguments.word(1) == "," {
			end = arguments.word(2)
		}
		length, err := strconv.ParseInt(end, 10, 64)
		if err != nil {
			return job.Untraced
		}
		return job.RangeBound(length)
	case "identifier", "read_files", "table_changes", "stream":
		return job.Unbounded
	}
	return job.Untraced
}
