package spark

// The files that Spark reads from its conf folder.
const (
	DefaultsFile    = "spark-defaults.conf"
	EnvironmentFile = "spark-env.sh"
)
