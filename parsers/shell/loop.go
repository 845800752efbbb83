package shell

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// Loops are followed turn by turn up to these limits, and beyond them once with unknown values.
const (
	maxTurns      = 1024 // of a for loop, times those of the loops around it
	maxWhileTurns = 64
)

func (e *evaluator) runFor(c *syntax.ForClause) {
	e.catch(&e.broken, func() worlds {
		switch loop := c.Loop.(type) {
		case *syntax.WordIter:
			e.runForEach(c, loop)
		case *syntax.CStyleLoop:
			e.runUncounted(func() {
				if loop.Init != nil {
					e.runArithmetic(loop.Init)
				}
				e.runTurn(c.Do)
			})
		}
		return always
	})
}

func (e *evaluator) runForEach(c *syntax.ForClause, loop *syntax.WordIter) {
	at := e.script.Span(loop.Name)
	unknown := func() value { return e.scalar(e.spread(at)) }
	lists := e.collect(func() value {
		if !loop.InPos.IsValid() {
			return *e.read(e.own.arguments)
		}
		return list(e.expandGlobs(e.fields(loop.Items...)))
	}, unknown)

	turns := 0
	for _, a := range lists {
		turns = max(turns, len(a.value.words))
	}
	if c.Select || e.turns*turns > maxTurns {
		lists, turns = []alternative{{when: e.path, value: unknown()}}, 1
	}
	outer := e.turns
	e.turns *= max(turns, 1)
	for turn := range turns {
		items, when, counted := e.itemsOfTurn(lists, turn, at)
		finished := e.without(e.path, when)
		e.path = e.and(e.path, when)
		e.store(e.symbol(loop.Name.Value), items)
		if counted {
			e.runTurn(c.Do)
		} else {
			e.runUncounted(func() { e.runTurn(c.Do) })
		}
		e.path = e.or(e.path, finished)
	}
	e.turns = outer
}

// itemsOfTurn returns the values of a loop's variable in one turn, the worlds whose lists are that long, and
// whether it is one turn rather than any number.
func (e *evaluator) itemsOfTurn(lists []alternative, turn int, at job.Span) (items []alternative, when worlds, counted bool) {
	when, counted = never, true
	for _, a := range lists {
		if turn >= len(a.value.words) {
			continue
		}
		item := value{words: e.words.Of(a.value.words[turn]), at: at}
		if item.isUnknown() {
			item.words[0] = e.hole(at, trait{filled: true})
			// A list that only stands in for the known ones does not spoil their count.
			counted = counted && a.override && len(lists) > 1
		}
		items = append(items, alternative{e.and(a.when, e.path), item, a.override})
		when = e.or(when, a.when)
	}
	return items, when, counted
}

// expandGlobs replaces each pattern with the project's files that match it, or else with an unknown word.
func (e *evaluator) expandGlobs(items []job.Text) []job.Text {
	var expanded []job.Text
	for _, item := range items {
		text := item.String()
		braces := strings.Contains(text, "{") && (strings.Contains(text, "..") || strings.Contains(text, ","))
		if !braces && !strings.Contains(path.Base(text), "*") || strings.ContainsAny(text, code.Blanks+"[") {
			expanded = append(expanded, item)
			continue
		}
		var files []string
		if pattern, ok := e.folder().Join(item); ok && !braces {
			files = e.Project.Glob(pattern)
		}
		e.steps -= len(files)
		for _, file := range files {
			expanded = append(expanded, job.Concat(FromRoot("."), job.Literal("/"+file, item.Span())))
		}
		if files == nil {
			expanded = append(expanded, job.Unknown(item.Span()))
		}
	}
	return expanded
}

// runWhile takes turn after turn for as long as the variables decide the condition and move on, as in a
// loop over known arguments. Otherwise one turn stands for all.
func (e *evaluator) runWhile(c *syntax.WhileClause) {
	e.catch(&e.broken, func() worlds {
		for turn := 1; e.path != never; turn++ {
			forks, reads, writes := e.forks, e.reads, e.writes
			continues := e.runCondition(c.Cond...)
			if c.Until {
				continues = e.not(continues)
			}
			constant := e.reads == reads
			stops := e.without(e.path, continues)
			e.broken.taken, e.path = e.or(e.broken.taken, stops), e.and(e.path, continues)
			if stops != never || turn*e.turns >= maxWhileTurns {
				e.runUncounted(func() { e.runTurn(c.Do) })
				break
			}
			e.runTurn(c.Do)
			if e.writes == writes || constant && e.forks != forks {
				break
			}
		}
		return always
	})
}

func (e *evaluator) runTurn(body []*syntax.Stmt) {
	e.catch(&e.continued, func() worlds { return e.runAll(body) })
}

func (e *evaluator) runUncounted(body func()) {
	outer := e.uncounted
	e.uncounted = true
	body()
	e.uncounted = outer
}
