package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// A declaration is a running export, local, readonly or declare.
type declaration struct {
	variant string
	// options holds the letters of the options so far that matter.
	options string
}

func (d *declaration) has(letters string) bool { return strings.ContainsAny(d.options, letters) }

func (e *evaluator) declare(c *syntax.DeclClause) {
	d := declaration{variant: c.Variant.Value}
	for _, a := range c.Args {
		switch {
		case a.Name == nil:
			e.once(func() { e.declareWord(&d, e.text(a.Value)) })
		case !d.has("fFp"):
			e.declareVariable(&d, a.Name.Value, e.declaredValues(&d, a))
		}
	}
}

// declaredValues returns nil for a variable that is only named.
func (e *evaluator) declaredValues(d *declaration, a *syntax.Assign) []alternative {
	switch {
	case d.has("n"):
		// What is assigned through a reference is not followed.
		e.forgetPlaceholders()
		return e.onPath(e.scalar(e.spread(e.script.Span(a))))
	case !a.Naked && (d.has("ul") || d.has("i") && !isNumeral(a.Value)):
		// The shell works the value out as arithmetic, or changes its case.
		return e.onPath(e.scalar(job.Unknown(e.script.Span(a))))
	case !a.Naked:
		return e.values(a, d.has("A"))
	case d.has("A"):
		return e.onPath(value{keys: []string{}})
	}
	return nil
}

func isNumeral(word *syntax.Word) bool {
	return word != nil && word.Lit() != "" && strings.Trim(word.Lit(), "0123456789") == ""
}

// declareWord handles a word that is only expanded to options or to an assignment.
func (e *evaluator) declareWord(d *declaration, word job.Text) {
	switch v, isAssignment := asVariable(word); {
	case strings.HasPrefix(word.String(), "-"):
		for _, letter := range "fFpnAgxiul" {
			if strings.ContainsRune(word.String(), letter) && !d.has(string(letter)) {
				d.options += string(letter)
			}
		}
	case isAssignment:
		e.declareVariable(d, v.Name.String(), e.onPath(value{words: e.words.Of(v.Value), at: v.Name.Span()}))
	case !word.Known():
		e.forgetPlaceholders()
	}
}

func (e *evaluator) declareVariable(d *declaration, name string, values []alternative) {
	s := e.symbol(name)
	if e.inFunction && !d.has("g") && d.variant != "export" && d.variant != "readonly" {
		e.declareLocal(s, nil)
	}
	if values != nil {
		e.store(s, values)
	}
	if d.has("x") || d.variant == "export" {
		e.markExported(s)
	}
}

func (e *evaluator) markExported(s *symbol) {
	v := e.visible(s)
	v.exported = true
	e.bind(s, v)
}

func (e *evaluator) export(v Variable) {
	e.assign(e.symbol(v.Name.String()), value{words: e.words.Of(v.Value), at: v.Name.Span()})
	e.markExported(e.symbol(v.Name.String()))
}

// environment returns the exported variables that are of interest.
func (e *evaluator) environment() []Variable {
	var environment []Variable
	for _, s := range e.watched {
		if e.visible(s).exported {
			environment = appendVariable(environment, s.name, e.read(s))
		}
	}
	return environment
}

// finalVariables returns every value that the script may leave in the variables that are of interest.
func (e *evaluator) finalVariables() []Variable {
	var final []Variable
	for _, s := range e.watched {
		alternatives := e.visible(s).alternatives
		for _, a := range alternatives {
			if !a.override || len(alternatives) == 1 {
				final = appendVariable(final, s.name, &a.value)
			}
		}
	}
	return final
}

func appendVariable(to []Variable, name string, v *value) []Variable {
	if len(v.words) == 0 {
		return to
	}
	return append(to, Variable{job.Literal(name, v.at), v.words[0]})
}

// asVariable reads NAME=value.
func asVariable(word job.Text) (Variable, bool) {
	name, text, _ := word.Cut("=")
	return Variable{name, text}, code.IsAssignment(word.String())
}
