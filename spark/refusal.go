package spark

import (
	"os"
	"slices"
	"strings"
)

// Deployment is where a job runs, as far as that decides which values Spark takes. Any part may be unknown.
type Deployment struct {
	Versions   Versions
	Manager    Manager
	DeployMode DeployMode
	Platform   Platform
}

// Refusal is why Spark will not take a value. The zero value is no refusal.
type Refusal struct {
	// Reason completes "Spark refuses this value: ".
	Reason string
	// Instead is the accepted spelling of what was meant, if that is clear. Otherwise Advice says what to write.
	Instead, Advice string
	// Only names the circumstance that the refusal depends on, if the deployment leaves it open.
	Only string
	// Spark2Accepts is set where the refusal came with Spark 3.
	Spark2Accepts bool
}

// The circumstances that a refusal may depend on.
const (
	OutsideDatabricks      = "outside Databricks"
	WhereLogsAreCompressed = "where event logs are compressed"
	WhereHeapIsPasted      = "in client mode and on Kubernetes"
)

// Refusal returns why every release that may apply, and that reads the key, refuses a value.
func (d Deployment) Refusal(name, value string) Refusal {
	refusal := d.refusal(name, value)
	if refusal.Instead != "" && !d.alwaysAccepts(name, refusal.Instead) {
		refusal.Instead = ""
	}
	return refusal
}

// Refuses reports whether there is a Refusal.
func (d Deployment) Refuses(name, value string) bool { return d.refusal(name, value).Reason != "" }

// RefusesVariable reports whether a value holds $NAME or ${NAME}, which Spark leaves as it is, and is refused for that.
func (d Deployment) RefusesVariable(name, value string) bool {
	word := os.Expand(value, func(variable string) string {
		if variable == "" || strings.ContainsAny(variable, ".:") { // one of Spark's own references, or another tool's
			return "${}"
		}
		return "x"
	})
	return word != value && !IsPlaceholder(word) && d.Refuses(name, word)
}

// alwaysAccepts is the stricter test that a suggestion must pass: no release that may apply refuses it.
func (d Deployment) alwaysAccepts(name, value string) bool {
	refuses := func(key Key) bool { return key.IsRead() && !key.Accepts(value) }
	return !d.Refuses(name, value) && !slices.ContainsFunc(History(name, d.Versions), refuses)
}

func (d Deployment) refusal(name, value string) Refusal {
	if strings.HasSuffix(name, "JavaOptions") {
		return d.javaOptionsRefusal(name, value)
	}
	if IsPlaceholder(value) {
		return d.referenceRefusal(name, value)
	}
	if refusal := d.entryRefusal(name, value); refusal.Reason != "" {
		return refusal
	}
	switch name {
	case Master:
		return d.masterRefusal(value)
	case DriverMemory:
		return d.driverHeapRefusal(value)
	case ExecutorMemory:
		return heapRefusal(value)
	case "spark.io.compression.codec":
		return codecRefusal(value)
	case "spark.eventLog.compression.codec":
		return d.eventLogCodecRefusal(value)
	case "spark.serializer":
		return serializerRefusal(value)
	case Packages:
		return packagesRefusal(value)
	case "spark.sql.session.timeZone":
		return zoneRefusal(value)
	}
	return Refusal{}
}

// referenceRefusal knows the keys that are parsed before Spark expands its own references.
func (d Deployment) referenceRefusal(name, value string) Refusal {
	if !containsAny(value, "${env:", "${system:", "${"+Prefix) {
		return Refusal{}
	}
	key, _ := Lookup(name, d.Versions)
	switch {
	case name == ExecutorMemory, name == DriverMemory && d.DeployMode == Client, key.Class == Runtime && key.Type != String:
		return Refusal{Reason: "a ${...} reference is not expanded in this key", Advice: "write the value itself, or give it on the command line"}
	}
	return Refusal{}
}

// entryRefusal applies the key's type and range.
func (d Deployment) entryRefusal(name, value string) Refusal {
	key, refused := d.refusingKey(name, value)
	if !refused || (IsStandIn(value) && key.Type != String) {
		return Refusal{}
	}
	expected := key.expects(value)
	refusal := Refusal{Reason: "it must be " + expected, Instead: key.respell(value), Advice: "write " + expected}
	if _, parses := key.Parse(value); parses && key.Type != String {
		refusal.Advice = "write a value that is " + expected
	}
	if key.Default != "" {
		refusal.Advice += "; the default is " + key.Default
	}
	isShare := strings.HasSuffix(value, "%") || (strings.HasPrefix(value, "0.") && refusal.Instead == "")
	switch {
	case isAutoPartitions(name, value) && d.Platform == "" && d.Manager == "":
		refusal.Only = OutsideDatabricks
	case strings.Contains(value, ","+Prefix):
		refusal.Reason, refusal.Advice = "a comma does not start another setting", "give each setting by itself"
	case isShare && strings.HasSuffix(name, ".memoryOverhead"):
		refusal.Advice = "write a size such as 2g, or give a share of the heap as " + Canonical(name, d.Versions) + "Factor"
	}
	return refusal
}

// refusingKey returns the newest form of a key, if some release reads it and all that do refuse a value.
// Ranges change between releases, so outside the catalog only the type counts.
func (d Deployment) refusingKey(name, value string) (newest Key, refused bool) {
	_, inside := d.Versions.Catalogued()
	for _, key := range History(name, d.Versions) {
		if !key.IsRead() {
			continue
		}
		if !inside {
			key.Allowed = ""
		}
		if key.Accepts(value) || d.extends(key, value) {
			return Key{}, false
		}
		newest, refused = key, true
	}
	return newest, refused
}

// extends reports whether the platform, or a release after the catalog's, may take more than the catalog says.
func (d Deployment) extends(key Key, value string) bool {
	if isAutoPartitions(key.Name, value) {
		return d.Platform == Databricks || d.Platform == DatabricksServerless
	}
	// Kubernetes quantities such as 4Gi are coming to Spark's own syntax.
	return key.Type == Size && d.Versions.AfterCatalog() && strings.Contains(strings.ToLower(value), "i")
}

func isAutoPartitions(name, value string) bool {
	return name == ShufflePartitions && strings.EqualFold(Trim(value), "auto")
}

// expects describes what the key takes, with an eye on what is wrong with a value.
func (k Key) expects(value string) string {
	if words := k.Allowed.Words(); words != nil {
		return "one of " + strings.Join(words, ", ")
	}
	if _, parses := k.Parse(value); parses {
		return k.Allowed.describe(k.Unit)
	}
	switch k.Type {
	case Bool:
		return "true or false"
	case Size:
		return "a whole number with k, m, g or t, such as 512m"
	case Time:
		return "a whole number with ms, s, min, h or d, such as 90s"
	case Double:
		return "a number, such as 0.5"
	}
	if _, long := ParseLong(value); long {
		return "at most 2147483647"
	}
	return "a whole number, with no unit"
}
