package checks

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

var _ = register(&Rule{
	Name:    "unknown-key",
	Group:   Commands,
	Level:   Warning,
	Summary: "Spark has no such key, and ignores the setting without a word.",
	Manual: "Spark stores any key and never says that nothing reads it. The rule fires for a key that is close to a real one:\n" +
		"a letter or two, case, or a segment added or dropped. It also fires for a key that spark-submit drops, because it\n" +
		"does not start with `spark.` or because a byte-order mark comes right before it.\n\n" +
		"A note for any other unknown key in one of Spark's own namespaces, such as `spark.sql.`, for a key that only a\n" +
		"later release has, for a near miss in a properties file that an application reads for itself, and for\n" +
		"`spark.driverEnv.*` beside the `spark.yarn.appMasterEnv.*` key that does its work. Silent for\n" +
		"families with free names (`spark.hadoop.*`), the keys of libraries and platforms (`spark.databricks.*`), other\n" +
		"namespaces (`spark.billing.*`), even a near miss there if the project's code reads it, and the prefixes in the\n" +
		"configuration's `key-prefixes`.",
	Bad: `-- spark-defaults.conf --
spark.sql.shuffle.partition  400
`,
	Good: `-- spark-defaults.conf --
spark.sql.shuffle.partitions  400
`,
	Settings: checkKeys,
})

func checkKeys(p *Pass, j *job.Job) {
	for _, entry := range j.Entries {
		switch {
		case !spellsKey(entry) || match.AnyPrefix(entry.Key, p.Options.KeyPrefixes...):
		case strings.HasPrefix(entry.Key, spark.Prefix):
			p.checkSparkKey(j, entry)
		case strings.HasPrefix(entry.Key, spark.ByteOrderMark+spark.Prefix):
			p.Report(markedKey(entry))
		case !p.inApplicationFile(j, entry):
			p.checkForeignKey(j, entry)
		}
	}
}

func (p *Pass) checkSparkKey(j *job.Job, entry *job.Entry) {
	if _, known := spark.Lookup(entry.Key, j.Versions); known || spark.InFamily(entry.Key) {
		return
	}
	finding := aboutEntry(entry)
	// Platforms bring keys back to earlier releases, and one file may serve several, so this is only a note.
	if later, known := spark.Lookup(entry.Key, spark.Versions{}); known {
		finding.Level = Note
		finding.Message = fmt.Sprintf("%s ignores %s, which came with Spark %s", releasesOf(j), entry.Key, later.Versions.Oldest)
		finding.Help = "remove it, or upgrade Spark"
		p.Report(finding)
		return
	}
	_, inside := j.Versions.Catalogued()
	meant, sure := p.suggest(j, entry)
	switch mistaken := spark.Mistaken(entry.Key); {
	case strings.HasPrefix(entry.Key, "spark.kubernetes.executor.service."):
		finding.Help = "remove it: only the driver has a service, and its keys start with spark.kubernetes.driver.service."
	case strings.HasPrefix(entry.Key, driverEnv) && j.Manager != spark.Kubernetes:
		p.Report(aboutDriverVariable(j, entry))
		return
	case mistaken != "":
		finding.Help = "did you mean " + mistaken + "?"
		if meant == nil || p.inApplicationFile(j, entry) {
			finding.Level = Note
		}
	case meant != nil && !spark.InOwnNamespace(entry.Key) && p.Setup.Reads(entry.Key) != "":
		return
	case len(meant) == 1 && strings.HasPrefix(meant[0], "spark.streaming.") && strings.HasPrefix(entry.Key, "spark.sql.streaming."):
		finding.Help = "remove it: " + meant[0] + " is for DStreams, and does nothing for Structured Streaming"
	case meant != nil:
		finding.Help = "did you mean " + strings.Join(meant, " or ") + "?"
		if p.inApplicationFile(j, entry) {
			finding.Level = Note
		} else if len(meant) == 1 {
			finding.Fix = renameKey(j, entry, meant[0])
		}
		if finding.Fix != nil {
			finding.Fix.Unsafe = !sure || lowersOverhead(j, meant[0], entry)
		}
	case inside && spark.InOwnNamespace(entry.Key):
		finding.Level = Note
		finding.Help = "remove it, or add it to key-prefixes in sparkvet.toml if a library or the application reads it"
	default:
		return
	}
	finding.Message = noSuchKey(entry.Key)
	p.Report(finding)
}

// driverEnv looks like the twin of spark.executorEnv., but each manager has its own way.
const driverEnv = "spark.driverEnv."

func aboutDriverVariable(j *job.Job, entry *job.Entry) Finding {
	name := strings.TrimPrefix(entry.Key, driverEnv)
	onYARN, onKubernetes := "spark.yarn.appMasterEnv."+name, "spark.kubernetes.driverEnv."+name
	finding := aboutEntry(entry)
	finding.Message = noSuchKey(entry.Key)
	switch given := j.Entry(onYARN); {
	case given != nil:
		finding.lower("the job sets the variable in another way too")
		finding.Related, finding.Help = evidence(given.At, "sets it for a driver on YARN"), "remove it"
	case j.Manager == spark.YARN && j.DeployMode == spark.Cluster:
		finding.Help = "did you mean " + onYARN + "?"
	case j.Platform != "":
		finding.Help = fmt.Sprintf("%s starts the driver, so pass the value as an argument", j.Platform)
	default:
		finding.Help = fmt.Sprintf("export %s where the job is started; in cluster mode, use %s or %s", name, onYARN, onKubernetes)
	}
	return finding
}

func noSuchKey(key string) string {
	if trimmed := strings.TrimSpace(key); trimmed != key {
		return "the space beside " + trimmed + " is part of the key, so Spark ignores the setting"
	}
	if trimmed := strings.Trim(key, `"'`); trimmed != key {
		return "the quote beside " + trimmed + " is part of the key, so Spark ignores the setting"
	}
	return "Spark has no key " + key + ", and ignores the setting"
}

type misspelling struct {
	key, value string
	versions   spark.Versions
}

type suggestion struct {
	meant []string
	sure  bool
}

func (s *Subject) suggest(j *job.Job, entry *job.Entry) (meant []string, sure bool) {
	value := entry.Value.String()
	if !entry.Value.Known() || spark.IsPlaceholder(value) {
		value = ""
	}
	found := s.suggestions.get(misspelling{entry.Key, value, j.Versions}, func() suggestion {
		meant, sure := spark.Suggest(entry.Key, value, j.Versions)
		return suggestion{meant, sure}
	})
	return found.meant, found.sure
}

// markedKey reports a key that starts with a byte-order mark.
func markedKey(entry *job.Entry) Finding {
	key := strings.TrimPrefix(entry.Key, spark.ByteOrderMark)
	finding := aboutEntry(entry)
	finding.Subject = key
	finding.Message = "the file's byte-order mark becomes part of its first key, so Spark drops " + key
	finding.Help = "save the file as UTF-8 without a byte-order mark"
	finding.Fix = &Fix{Title: "remove the byte-order mark", Edits: []Edit{{entry.KeyAt, entry.Key, key}}}
	return finding
}

// checkForeignKey judges a key that does not start with spark. Code and some platforms may set those for Hadoop and Hive.
func (p *Pass) checkForeignKey(j *job.Job, entry *job.Entry) {
	finding, meant := aboutEntry(entry), misspeltPrefix(entry.Key, j.Versions)
	switch {
	case entry.Fate == job.Dropped:
		finding = droppedKey(j, entry)
	case meant != "":
		finding.Message = noSuchKey(entry.Key)
	default:
		return
	}
	if meant != "" {
		finding.Help, finding.Fix = "did you mean "+meant+"?", renameKey(j, entry, meant)
	}
	p.Report(finding)
}

func droppedKey(j *job.Job, entry *job.Entry) Finding {
	finding := aboutEntry(entry)
	if help := keysMeantBy(entry.Key, j.Versions); help != "" {
		finding.Message = fmt.Sprintf("spark-submit drops %s, since it does not start with %q", entry.Key, spark.Prefix)
		finding.Help = help
		return finding
	}
	finding.Subject = ""
	finding.Message = fmt.Sprintf("spark-submit takes this for a key, and drops it since it does not start with %q", spark.Prefix)
	switch {
	case match.AnyPrefix(entry.Key, "-D", "-XX:"):
		finding.Help = "move it into " + javaOptionsKeys
	case entry.Layer.Style != job.PropertiesLine:
		finding.Help = "pass it to the application as an argument"
	case match.AnyPrefix(entry.Key, "//", ";", "["):
		finding.Level, finding.Help = Note, "start a comment with #"
	case match.AnyPrefix(entry.Key, `"""`, "'''", "/*"):
		finding.Help = "a properties file has no block comments, so the lines after this one are in force; start each with #"
	case match.AnyPrefix(entry.Key, "--"):
		finding.Help = "write the key and its value, without an option"
	default:
		finding.Help = `remove the line or, if it continues the one above, end that with \`
	}
	return finding
}

const javaOptionsKeys = "spark.driver.extraJavaOptions and spark.executor.extraJavaOptions, beside any options that they hold"

// keysMeantBy says how a dropped key would reach its reader. It returns "" for text that is not like a key.
func keysMeantBy(key string, on spark.Versions) string {
	var meant []string
	for _, prefix := range []string{"spark.driver.", "spark.executor."} {
		if known, found := spark.Lookup(prefix+key, on); found && known.IsRead() {
			meant = append(meant, prefix+key)
		}
	}
	switch {
	case key == "extraJavaOptions":
		return "move its options into " + javaOptionsKeys
	case meant != nil:
		return "did you mean " + strings.Join(meant, " or ") + "?"
	case !isKeyLike(key):
		return ""
	case spark.IsJavaProperty(key):
		return "it is a Java system property: set it with -D" + key + " in " + javaOptionsKeys
	}
	return "write spark.hadoop." + key + " if it is for Hadoop or Hive"
}

// misspeltPrefix returns the real key that a key is but for its start, as in Spark.master, pyspark.master, spark-master,
// a leading space, executor.memory alone, or the option's name executor-memory.
func misspeltPrefix(key string, on spark.Versions) string {
	var meant string
	option, isOption := spark.SubmitOptionNamed("--" + key)
	switch first, rest, dotted := strings.Cut(strings.Replace(strings.TrimSpace(key), "spark-", spark.Prefix, 1), "."); {
	case isOption && strings.Contains(key, "-"):
		meant = option.Key
	case spark.ResemblesPrefix(first), first == "pyspark" && strings.Contains(rest, "."):
		meant = spark.Prefix + rest
	case dotted && spark.InOwnNamespace(spark.Prefix+key):
		meant = spark.Prefix + key
	}
	if known, found := spark.Lookup(meant, on); !found || !known.IsRead() {
		return ""
	}
	return meant
}

// isKeyLike tells a key from a stray piece of text, which may be the rest of a secret.
func isKeyLike(key string) bool {
	return strings.Contains(key, ".") && unicode.IsLetter(rune(key[0])) && !strings.ContainsAny(key, " \t\"'/@;[")
}

// lowersOverhead reports whether an entry, spelt as a key, would leave the executors less overhead than they have now.
func lowersOverhead(j *job.Job, key string, entry *job.Entry) bool {
	if key != spark.ExecutorOverhead {
		return false
	}
	mib, ok := spark.SizeMiB(key, entry.Value.String())
	return ok && spark.Memory(mib) < j.Executor().Overhead
}
