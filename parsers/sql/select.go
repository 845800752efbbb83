package sql

import "github.com/sparkvet/sparkvet/job"

// selection reads a SELECT, whose FROM may come first.
func (r *reader) selection(t tokens) job.Rows {
	from := fromClause(t)
	if from == len(t) {
		if t.hasHole() {
			return r.rows(job.Untraced, t[0])
		}
		return r.rows(job.Bounded, t[0])
	}
	columns := t.from(t.index("select") + 1)
	if from > 0 {
		columns = t[1:from]
	}
	sources := t[from+1:]
	end := sources.index("where", "group", "having", "window", "order", "sort", "cluster", "distribute", "qualify", "select")
	where := sources.clause("where")
	rows := r.topRows(r.sources(sources[:end], nullColumns(where)), where)
	rows = filter(rows, r.text.String(), where, r.at)
	r.noteRanks(columns)
	rows = r.topRows(rows, sources.clause("qualify"))

	effect := effectOf(columns) | effectOf(t[t.index("having"):])&Aggregates
	aggregated, origin := job.Bounded, t[0]
	for i := from; i < len(t); i++ {
		if t.word(i) == "group" && t.word(i+1) == "by" {
			effect |= Aggregates
			aggregated, origin = job.Grouped, t[i]
		}
	}
	rows = effect.Select(rows, aggregated, r.at(origin))
	if pipe := t.index("aggregate"); pipe < len(t) && t.word(pipe-1) == ">" { // |> AGGREGATE
		rows = rows.AtMost(aggregated, r.at(t[pipe]))
	}
	if len(columns) == 0 {
		return rows
	}
	return rows.AtMost(listBound(columns), r.at(columns[0]))
}

// fromClause returns the place of the FROM that is no part of IS DISTINCT FROM, or len(t).
func fromClause(t tokens) int {
	from := t.index("from")
	for from > 1 && from < len(t) && t.word(from-1) == "distinct" {
		from += 1 + t[from+1:].index("from")
	}
	return from
}

// listBound returns the bound that the start of a list of columns sets.
func listBound(columns tokens) job.Bound {
	switch first := columns.word(0); {
	case first == "top" && len(columns) > 2 && columns.word(1) != "," && columns.word(1) != "as": // through JDBC
		return job.Bounded
	case first == "distinct":
		return job.Grouped
	case isUnknown(first) && columns.index(",") == len(columns): // it may be an aggregate
		return job.Untraced
	}
	return job.Unbounded
}
