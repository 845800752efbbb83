package spark

// LocalDirsVariable is the one environment variable that outranks its key.
const LocalDirsVariable = "SPARK_LOCAL_DIRS"

// SubmitArgsVariable holds the options with which plain python starts the JVM.
const SubmitArgsVariable = "PYSPARK_SUBMIT_ARGS"

var variables = []struct{ name, key string }{
	{LocalDirsVariable, LocalDir},
	{"SPARK_DRIVER_MEMORY", DriverMemory},
	{"SPARK_EXECUTOR_MEMORY", ExecutorMemory},
	{"SPARK_EXECUTOR_CORES", ExecutorCores},
	{"MASTER", Master},
	{"DEPLOY_MODE", SubmitDeployMode},
}

// KeyOfVariable returns the key that an environment variable stands for.
func KeyOfVariable(name string) (string, bool) {
	for _, variable := range variables {
		if variable.name == name {
			return variable.key, true
		}
	}
	return "", false
}

// HasVariable reports whether an environment variable stands for a key.
func HasVariable(key string) bool {
	for _, variable := range variables {
		if variable.key == key {
			return true
		}
	}
	return false
}
