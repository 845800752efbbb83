package config

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sparkvet/sparkvet/internal/slashpath"
	"github.com/sparkvet/sparkvet/lint/project"
	"github.com/sparkvet/sparkvet/spark"
)

// Requirements holds the Spark versions that each folder's Python requirements allow.
type Requirements map[string]spark.Versions

// ReadRequirements looks for pyspark in a project's requirement and lock files.
func ReadRequirements(files *project.Project) Requirements {
	declared := map[string][]spark.Versions{}
	for _, name := range files.Paths() {
		if dir, ok := requirementsFolder(name); ok {
			files.Search(name, func(text string) {
				declared[dir] = append(declared[dir], declarations(strings.TrimPrefix(text, spark.ByteOrderMark))...)
			})
		}
	}
	requirements := Requirements{}
	for dir, ranges := range declared {
		// A pin, as in a lock file, says more than the range beside it.
		if slices.ContainsFunc(ranges, isPin) {
			ranges = slices.DeleteFunc(ranges, func(r spark.Versions) bool { return !isPin(r) })
		}
		if len(ranges) > 0 {
			requirements[dir] = hull(ranges)
		}
	}
	return requirements
}

// For returns the versions that the nearest requirements above a file allow.
func (r Requirements) For(name string) spark.Versions {
	for dir := range slashpath.Upwards(path.Dir(name)) {
		if versions, ok := r[dir]; ok {
			return versions
		}
	}
	return spark.Versions{}
}

// requirementsFolder returns the folder that a file declares requirements for, if it is such a file.
func requirementsFolder(name string) (string, bool) {
	dir, base := path.Split(name)
	switch base {
	case PyprojectName, "uv.lock", "poetry.lock", "pdm.lock", "pylock.toml", "Pipfile", "Pipfile.lock",
		"setup.py", "setup.cfg", "environment.yml", "environment.yaml":
		return path.Clean(dir), true
	}
	if !strings.HasSuffix(base, ".txt") && !strings.HasSuffix(base, ".in") {
		return "", false
	}
	if path.Base(dir) == "requirements" {
		return path.Dir(path.Clean(dir)), true
	}
	return path.Clean(dir), strings.Contains(base, "requirements") || strings.Contains(base, "constraints")
}

// The forms match what follows the name pyspark, and capture its constraints.
var declarationForms = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join([]string{
		`"\s+version = "([^"]+)"`,                                // TOML lock files
		`": \{[^{}]*"version": "([^"]+)"`,                        // Pipfile.lock
		` *= *(?:\{[^{}]*version *= *)?["']([^"']+)["']`,         // Poetry, Pipfile
		`(?:\[[^\]]*\])?[ (]*((?:[<>=!~]+ *[0-9][\w.*]*[, ]*)+)`, // pip, conda
	}, "|") + `)`)
})

func declarations(text string) []spark.Versions {
	var ranges []spark.Versions
	for {
		before, after, found := strings.Cut(text, "pyspark")
		if !found {
			return ranges
		}
		text = after
		line := before[strings.LastIndexByte(before, '\n')+1:]
		if startsName := line == "" || strings.ContainsAny(line[len(line)-1:], " \t\"'"); !startsName || strings.Contains(line, "#") {
			continue
		}
		if match := declarationForms().FindStringSubmatch(after); match != nil {
			if versions := parseConstraints(strings.Join(match[1:], "")); versions != (spark.Versions{}) {
				ranges = append(ranges, versions)
			}
		}
	}
}

// parseConstraints reads the likes of ">=3.3,<3.5", "~=3.5.1", "^3.4" and "3.5.*".
func parseConstraints(text string) spark.Versions {
	var versions spark.Versions
	for constraint := range strings.SplitSeq(strings.ReplaceAll(text, " ", ""), ",") {
		number := strings.TrimLeft(constraint, "<>=!~^")
		operator := constraint[:len(constraint)-len(number)]
		parts := strings.Split(strings.TrimSuffix(number, ".*"), ".")
		version, ok := spark.ParseVersion(strings.Join(parts, ".") + ".0")
		if !ok {
			continue
		}
		switch wholeMajor := (spark.Versions{Oldest: version, Newest: spark.LastOf(version.Major)}); {
		case operator == "!=":
		case operator == ">" || operator == ">=":
			versions.Oldest = version
		case operator == "<" && (len(parts) < 3 || parts[2] == "0"):
			versions.Newest = previous(version)
		case operator == "<" || operator == "<=":
			versions.Newest = version
		case operator == "^" || len(parts) == 1 || operator == "~=" && len(parts) == 2:
			versions = wholeMajor
		default:
			versions = spark.Only(version)
		}
	}
	return versions
}

func previous(v spark.Version) spark.Version {
	if v.Minor == 0 {
		return spark.LastOf(v.Major - 1)
	}
	return spark.Version{Major: v.Major, Minor: v.Minor - 1}
}

func isPin(r spark.Versions) bool { return r.Oldest == r.Newest }

func hull(ranges []spark.Versions) spark.Versions {
	all := ranges[0]
	for _, r := range ranges[1:] {
		if r.Oldest.Compare(all.Oldest) < 0 {
			all.Oldest = r.Oldest
		}
		if all.Newest.Known() && (!r.Newest.Known() || r.Newest.Compare(all.Newest) > 0) {
			all.Newest = r.Newest
		}
	}
	return all
}
