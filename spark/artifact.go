package spark

import "strings"

// Artifact returns the library that a Maven coordinate or a JAR's base name stands for, without its group and
// the versions of Scala, Spark and itself: delta-spark for io.delta:delta-spark_2.13:4.0.0.
func Artifact(written string) string {
	if parts := strings.Split(written, ":"); len(parts) == 3 {
		written = parts[1]
	}
	for i := 1; i < len(written); i++ {
		// A script may take a version from a variable.
		if strings.IndexByte("-_", written[i-1]) >= 0 && strings.IndexByte("0123456789$", written[i]) >= 0 {
			return written[:i-1]
		}
	}
	return strings.TrimSuffix(written, ".jar")
}
