package checks

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
)

// written identifies a setting across the jobs that share it.
type written struct {
	path  string
	start int
	key   string
}

func whereWritten(entry *job.Entry) written { return written{entry.At.Path, entry.At.Start, entry.Key} }

// A use is a setting as one of the jobs that share it experiences it.
type use struct {
	job   *job.Job
	entry *job.Entry
}

// usesOf returns every job's view of a setting, in the order of the jobs.
func (s *Subject) usesOf(entry *job.Entry) []use {
	s.indexUses.Do(func() {
		s.uses = map[written][]use{}
		for _, j := range s.Jobs {
			for _, e := range j.Entries {
				s.uses[whereWritten(e)] = append(s.uses[whereWritten(e)], use{j, e})
			}
		}
	})
	return s.uses[whereWritten(entry)]
}

// firstUse returns usesOf for the first job that has a setting and nil for the others, so that work which
// spans them all is done once.
func (s *Subject) firstUse(entry *job.Entry) []use {
	if uses := s.usesOf(entry); len(uses) > 0 && uses[0].entry == entry {
		return uses
	}
	return nil
}

// worksElsewhere reports whether a setting takes effect in any job that shares it, and is launched or imports it.
func (s *Subject) worksElsewhere(entry *job.Entry) bool {
	return s.working.get(whereWritten(entry), func() bool {
		return slices.ContainsFunc(s.usesOf(entry), func(u use) bool {
			imports := entry.InCode() && u.job.Program.Path != entry.At.Path
			return u.entry.Fate == job.InForce && (u.job.Launch != nil || imports)
		})
	})
}

// removal starts the remedy for a setting that one job ignores.
func (s *Subject) removal(entry *job.Entry) string {
	if s.worksElsewhere(entry) {
		return "keep it for the jobs in which it works"
	}
	return "remove it here"
}

// overriddenDefault returns the defaults file's entry for a key if this job's own settings override it, and it is
// in force in no other job. Otherwise it returns nil.
func (s *Subject) overriddenDefault(j *job.Job, key string) *job.Entry {
	for _, entry := range slices.Backward(j.Entries) {
		if entry.Name != key || entry.Layer.Origin != job.Defaults {
			continue
		}
		if entry.Fate != job.Overridden || slices.Contains(j.Defaults, entry.By.Layer) || s.worksElsewhere(entry) {
			break
		}
		return entry
	}
	return nil
}

// reportForNextJob reports a finding about an overriddenDefault.
func (p *Pass) reportForNextJob(finding Finding) {
	finding.Level = Note
	finding.Message = "every job overrides this default, but for the next one that does not, " + finding.Message
	p.Report(finding)
}

// mayOnlyRestore reports whether code sets a key, under a condition, to the value that a builder gave it. The
// condition is usually that the value differs, so the call never runs.
func (s *Subject) mayOnlyRestore(j *job.Job, entry *job.Entry) bool {
	if len(entry.Step.When)+len(entry.When) == 0 {
		return false
	}
	return agree(entry, j.Entry(entry.Name)) || slices.ContainsFunc(s.usesOf(entry), func(u use) bool { return u.entry.Fate == job.InForce })
}
