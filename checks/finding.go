package checks

import (
	"fmt"
	"slices"

	"github.com/sparkvet/sparkvet/job"
)

// Level says how much a finding matters.
type Level int

// The levels, in rising order.
const (
	Note    Level = iota + 1 // advice
	Warning                  // a maintainer would act
	Error                    // Spark refuses it, or provably ignores what was asked
)

var levelNames = []string{Note: "note", Warning: "warning", Error: "error"}

func (l Level) String() string { return levelNames[l] }

// ParseLevel reads a level's name.
func ParseLevel(name string) (Level, error) {
	if i := slices.Index(levelNames, name); i > 0 {
		return Level(i), nil
	}
	return 0, fmt.Errorf("unknown level %q: use error, warning or note", name)
}

// Finding is one mistake.
type Finding struct {
	Rule *Rule
	// Level is the rule's own unless the check sets another.
	Level Level
	// Message says what will happen.
	Message string
	// At is the place to edit, and Label a few words to print under it.
	At      job.Span
	Label   string
	Related []Evidence
	// Help is the remedy.
	Help string
	// Subject names what the finding is about, such as a key or a method. With the rule and the path it
	// identifies the finding in a baseline, so it holds no position and no value.
	Subject string
	// Entry is the setting at fault, if there is one.
	Entry *job.Entry
	Fix   *Fix
	// Jobs are the jobs whose settings the finding is about.
	Jobs []*job.Job
}

// lower makes a finding a note, and says why.
func (f *Finding) lower(why string) {
	f.Level, f.Message = Note, f.Message+"; but "+why
}

// Evidence is another place that bears on a finding.
type Evidence struct {
	At    job.Span
	Label string
}

// evidence returns a related place, unless it is nowhere.
func evidence(at job.Span, label string) []Evidence {
	if at.IsZero() {
		return nil
	}
	return []Evidence{{at, label}}
}

// aboutEntry starts a finding at a setting.
func aboutEntry(entry *job.Entry) Finding {
	return Finding{At: entry.At, Entry: entry, Subject: entry.Name}
}

// whatCameFirst points at what started the JVM or the session that an entry comes too late for.
func whatCameFirst(j *job.Job, entry *job.Entry) []Evidence {
	programStartedIt := !j.HandedSession() && (entry.Live || !j.LauncherStartsJVM())
	first := j.FirstSession()
	switch {
	case programStartedIt && first != nil && slices.Index(j.Steps, first) < slices.Index(j.Steps, entry.Step):
		return []Evidence{{first.At, "the first session starts here"}}
	case j.LauncherStartsJVM():
		return []Evidence{{j.Launch.At, "starts Spark before the program runs"}}
	}
	return nil
}
