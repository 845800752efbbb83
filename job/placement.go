package job

import (
	"cmp"

	"github.com/sparkvet/sparkvet/spark"
)

func (j *Job) manager() spark.Manager {
	implied := j.Platform.Traits().Manager
	if j.Launch != nil {
		implied = cmp.Or(j.Launch.Manager, implied)
	}
	master, _ := j.chosenBySetting(spark.Master, implied != "")
	if j.Platform != "" {
		return cmp.Or(spark.ManagerOf(master), implied)
	}
	return cmp.Or(spark.ManagerOf(master), implied, j.Site.Manager)
}

func (j *Job) deployMode() spark.DeployMode {
	var implied spark.DeployMode
	if j.Launch != nil {
		implied = j.Launch.DeployMode
	}
	value, set := j.chosenBySetting(spark.SubmitDeployMode, implied != "")
	switch mode := spark.DeployMode(value); {
	case mode == spark.Client || mode == spark.Cluster:
		return mode
	case implied != "":
		return implied
	case j.Sets(spark.Master) && j.Entry(spark.Master).Value.String() == "yarn-cluster": // before Spark 3
		return spark.Cluster
	case !set && (j.UnderPlainPython() || j.manager() == spark.Local):
		return spark.Client
	case j.Site.DeployMode != "":
		return j.Site.DeployMode
	case !set && j.UnderSubmit() && !j.Launch.Hidden && j.Unset(spark.SubmitDeployMode):
		return spark.Client
	}
	return ""
}

// chosenBySetting returns the value of the master or the deploy mode, if a setting decides it. What a launcher
// adds by itself, implied or hidden, beats the defaults.
func (j *Job) chosenBySetting(key string, implied bool) (value string, set bool) {
	entry := j.inForce[key]
	launcherDecides := j.Launch != nil && (implied || j.Launch.Hidden)
	if entry == nil || (launcherDecides && entry.rank <= fromDefaults) {
		return "", false
	}
	return spark.Trim(entry.Value.String()), true
}

// hideMaster overrides a default master with the one that a launcher gives out of sight.
func (j *Job) hideMaster() {
	if master := j.inForce[spark.Master]; j.Launch.Hidden && master != nil && master.rank <= fromDefaults {
		at := j.Launch.At
		j.add(j.newEntry(FlagSetting(spark.Master, "master", at, Unknown(at)), &Layer{Origin: Launcher, At: at}, fromLauncher))
	}
}
