package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

func (e *evaluator) runAssignments(c *syntax.CallExpr) worlds {
	for _, a := range c.Assigns {
		s := e.symbol(a.Name.Value)
		e.store(s, e.values(a, e.visible(s).isAssociative()))
	}
	if e.tested && code.MayRun(e.script.Slice(c).String()) {
		return e.undecided()
	}
	return always
}

// values returns what an assignment may give its variable.
func (e *evaluator) values(a *syntax.Assign, associative bool) []alternative {
	at := e.script.Span(a.Name)
	alternatives := e.collect(func() value {
		v := e.valueOf(a, associative)
		v.at = at
		return v
	}, func() value { return value{words: e.words.Of(job.Unknown(e.script.Span(a))), at: at} })
	// An unknown array may have any length.
	if last := len(alternatives) - 1; a.Array != nil && last >= 0 && alternatives[last].override {
		e.spread(alternatives[last].value.words[0].Span())
	}
	return alternatives
}

func (e *evaluator) valueOf(a *syntax.Assign, associative bool) value {
	var old value
	if a.Append || a.Index != nil {
		old = *e.read(e.symbol(a.Name.Value))
	}
	if associative && old.keys == nil {
		old = value{keys: []string{}}
	}
	if a.Array != nil {
		// The environment holds no arrays, so one that the script has not set is empty.
		old = value{words: append(e.words.Take(len(old.words)+len(a.Array.Elems)), old.words...), keys: old.keys, sparse: old.sparse}
		for _, element := range a.Array.Elems {
			if element.Index != nil {
				old = e.withElement(old, element.Index, e.text(element.Value))
			} else if old.keys == nil {
				old.words = append(old.words, e.fields(element.Value)...)
			}
		}
		return old
	}
	text := e.text(a.Value)
	if text.IsZero() {
		text = job.Literal("", e.script.Span(a.Name))
	}
	switch {
	case e.uncounted && e.isCounter(a, text):
		return e.scalar(job.Unknown(e.script.Span(a.Value)))
	case a.Index != nil:
		return e.withElement(old, a.Index, text)
	case old.inherited:
		return e.scalar(job.Concat(job.Unknown(e.script.Span(a.Name)), text))
	case len(old.words) > 0:
		return list(append(e.words.Of(job.Concat(old.words[0], text)), old.words[1:]...))
	}
	return e.scalar(text)
}

// isCounter reports whether an assignment makes a number from the variable's old value, and so another in each
// turn of a loop.
func (e *evaluator) isCounter(a *syntax.Assign, text job.Text) bool {
	_, isNumber := parseNumber(text, 10)
	return isNumber && a.Value != nil && strings.Contains(e.script.Slice(a.Value).String(), a.Name.Value)
}

func (e *evaluator) withElement(array value, index syntax.ArithmExpr, text job.Text) value {
	changed := value{words: append(e.words.Take(len(array.words)+1), array.words...), keys: slices.Clip(array.keys), sparse: array.sparse}
	e.steps -= len(array.words) / wordsPerStep
	i := len(array.words)
	if array.keys != nil {
		key := e.keyOf(index)
		if i = slices.Index(array.keys, key); i < 0 {
			i, changed.keys = len(array.words), append(changed.keys, key)
		}
	} else if n, known := e.number(index); known && 0 <= n && n <= int64(i) && !array.sparse {
		i = int(n)
	} else {
		changed.sparse = true
	}
	if i == len(changed.words) {
		changed.words = append(changed.words, text)
	} else {
		changed.words[i] = text
	}
	return changed
}

func (e *evaluator) keyOf(index syntax.ArithmExpr) string {
	if word, ok := index.(*syntax.Word); ok {
		return e.text(word).String()
	}
	return e.script.Slice(index).String()
}

// isAssociative reports whether a variable was declared with -A, which a later name=(...) keeps.
func (v variable) isAssociative() bool {
	return slices.ContainsFunc(v.alternatives, func(a alternative) bool { return a.value.keys != nil })
}
