package lint

import (
	"os"
	"slices"
	"sort"
	"strings"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/lint/baseline"
	"github.com/sparkvet/sparkvet/lint/project"
)

// dropKnown leaves out the findings that the baseline or the --since revision already has.
func (o *outcome) dropKnown() {
	known := make([]bool, len(o.findings))
	current := identities(o.findings)
	if o.baseline != nil {
		first, entries := o.baseline.within(o.repoRoot)
		for i, partner := range baseline.Match(entries, current, nil) {
			if partner >= 0 {
				known[i], o.matched = true, append(o.matched, first+partner)
			}
		}
	}
	if o.before != nil && len(current) > 0 {
		for i, partner := range baseline.Match(identities(o.before.findings()), current, o.before.moved) {
			// A note that a change turned into an error is news.
			known[i] = known[i] || partner >= 0 && o.before.findings()[partner].Level >= o.findings[i].Level
		}
	}
	var news []finding
	for i, f := range o.findings {
		if known[i] {
			o.known++
			continue
		}
		if o.before != nil {
			f.Changed = o.before.firstChanged(o, f)
		}
		news = append(news, f)
	}
	o.findings = news
}

func identities(findings []finding) []baseline.Entry {
	entries := make([]baseline.Entry, len(findings))
	for i, f := range findings {
		entries[i] = f.Identity
	}
	return entries
}

// accepted is a baseline in use. A nil *accepted is no baseline.
type accepted struct {
	// entries are in the order of their paths.
	entries []baseline.Entry
	// checked entries are those that this run would have found again, and matched ones those that it did.
	checked, matched []bool
}

func loadBaseline(name string) (*accepted, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, project.Cause(err)
	}
	entries, err := baseline.Unmarshal(data)
	slices.SortStableFunc(entries, func(a, b baseline.Entry) int { return strings.Compare(a.Path, b.Path) })
	return &accepted{entries, make([]bool, len(entries)), make([]bool, len(entries))}, err
}

// within returns the entries below a folder, and the index of the first.
func (b *accepted) within(dir string) (first int, entries []baseline.Entry) {
	if dir == "." {
		return 0, b.entries
	}
	from := func(name string) int {
		return sort.Search(len(b.entries), func(i int) bool { return b.entries[i].Path >= name })
	}
	first = from(dir + "/")
	return first, b.entries[first:from(dir+string('/'+1))]
}

// account records which entries a project's outcome speaks for.
func (b *accepted) account(o *outcome) {
	if b == nil {
		return
	}
	for _, i := range o.matched {
		b.matched[i] = true
	}
	first, entries := b.within(o.repoRoot)
	for i, entry := range entries {
		if rule := checks.Lookup(entry.Rule); rule == nil || slices.Contains(o.rules, rule) {
			b.checked[first+i] = b.checked[first+i] || o.covers(strings.TrimPrefix(entry.Path, o.repoRoot+"/"))
		}
	}
}

func (b *accepted) stale() (count int) {
	if b == nil {
		return 0
	}
	for i := range b.entries {
		if b.checked[i] && !b.matched[i] {
			count++
		}
	}
	return count
}
