package checks

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "invalid-value",
	Group:   Commands,
	Level:   Error,
	Summary: "Spark refuses a setting's value.",
	Manual: "Spark takes whole sizes only (`1536m`, never `1.5g` or `4Gi`), `true` or `false` for a switch, and numbers within\n" +
		"each key's range. A heap without a unit is read as bytes. A client-mode or Kubernetes driver's heap is pasted into\n" +
		"`-Xmx`, so `2gb` stops the JVM. Java options may not hold `-Xmx`, and `yarn-client` is no longer a master.\n\n" +
		"In a properties file, quotes, a trailing `# comment` and `$NAME` are part of the value. Where Spark accepts the result,\n" +
		"as for a queue's name, the comment is a warning.\n\n" +
		"Also a warning: a value that is refused only in a deploy mode or with a feature that may not apply, and one that\n" +
		"Spark never reads because another setting wins or it is for another cluster manager. A note for `auto` shuffle\n" +
		"partitions in code that nothing launches, which is most likely a Databricks job, and for `yarn-client` and\n" +
		"`yarn-cluster` where the release is unknown and the project shows Spark 2.\n\n" +
		"Silent for:\n\n" +
		"- values that are not known until run time, and those that any release which may apply accepts;\n" +
		"- placeholders, words that a script replaces with sed, and `$NAME` in a file that the project seems to fill in;\n" +
		"- a default that code tests or mends first, and an empty string, 0 or -1 that comes through a variable;\n" +
		"- `${env:...}` references where Spark expands them, and `auto` shuffle partitions on Databricks.",
	Bad: `-- spark-defaults.conf --
spark.executor.memory  1.5g
`,
	Good: `-- spark-defaults.conf --
spark.executor.memory  1536m
`,
	Settings: checkValues,
})

func checkValues(p *Pass, j *job.Job) {
	for _, entry := range j.Entries {
		isRead := reachesSpark(entry) || isUnreadableFlag(j, entry)
		if !isRead || entry.Value.IsZero() {
			continue
		}
		if finding, found := p.trailingComment(j, entry); found {
			p.Report(finding)
		} else if refusal := p.refusalOf(j, entry); refusal.Reason != "" && !p.isSlot(entry) {
			p.Report(p.refusedValue(j, entry, refusal))
		} else if entry.Float {
			finding := aboutEntry(entry)
			finding.Message = "spark.conf.set raises Py4JError for a float: it takes strings, integers and booleans"
			finding.Help = "pass the value as a string"
			p.Report(finding)
		}
	}
}

// isUnreadableFlag reports whether spark-submit refuses a number in a flag that it would go on to drop.
func isUnreadableFlag(j *job.Job, entry *job.Entry) bool {
	if !entry.DroppedFlag() {
		return false
	}
	key, _ := spark.Lookup(entry.Name, j.Versions)
	return !key.Accepts(entry.Value.String())
}

func (p *Pass) refusalOf(j *job.Job, entry *job.Entry) spark.Refusal {
	value, name := entry.Value.String(), entry.Key
	if entry.IsVariable() {
		name = entry.Name
	}
	// An empty variable counts as unset, and an application may read an empty value as it likes.
	if value == "" && (entry.IsVariable() || p.inApplicationFile(j, entry)) {
		return spark.Refusal{}
	}
	if _, isSize := spark.SizeMiB(name, value); isSize && spark.IsHeap(name) && liftsHeapFloor(j) {
		return spark.Refusal{}
	}
	if p.keepsVariable(j, entry) {
		return spark.Refusal{
			Reason: "Spark does not expand a shell variable in a properties file",
			Advice: "write the value itself, or give it on the command line",
		}
	}
	return j.Deployment().Refusal(name, strings.ReplaceAll(value, job.Hole, "${}"))
}

// keepsVariable reports whether a $NAME reaches Spark as it is written, in a key that cannot take it.
func (s *Subject) keepsVariable(j *job.Job, entry *job.Entry) bool {
	value, file := entry.Value.String(), entry.At.Path
	if !strings.Contains(value, "$") || (!spark.IsDefaultsFile(file) && !inNamedFile(j, entry)) {
		return false
	}
	isTemplate := strings.Contains(strings.ToLower(file), "template")
	return j.Deployment().RefusesVariable(entry.Key, value) && !isTemplate && s.Setup.Renders(file) == ""
}

func (p *Pass) refusedValue(j *job.Job, entry *job.Entry, refusal spark.Refusal) Finding {
	finding := aboutEntry(entry)
	value := entry.Value.String()
	if _, quoted := spark.Unquote(value); quoted {
		refusal.Reason = "the quotes are part of the value, and " + refusal.Reason
	} else if spark.Trim(value) == "" {
		refusal.Reason = "it is empty, and " + refusal.Reason
	}
	what := "this value of " + entry.Name
	if isPlainWord(value) {
		what = value + " for " + entry.Name
	}
	finding.Message = fmt.Sprintf("Spark refuses %s: %s", what, refusal.Reason)
	switch {
	case entry.Fate == job.Overridden:
		finding.Level = Warning
		finding.Message = fmt.Sprintf("Spark would refuse %s if it were not overridden: %s", what, refusal.Reason)
		finding.Related = []Evidence{{entry.By.At, "overrides it"}}
	case refusal.Only != "":
		finding.Level, finding.Message = doubtfulLevel(j, entry, refusal), refusal.Only+", "+finding.Message
	case !j.Manager.Loads(entry.Name):
		finding.Level = Warning
		finding.Message += fmt.Sprintf("; %s the key is not read", onManager(j.Manager))
	}
	if refusal.Spark2Accepts {
		p.lowerForSpark2(j, &finding, "accepts")
	}
	finding.Help = refusal.Advice
	if refusal.Instead != "" {
		finding.Help, finding.Fix = "write "+refusal.Instead, p.replaceValue(entry, refusal.Instead)
		// A unit that Spark would not have supplied is a guess.
		if spark.IsHeap(entry.Name) && spark.IsBare(value) && !spark.SameValue(entry.Name, value, refusal.Instead) {
			finding.Fix.Unsafe = true
		}
	}
	return finding
}

// doubtfulLevel is the level of a refusal that holds only in some circumstance.
func doubtfulLevel(j *job.Job, entry *job.Entry, refusal spark.Refusal) Level {
	switch {
	case refusal.Only != spark.OutsideDatabricks:
		return Warning
	case j.UnderSubmit() || spark.IsDefaultsFile(entry.At.Path): // Databricks has neither
		return Error
	case j.Launch == nil && j.Program != nil: // most likely a Databricks job
		return Note
	}
	return Warning
}

// isPlainWord reports whether a value is short and simple enough to be neither a secret nor a mess in a message.
func isPlainWord(value string) bool {
	const longest = 16
	isUnusual := func(r rune) bool { return r <= ' ' || r > '~' }
	return value != "" && len(value) <= longest && !strings.ContainsFunc(value, isUnusual)
}

// trailingComment reports a comment that a properties file makes part of a value.
func (p *Pass) trailingComment(j *job.Job, entry *job.Entry) (Finding, bool) {
	value := entry.Value.String()
	start := commentStart(value)
	if entry.Layer.Style != job.PropertiesLine || start < 0 {
		return Finding{}, false
	}
	meant := strings.TrimRight(value[:start], " \t")
	finding := aboutEntry(entry)
	finding.Message = fmt.Sprintf("the comment is part of the value of %s, since a properties file has no trailing comments", entry.Name)
	if entry.Fate == job.InForce && j.Deployment().Refuses(entry.Key, meant+" #") {
		finding.Message += ", and Spark refuses the result"
	} else {
		finding.Level = Warning
	}
	finding.Help = "move the comment to a line of its own"
	// In a ConfigMap the lines are indented, or are all in one string.
	c, ok := p.cursorAt(entry.KeyAt)
	if !ok || !c.startsLine() {
		return finding, true
	}
	tail := entry.Value.From(len(meant))
	finding.Fix = &Fix{Title: "move the comment above its line", Edits: []Edit{
		{entry.KeyAt, entry.Key, value[start:] + "\n" + c.before + entry.Key},
		{tail.Span(), tail.String(), ""},
	}}
	return finding, true
}

// commentStart returns where a comment starts in a value, or -1. Neither "#fff" nor "Job #1" holds one.
func commentStart(value string) int {
	if strings.HasPrefix(value, "# ") {
		return 0
	}
	for i := 1; i < len(value); i++ {
		afterBlank := value[i-1] == ' ' || value[i-1] == '\t'
		beforeDigit := i+1 < len(value) && unicode.IsDigit(rune(value[i+1]))
		if value[i] == '#' && afterBlank && !beforeDigit {
			return i
		}
	}
	return -1
}
