package checks

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "tmp-local-dir",
	Group:   Headline,
	Level:   Warning,
	Summary: "Shuffle and spill files go to a temporary folder.",
	Manual: `Spark writes shuffle output, spills and cached blocks under SPARK_LOCAL_DIRS, else spark.local.dir. /tmp and /var/tmp
are usually on the small system disk, where cleaners delete files that a long job still needs. /dev/shm is memory.

YARN executors ignore the setting, and on Kubernetes it only names the mount point of an emptyDir volume. In their
cluster mode the finding is a note; in client mode the driver still uses the folder. Standalone executors take their
folders from their worker, so a job's own setting reaches only its driver.

Also a note: a bad default that every job overrides; a folder that a script makes a link or a mount point; a standalone
cluster that names no scratch space at all; and, where one file gives the same SPARK_LOCAL_DIRS to four or more containers,
each but the first.

Silent for a value that loses to a better one, for a folder on a mounted volume, and where the platform owns the machine.`,
	Bad: `-- spark-defaults.conf --
spark.local.dir /tmp/spark
`,
	Good: `-- spark-defaults.conf --
spark.local.dir /mnt/disk1/spark,/mnt/disk2/spark
`,
	Project: func(p *Pass) {
		checkScratch(p)
		checkUnsetScratch(p)
	},
})

func checkScratch(p *Pass) {
	var found repeats
	for _, j := range p.Jobs {
		if j.PlatformOwnsMachine() {
			continue
		}
		entry := j.Entry(spark.LocalDir)
		if finding, ok := p.temporaryScratch(j, entry); ok && entry.IsVariable() && j.Launch != nil {
			found.add(finding, entry.Value.String(), j.Launch.At.Start)
		} else if ok {
			p.Report(finding)
		}
		if finding, ok := p.temporaryScratch(j, p.overriddenDefault(j, spark.LocalDir)); ok {
			p.reportForNextJob(finding)
		}
	}
	found.report(p)
}

var temporaryFolders = []struct{ path, risk string }{
	{"/tmp", "usually a small system disk that a large shuffle fills"},
	{"/var/tmp", "usually a small system disk that a large shuffle fills"},
	{"/dev/shm", "which is memory, so a spill frees none"},
}

// temporaryFolder returns the first temporary folder that a list of scratch folders leads into.
// One on a mounted volume is temporary in name only.
func temporaryFolder(launch *job.Launch, list string) (folder, risk string) {
	for dir := range strings.SplitSeq(list, ",") {
		dir = path.Clean(strings.TrimSpace(dir))
		for _, temporary := range temporaryFolders {
			if strings.HasPrefix(dir+"/", temporary.path+"/") && !launch.Mounted(dir) {
				return temporary.path, temporary.risk
			}
		}
	}
	return "", ""
}

// IsTemporary reports whether a scratch folder is one that this rule warns of.
func IsTemporary(dir string) bool {
	folder, _ := temporaryFolder(nil, dir)
	return folder != ""
}

// temporaryScratch says what becomes of scratch files where the job runs, if an entry sends them to a temporary folder.
func (s *Subject) temporaryScratch(j *job.Job, entry *job.Entry) (Finding, bool) {
	if entry == nil {
		return Finding{}, false
	}
	folder, risk := temporaryFolder(j.Launch, entry.Value.String())
	if folder == "" {
		return Finding{}, false
	}
	finding := aboutEntry(entry)
	finding.Jobs = []*job.Job{j}
	finding.Message = fmt.Sprintf("shuffle and spill files go to %s, %s", folder, risk)
	finding.Help = "name a folder on each data disk: " + respell(entry, "/mnt/disk1/spark,/mnt/disk2/spark")
	switch diskKey := j.Platform.Traits().DiskKey; {
	case diskKey != "":
		finding.Level = Note
		finding.Message = fmt.Sprintf("%s provides the scratch disk, and pointing Spark at %s gives it no more room", j.Platform, folder)
		finding.Help = "remove it, and raise " + diskKey + " if the disk fills"
	case j.Manager == spark.YARN && j.DeployMode == spark.Cluster:
		finding.Level = Note
		finding.Message = "YARN ignores " + folder + " here: in cluster mode all scratch files go to yarn.nodemanager.local-dirs"
		finding.Help = "remove it, so that it does not take effect in client mode"
	case j.Manager == spark.YARN:
		finding.Message = fmt.Sprintf("a client-mode driver's scratch files go to %s, %s; executors use YARN's own folders", folder, risk)
	case j.Manager == spark.Standalone && entry.Layer.Origin >= job.Launcher:
		finding.Message = fmt.Sprintf("the driver's scratch files go to %s, %s; executors use their worker's folders", folder, risk)
		finding.Help += ", and " + spark.LocalDirsVariable + " on each worker"
	case j.Manager == spark.Kubernetes && mountsScratch(j):
		return Finding{}, false
	case j.Manager == spark.Kubernetes:
		finding.Message = "in a pod, " + folder + " is only the mount point of an emptyDir volume on the node's system disk"
		finding.Help = "mount a volume named spark-local-dir-1 on a data disk, and remove this setting"
		if j.DeployMode == spark.Cluster {
			finding.Level = Note
		} else {
			finding.Message = fmt.Sprintf("a client-mode driver's scratch files go to %s, %s; %s", folder, risk, finding.Message)
		}
	}
	if script := s.Setup.Links(path.Clean(entry.Value.String())); script != "" && finding.Level != Note {
		finding.lower(script + " seems to put the folder on another disk")
	}
	return finding, true
}

// mountsScratch reports whether a volume that Spark recognises replaces the scratch folders of a job's pods.
func mountsScratch(j *job.Job) bool {
	return j.DeployMode == spark.Cluster && slices.ContainsFunc(podMounts(j), isScratchVolume)
}

// checkUnsetScratch looks for a standalone cluster's defaults file. Its workers' settings may be in any
// image or compose file, so one scratch setting anywhere in the project is enough for silence.
func checkUnsetScratch(p *Pass) {
	if slices.ContainsFunc(p.Jobs, func(j *job.Job) bool { return j.Sets(spark.LocalDir) }) {
		return
	}
	for _, j := range p.Jobs {
		master := j.Entry(spark.Master)
		if j.Manager != spark.Standalone || master == nil || master.Layer.Origin != job.Defaults || !j.Unset(spark.LocalDir) {
			continue
		}
		p.Report(Finding{
			Level: Note, At: master.At, Subject: spark.LocalDir, Jobs: []*job.Job{j},
			Message: "nothing gives this standalone cluster scratch space, so shuffle and spill files go to /tmp",
			Help:    "name a folder on each data disk: export SPARK_LOCAL_DIRS=/mnt/disk1/spark,/mnt/disk2/spark in spark-env.sh",
		})
	}
}
