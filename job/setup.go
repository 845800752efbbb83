package job

// Setup is what a project's other files show of its jobs and of the machines that they run on. They prove nothing
// about any one job, so an answer may lower or drop a finding, and never makes one. Each answer is a file, or "".
type Setup interface {
	// Spark2 returns a file that shows Spark 2, or the Scala or Python that went with it.
	Spark2() string
	// Installs returns a file that puts the JAR of an artifact on a machine.
	Installs(artifact string) string
	// Replaces returns a script that has sed replace a word.
	Replaces(word string) string
	// Renders returns a file that may fill in the variables of another, which is then a template.
	Renders(name string) string
	// Links returns a script that makes a folder a link to another, or mounts a disk at it.
	Links(dir string) string
	// Reads returns a program, in any of Spark's languages, that asks its configuration for a key.
	Reads(key string) string
}
