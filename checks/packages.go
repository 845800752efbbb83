package checks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// supplierOf returns the file that gives a job the libraries of an ignored spark.jars.packages in another way, or "".
func (s *Subject) supplierOf(j *job.Job, packages *job.Entry) (file string) {
	if packages.Name != spark.Packages || !packages.Value.Known() {
		return ""
	}
	for _, wanted := range itemsOf(packages) {
		by := cmp.Or(givenAs(j.Entry(spark.Packages), wanted), givenAs(j.Entry("spark.jars"), wanted))
		if by == "" {
			by = s.Setup.Installs(spark.Artifact(wanted))
		}
		if by == "" {
			return ""
		}
		file = cmp.Or(file, by)
	}
	return file
}

// givenAs returns the file of a list of packages or JARs if it holds a package, under any group. A JAR may be of any version.
func givenAs(list *job.Entry, coordinate string) string {
	version := coordinate[strings.LastIndexByte(coordinate, ':')+1:]
	isSame := func(item string) bool {
		return spark.Artifact(path.Base(item)) == spark.Artifact(coordinate) && (list.Name != spark.Packages || strings.HasSuffix(item, ":"+version))
	}
	if list == nil || !slices.ContainsFunc(itemsOf(list), isSame) {
		return ""
	}
	return list.At.Path
}

// tunesPackages reports whether an entry only says how the packages of its own builder are fetched.
func tunesPackages(entry *job.Entry) bool {
	isPackages := func(s job.Setting) bool { return s.Key == spark.Packages }
	return strings.HasPrefix(entry.Name, "spark.jars.") && !isPackages(entry.Setting) && entry.SetBy(job.StartSession) &&
		slices.ContainsFunc(entry.Layer.Settings, isPackages)
}
