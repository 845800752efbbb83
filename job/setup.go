package job

// Setup is what a project's Dockerfiles, scripts and READMEs show of the machines that its jobs run on. They
// prove nothing about any one job, so an answer may lower a finding, and never makes one.
type Setup interface {
	// Spark2 returns a file that shows Spark 2, or the Scala or Python that went with it, or "".
	Spark2() string
	// Installs returns a file that puts the JAR of an artifact on a machine, or "".
	Installs(artifact string) string
}
