package job

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/spark"
)

// rank orders the routes by which a key is set. Of two entries with one rank, the later wins.
type rank int

const (
	fromEnvironment rank = iota
	fromCodeEnvironment
	fromEnvironmentFile // spark-env.sh is read last, so it overwrites what the process inherits
	fromDefaults
	fromStartingBuilder // a launch-time key in the builder that starts the JVM
	fromLauncher
	fromSystemProperty
	fromBuilder
	fromRuntime
	// aboveAll is added to or taken from a rank, to put it above or below every plain one.
	aboveAll
)

// launched returns the job as it is before any code runs.
func launched(parts Parts) *Job {
	j := &Job{Parts: parts, Versions: parts.Site.Versions, inForce: map[string]*Entry{}}
	if parts.Program != nil {
		j.Platform = parts.Program.Platform
	}
	if launch := parts.Launch; launch != nil {
		j.Platform = cmp.Or(launch.Platform, j.Platform)
		if launch.Version.Known() {
			j.Versions = spark.Only(launch.Version)
		}
	}
	for _, layer := range parts.Defaults {
		j.addLayer(layer, fromEnvironmentFile)
	}
	if parts.Launch != nil {
		for i := range parts.Launch.Layers {
			j.addLayer(&parts.Launch.Layers[i], fromEnvironment)
		}
		j.hideMaster()
	}
	j.LaunchManager, j.DeployMode = j.manager(), j.deployMode()
	return j
}

// addLayer adds a layer that exists before the program runs.
// Its variables, if it holds any, have the rank given.
func (j *Job) addLayer(layer *Layer, variables rank) {
	from, hides := fromLauncher, anyKey
	switch layer.Origin {
	case Environment:
		from, hides = variables, spark.HasVariable
	case Defaults:
		from = fromDefaults
	}
	for _, setting := range layer.Settings {
		j.add(j.newEntry(setting, layer, from))
	}
	j.mayHide(hides, layer.Open...)
}

func nameOf(setting Setting, layer *Layer, on spark.Versions) string {
	if key, stands := spark.KeyOfVariable(setting.Key); stands && layer.Origin == Environment {
		return key
	}
	return spark.Canonical(setting.Key, on)
}

func (j *Job) newEntry(setting Setting, layer *Layer, from rank) Entry {
	entry := Entry{Setting: setting, Name: nameOf(setting, layer, j.Versions), Layer: layer, rank: from}
	switch {
	case entry.IsVariable() && setting.Key == spark.LocalDirsVariable:
		entry.rank += aboveAll
	case j.passesThroughSubmit(layer) && !mayBeSparks(setting.Key):
		entry.Fate = Dropped
	}
	return entry
}

// passesThroughSubmit reports whether spark-submit, which keeps only keys under spark., reads a layer.
// Platforms that own the machine hand their settings to the session in their own way.
func (j *Job) passesThroughSubmit(layer *Layer) bool {
	return (layer.Origin == Defaults || layer.Origin == Launcher) && !j.PlatformOwnsMachine()
}

// mayBeSparks reports whether a key starts with spark., or may once its unknown parts are filled in.
func mayBeSparks(key string) bool {
	start, _, vague := strings.Cut(key, Hole)
	if vague && len(start) < len(spark.Prefix) {
		return start == spark.Prefix[:len(start)]
	}
	return strings.HasPrefix(start, spark.Prefix)
}

// add appends an entry, which takes effect for now unless a better one has.
func (j *Job) add(entry Entry) {
	j.Entries = append(j.Entries, &entry)
	switch {
	case entry.Fate != InForce:
	case entry.Vague():
		j.mayHide(entry.mayName, entry.At)
	default:
		j.contest(&entry)
	}
}

// mayName reports whether a vague key may turn out to be another.
func (e *Entry) mayName(key string) bool {
	known := strings.Split(e.Name, Hole)
	return strings.HasPrefix(key, known[0]) && strings.HasSuffix(key, known[len(known)-1])
}

// contest puts an entry in force, unless a better one is.
func (j *Job) contest(entry *Entry) {
	if best := j.inForce[entry.Name]; best == nil || entry.standing() >= best.standing() {
		j.inForce[entry.Name] = entry
	}
}

// standing is an entry's precedence among those for its key. An old name is read only if the current one is set nowhere.
func (e *Entry) standing() rank {
	if e.Name != e.Key && !e.IsVariable() {
		return e.rank - aboveAll
	}
	return e.rank
}

// settle decides where the job runs, and which entries win.
func (j *Job) settle() {
	j.Manager, j.DeployMode = j.manager(), j.deployMode()
	// The spark-submit that plain python runs sees the first builder's master.
	seen := j.LaunchManager
	if start, _ := j.Start(); start == Interpreted {
		seen = j.Manager
	}
	for _, entry := range j.Entries {
		if entry.Fate != InForce || !entry.isSubmitFlag() {
			continue
		}
		if option, exists := spark.SubmitOptionFor(entry.Name); exists && !option.Applies(seen, j.DeployMode) {
			entry.Fate = Dropped
		}
	}
	j.elect()
}

// elect orders the entries and lets the best one for each key win.
func (j *Job) elect() {
	slices.SortStableFunc(j.Entries, func(a, b *Entry) int { return cmp.Compare(a.rank, b.rank) })
	competes := func(entry *Entry) bool {
		return (entry.Fate == InForce || entry.Fate == Overridden) && !entry.Vague()
	}
	clear(j.inForce)
	for _, entry := range j.Entries {
		if competes(entry) {
			j.contest(entry)
		}
	}
	for _, entry := range j.Entries {
		if best := j.inForce[entry.Name]; best == entry {
			entry.Fate, entry.By = InForce, nil
		} else if competes(entry) {
			entry.Fate, entry.By = Overridden, best
		}
	}
}
