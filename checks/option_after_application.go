package checks

import (
	"fmt"
	"strings"

	"github.com/sparkvet/sparkvet/internal/prose"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "option-after-application",
	Group:   Commands,
	Level:   Warning,
	Summary: "An option of spark-submit follows the application, so Spark never sees it.",
	Manual: `spark-submit reads options up to the application, and hands everything after it to the application without a word.
The job runs without the setting, or the application stops at an argument that it does not expect. One finding, at
the first such option, covers a whole command.

Silent for an option that the application declares. Where the application cannot be read, or may take options that it
does not declare, names that many programs use (` + "`--name`, `--files`, `--master`, `--queue`" + `) are silent too.`,
	Bad: `-- submit.sh --
spark-submit --master yarn s3://artifacts/report.py --executor-memory 8g
`,
	Good: `-- submit.sh --
spark-submit --master yarn --executor-memory 8g s3://artifacts/report.py
`,
	Settings: checkLateOptions,
})

func checkLateOptions(p *Pass, j *job.Job) {
	late := lateOptions(j)
	if len(late) == 0 {
		return
	}
	first, them := late[0], "it"
	finding := Finding{At: optionSpan(first), Subject: first.Option}
	key, value, _ := strings.Cut(first.Value.String(), "=")
	if isSparkPair(first) {
		finding.Subject += " " + key
	}
	finding.Message = finding.Subject + " follows the application, so spark-submit passes it on as an argument and Spark never sees it"
	finding.Related = []Evidence{{j.Launch.Application.Span(), "spark-submit's options end here"}}
	if len(late) > 1 {
		them = "them"
		finding.Message = fmt.Sprintf("%s and %s follow the application, so spark-submit passes them on as arguments and Spark never sees them",
			finding.Subject, prose.Count(len(late)-1, "more option"))
	}
	for _, fault := range late[1:] {
		finding.Related = append(finding.Related, Evidence{optionSpan(fault), "lost too"})
	}
	finding.Help = "move " + them + " before the application"
	finding.Fix = moveOptions(finding.Help, late)
	if style := launcherStyle(j.Launch); style != job.SubmitFlags {
		finding.Help = "move " + them + " from the arguments to the launcher's own settings"
		if isSparkPair(first) && first.Value.Known() && spark.Secrets(key, value) == nil {
			finding.Help += ": " + Spell(style, key, value)
		}
	}
	p.Report(finding)
}

// moveOptions returns the fix that moves options before the application in their order, if all can be moved.
func moveOptions(title string, late []job.Fault) *Fix {
	var moved strings.Builder
	var removals []Edit
	for _, fault := range late {
		if fault.Move == nil {
			return nil
		}
		moved.WriteString(fault.Move.Text)
		removals = append(removals, Edit{fault.Move.From, fault.Move.Text, ""})
	}
	return &Fix{Title: title, Edits: append([]Edit{{late[0].Move.To, "", moved.String()}}, removals...)}
}
