package shell

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"mvdan.cc/sh/v3/syntax"
)

// expandDefault expands ${name:-word} and its kin, and reports whether it took the word.
func (e *evaluator) expandDefault(x *expansion, p *syntax.ParamExp, s selection, q quoting) bool {
	op := p.Exp.Op
	if op == syntax.ErrorUnset || op == syntax.ErrorUnsetOrNull {
		return false
	}
	alternate := op == syntax.AlternateUnset || op == syntax.AlternateUnsetOrNull
	orNull := op == syntax.AlternateUnsetOrNull || op == syntax.DefaultUnsetOrNull || op == syntax.AssignUnsetOrNull
	text := job.Concat(s.words...)
	missing := len(s.words) == 0 || orNull && text.Len() == 0
	// Only what the script is given may be missing: a command's output is taken to be there.
	if t := e.traitOf(text); t.symbol != "" || t.spread {
		if !alternate && !hasText(p.Exp.Word) {
			return false
		}
		empty := e.isEmpty(text)
		chosen := e.choose([]alternative{{when: empty}, {when: e.not(empty), value: e.scalar(text), override: !alternate}})
		missing = chosen == nil || chosen.words == nil
	}
	if missing == alternate {
		if alternate {
			e.addSelection(x, selection{all: s.all}, q, e.script.span(p))
		}
		return alternate
	}
	if op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull {
		e.assignDefault(p, text)
	}
	e.expandDefaultWord(x, p, q)
	return true
}

// assignDefault does the assignment of ${name:=word}, where the variable was old.
func (e *evaluator) assignDefault(p *syntax.ParamExp, old job.Text) {
	assigned := value{words: e.words.of(e.text(p.Exp.Word)), at: e.script.span(p.Param)}
	path := e.path
	if e.visible(e.symbol(p.Param.Value)).alternatives == nil {
		// It happens whatever was chosen for the words before this one.
		e.path = e.and(e.search.start, e.isEmpty(old))
	}
	e.assign(e.symbol(p.Param.Value), assigned)
	e.path = path
}

func hasText(word *syntax.Word) bool {
	return word != nil && slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		switch p := part.(type) {
		case *syntax.DblQuoted:
			return len(p.Parts) > 0
		case *syntax.SglQuoted:
			return p.Value != ""
		}
		return true
	})
}

// expandDefaultWord differs from expandWord in that the word's own blanks separate fields.
func (e *evaluator) expandDefaultWord(x *expansion, p *syntax.ParamExp, q quoting) {
	if q != unquoted {
		x.add(job.Literal("", e.script.span(p)), q)
	}
	if p.Exp.Word == nil {
		return
	}
	for _, part := range p.Exp.Word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			e.addExpanded(x, e.joined(toText, &syntax.Word{Parts: []syntax.WordPart{lit}}, q), q)
		} else {
			e.expandPart(x, part, q)
		}
	}
}
