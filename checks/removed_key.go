package checks

import (
	"fmt"
	"slices"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "removed-key",
	Group:   Commands,
	Level:   Warning,
	Summary: "A key was once real, but the job's Spark no longer reads it.",
	Manual: "Tuning advice outlives its keys: `spark.storage.memoryFraction` and `spark.shuffle.consolidateFiles` have done\n" +
		"nothing for years. The rule fires when the job's release ignores the key or, if the release is unknown, when all\n" +
		"supported ones do.\n\n" +
		"An error for a removed SQL key with any value but its last default, since Spark then refuses to build the session.\n" +
		"A note if the release is unknown, Spark 2 read the key, and a Dockerfile, script or README shows Spark 2, Scala 2.11\n" +
		"or Python 2. Silent for releases older than the supported ones.",
	Bad: `-- spark-defaults.conf --
spark.storage.memoryFraction  0.4
`,
	Good: `-- spark-defaults.conf --
spark.memory.storageFraction  0.4
`,
	Settings: checkRemovedKeys,
})

func checkRemovedKeys(p *Pass, j *job.Job) {
	versions := j.Versions
	switch {
	case versions.BeforeCatalog():
		return
	case versions.AfterCatalog(): // what was removed stays so
		versions = spark.Only(spark.Newest())
	}
	for _, entry := range j.Entries {
		key, known := spark.Lookup(entry.Key, versions)
		if !known || key.IsRead() || !spellsKey(entry) || spark.InFamily(key.Name) {
			continue
		}
		finding := aboutEntry(entry)
		finding.Message = fmt.Sprintf("%s was removed, and is ignored by %s", key.Name, releasesOf(j))
		finding.Help = "remove it"
		if key.Successor != "" {
			finding.Help += "; the key that took its place is " + key.Successor
		}
		if !j.Versions.Oldest.Known() {
			finding.Help += " (if the job runs on an older Spark, set spark-version in sparkvet.toml instead)"
		}
		if key.Status == spark.Refused && key.Successor != "" {
			finding.Fix = renameKey(j, entry, key.Successor)
		}
		if value := entry.Value.String(); entry.Fate == job.InForce && entry.Value.Known() && refusesRemoved(key.Name, value, versions) {
			finding.Level = Error
			finding.Message = fmt.Sprintf("%s was removed, and is refused by %s", key.Name, releasesOf(j))
		}
		if key.ReadBySpark2() && p.lowerForSpark2(j, &finding, "reads") {
			finding.Help = "replace or remove it when the job moves to a later Spark; spark-version in sparkvet.toml says which it runs on"
		}
		p.Report(finding)
	}
}

// refusesRemoved reports whether every release in a range raises an error for a removed key's value.
func refusesRemoved(name, value string, versions spark.Versions) bool {
	releases, _ := versions.Catalogued()
	return !spark.IsPlaceholder(value) && !slices.ContainsFunc(releases, func(release spark.Version) bool {
		key, _ := spark.Lookup(name, spark.Only(release))
		return key.Status != spark.Refused || value == key.Default
	})
}
