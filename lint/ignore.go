package lint

import (
	"slices"
	"sort"
	"strings"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/internal/parallel"
	"github.com/sparkvet/sparkvet/job"
)

// An ignore is one rule named in one ignore comment.
type ignore struct {
	// rule is empty if the comment names none.
	rule       string
	at, covers job.Span
	used       bool
	// reach is the furthest end of what this ignore and the earlier ones of its kind cover.
	reach int
}

// ignores holds the ignores of each rule in each file, in the order of what they cover.
type ignores map[ruleInFile][]*ignore

type ruleInFile struct{ rule, path string }

func readIgnores(l *library) ignores {
	all := ignores{}
	for _, each := range slices.Concat(parallel.Map(l.files.Opened(), l.ignoresIn)...) {
		kind := ruleInFile{each.rule, each.at.Path}
		all[kind] = append(all[kind], each)
	}
	for _, ofKind := range all {
		slices.SortStableFunc(ofKind, func(a, b *ignore) int { return a.covers.Start - b.covers.Start })
		reach := 0
		for _, each := range ofKind {
			reach = max(reach, each.covers.End)
			each.reach = reach
		}
	}
	return all
}

func (l *library) ignoresIn(source *job.Source) (found []*ignore) {
	// The search starts at the mark's rarest letter.
	if !strings.Contains(source.Data, strings.TrimPrefix(job.DirectiveMark, "spar")) {
		return nil
	}
	if reader := l.readerFor(source.Path); reader != nil && reader.Directives != nil {
		for _, directive := range reader.Directives(source) {
			found = append(found, parseIgnore(source, directive)...)
		}
	}
	return found
}

// parseIgnore reads "sparkvet: ignore[rule, ...] reason" and "sparkvet: ignore-file[rule, ...] reason".
func parseIgnore(source *job.Source, directive job.Directive) []*ignore {
	before, text, _ := directive.Text.Cut(job.DirectiveMark)
	text, isIgnore := text.TrimSpace().CutPrefix("ignore")
	// The mark must start the comment, or follow another tool's: prose may mention it too.
	if lead := strings.TrimSpace(before.String()); !isIgnore || lead != "" && !strings.ContainsAny(lead[len(lead)-1:], "#!/") {
		return nil
	}
	covers := directive.Covers
	text, wholeFile := text.CutPrefix("-file")
	if wholeFile {
		covers = source.Span(0, len(source.Data)+1)
	}
	text, opened := text.TrimSpace().CutPrefix("[")
	list, _, closed := text.Cut("]")
	if !opened || !closed || strings.TrimSpace(list.String()) == "" {
		return []*ignore{{at: directive.Text.Span()}}
	}
	var parsed []*ignore
	for _, item := range list.Split(",") {
		for _, name := range item.Fields() {
			parsed = append(parsed, &ignore{rule: name.String(), at: name.Span(), covers: covers})
		}
	}
	return parsed
}

// cover reports whether a comment at any of a finding's places ignores it.
func (all ignores) cover(f checks.Finding) bool {
	covered := all.coverAt(f.Rule, f.At)
	for _, evidence := range f.Related {
		covered = all.coverAt(f.Rule, evidence.At) || covered
	}
	return covered
}

func (all ignores) coverAt(rule *checks.Rule, at job.Span) (covered bool) {
	ofKind := all[ruleInFile{rule.Name, at.Path}]
	started := sort.Search(len(ofKind), func(i int) bool { return ofKind[i].covers.Start > at.Start })
	for i := started - 1; i >= 0 && ofKind[i].reach > at.Start; i-- {
		if ofKind[i].covers.Contains(at) {
			ofKind[i].used, covered = true, true
		}
	}
	return covered
}

// unused reports the ignores that covered nothing, although their rule ran.
func (all ignores) unused(ran []*checks.Rule) []checks.Finding {
	var findings []checks.Finding
	for _, ofKind := range all {
		for _, each := range ofKind {
			rule := checks.Lookup(each.rule)
			if each.used || rule != nil && !slices.Contains(ran, rule) {
				continue
			}
			if f := checks.UnusedIgnore(each.at, each.rule); slices.Contains(ran, f.Rule) && rule != f.Rule && !all.cover(f) {
				findings = append(findings, f)
			}
		}
	}
	return findings
}
