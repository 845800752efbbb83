package spark

import (
	"path"
	"strings"
)

// The files that Spark reads from its conf folder.
const (
	DefaultsFile    = "spark-defaults.conf"
	EnvironmentFile = "spark-env.sh"
)

// ByteOrderMark is not skipped in a properties file: it becomes part of the first key.
const ByteOrderMark = "\uFEFF"

// IsDefaultsFile reports whether a slash-separated path names a spark-defaults.conf, or a variant of one.
func IsDefaultsFile(name string) bool {
	return strings.HasPrefix(path.Base(name), "spark-defaults") && path.Ext(name) == ".conf"
}
