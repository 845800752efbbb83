package checks

import (
	"slices"

	"github.com/sparkvet/sparkvet/job"
)

var _ = register(&Rule{
	Name:    "duplicate-key",
	Group:   Commands,
	Level:   Warning,
	Summary: "One file, command or builder gives a key two different values.",
	Manual: `Spark keeps one of the values and says nothing, so whoever edits the other sees no change. The later value wins, except
that most dedicated flags beat their --conf twin, and a key's current name beats its old one.

Silent for equal values (3G and 3072m), for a value that only some paths override, for one dict or file that is
layered over another, and where both values come too late to count.`,
	Bad: `-- spark-defaults.conf --
spark.executor.memory 4g
spark.executor.cores  4
spark.executor.memory 8g
`,
	Good: `-- spark-defaults.conf --
spark.executor.memory 8g
spark.executor.cores  4
`,
	Settings: checkDuplicates,
})

// A declaration is one key in one file, command, builder or dict.
type declaration struct {
	layer      *job.Layer
	group      job.Span
	path, name string
}

func declarationOf(e *job.Entry) declaration { return declaration{e.Layer, e.Group, e.At.Path, e.Name} }

func checkDuplicates(p *Pass, j *job.Job) {
	entries := contestedEntries(j)
	winners := map[declaration]*job.Entry{}
	for _, entry := range entries {
		earlier := winners[declarationOf(entry)]
		if earlier == nil || usesOldName(earlier) || !usesOldName(entry) {
			winners[declarationOf(entry)] = entry
		}
	}
	for _, entry := range entries {
		winner := winners[declarationOf(entry)]
		if winner == entry && losesToOwnFlag(j, entry) {
			winner = entry.By
		}
		if winner.At == entry.At || !differ(entry, winner) || !alwaysTogether(entry, winner) || p.isSlot(entry) {
			continue
		}
		finding := aboutEntry(entry)
		finding.Message = entry.Name + " is set twice, and this value is lost"
		finding.Related = []Evidence{{winner.At, "this one wins"}}
		finding.Help = "remove the one that is not meant"
		if itemsOf(entry) != nil {
			finding.Help = "values do not add up: join both in one setting"
		}
		p.Report(finding)
	}
}

// contestedEntries returns the declarations of the keys that lose somewhere. Most keys are set once, and never do.
// Where a setting comes too late, none of its values wins.
func contestedEntries(j *job.Job) []*job.Entry {
	contested := map[string]bool{}
	for _, entry := range j.Entries {
		if entry.Fate != job.InForce {
			contested[entry.Name] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(j.Entries), func(entry *job.Entry) bool {
		return !contested[entry.Name] || !isDeclaration(entry) || entry.Late()
	})
}

func usesOldName(entry *job.Entry) bool { return entry.Key != entry.Name }

// losesToOwnFlag reports whether a key in an operator's own conf={...} loses to an argument of the same call.
func losesToOwnFlag(j *job.Job, entry *job.Entry) bool {
	if j.Launch == nil || entry.Layer.Style != job.OperatorKwargs || entry.Fate != job.Overridden {
		return false
	}
	inCall := func(e *job.Entry) bool {
		return e.Layer == entry.Layer && e.At.Path == j.Launch.At.Path && e.At.Start > j.Launch.At.Start
	}
	return entry.Flag == "" && entry.By.Flag != "" && inCall(entry) && inCall(entry.By)
}

// isDeclaration reports whether an entry states a job's configuration. Variables and a running session's keys are
// meant to be reassigned.
func isDeclaration(entry *job.Entry) bool {
	if entry.IsVariable() || entry.Vague() {
		return false
	}
	return !entry.InCode() || entry.SetBy(job.StartSession, job.SetSubmitArgs)
}

// alwaysTogether reports whether every path that makes one setting makes the other.
func alwaysTogether(a, b *job.Entry) bool {
	if a.InCode() {
		return slices.Equal(a.When, b.When)
	}
	return !a.Conditional && !b.Conditional
}
