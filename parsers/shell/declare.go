package shell

import (
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"mvdan.cc/sh/v3/syntax"
)

// declare runs export, local, readonly and declare.
func (e *evaluator) declare(c *syntax.DeclClause) {
	options := ""
	for _, a := range c.Args {
		if a.Name == nil {
			e.once(func() { options += e.declareWord(c, e.text(a.Value)) })
			continue
		}
		has := func(letters string) bool { return options != "" && strings.ContainsAny(options, letters) }
		s := e.symbol(a.Name.Value)
		var values []alternative
		switch {
		case has("fFp"):
			continue
		case has("n"):
			// What is assigned through a reference is not followed.
			e.forgetPlaceholders()
			values = []alternative{{when: e.path, value: e.scalar(e.spread(e.script.span(a))), override: true}}
		case !a.Naked:
			values = e.values(a, has("A"))
		case has("A"):
			values = []alternative{{when: e.path, value: value{keys: []string{}}}}
		}
		if e.inFunction && !has("g") && c.Variant.Value != "export" && c.Variant.Value != "readonly" {
			e.declareLocal(s, nil)
		}
		if values != nil {
			e.store(s, values)
		}
		if has("x") || c.Variant.Value == "export" {
			e.markExported(s)
		}
	}
}

// declareWord handles a word that is only expanded to an assignment or to options, and returns the options.
func (e *evaluator) declareWord(c *syntax.DeclClause, word job.Text) string {
	if strings.HasPrefix(word.String(), "-") {
		return word.String()
	}
	v, isAssignment := asVariable(word)
	switch {
	case isAssignment && c.Variant.Value == "export":
		e.export(v)
	case isAssignment:
		e.assignNamed(v.Name, e.scalar(v.Value))
	case !word.Known():
		e.forgetPlaceholders()
	}
	return ""
}
