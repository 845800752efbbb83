// Package makefile reads the recipes of a Makefile, with make's variables expanded.
package makefile

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/command"
	"github.com/sparkvet/sparkvet/parsers/shell/code"
)

// Reader takes Makefiles by name.
var Reader = job.Reader{
	Takes: func(name string) bool {
		base := path.Base(name)
		return strings.EqualFold(base, "makefile") || strings.EqualFold(base, "gnumakefile") || strings.EqualFold(path.Ext(base), ".mk")
	},
	Concerns:   command.Concerns,
	Read:       read,
	Directives: code.LineDirectives,
}

// maxVariants is the number of conditionals whose other side is read.
const maxVariants = 16

// maxExports is the number of variables that a recipe's environment holds. Older ones are unknown.
const maxExports = 256

// read follows the conditionals as a plain `make` would, and then once more for each the other way.
func read(project job.Project, source *job.Source) job.Facts {
	var facts job.Facts
	if !command.MayLaunch(project, source.Data) {
		return facts
	}
	done := map[string]bool{}
	var skipped job.Gap
	variables := map[string]variable{}
	for flipped, conditionals := 0, 0; flipped <= min(conditionals, maxVariants); flipped++ {
		m := newMakefile(project, source, flipped, variables)
		conditionals = max(conditionals, m.conditionals)
		for _, r := range m.rules {
			if len(r.recipe) == 0 {
				continue
			}
			context, recipe := m.prepare(r)
			if m.budget < 0 {
				reason := fmt.Sprintf("its variables expand to more than %d MiB", maxExpansion>>20)
				facts.Gaps = append(facts.Gaps, job.Gap{At: r.targets.Span(), Reason: reason})
				return facts
			}
			if key := keyOf(r, recipe, context.Environment); !done[key] {
				done[key] = true
				facts.Add(context.Shell(recipe))
			}
		}
		skipped = cmp.Or(skipped, m.skipped)
	}
	if skipped.Reason != "" && (facts.Launches != nil || strings.Contains(source.Data, "spark-submit")) {
		facts.Gaps = append(facts.Gaps, skipped)
	}
	return facts
}

// newMakefile reads a file's variables and rules, with one conditional going the other way. It reuses a map.
func newMakefile(project job.Project, source *job.Source, flipped int, variables map[string]variable) *makefile {
	clear(variables)
	m := &makefile{
		project: project, dir: path.Dir(source.Path), flipped: flipped, budget: maxExpansion + growth*len(source.Data),
		variables: variables, specific: map[string][]*assignment{},
	}
	m.include(source)
	return m
}

// keyOf is equal for the readings of a rule that run the same.
func keyOf(r *rule, recipe job.Text, environment []command.Variable) string {
	parts := []string{strconv.Itoa(r.targets.Span().Start), recipe.String()}
	for _, v := range environment {
		parts = append(parts, v.Value.String())
	}
	return strings.Join(parts, "\x00")
}

type makefile struct {
	project job.Project
	dir     string

	variables map[string]variable
	shadowed  []shadowed
	// names lists the variables in the order of their first assignment, and exports those that are marked.
	names, exports []string
	exportAll      bool
	rules          []*rule
	// specific holds the assignments that apply to one target only.
	specific map[string][]*assignment
	oneShell bool
	// vanished is set once a reference in a recipe has expanded to nothing. The command line may fill it.
	vanished bool

	// files are those that have been read, and current is the one being read.
	files   []string
	current string
	// conditionals counts those met so far. The one with the number flipped goes the other way.
	conditionals, flipped int
	// budget is how many more bytes expansions may make.
	budget, depth int
	// skipped is the first thing that a limit has left out.
	skipped job.Gap
}

func (m *makefile) skip(at job.Span, reason string) {
	m.skipped = cmp.Or(m.skipped, job.Gap{At: at, Reason: reason})
}

// include reads a file's lines, once.
func (m *makefile) include(source *job.Source) {
	if source == nil || slices.Contains(m.files, source.Path) {
		return
	}
	outer := m.current
	m.files, m.current = append(m.files, source.Path), source.Path
	r, statements := lineReader{makefile: m, included: outer != ""}, job.Parsed(source, parse)
	for i := range statements {
		r.read(&statements[i])
	}
	if outer != "" {
		m.current = outer
	}
}
