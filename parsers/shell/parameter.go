package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
)

// A selection is the words that a parameter names: none if it is unset.
type selection struct {
	words []job.Text
	// all is "@" or "*" where the parameter names a whole array.
	all string
}

func (e *evaluator) expandParameter(x *expansion, p *syntax.ParamExp, q quoting) {
	at := e.script.Span(p)
	if p.Param == nil || p.Names != 0 {
		x.add(job.Unknown(at), q)
		return
	}
	s := e.selectWords(p, at)
	switch {
	case p.Length:
		s = selection{words: e.words.Of(e.length(s, at))}
	case p.Slice != nil:
		s.words = e.sliceWords(s, p, at)
	case p.Repl != nil:
		s.words = e.mapWords(s.words, func(word job.Text) job.Text { return e.replace(word, p.Repl, at) })
	case p.Exp != nil && p.Exp.Op >= syntax.AlternateUnset && p.Exp.Op <= syntax.AssignUnsetOrNull:
		if e.expandDefault(x, p, s, q) {
			return
		}
	case p.Exp != nil:
		s.words = e.mapWords(s.words, func(word job.Text) job.Text { return e.edit(word, p.Exp, at) })
	}
	e.addSelection(x, s, q, at)
}

func (e *evaluator) mapWords(words []job.Text, change func(job.Text) job.Text) []job.Text {
	changed := make([]job.Text, len(words))
	for i, word := range words {
		e.steps--
		changed[i] = change(word)
	}
	return changed
}

func (e *evaluator) addSelection(x *expansion, s selection, q quoting, at job.Span) {
	e.steps -= len(s.words)
	switch {
	case x.purpose == toFields && (s.all == "@" || q == unquoted):
		for i, word := range s.words {
			if i > 0 {
				x.endField()
			}
			e.addExpanded(x, word, q)
		}
		if len(s.words) == 0 && s.all == "" && q != unquoted {
			x.add(job.Literal("", at), q)
		}
	case len(s.words) == 0:
		x.add(job.Literal("", at), q)
	case s.all == "*":
		separators := e.separators()
		e.addExpanded(x, Join(s.words, separators[:min(1, len(separators))]), q)
	default:
		e.addExpanded(x, Join(s.words, " "), q)
	}
}

func (e *evaluator) selectWords(p *syntax.ParamExp, at job.Span) selection {
	name := p.Param.Value
	all := ""
	if word, ok := p.Index.(*syntax.Word); ok && (word.Lit() == "@" || word.Lit() == "*") {
		all = word.Lit()
	}
	if p.Excl && all == "" {
		target := e.named(name, at)
		if len(target.words) != 1 || !syntax.ValidName(target.words[0].String()) {
			return selection{words: e.words.Of(job.Unknown(at))}
		}
		name = target.words[0].String()
	}
	if p.Index == nil || name == "BASH_SOURCE" {
		return e.named(name, at)
	}
	v := e.read(e.symbol(name))
	switch {
	case v.inherited || v.isUnknown() && v.keys == nil:
		return selection{e.words.Of(e.hole(at, trait{spread: all != ""})), all}
	case p.Excl && all != "":
		return selection{e.indices(v, at), all}
	case all != "":
		return selection{v.words, all}
	}
	return selection{words: e.element(v, p.Index, at)}
}

// named selects a parameter that has no index.
func (e *evaluator) named(name string, at job.Span) selection {
	switch {
	case name == "BASH_SOURCE" && e.script.Path != "":
		return selection{words: e.words.Of(FromRoot(e.script.Path))}
	case name == "?" || name == "RANDOM":
		return selection{words: e.words.Of(job.Unknown(at))}
	case isArgument(name):
		return e.argument(name, at)
	}
	v := e.read(e.symbol(name))
	if v.inherited {
		return selection{words: e.words.Of(e.hole(at, trait{symbol: name}))}
	}
	return selection{words: v.words[:min(1, len(v.words))]}
}

func (e *evaluator) element(array *value, index syntax.ArithmExpr, at job.Span) []job.Text {
	unknown := e.words.Of(job.Unknown(at))
	if array.keys != nil {
		key := e.keyOf(index)
		if strings.Contains(key, job.Hole) || slices.Contains(array.keys, job.Hole) {
			return unknown
		}
		return e.nth(array.words, slices.Index(array.keys, key), at)
	}
	n, known := e.number(index)
	if !known || array.sparse {
		return unknown
	}
	if n < 0 {
		n += int64(len(array.words))
	}
	return e.nth(array.words, int(n), at)
}

func (e *evaluator) indices(array *value, at job.Span) []job.Text {
	if array.sparse || array.keys == nil && e.firstSpread(array.words) >= 0 {
		return e.words.Of(e.spread(at))
	}
	indices := make([]job.Text, len(array.words))
	for i := range indices {
		indices[i] = numeral(int64(i), true, at)
		if array.keys != nil {
			indices[i] = job.Literal(array.keys[i], at)
		}
	}
	return indices
}

func (e *evaluator) length(s selection, at job.Span) job.Text {
	if s.all == "" {
		text := job.Concat(s.words...).String()
		return numeral(int64(len(text)), !strings.Contains(text, job.Hole), at)
	}
	if i := e.firstSpread(s.words); i >= 0 {
		return e.hole(at, trait{symbol: partOf(s.words[i], -1-len(s.words))})
	}
	return numeral(int64(len(s.words)), true, at)
}

// sliceWords expands ${name:offset:length}.
func (e *evaluator) sliceWords(s selection, p *syntax.ParamExp, at job.Span) []job.Text {
	text := job.Concat(s.words...)
	size, countable := len(s.words), e.firstSpread(s.words) < 0
	if s.all == "" {
		size, countable = text.Len(), !strings.Contains(text.String(), job.Hole)
	}
	start, startKnown := e.numberOr(p.Slice.Offset, 0)
	length, lengthKnown := e.numberOr(p.Slice.Length, int64(size))
	if !countable || !startKnown || !lengthKnown {
		return e.words.Of(e.hole(at, trait{spread: s.all != ""}))
	}
	if start < 0 {
		start += int64(size)
	} else if s.all != "" && p.Index == nil {
		start-- // arguments count from 1
	}
	from := int(min(max(start, 0), int64(size)))
	to := from + int(min(length, int64(size-from)))
	if length < 0 {
		to = int(max(int64(size)+length, int64(from)))
	}
	if s.all == "" {
		return e.words.Of(text.Slice(from, to))
	}
	return s.words[from:to]
}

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
			e.addSelection(x, selection{all: s.all}, q, e.script.Span(p))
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
	assigned := value{words: e.words.Of(e.text(p.Exp.Word)), at: e.script.Span(p.Param)}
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
		x.add(job.Literal("", e.script.Span(p)), q)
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
