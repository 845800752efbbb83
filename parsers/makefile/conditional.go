package makefile

import (
	"fmt"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

type condition struct {
	// active is set on the side that is read, and decided once one has been.
	active, decided bool
}

func (r *lineReader) skipping() bool {
	return len(r.conditions) > 0 && !r.conditions[len(r.conditions)-1].active
}

func opensConditional(keyword string) bool { return code.Listed("ifeq ifneq ifdef ifndef", keyword) }

func (r *lineReader) readConditional(s *statement) bool {
	keyword, rest, last := s.keyword, s.rest, len(r.conditions)-1
	switch {
	case opensConditional(keyword):
		// The recipes of an included file are not run from here, whichever side they are on.
		skipping := r.skipping() || r.included && r.inRule && s.onlyRecipes
		active := !skipping && r.test(keyword, rest)
		r.conditions = append(r.conditions, condition{active, active || skipping})
	case keyword == "else" && last >= 0:
		c := &r.conditions[last]
		c.active = !c.decided && (rest.Len() == 0 || r.test(cutWord(rest)))
		c.decided = c.decided || c.active
	case keyword == "endif" && last >= 0:
		r.conditions = r.conditions[:last]
	default:
		return false
	}
	return true
}

// test decides a conditional, taking variables that the file does not set to be empty.
func (r *lineReader) test(keyword string, operands job.Text) bool {
	plain := func(text job.Text) string {
		return strings.Trim(strings.ReplaceAll(r.expand(text).String(), job.Hole, ""), ` "'`)
	}
	var holds bool
	at := operands.Span()
	if inner, bracketed := operands.CutPrefix("("); strings.HasSuffix(keyword, "def") {
		holds = r.variables[plain(operands)].value.Len() > 0
		operands = job.Concat(job.Literal("$(", job.Span{}), operands, job.Literal(")", job.Span{}))
	} else {
		sides := operands.Fields()
		if bracketed {
			sides = splitArguments(inner.Slice(0, max(inner.Len()-len(")"), 0)))
		}
		holds = len(sides) == 2 && plain(sides[0]) == plain(sides[1])
	}
	holds = holds != strings.HasPrefix(keyword, "ifn")
	r.conditionals++
	if r.conditionals == maxVariants+1 {
		r.skip(at, fmt.Sprintf("only the first %d conditionals are read both ways", maxVariants))
	}
	if r.conditionals != r.flipped {
		return holds
	}
	r.forget(operands)
	return !holds
}

// forget makes the variables of a conditional unknown, since its other side is only taken for other values
// than the file's own.
func (r *lineReader) forget(operands job.Text) {
	for _, reference := range strings.FieldsFunc(operands.String(), func(c rune) bool { return c == '$' }) {
		name := strings.TrimLeft(reference[:strings.IndexAny(reference+")", ")}")], "({")
		if v, ok := r.variables[name]; ok {
			v.value = job.Unknown(operands.Span())
			r.variables[name] = v
		}
	}
}
