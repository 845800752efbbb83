package checks

import "github.com/sparkvet/sparkvet/job"

// repeats holds back a rule's findings, so that one cause which shows in many places gives one warning.
type repeats struct {
	findings []Finding
	// causes holds the cause of each finding, or nil.
	causes []*sharedCause
	byName memo[causeInFile, *sharedCause]
}

type causeInFile struct {
	path string
	name any
}

type sharedCause struct {
	first  job.Span
	places map[job.Span]bool
	// parts holds the functions or services that the places are in.
	parts map[int]bool
}

// add keeps a finding. Its cause has a comparable name, or is nil; part tells apart the parts of its file.
func (r *repeats) add(finding Finding, name any, part int) {
	var cause *sharedCause
	if name != nil && finding.Level != Note {
		cause = r.byName.get(causeInFile{finding.At.Path, name}, func() *sharedCause {
			return &sharedCause{finding.At, map[job.Span]bool{}, map[int]bool{}}
		})
		cause.places[finding.At], cause.parts[part] = true, true
		if finding.At.Start < cause.first.Start {
			cause.first = finding.At
		}
	}
	r.findings, r.causes = append(r.findings, finding), append(r.causes, cause)
}

// leastRepeats is the number of places, in several parts of a file, from which only the first of a cause warns.
const leastRepeats = 4

func (r *repeats) report(p *Pass) {
	for i, finding := range r.findings {
		if cause := r.causes[i]; cause != nil && len(cause.places) >= leastRepeats && len(cause.parts) > 1 && finding.At != cause.first {
			finding.lower("an earlier warning in this file has the same cause")
		}
		p.Report(finding)
	}
}
