package spark

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Spark checks these values where it uses them, so their entries in the catalog say nothing of it.

// heapRefusal applies the check at start-up, which reads a bare number as bytes although containers are sized in MiB.
func heapRefusal(value string) Refusal {
	bytes, ok := ParseSize(value, Bytes)
	if !ok || bytes>>20 >= int64(MinHeap) {
		return Refusal{}
	}
	refusal := Refusal{Reason: fmt.Sprintf("a heap must be at least %s", MinHeap), Advice: "write 512m or more"}
	if IsBare(value) && bytes > 0 {
		refusal.Reason = fmt.Sprintf("without a unit it means %d bytes, and %s", bytes, refusal.Reason)
		refusal.Instead = LikelyMemory(bytes)
	}
	return refusal
}

// driverHeapRefusal knows that the value is pasted into -Xmx, unless what starts the driver converts it first.
func (d Deployment) driverHeapRefusal(value string) Refusal {
	mib, _ := ParseSize(value, MiB)
	convertible := mib >= int64(MinHeap)
	if convertible && d.convertsDriverHeap() {
		return Refusal{}
	}
	refusal := heapRefusal(value)
	if bytes, ok := ParseSize(value, Bytes); ok && refusal.Reason == "" && strings.ContainsAny(value, "bBpP") {
		refusal = Refusal{
			Reason:  "it is pasted into the JVM's -Xmx, which takes only k, m, g or t",
			Instead: FormatBytes(bytes), Advice: "write a size such as 2g",
		}
	}
	mayBeConverted := d.DeployMode == "" && d.Manager != Kubernetes
	if refusal.Reason != "" && convertible && mayBeConverted {
		refusal.Only = WhereHeapIsPasted
	}
	return refusal
}

// convertsDriverHeap reports whether YARN, a standalone master or a service starts the driver.
func (d Deployment) convertsDriverHeap() bool {
	switch d.Platform {
	case "", EMR, Dataproc:
		return d.DeployMode == Cluster && d.Manager != Kubernetes
	}
	return true
}

func (d Deployment) javaOptionsRefusal(name, options string) Refusal {
	if d.Platform.Traits().OwnsMachine {
		return Refusal{}
	}
	setsHeap := func(key string) Refusal {
		return Refusal{Reason: "Java options may not hold -Xmx", Advice: "remove -Xmx, and size the heap with " + key}
	}
	forDriver := name == "spark.driver.extraJavaOptions" || name == "spark.driver.defaultJavaOptions"
	forExecutor := name == "spark.executor.extraJavaOptions" ||
		(name == "spark.executor.defaultJavaOptions" && d.Versions.Since(Version{4, 1}))
	switch {
	case forDriver && strings.Contains(options, "Xmx"):
		return setsHeap(DriverMemory)
	case forExecutor && strings.Contains(options, "-Xmx"):
		return setsHeap(ExecutorMemory)
	case forExecutor && strings.Contains(options, "-Dspark"):
		return Refusal{Reason: "an executor's Java options may not hold -Dspark", Advice: "give each -Dspark option as a setting of its own"}
	}
	return Refusal{}
}

var masterSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(yarn|local(\[(0*[1-9]\d*|\*)(\s*,\s*\d+)?\])?|local-cluster\[.*\]|spark://.+:.+|k8s://.+)$`)
})

func (d Deployment) masterRefusal(master string) Refusal {
	switch {
	case master == "" || IsStandIn(master):
		return Refusal{}
	// The commonest masters spare a run the cost of compiling the pattern.
	case master == "yarn" || master == "local[*]":
		return Refusal{}
	case master == "yarn-client" || master == "yarn-cluster":
		if d.Versions.BeforeCatalog() {
			return Refusal{}
		}
		return Refusal{
			Reason: "this form of master was removed in Spark 3", Spark2Accepts: true,
			Advice: "write yarn, and set the deploy mode to " + strings.TrimPrefix(master, "yarn-"),
		}
	case strings.HasPrefix(master, "mesos://"):
		if !d.Versions.Since(Version{4, 0}) {
			return Refusal{}
		}
		return Refusal{Reason: "Spark 4 does not run on Mesos", Advice: "use YARN, Kubernetes or a standalone cluster"}
	// Managed platforms plug in masters of their own.
	case d.Platform != "" || masterSyntax().MatchString(master):
		return Refusal{}
	}
	const forms = "yarn, local, local[N], local[*], spark://HOST:PORT or k8s://URL"
	return Refusal{Reason: "a master must be " + forms, Instead: strings.ToLower(unwrap(master)), Advice: "write " + forms}
}

func codecRefusal(codec string) Refusal {
	if strings.Contains(codec, ".") || IsStandIn(codec) || slices.Contains([]string{"lz4", "lzf", "snappy", "zstd"}, strings.ToLower(codec)) {
		return Refusal{}
	}
	const codecs = "lz4, lzf, snappy, zstd or the name of a class"
	return Refusal{Reason: "it must be " + codecs, Instead: unwrap(codec), Advice: "write " + codecs}
}

func (d Deployment) eventLogCodecRefusal(codec string) Refusal {
	refusal := codecRefusal(codec)
	switchesOff := strings.EqualFold(codec, "none") && !d.Versions.Before(Version{4, 0})
	if refusal.Reason == "" || switchesOff {
		return Refusal{}
	}
	refusal.Only = WhereLogsAreCompressed
	return refusal
}

func serializerRefusal(class string) Refusal {
	const home = "org.apache.spark.serializer."
	own := !strings.Contains(class, ".") || strings.HasPrefix(unwrap(class), home)
	if !own || IsStandIn(class) || class == home+"KryoSerializer" || class == home+"JavaSerializer" {
		return Refusal{}
	}
	refusal := Refusal{Reason: "no serializer has this class name", Advice: "write " + home + "KryoSerializer or JavaSerializer"}
	if containsAny(strings.ToLower(class), "kryo", "kyro") {
		refusal.Instead = home + "KryoSerializer"
	}
	return refusal
}

// zoneRefusal knows only what no zone's name holds, since the JVM brings its own list of them.
func zoneRefusal(zone string) Refusal {
	if !strings.ContainsAny(zone, `"'# `) {
		return Refusal{}
	}
	return Refusal{Reason: "it must be a time zone", Instead: unwrap(zone), Advice: "write a zone such as UTC or Europe/Paris"}
}

func packagesRefusal(packages string) Refusal {
	if Trim(packages) == "" {
		return Refusal{}
	}
	for coordinate := range strings.SplitSeq(strings.TrimRight(packages, ","), ",") {
		parts := 1 + strings.Count(coordinate, ":") + strings.Count(coordinate, "/")
		if parts != 3 && !IsStandIn(coordinate) {
			return Refusal{Reason: "each package must be group:artifact:version", Advice: "write all three parts, with commas between packages"}
		}
	}
	return Refusal{}
}
