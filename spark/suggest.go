package spark

import (
	"slices"
	"strings"
	"sync"
)

// spellings is built only when a run meets a key that Spark lacks.
var spellings = sync.OnceValue(func() []spelling {
	all := make([]spelling, 0, strings.Count(table, "\n"))
	for row := range strings.Lines(rowsFrom("")) {
		name, _, _ := strings.Cut(strings.TrimPrefix(row, Prefix), "\t")
		if len(all) == 0 || all[len(all)-1].name != name {
			all = append(all, spell(name))
		}
	}
	return all
})

// Suggest returns the current keys that were most likely meant by one that Spark lacks, and whether there is
// one beyond doubt. value is "" if unknown.
func Suggest(name, value string, on Versions) (meant []string, sure bool) {
	rest, ok := strings.CutPrefix(name, Prefix)
	if !ok {
		return nil, false
	}
	written, own := spell(rest), InOwnNamespace(name) || strings.HasPrefix(rest, Prefix)
	best := looseSegment
	for _, known := range spellings() {
		like := written.likeness(known, own)
		if like > best {
			continue
		}
		key, exists := Lookup(Prefix+known.name, on)
		if !exists || !key.IsRead() {
			continue
		}
		// A looser likeness needs the value to bear it out.
		if like > oneLetter && value != "" && !key.suits(value) {
			continue
		}
		if like < best {
			best, meant = like, nil
		}
		if current := Canonical(key.Name, on); !slices.Contains(meant, current) {
			meant = append(meant, current)
		}
	}
	if meant == nil {
		return suggestFamily(rest, own)
	}
	return meant, len(meant) == 1 && best < looseSegment
}

// suits is Accepts, but takes no switch for a path or a name.
func (k Key) suits(value string) bool {
	_, isSwitch := ParseBool(value)
	return k.Accepts(value) && (!isSwitch || k.Type != String || k.Class == Unregistered || k.Allowed != "")
}

// suggestFamily mends the start of a key whose remainder is free.
func suggestFamily(rest string, ownNamespace bool) (meant []string, sure bool) {
	if startsWithAny(rest, "fs.s3a.", "fs.azure.", "fs.gs.") {
		return []string{Prefix + "hadoop." + rest}, false
	}
	for _, family := range families {
		start, free := cutSegments(rest, strings.Count(family, "."))
		if free != "" && (ownNamespace || family == "hadoop.") && resemblesFamily(start, family) {
			return []string{Prefix + family + free}, true
		}
	}
	variable := lastSegment(rest)
	written := spell(strings.TrimSuffix(rest, variable)).letters
	for _, family := range []string{"executorEnv", "yarn.appMasterEnv", "kubernetes.driverEnv"} {
		if strings.HasSuffix(written, spell(lastSegment(family)).letters) {
			return []string{Prefix + family + "." + variable}, written == spell(family).letters
		}
	}
	return nil, false
}

// cutSegments cuts a key after so many dots. Nothing is left over if it has fewer.
func cutSegments(key string, count int) (start, rest string) {
	rest = key
	for range count {
		_, rest, _ = strings.Cut(rest, ".")
	}
	return key[:len(key)-len(rest)], rest
}

// resemblesFamily allows one slip, but only where the family's last word is too long to resemble another by chance.
func resemblesFamily(start, family string) bool {
	const shortestWord = 5
	word := lastSegment(strings.TrimSuffix(family, "."))
	return len(word) >= shortestWord && withinEdits(strings.ToLower(start), strings.ToLower(family), 1)
}

// Mistaken returns the real name of what people commonly mean by a key that Spark has never had, or "".
func Mistaken(name string) string {
	switch name {
	case "spark.worker.memory":
		return "the variable SPARK_WORKER_MEMORY"
	case "spark.worker.cores":
		return "the variable SPARK_WORKER_CORES"
	case "spark.num.executors", "spark.executor.num", "spark.executor.count":
		return ExecutorInstances
	case "spark.deploy.mode", "spark.deploy-mode":
		return SubmitDeployMode
	case "spark.total.executor.cores":
		return TotalCores
	}
	return ""
}

// IsJavaProperty reports whether a key is in a namespace that the JVM, or a library in it, reads from system properties.
func IsJavaProperty(key string) bool {
	return startsWithAny(key, "java.", "javax.", "jdk.", "sun.", "com.sun.", "com.amazonaws.", "log4j.", "log4j2.", "io.netty.",
		"derby.", "http.proxy", "https.proxy", "http.nonProxy", "file.encoding", "user.timezone")
}
