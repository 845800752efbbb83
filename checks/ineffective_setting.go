package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "ineffective-setting",
	Group:   Commands,
	Level:   Note,
	Summary: "A job's own setting does nothing where the job runs.",
	Manual: `Spark says nothing about a setting that its cluster manager does not read (--num-executors on a standalone cluster,
spark.yarn.* on Kubernetes), that its deploy mode or platform has no use for, or whose feature is switched off
(spark.memory.offHeap.size without spark.memory.offHeap.enabled).

Silent for defaults files, for a setting that works in any of the jobs that share it, and when the manager or the switch
is unknown.`,
	Bad: `-- submit.sh --
spark-submit --master yarn --conf spark.memory.offHeap.size=2g s3://artifacts/report.py
`,
	Good: `-- submit.sh --
spark-submit --master yarn --conf spark.memory.offHeap.size=2g \
  --conf spark.memory.offHeap.enabled=true s3://artifacts/report.py
`,
	Settings: checkIneffective,
})

func checkIneffective(p *Pass, j *job.Job) {
	reportIgnoredKeys(p, j)
	for _, entry := range j.Entries {
		reason, help := whyIneffective(j, entry)
		if reason == "" {
			continue
		}
		uses := p.firstUse(entry)
		if uses == nil || slices.ContainsFunc(uses, use.mayWork) {
			continue
		}
		finding := aboutEntry(entry)
		finding.Message = cmp.Or(entry.Flag, entry.Key) + " does nothing " + reason
		finding.Help = cmp.Or(help, "remove it")
		p.Report(finding)
	}
}

func (u use) mayWork() bool {
	reason, _ := whyIneffective(u.job, u.entry)
	return reason == ""
}

// whyIneffective completes "does nothing ...", or returns no reason. The help is empty if removal is the only remedy.
func whyIneffective(j *job.Job, entry *job.Entry) (reason, help string) {
	isOwn := entry.Layer.Origin == job.Launcher || entry.Layer.Origin == job.Code
	if !isOwn || !j.Runs() || !reachesSubmit(entry) || !strings.HasPrefix(entry.Name, spark.Prefix) {
		return "", ""
	}
	manager := j.Manager
	// Where code takes a job off its cluster, the fault is that master, and not the sizes.
	if entry.DroppedFlag() || manager == spark.Local {
		manager = cmp.Or(j.LaunchManager, manager)
	}
	switch needed := spark.SwitchOf(entry.Name); {
	case !j.Platform.Traits().Settable(entry.Name) && !entry.Vague():
		return "on " + string(j.Platform) + ", which does not let jobs set it", ""
	case j.PlatformOwnsMachine():
		return "", ""
	// An operator makes the driver's pod, whatever master the driver then talks to.
	case j.Launch != nil && j.Launch.Manager == spark.Kubernetes && strings.HasPrefix(entry.Name, "spark.kubernetes."):
		return "", ""
	case manager == spark.Standalone && entry.Name == spark.ExecutorInstances:
		// Dynamic allocation starts from this count on any cluster, if the key gets that far.
		if !entry.DroppedFlag() && j.MayAllocateDynamically() {
			return "", ""
		}
		return onManager(manager), "limit the job with --total-executor-cores or spark.cores.max instead"
	case !manager.Uses(entry.Name):
		return onManager(manager), ""
	case !j.DeployMode.Uses(entry.Name):
		return "in " + string(j.DeployMode) + " mode", ""
	case needed != "" && isSwitchedOff(j, needed):
		return "while " + needed + " is off", "remove it, or use " + spelt(j, entry.At, needed, "true")
	}
	return "", ""
}

// isSwitchedOff reports whether a key is provably false. A platform may switch on what Spark leaves off.
func isSwitchedOff(j *job.Job, key string) bool {
	on, known := j.Bool(key)
	return known && !on && j.Certain(key) && (j.Platform == "" || j.Sets(key))
}

// reportIgnoredKeys reports the keys that a platform takes only from fields of its own.
func reportIgnoredKeys(p *Pass, j *job.Job) {
	for _, fault := range faults(j, job.IgnoredKey) {
		p.Report(Finding{
			At: fault.Word.Span(), Subject: fault.Word.String(),
			Message: fmt.Sprintf("%s does nothing inside conf on %s", fault.Word, j.Platform),
			Help:    fmt.Sprintf("set %s beside conf instead", fault.Option),
		})
	}
}
