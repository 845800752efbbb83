package shell

import (
	"github.com/sparkvet/sparkvet/job"
	"mvdan.cc/sh/v3/syntax"
)

func (e *evaluator) markExported(s *symbol) {
	v := e.visible(s)
	v.exported = true
	e.bind(s, v)
}

func (e *evaluator) export(v Variable) {
	e.assign(e.symbol(v.Name.String()), value{words: e.words.of(v.Value), at: v.Name.Span()})
	e.markExported(e.symbol(v.Name.String()))
}

// environment returns the exported variables that the Context asks for.
func (e *evaluator) environment() []Variable {
	var environment []Variable
	for _, s := range e.watched {
		if e.visible(s).exported {
			environment = appendVariable(environment, s.name, e.read(s))
		}
	}
	return environment
}

// finalVariables returns every value that the script may leave in the variables that the Context asks for.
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
	name, text, found := word.Cut("=")
	return Variable{name, text}, found && syntax.ValidName(name.String())
}
