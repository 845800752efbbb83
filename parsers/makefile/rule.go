package makefile

import (
	"fmt"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/command"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

type rule struct {
	targets, prerequisites job.Text
	recipe                 []job.Text
}

// prepare returns a rule's recipe as the shell gets it.
func (m *makefile) prepare(r *rule) (command.Context, job.Text) {
	defer m.restore(len(m.shadowed))
	m.bindAutomatic(r)
	var recipe []job.Text
	m.vanished = false
	for _, line := range r.recipe {
		for _, line := range code.LogicalLines(m.expandRecipe(line)) {
			line = line.From(line.Len() - len(strings.TrimLeft(line.String(), " \t@+-")))
			recipe = append(recipe, line, job.Literal("\n", job.Span{}))
		}
	}
	context := command.Context{Project: m.project, Dir: m.dir, Isolated: !m.oneShell, Partial: m.vanished}
	names := m.exports
	if m.exportAll {
		names = m.names
	}
	if len(names) > maxExports {
		m.skip(r.targets.Span(), fmt.Sprintf("only the last %d exported variables are read", maxExports))
		names = names[len(names)-maxExports:]
	}
	for _, name := range names {
		if v := m.variables[name]; !v.name.IsZero() && (v.exported || m.exportAll) {
			context.Environment = append(context.Environment, command.Variable{Name: v.name, Value: m.valueOf(name, v.name.Span())})
		}
	}
	return context, job.Concat(recipe...)
}

// bindAutomatic shadows variables with those of one rule.
func (m *makefile) bindAutomatic(r *rule) {
	bind := func(name string, value job.Text) {
		if !strings.Contains(value.String(), "%") {
			m.shadow(name, variable{value: value, expanded: true})
		}
	}
	target := nth(r.targets.Fields(), 0)
	bind("@", target)
	bind("<", nth(r.prerequisites.Fields(), 0))
	bind("^", r.prerequisites.TrimSpace())
	for _, a := range m.specific[target.String()] {
		m.shadow(a.name.String(), m.variables[a.name.String()])
		m.assign(*a)
	}
}
