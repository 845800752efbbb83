package makefile

import (
	"path"
	"strings"

	"github.com/sparkvet/sparkvet/job"
)

// A lineReader takes the lines of one file.
type lineReader struct {
	*makefile
	// included is set for a file other than the Makefile, whose rules are read when it is the Makefile itself.
	included bool
	// inRule is set from a header to the next assignment. Lines with a tab are then recipes, which belong to rule
	// unless that is included.
	inRule bool
	rule   *rule
	// define is the variable whose lines are being read.
	define     *assignment
	conditions []condition
}

func (r *lineReader) read(s *statement) {
	switch {
	case r.define != nil:
		r.readDefinition(s.line)
	case r.inRule && strings.HasPrefix(s.line.String(), "\t"):
		if r.rule != nil && !r.skipping() {
			r.rule.recipe = append(r.rule.recipe, s.line)
		}
	case r.readConditional(s), r.skipping(), s.keyword == "":
	default:
		r.apply(s)
	}
}

func (r *lineReader) apply(s *statement) {
	if s.assignment != nil {
		r.inRule = false
		r.assign(*s.assignment)
		return
	}
	switch rest := s.rest; s.keyword {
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
		if s.header != nil {
			r.readHeader(s.header)
		}
	}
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

func (r *lineReader) readHeader(h *header) {
	r.oneShell = r.oneShell || h.targets.String() == ".ONESHELL"
	r.exportAll = r.exportAll || h.targets.String() == ".EXPORT_ALL_VARIABLES"
	if h.specific != nil {
		for _, target := range r.expand(h.targets).Fields() {
			r.specific[target.String()] = append(r.specific[target.String()], h.specific)
		}
		return
	}
	if r.inRule = true; r.included {
		return
	}
	r.rule = &rule{targets: r.expand(h.targets), prerequisites: r.expand(h.prerequisites)}
	if !h.recipe.IsZero() {
		r.rule.recipe = []job.Text{h.recipe}
	}
	r.rules = append(r.rules, r.rule)
}
