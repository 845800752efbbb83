package spark

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Version is a Spark feature release. The zero value is unknown.
type Version struct{ Major, Minor int }

// ParseVersion reads "3.5", and ignores whatever follows, as in "3.5.5" or "3.5.0-amzn-1".
func ParseVersion(text string) (Version, bool) {
	major, rest, _ := strings.Cut(text, ".")
	minor := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
	majorNumber, majorErr := strconv.Atoi(major)
	minorNumber, minorErr := strconv.Atoi(minor)
	if majorErr != nil || minorErr != nil || majorNumber < 1 {
		return Version{}, false
	}
	return Version{majorNumber, minorNumber}, true
}

// anyMinor stands for the last feature release of a major version.
const anyMinor = 99

// LastOf returns a version that no feature release of a major one comes after.
func LastOf(major int) Version { return Version{major, anyMinor} }

func (v Version) String() string {
	if v.Minor == anyMinor {
		return fmt.Sprintf("%d.x", v.Major)
	}
	return fmt.Sprintf("%d.%d", v.Major, v.Minor)
}

// Known reports whether v names a release.
func (v Version) Known() bool { return v != Version{} }

// Compare orders versions by age.
func (v Version) Compare(other Version) int {
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor))
}

// Versions is the range of releases that a job may run on. An unknown end is open.
type Versions struct{ Oldest, Newest Version }

// Only returns the range that holds v alone.
func Only(v Version) Versions { return Versions{v, v} }

// Contains reports whether a job may run on v.
func (r Versions) Contains(v Version) bool {
	return r.Oldest.Compare(v) <= 0 && (!r.Newest.Known() || v.Compare(r.Newest) <= 0)
}

// Before reports whether every release in the range is older than v.
func (r Versions) Before(v Version) bool { return r.Newest.Known() && r.Newest.Compare(v) < 0 }

// Since reports whether every release in the range is v or newer.
func (r Versions) Since(v Version) bool { return r.Oldest.Compare(v) >= 0 }
