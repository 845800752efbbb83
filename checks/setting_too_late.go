package checks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/prose"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "setting-too-late",
	Group:   Commands,
	Level:   Warning,
	Summary: "Code sets a key after the thing that it configures has started.",
	Manual: `Spark ignores these without an error:

- A key that is used to start the JVM, such as spark.jars.packages or spark.driver.extraJavaOptions, in code that runs
  under spark-submit or after a first session. In cluster mode, also the size of the driver's container.
- A core or static key in a builder that finds a session running. After stop() it applies again.
- A change to a SparkConf that has already been used.
- PYSPARK_SUBMIT_ARGS, SPARK_LOCAL_DIRS and their like, set once the JVM runs.

A note when the launcher gives the same value, or a list that includes it, or may do so; when only some paths make the
setting; and for a later builder's master. A note, too, for packages that the job seems to get in another way: the
launcher gives them as JARs or under another group, or a Dockerfile or install script fetches them. The keys that
only say how a builder's packages are fetched are notes beside the finding about the packages. Where four or more keys
of a shared builder are lost to one program's earlier session, only the first is a warning.

Silent when the code repeats its own earlier value, when a builder that picks its values by a condition runs again, for a
builder in an except clause that stands in for a failed one, after a conditional stop(), and for the application's name.`,
	Bad: `-- submit.sh --
spark-submit --master yarn report.py
-- report.py --
from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.jars.packages", "com.example:reader:2.0").getOrCreate()
`,
	Good: `-- submit.sh --
spark-submit --master yarn --packages com.example:reader:2.0 report.py
-- report.py --
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
`,
	Settings: checkTooLate,
})

func checkTooLate(p *Pass, j *job.Job) {
	var found repeats
	defer found.report(p)
	for _, entry := range j.Entries {
		hasOwnRule := entry.SetBy(job.SetAtRuntime) || isDriverMemoryInCode(entry)
		if entry.Fate != job.TooLate || hasOwnRule || lossIsHarmless(j, entry) || isRepeatedLater(entry) {
			continue
		}
		finding := aboutEntry(entry)
		finding.Message = whyTooLate(entry)
		finding.Help = p.inTime(j, entry)
		if entry.SetBy(job.SetSubmitArgs) {
			// The variable is one mistake, however many options it holds.
			finding.At, finding.Subject = entry.Step.At, spark.SubmitArgsVariable
		}
		finding.Related = whatCameFirst(j, entry)
		winner := j.Entry(entry.Name)
		if supplies(winner, entry) {
			finding.Help = p.removal(entry)
			finding.Related = []Evidence{{winner.At, "already gives this value"}}
		}
		if at := misplacedOption(j, entry); !at.IsZero() {
			finding.Level, finding.Help = Note, p.removal(entry)+", once the launcher's option stands before the application"
			finding.Related = []Evidence{{at, "would give this value"}}
		}
		if finding.Level == Note || entry.Conditional || mayGetAnyway(j, entry) || tunesPackages(entry) {
			finding.Level = Note
		} else if file := p.supplierOf(j, entry); file != "" {
			finding.lower(file + " seems to supply the libraries")
			finding.Help = "keep it only if plain python runs this code too"
		}
		// Where a shared builder serves other programs well, the one mistake is this program's earlier session.
		var cause any
		if entry.Live && p.worksElsewhere(entry) {
			cause = entry.Step
		}
		found.add(finding, cause, entry.At.Start)
	}
}

// misplacedOption returns the option that would give what an entry asks for, if it did not follow the application.
func misplacedOption(j *job.Job, entry *job.Entry) job.Span {
	for _, fault := range lateOptions(j) {
		option, _ := spark.SubmitOptionNamed(fault.Option)
		given := job.Entry{Name: option.Key, Setting: job.Setting{Value: fault.Value}}
		if key, _, _ := strings.Cut(fault.Value.String(), "="); isSparkPair(fault) {
			given.Name, given.Value = key, fault.Value.From(len(key)+len("="))
		}
		if given.Name == entry.Name && supplies(&given, entry) {
			return optionSpan(fault)
		}
	}
	return job.Span{}
}

// isRepeatedLater reports whether the same builder always sets a launch-time key again. The finding stands there.
func isRepeatedLater(entry *job.Entry) bool {
	isLater := func(s job.Setting) bool { return s.At.Path == entry.At.Path && s.At.Start > entry.At.Start }
	return spark.AtLaunch(entry.Name) && slices.ContainsFunc(withSameKey(entry), isLater)
}

// withSameKey returns the settings of an entry's key that its builder always makes along with it, its own included.
func withSameKey(entry *job.Entry) []job.Setting {
	var same []job.Setting
	for _, setting := range entry.Layer.Settings {
		if setting.Key == entry.Key && slices.Equal(setting.When, entry.When) {
			same = append(same, setting)
		}
	}
	return same
}

// inTime says where a setting would take effect. Lists do not add up, so a second one must join the first.
func (p *Pass) inTime(j *job.Job, entry *job.Entry) string {
	if j.Platform == spark.Glue && strings.HasPrefix(entry.Name, "spark.jars.") {
		return "give Glue the JARs with --extra-jars, and keep this only for runs outside Glue"
	}
	value := moved(j, entry)
	if entry.Name == spark.Packages && value != job.Hole {
		var packages []string
		for _, setting := range withSameKey(entry) {
			if setting.Value.Known() {
				packages = append(packages, setting.Value.String())
			}
		}
		value = strings.Join(slices.Compact(packages), ",")
	}
	switch winner := j.Entry(entry.Name); {
	case winner != nil && spark.Items(entry.Name, value) != nil:
		return p.removal(entry) + ", and " + joinList(winner, value)
	case isInEnvironment(entry):
		return p.removal(entry) + ", and " + beforeStart(j, entry.Name, value)
	}
	return p.removal(entry) + beforeSession(j, entry.Name, value)
}

// joinList says how the list in force gets the items of another, without holding two versions of one.
func joinList(list *job.Entry, value string) string {
	if value == job.Hole {
		return "add its items to the list in " + list.At.Path
	}
	have := itemsOf(list)
	var missing, rivals, steps []string
	for _, item := range spark.Items(list.Name, value) {
		isRival := func(other string) bool { return spark.ItemName(list.Name, other) == spark.ItemName(list.Name, item) }
		switch {
		case slices.Contains(have, item):
		case slices.ContainsFunc(have, isRival):
			rivals = append(rivals, item)
		default:
			missing = append(missing, item)
		}
	}
	if missing != nil {
		steps = append(steps, "add "+prose.List(missing)+" to the list in "+list.At.Path)
	}
	if rivals != nil {
		steps = append(steps, "if you need "+prose.List(rivals)+", replace what "+list.At.Path+" gives for the same name")
	}
	return cmp.Or(strings.Join(steps, "; "), "rely on the list in "+list.At.Path)
}

// lossIsHarmless reports whether a setting that came too late asked for nothing that the job lacks.
func lossIsHarmless(j *job.Job, entry *job.Entry) bool {
	winner := j.Entry(entry.Name)
	switch {
	case entry.Name == spark.AppName, entry.Vague():
		return true
	case entry.SetBy(job.SetEnvironment) && entry.Name == entry.Key: // a variable that stands for no key
		return true
	case winner != nil && winner.InCode() && winner.Value.String() == entry.Value.String():
		return true
	}
	// Code that also runs elsewhere says these; a platform has settled them already.
	return j.HandedSession() && (entry.Name == spark.Master || entry.Name == "spark.sql.catalogImplementation")
}

// mayGetAnyway reports whether the job has, or may have, what a lost setting asks for.
func mayGetAnyway(j *job.Job, entry *job.Entry) bool {
	winner := j.Entry(entry.Name)
	switch {
	case entry.Name == spark.Master: // a helper names one for the runs in which it comes first
		return true
	case winner != nil:
		return !differ(entry, winner) || supplies(winner, entry)
	case entry.Name == spark.SubmitDeployMode:
		return j.DeployMode == "" || entry.Value.String() == string(j.DeployMode)
	}
	// What Glue has set and started before a notebook's first cell is not documented.
	return j.HandedSession() && (!j.Unset(entry.Name) || j.Platform == spark.Glue)
}

func whyTooLate(entry *job.Entry) string {
	switch {
	case entry.SetBy(job.SetSubmitArgs):
		return "PYSPARK_SUBMIT_ARGS is only read when pyspark starts the JVM, which already runs, so this is ignored"
	case entry.SetBy(job.SetEnvironment):
		return entry.Key + " is only read when the JVM starts, and it already runs, so this is ignored"
	case entry.SetBy(job.SetAfterUse):
		return "no session reads this SparkConf afterwards, so " + entry.Key + " is ignored"
	case spark.AtLaunch(entry.Name):
		return entry.Key + " is only read when the driver's JVM starts, and it already runs, so this is ignored"
	case entry.Live:
		return "a session already runs, and keeps the " + entry.Key + " that it started with"
	}
	return "in cluster mode the driver's container is sized before the program runs, so " + entry.Key + " is ignored"
}
