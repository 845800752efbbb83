package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

func isUnlinked(j *job.Job) bool {
	return j.Launch != nil && j.Program == nil && !j.Launch.Application.IsZero() && mayRunOurs(j.Launch)
}

// unknownsOf lists why a job's settings are not fully known.
func unknownsOf(j *job.Job) []job.Gap {
	gaps := slices.Clone(j.Gaps)
	if j.Program != nil {
		gaps = append(gaps, j.Program.Gaps...)
	}
	for _, at := range j.Open {
		reason := "this may hold more settings"
		if j.Program != nil && at == (job.Span{Path: j.Program.Path}) {
			reason = "this program makes no session that can be seen"
		}
		gaps = append(gaps, job.Gap{At: at, Reason: reason + ", so rules about missing settings stay silent"})
	}
	for _, entry := range j.Entries {
		if at := entry.Value.FirstHole(); !at.IsZero() && j.Entry(entry.Name) == entry && isSizing(entry.Name) {
			gaps = append(gaps, job.Gap{At: at, Reason: "the value of " + entry.Name + " is known only at run time"})
		}
	}
	return gaps
}

// isSizing tells the values that rules compute with from names, paths and dates, which most jobs leave to run time.
func isSizing(key string) bool {
	return key == spark.Master || strings.Contains(strings.ToLower(key), "memory") || strings.HasSuffix(key, ".cores") || strings.HasSuffix(key, ".instances")
}

func (o *outcome) presentGaps(gaps []job.Gap) []Unresolved {
	gaps = slices.SortedFunc(slices.Values(gaps), func(a, b job.Gap) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Reason, b.Reason))
	})
	var shown []Unresolved
	for _, gap := range slices.Compact(gaps) {
		if !gap.At.IsZero() {
			shown = append(shown, Unresolved{At: o.position(gap.At), Reason: maskProse(gap.Reason, nil), Project: o.shownRoot})
		}
	}
	return shown
}
