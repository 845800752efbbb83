package lint

import (
	"cmp"
	"encoding/hex"
	"hash/fnv"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/baseline"
	"github.com/sparkvet/sparkvet/lint/config"
	"github.com/sparkvet/sparkvet/lint/redact"
)

// A finding is printable, and still knows its spans.
type finding struct {
	Finding
	places []job.Span
	// fix is nil unless all its edits apply to the files as they are.
	fix *checks.Fix
}

func (o *outcome) present(f checks.Finding) finding {
	shown := finding{Finding: Finding{
		Rule: f.Rule, Level: cmp.Or(o.config.Levels[f.Rule.Name], f.Level), Project: o.shownRoot,
		Message: maskProse(f.Message, f.Entry), Help: maskProse(f.Help, f.Entry),
	}}
	for _, evidence := range append([]checks.Evidence{{At: f.At, Label: f.Label}}, f.Related...) {
		if !evidence.At.IsZero() && !slices.Contains(shown.places, evidence.At) {
			location := o.locate(evidence.At)
			location.Label = maskProse(evidence.Label, f.Entry)
			shown.places, shown.Locations = append(shown.places, evidence.At), append(shown.Locations, location)
		}
	}
	first := shown.Locations[0]
	shown.Identity = baseline.Entry{
		Path: first.RepoPath, Rule: f.Rule.Name, Subject: maskProse(f.Subject, f.Entry),
		Hint: digest(strings.Fields(first.Excerpt)...)[:8],
	}
	if shown.fix = o.applicable(f.Fix); shown.fix != nil {
		shown.Fix = o.presentFix(shown.fix, f.Entry)
	}
	return shown
}

// presentFix returns nil for a fix that cannot be shown without showing a secret.
func (o *outcome) presentFix(fix *checks.Fix, about *job.Entry) *Fix {
	shown := &Fix{Title: maskProse(fix.Title, about), Unsafe: fix.Unsafe}
	for _, edit := range fix.Edits {
		if redact.Line(edit.New) != edit.New || o.secrets().maskLine(job.Literal(edit.Old, edit.At)) != edit.Old {
			return nil
		}
		shown.Edits = append(shown.Edits, Edit{At: o.position(edit.At), New: edit.New})
	}
	return shown
}

func (o *outcome) fingerprint() {
	seen := map[baseline.Entry]int{}
	for i := range o.findings {
		id := o.findings[i].Identity
		o.findings[i].Fingerprint = digest(id.Path, id.Rule, id.Subject, id.Hint, strconv.Itoa(seen[id]))
		seen[id]++
	}
}

// digest is stored in baselines, so it must never change.
func digest(parts ...string) string {
	hash := fnv.New64a()
	for _, part := range parts {
		_, _ = io.WriteString(hash, part+"\x00") // a hash takes everything
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// addTo adds the outcome's findings, jobs and counts to a run's result.
func (o *outcome) addTo(result *Result) {
	for _, f := range o.findings {
		name, line := f.places[f.Changed].Path, f.Locations[f.Changed].Line
		f.LineHash = func() string { return o.lineHash(name, line) }
		result.Findings = append(result.Findings, f.Finding)
	}
	result.Changes = append(result.Changes, o.changes...)
	summary := &result.Summary
	summary.Projects++
	summary.Ignored += o.ignored
	summary.Known += o.known
	summary.Fixed += o.fixed
	o.baseline.account(o)

	gaps := o.addJobs(result)
	for _, r := range o.inOrder() {
		if o.covers(r.path) && (len(r.Launches) > 0 || r.Defaults != nil || r.usesSpark || len(r.Errors) > 0 || len(r.Gaps) > 0) {
			summary.Files++
			gaps = append(gaps, r.Gaps...)
		}
	}
	for _, name := range o.files.Named(config.FileName) {
		if path.Dir(name) != "." && o.covers(name) {
			gaps = append(gaps, job.Gap{At: job.Span{Path: name}, Reason: "this configuration is not read: it is not at the project's root, and does not say root = true"})
		}
	}
	result.Unresolved = append(result.Unresolved, o.presentGaps(gaps)...)
}

// addJobs adds the jobs that were asked about, and returns their gaps. The paths through one launch and
// program count as one job.
func (o *outcome) addJobs(result *Result) (gaps []job.Gap) {
	type identity struct {
		launch      job.Span
		application string
	}
	jobs, unlinked, partial := map[identity]bool{}, map[identity]bool{}, map[identity]bool{}
	for _, j := range o.jobs {
		if !o.asksAboutJob(j) {
			continue
		}
		shown := Job{Job: j, Project: o.shownRoot, Application: o.application(j), Files: o.files, Options: o.config.Checks, Locate: o.locate, Show: showValue}
		own := unknownsOf(j)
		id := identity{application: shown.Application}
		if j.Launch != nil {
			id.launch = j.Launch.At
		}
		if j.Runs() {
			jobs[id] = true
			if len(own) > 0 {
				partial[id] = true
			}
		}
		if isUnlinked(j) {
			unlinked[id] = true
			own = append(own, job.Gap{At: j.Launch.Application.Span(), Reason: "no single file of the project matches this application, so its code is not part of the job"})
		}
		shown.Unresolved = o.presentGaps(own)
		result.Jobs, gaps = append(result.Jobs, shown), append(gaps, own...)
	}
	result.Summary.Jobs += len(jobs)
	result.Summary.Unlinked += len(unlinked)
	result.Summary.Partial += len(partial)
	return gaps
}

func (o *outcome) application(j *job.Job) string {
	switch {
	case j.Program != nil:
		return o.shownPath(j.Program.Path)
	case j.Launch != nil:
		return maskProse(j.Launch.Application.String(), nil)
	}
	return ""
}
