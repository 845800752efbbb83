package checks

import (
	"cmp"
	"slices"

	"github.com/sparkvet/sparkvet/job"
)

// A collection holds each finding of a rule once, however many jobs repeat it.
type collection struct {
	findings []Finding
	index    map[sameFinding]int
}

type sameFinding struct {
	level   Level
	at      job.Span
	subject string
	mistake mistake
}

// take moves a pass's findings into the collection, as findings about some jobs.
func (c *collection) take(pass *Pass, jobs ...*job.Job) {
	for _, f := range pass.findings {
		f.Jobs = append(f.Jobs, jobs...)
		same := sameFinding{f.Level, f.At, f.Subject, mistakeOf(f)}
		if i, seen := c.index[same]; seen {
			c.findings[i].absorb(f)
		} else {
			c.index[same] = len(c.findings)
			c.findings = append(c.findings, f)
		}
	}
	pass.findings = pass.findings[:0]
}

func (f *Finding) absorb(same Finding) {
	f.Jobs, f.Fix = append(f.Jobs, same.Jobs...), cmp.Or(f.Fix, same.Fix)
}

// merge sorts findings, and folds those with one rule, place and subject into the gravest.
func merge(findings []Finding) []Finding {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(comparePlace(a, b), cmp.Compare(b.Level, a.Level))
	})
	merged := findings[:0]
	for _, finding := range findings {
		if last := len(merged) - 1; last >= 0 && comparePlace(merged[last], finding) == 0 {
			merged[last].absorb(finding)
		} else {
			merged = append(merged, finding)
		}
	}
	return merged
}

func comparePlace(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.At.Path, b.At.Path), cmp.Compare(a.At.Start, b.At.Start),
		cmp.Compare(a.Rule.Name, b.Rule.Name), cmp.Compare(a.Subject, b.Subject))
}
