package spark

import (
	"strings"
)

// Key is what one or more releases of Spark know about a configuration key.
type Key struct {
	Name string
	// Versions are the catalogued releases that these facts hold for.
	Versions Versions
	Class    Class
	// AtRuntime is what spark.conf.set does with the key.
	AtRuntime Effect
	Status    Status
	// Successor is the key to use in place of one that is not Current, if there is one.
	Successor string
	Type      Type
	// Unit is what a Size or Time without a suffix is counted in.
	Unit Unit
	// Default is empty if there is none, or if it depends on the machine or the release.
	Default string
	// Allowed narrows what the Type accepts.
	Allowed Allowed
}

// Class says where Spark keeps a key, and so when it can change.
type Class string

// The classes.
const (
	Runtime      Class = "runtime" // belongs to a session and may change at any time
	Static       Class = "static"  // fixed when the first session starts
	Core         Class = "core"    // fixed when the context starts
	Unregistered Class = "plain"   // read by its plain name, so that nothing checks it when it is set
)

// Effect is what setting a key on a running session does. The zero value is unknown.
type Effect string

// The effects.
const (
	Applies Effect = "applies"
	Raises  Effect = "raises"
	Ignored Effect = "ignored" // accepted in silence, while the running context keeps its value
)

// Status is a key's place in its life.
type Status string

// The statuses.
const (
	Current    Status = ""
	Renamed    Status = "renamed"    // read in place of Successor, unless that is set too
	Deprecated Status = "deprecated" // still read
	Removed    Status = "removed"    // no longer read
	Refused    Status = "refused"    // no longer read, and any value but Default is an error
)

// Type is the syntax of a key's value.
type Type string

// The types.
const (
	String Type = ""
	Bool   Type = "bool"
	Int    Type = "int"
	Long   Type = "long"
	Double Type = "double"
	Size   Type = "size"
	Time   Type = "time"
)

// Value is a setting's value as Spark understands it. Two spellings of one value are ==.
type Value struct {
	// Number is a number, a size or time in the key's unit, or 1 for true.
	Number float64
	// Text is the value of a String.
	Text string
}

// Parse reads a value of the key's type. It does not hold it against Allowed.
func (k Key) Parse(text string) (Value, bool) {
	var n int64
	var ok bool
	switch k.Type {
	case String:
		return Value{Text: text}, true
	case Double:
		number, ok := ParseDouble(text)
		return Value{Number: number}, ok
	case Bool:
		var on bool
		if on, ok = ParseBool(text); on {
			n = 1
		}
	case Int:
		n, ok = ParseInt(text)
	case Long:
		n, ok = ParseLong(text)
	case Size:
		n, ok = ParseSize(text, k.Unit)
	case Time:
		n, ok = ParseTime(text, k.Unit)
	}
	return Value{Number: float64(n)}, ok
}

// Accepts reports whether the key's own parser and range check take a value.
func (k Key) Accepts(text string) bool {
	value, ok := k.Parse(text)
	return ok && k.Allowed.holds(value)
}

// ValueOf reads a key's value, so that it can be compared. A key that Spark lacks has a String value.
func ValueOf(name, text string) (Value, bool) {
	key, _ := Lookup(name, Versions{})
	return key.Parse(text)
}

// SameValue reports whether two texts mean the same for a key, as 3G and 3072m do.
func SameValue(name, a, b string) bool {
	if a == b {
		return true
	}
	first, firstOK := ValueOf(name, a)
	second, secondOK := ValueOf(name, b)
	return firstOK && secondOK && first == second
}

// SizeMiB reads the value of a Size key, in that key's own unit if it is bare, and returns it in whole MiB.
func SizeMiB(name, text string) (int64, bool) {
	key, _ := Lookup(name, Versions{})
	if key.Type != Size {
		return 0, false
	}
	size, ok := ParseSize(text, key.Unit)
	return size / (bytesIn(MiB) / bytesIn(key.Unit)), ok
}

// Items splits the value of a key that holds a list. It returns nil for any other key.
func Items(name, value string) []string {
	var separators string
	switch {
	case endsWithAny(name, "JavaOptions"):
		separators = " \t\n"
	case endsWithAny(name, "ClassPath", "LibraryPath"):
		separators = " :"
	case endsWithAny(name, "jars", "packages", "excludes", "files", "Files", "archives", "extensions", "repositories"):
		separators = " ,"
	default:
		return nil
	}
	return strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

// ReadBySpark2 reports whether a key that is no longer read still had an effect in Spark 2.4.
func (k Key) ReadBySpark2() bool {
	switch k.Name {
	case "spark.debug.maxToStringFields", "spark.driver.allowMultipleContexts", "spark.memory.useLegacyMode",
		"spark.sql.adaptive.minNumPostShufflePartitions", "spark.sql.orc.copyBatchToSpark", "spark.executor.plugins",
		"spark.sql.legacy.allowCreatingManagedTableUsingNonemptyLocation", "spark.sql.execution.pandas.respectSessionTimeZone",
		"spark.sql.fromJsonForceNullableSchema", "spark.sql.legacy.compareDateTimestampInTimestamp",
		"spark.sql.parquet.int64AsTimestampMillis":
		return true
	}
	return false
}

// ItemName returns what an item of a key's list is a version or a value of. A list should hold each name once.
func ItemName(key, item string) string {
	if version := strings.LastIndexByte(item, ':'); key == Packages && version >= 0 {
		return item[:version]
	}
	if endsWithAny(key, "JavaOptions") && startsWithAny(item, "-D", "-XX:") {
		item, _, _ = strings.Cut(item, "=")
	}
	return item
}

// IsRead reports whether Spark still reads the key.
func (k Key) IsRead() bool { return k.Status != Removed && k.Status != Refused }
