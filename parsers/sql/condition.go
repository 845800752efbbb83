package sql

import (
	"iter"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// Ranks reports whether a function numbers the rows of a window from 1.
func Ranks(function string) bool {
	return function == "row_number" || function == "rank" || function == "dense_rank"
}

// RankBound returns the bound that a ceiling on a rank sets.
func RankBound(partitioned bool) job.Bound {
	if partitioned {
		return job.Grouped
	}
	return job.Bounded
}

// Caps reports whether a condition holds only where a column is at most some constant.
func Caps(condition, column string) bool {
	all, _ := tokenise(condition)
	for term := range all.conjuncts() {
		if strings.EqualFold(columnName(term.word(0)), column) && isCeiling(term[1:]) {
			return true
		}
	}
	return false
}

// Filter returns the rows that a condition, written at a place, leaves of some others.
func Filter(rows job.Rows, condition string, at job.Span) job.Rows {
	all, _ := tokenise(condition)
	return filter(rows, condition, all, func(token) job.Span { return at })
}

// filter applies a condition that is a part of a text. It may never hold, or only for given values of an identifier.
func filter(rows job.Rows, text string, condition tokens, at func(token) job.Span) job.Rows {
	for term := range condition.conjuncts() {
		left, values := term[0], term.from(2)
		switch values.word(0) {
		case "=":
			values = values[1:]
		case "(":
			values = values[0].inside
		}
		switch compares := (term.word(1) == "=" || term.word(1) == "in") && isConstant(values.word(0)); {
		case len(term) == 1 && left.word == "false", len(term) == 3 && term.word(1) == "=" && areUnequalDigits(left.word, term.word(2)):
			rows = rows.AtMost(job.Bounded, at(left))
		case compares && rows.Bound == job.Unbounded && IsIdentifier(text[left.start:][:len(left.word)]):
			rows = rows.Few(job.OneKey, at(left))
		}
	}
	return rows
}

// areUnequalDigits tells the 1 = 0 with which a query fetches its columns alone.
func areUnequalDigits(a, b string) bool {
	return a != b && len(a+b) == 2 && strings.Trim(a+b, "0123456789") == ""
}

// isConstant reports whether a word is a number, a string, a parameter or a hole.
func isConstant(word string) bool {
	return word != "" && (isUnknown(word) || strings.ContainsAny(word[:1], `0123456789'"{$:?`))
}

// clause returns what follows a keyword, up to the next clause of a SELECT.
func (t tokens) clause(keyword string) tokens {
	rest := t.from(t.index(keyword) + 1)
	return rest[:rest.index("group", "having", "window", "order", "sort", "cluster", "distribute", "qualify", "limit")]
}

// conjuncts yields the parts of a condition that must all hold. None of them is empty.
func (t tokens) conjuncts() iter.Seq[tokens] {
	return func(yield func(tokens) bool) {
		if t.index("or") < len(t) {
			return
		}
		for rest := t; len(rest) > 0; {
			end := rest.index("and")
			if end > 0 && !yield(rest[:end]) {
				return
			}
			rest = rest.from(end + 1)
		}
	}
}

func columnName(word string) string { return ViewName(word[strings.LastIndexByte(word, '.')+1:]) }

// isCeiling reports whether the rest of a comparison is "<", "<=", "=" or BETWEEN, and a constant.
func isCeiling(t tokens) bool {
	operand := 1
	if t.word(1) == "=" {
		operand++
	}
	return slices.Contains([]string{"<", "=", "between"}, t.word(0)) && len(t) == operand+1 && isConstant(t.word(operand))
}

// rankAt reads "rank() OVER (...)" at the start of t, and returns what follows it.
func rankAt(t tokens) (bound job.Bound, rest tokens, ok bool) {
	const length = 4
	if len(t) < length || !Ranks(t.word(0)) || t.word(2) != "over" {
		return job.Unbounded, nil, false
	}
	return RankBound(t[length-1].inside.word(0) != "order"), t[length:], true
}

// noteRanks remembers the names that a list of columns gives to ranks.
func (r *reader) noteRanks(columns tokens) {
	for i := range columns {
		if bound, rest, ok := rankAt(columns[i:]); ok {
			if rest.word(0) == "as" {
				rest = rest[1:]
			}
			if r.ranks == nil {
				r.ranks = map[string]job.Bound{}
			}
			r.ranks[columnName(rest.word(0))] = bound
		}
	}
}

// topRows applies a condition that keeps the first ranks of a window.
func (r *reader) topRows(rows job.Rows, condition tokens) job.Rows {
	for term := range condition.conjuncts() {
		bound, rest, ok := rankAt(term)
		if !ok {
			bound, ok = r.ranks[columnName(term.word(0))]
			rest = term[1:]
		}
		if ok && isCeiling(rest) {
			rows = rows.AtMost(bound, r.at(term[0]))
		}
	}
	return rows
}

// nullColumns returns the columns that a condition requires to be null.
func nullColumns(condition tokens) (columns map[string]bool) {
	for term := range condition.conjuncts() {
		if len(term) == 3 && term.word(1) == "is" && term.word(2) == "null" {
			if columns == nil {
				columns = map[string]bool{}
			}
			columns[term.word(0)] = true
		}
	}
	return columns
}

// keepsUnmatched reports whether the JOIN at i is a left join whose right key must be null: an anti join.
func keepsUnmatched(t tokens, i int, null map[string]bool) bool {
	if null == nil || t.word(i-1) != "left" && (t.word(i-1) != "outer" || t.word(i-2) != "left") {
		return false
	}
	join := t[i+1:]
	join = join[:join.index("join")]
	on := join.index("on")
	qualifier, condition := columnName(join.word(on-1))+".", join.from(on+1)
	if condition.word(0) == "(" {
		condition = condition[0].inside
	}
	return slices.ContainsFunc(condition, func(key token) bool { return null[key.word] && strings.HasPrefix(key.word, qualifier) })
}
