package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

func (e *evaluator) runCase(c *syntax.CaseClause) worlds {
	subjects := e.alternatives.Take(1)
	e.explore(tryEverything, func() {
		subject := e.scalar(e.text(c.Word))
		subjects = append(subjects, alternative{when: e.path, value: subject})
	})
	start, unmatched := e.path, e.path
	ended, falling := never, never
	var t tally
	for _, item := range c.Items {
		if unmatched == never && falling == never && e.script != e.top {
			break
		}
		e.path = unmatched
		matched := never
		if mayMatch(subjects, item) {
			matched = e.matchesItem(subjects, item)
		}
		unmatched = e.without(unmatched, matched)
		e.noteFork(matched, unmatched)
		when := e.or(matched, falling)
		end, succeeds := e.runArm(c.Word, armOf(item.Stmts), start, when)
		e.count(&t, end, succeeds)
		falling = never
		switch item.Op {
		case syntax.Fallthrough:
			falling = end
		case syntax.Resume:
			unmatched = e.or(unmatched, end)
		default:
			ended = e.or(ended, end)
		}
	}
	e.path = e.or(ended, e.or(unmatched, falling))
	return e.status(unmatched, always, e.total(t))
}

// mayMatch quickly rules out most arms of a loop over known options.
func mayMatch(subjects []alternative, item *syntax.CaseItem) bool {
	if len(subjects) != 1 || !subjects[0].value.words[0].Known() {
		return true
	}
	return slices.ContainsFunc(item.Patterns, func(pattern *syntax.Word) bool {
		text := code.PlainText(pattern.Parts)
		return text == "" || text == subjects[0].value.words[0].String() || strings.ContainsAny(text, globCharacters+job.Hole)
	})
}

// matchesItem returns the worlds in which the subject matches one of an item's patterns.
func (e *evaluator) matchesItem(subjects []alternative, item *syntax.CaseItem) worlds {
	return e.asCondition(func() worlds {
		return e.decide(func() worlds { return e.matchesOnce(subjects, item) })
	})
}

func (e *evaluator) matchesOnce(subjects []alternative, item *syntax.CaseItem) worlds {
	subject := e.choose(subjects)
	if subject == nil {
		return e.undecided()
	}
	matches := never
	for _, word := range item.Patterns {
		pattern := e.pattern(word)
		if subject.isUnknown() && strings.HasPrefix(pattern.String(), "-") && e.takesKnownArgument(item) {
			continue
		}
		matches = e.or(matches, e.matches(subject.words[0], pattern))
	}
	return matches
}

// takesKnownArgument reports whether an arm reads the arguments of a call that spells them out. Were an
// unknown one among them taken for such an arm's option, whatever follows it would become the value.
func (e *evaluator) takesKnownArgument(item *syntax.CaseItem) bool {
	source := e.script.Slice(item).String()
	reads := func(argument string) bool {
		return strings.Contains(source, "$"+argument) || strings.Contains(source, "${"+argument)
	}
	return (reads("1") || reads("2")) && e.firstSpread(e.arguments(e.script.Span(item))) < 0
}
