package makefile

import (
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// A lineReader takes the lines of one file.
type lineReader struct {
	*makefile
	// rule is the one that recipe lines belong to, and define the variable whose lines are being read.
	rule       *rule
	define     *assignment
	conditions []condition
}

func (r *lineReader) read(line job.Text) {
	if r.define != nil {
		r.readDefinition(line)
		return
	}
	if strings.HasPrefix(line.String(), "\t") && r.rule != nil {
		if !r.skipping() {
			r.rule.recipe = append(r.rule.recipe, line)
		}
		return
	}
	line = statement(line)
	keyword, rest := cutWord(line)
	if r.readConditional(keyword, rest) || r.skipping() || keyword == "" {
		return
	}
	if a, ok := parseAssignment(line); ok {
		r.assign(a)
		return
	}
	switch keyword {
	case "define":
		r.define = &assignment{name: nth(rest.Fields(), 0), operator: "="}
	case "include", "-include", "sinclude":
		for _, name := range r.expand(rest).Fields() {
			file, _ := r.project.Find(r.dir, name.String())
			r.include(r.project.Open(path.Clean(file)))
		}
	case "export":
		r.exportAll = r.exportAll || rest.Len() == 0
		for _, name := range rest.Fields() {
			r.export(name.String())
		}
	default:
		r.readRule(line)
	}
}

// statement drops a line's comment and joins its continuations.
func statement(line job.Text) job.Text {
	line, _, _ = line.Cut("#")
	if !strings.Contains(line.String(), "\\\n") {
		return line.TrimSpace()
	}
	var pieces []job.Text
	for _, piece := range line.Split("\\\n") {
		pieces = append(pieces, piece.TrimSpace(), job.Literal(" ", job.Span{}))
	}
	return job.Concat(pieces...).TrimSpace()
}

func cutWord(line job.Text) (string, job.Text) {
	end := strings.IndexAny(line.String(), " \t(")
	if end < 0 {
		end = line.Len()
	}
	return line.String()[:end], line.From(end).TrimSpace()
}

func (r *lineReader) readDefinition(line job.Text) {
	switch {
	case strings.TrimSpace(line.String()) == "endef":
		r.assign(*r.define)
		r.define = nil
	case r.define.value.IsZero():
		r.define.value = line
	default:
		r.budget -= r.define.value.Len()
		if r.budget > 0 {
			r.define.value = job.Concat(r.define.value, job.Literal("\n", job.Span{}), line)
		}
	}
}

func (r *lineReader) readRule(line job.Text) {
	targets, rest, found := line.Cut(":")
	if !found {
		return
	}
	rest, _ = rest.CutPrefix(":")
	targets = r.expand(targets)
	r.oneShell = r.oneShell || targets.String() == ".ONESHELL"
	r.exportAll = r.exportAll || targets.String() == ".EXPORT_ALL_VARIABLES"
	if _, ok := parseAssignment(rest.TrimSpace()); ok {
		for _, target := range targets.Fields() {
			r.specific[target.String()] = append(r.specific[target.String()], rest.TrimSpace())
		}
		return
	}
	prerequisites, inline, found := rest.Cut(";")
	r.rule = &rule{targets: targets, prerequisites: r.expand(prerequisites)}
	if found {
		r.rule.recipe = []job.Text{inline}
	}
	r.rules = append(r.rules, r.rule)
}
