package checks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "broken-submit",
	Group:   Commands,
	Level:   Error,
	Summary: "spark-submit refuses the command line.",
	Manual: `The job never starts. spark-submit stops at an option that it does not know (it takes no abbreviations), an option
without its value, a ` + "`--conf`" + ` without ` + "`=`" + `, and a command without an application. The last usually means that a long command
was cut: a line lacks its backslash, a space follows one, or a comment or an empty line stands among the options. It
also takes the first word that belongs to no option for the application, such as a second pair after one ` + "`--conf`" + `.

Under plain python, ` + "`PYSPARK_SUBMIT_ARGS`" + ` becomes such a command line, and must end in ` + "`pyspark-shell`" + `.

Silent where an unknown word or a placeholder may supply what is missing, and for a value that only the path past every
branch of a script leaves empty.`,
	Bad: `-- submit.sh --
spark-submit \
  --master yarn \
  --executor-memory 4g
  s3://artifacts/report.py
`,
	Good: `-- submit.sh --
spark-submit \
  --master yarn \
  --executor-memory 4g \
  s3://artifacts/report.py
`,
	Settings: checkSubmit,
})

func checkSubmit(p *Pass, j *job.Job) {
	if j.Launch != nil {
		reportBroken(p, j, j.Launch)
	}
	// Where the JVM already runs, nothing reads PYSPARK_SUBMIT_ARGS.
	if j.Program == nil || j.LauncherStartsJVM() {
		return
	}
	for _, steps := range j.Program.AllSteps() {
		if first := slices.IndexFunc(steps, func(step job.Step) bool { return step.Kind == job.StartSession }); first >= 0 {
			steps = steps[:first]
		}
		for i, step := range steps {
			replaced := slices.ContainsFunc(steps[i+1:], func(later job.Step) bool { return later.Submit != nil && len(later.When) == 0 })
			if step.Submit != nil && !replaced {
				reportBroken(p, j, step.Submit)
			}
		}
	}
}

func reportBroken(p *Pass, j *job.Job, launch *job.Launch) {
	for _, fault := range launch.Faults {
		finding := Finding{At: fault.Word.Span(), Subject: fault.Option}
		switch fault.Kind {
		case job.UnknownOption:
			describeUnknownOption(&finding, fault.Word)
		case job.RecentOption:
			option, _ := spark.SubmitOptionNamed(fault.Option)
			if !j.Versions.Before(option.Since) {
				continue
			}
			finding.Message = fmt.Sprintf("spark-submit refuses %s in Spark %s: it came with %s", option.Name, j.Versions.Newest, option.Since)
			finding.Help = "remove it"
		case job.MissingValue:
			finding.Message = fmt.Sprintf("%s has no value, so the job does not start", fault.Option)
			finding.Help = "give it a value, or remove it"
		case job.MissingPair:
			finding.Message = "--conf needs key=value in one word, so spark-submit refuses this"
			finding.Help = "join the key and its value with =, without spaces"
		case job.NoApplication:
			describeNoApplication(&finding, fault.Cut)
		case job.JoinedOption:
			finding.Message = fmt.Sprintf("%s is joined to the value before it, so the job does not start", fault.Option)
			finding.Help = "put a space between them"
		case job.StrayWord:
			describeStrayWord(&finding, fault)
		case job.NoPySparkShell:
			finding.Subject = spark.PySparkShell
			finding.Message = "PYSPARK_SUBMIT_ARGS does not end in pyspark-shell, so the JVM exits and the first session fails with JAVA_GATEWAY_EXITED"
			finding.Help = "add pyspark-shell as the last word"
		default:
			continue
		}
		p.Report(finding)
	}
}

func describeUnknownOption(finding *Finding, word job.Text) {
	// What follows the name may be a secret.
	name := word.Slice(0, strings.IndexAny(word.String()+" ", " ="))
	finding.Subject = name.String()
	finding.Message = fmt.Sprintf("spark-submit has no option %s, so the job does not start", name)
	finding.Help = "remove it, or move it after the application if it is the application's own"
	meant, ok := spark.SuggestSubmitOption(name.String())
	switch {
	case strings.HasPrefix(word.String(), "-c="):
		finding.Message = "spark-submit takes no = after -c, so the job does not start"
		finding.Help = "write --conf in place of -c"
	case strings.HasPrefix(word.String(), "-D"), strings.HasPrefix(word.String(), "-X"):
		finding.Help = "quote it together with the other Java options"
	case ok && name.Len() < word.Len():
		finding.Message = fmt.Sprintf("%s and what follows it reach spark-submit as one word, which it refuses", name)
		finding.Help = "pass the option and its value as two words"
	case ok:
		finding.Help, finding.Fix = "did you mean "+meant+"?", replace(name, meant)
	default:
		key := spark.Prefix + strings.TrimPrefix(strings.TrimLeft(name.String(), "-"), spark.Prefix)
		for _, candidate := range []string{key, strings.ReplaceAll(key, "-", ".")} {
			if _, exists := spark.Lookup(candidate, spark.Versions{}); exists {
				finding.Help = "write it as --conf " + candidate + "=VALUE"
			}
		}
	}
}

func describeStrayWord(finding *Finding, fault job.Fault) {
	finding.Message = fmt.Sprintf("spark-submit takes this word after %s for the application, so the job does not start", fault.Option)
	finding.Help = "quote a value that holds spaces, and write a list with commas alone"
	if option, _ := spark.SubmitOptionNamed(fault.Option); option.Switch {
		finding.Help = "remove it: " + option.Name + " takes no value"
	} else if word := fault.Word.String(); strings.HasPrefix(word, spark.Prefix) && strings.Contains(word, "=") {
		finding.Help = "put --conf before each key=value"
	}
}

var cutCauses = [...]struct{ cause, label, help string }{
	job.LostBackslash:       {"this line lacks its backslash", "the command ends here", "end the line with a space and a backslash"},
	job.SpaceAfterBackslash: {"a space follows this backslash", "escapes the space, not the end of the line", "make the backslash the last character of its line"},
	job.CommentInCommand:    {"this comment cuts the command", "the command ends here", "move the comment above the command"},
	job.BlankLine:           {"an empty line follows this backslash", "the command ends after this", "remove the empty line"},
}

func describeNoApplication(finding *Finding, cut job.Cut) {
	finding.Subject = "application"
	finding.Message = "spark-submit is given no application, so it stops with an error"
	finding.Help = "name the .py or .jar file after the options"
	if cut.Kind == 0 {
		return
	}
	about := cutCauses[cut.Kind]
	finding.At, finding.Label, finding.Help = cut.At, about.label, about.help
	finding.Message = about.cause + ", so spark-submit gets no application"
	finding.Related = []Evidence{{cut.Rest.Span(), "runs as a command of its own"}}
}
