package lint

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// defaultsFinder works out which defaults files each job takes.
type defaultsFinder struct {
	*library
	// configured is the configuration's defaults-file.
	configured string
	taken      map[string]bool
	// sightings holds the answers of sight, by its arguments.
	sightings map[[2]string]sighting
}

// find returns a job's spark-env.sh and properties files, in rising precedence.
func (d *defaultsFinder) find(p pairing) []*job.Layer {
	launch := p.launch
	if launch == nil {
		launch = &job.Launch{}
	}
	var layers []*job.Layer
	program := d.program(p)
	if managed := launch.Platform != "" || program != nil && program.Platform != ""; !managed && !launch.NoDefaults {
		environment, defaults := d.siteFiles(launch, p.application)
		if !launch.PropertiesFile.IsZero() && !launch.LoadDefaults {
			defaults = nil
		}
		layers = existing(environment, defaults)
	}
	if !launch.PropertiesFile.IsZero() {
		name, _ := d.files.Find(launch.Dir, launch.PropertiesFile.String())
		layers = append(layers, orOpen(d.properties(name), launch.PropertiesFile))
	}
	if !isTestJob(p) {
		for _, layer := range layers {
			d.taken[layer.At.Path] = true
		}
	}
	return layers
}

// siteFiles returns the files of the folder that would be Spark's conf folder.
func (d *defaultsFinder) siteFiles(launch *job.Launch, application string) (environment, defaults *job.Layer) {
	if !launch.ConfDir.IsZero() {
		if dir, ok := d.confDir(launch); ok {
			return d.inFolder(dir)
		}
	}
	if d.configured != "" {
		return d.layer(path.Join(path.Dir(d.configured), spark.EnvironmentFile)), d.properties(d.configured)
	}
	for _, name := range []string{spark.DefaultsFile, spark.EnvironmentFile} {
		if dir, ok := d.deepestFolderWith(name, launch.At.Path, application); ok {
			return d.inFolder(dir)
		}
	}
	// A folder of Spark's own installation is no more hidden than it is when nobody names it.
	if dir := launch.ConfDir; !dir.IsZero() && !strings.HasSuffix(dir.String(), "spark/conf") {
		return nil, orOpen(nil, dir)
	}
	return nil, nil
}

func (d *defaultsFinder) confDir(launch *job.Launch) (string, bool) {
	for _, base := range []string{spark.DefaultsFile, spark.EnvironmentFile} {
		if name, link := d.files.Find(launch.Dir, path.Join(launch.ConfDir.String(), base)); link >= job.BySuffix {
			return path.Dir(name), true
		}
	}
	return "", false
}

// deepestFolderWith looks for a file beside the given ones, above them, and in conf/ and config/ there.
func (d *defaultsFinder) deepestFolderWith(base string, starts ...string) (string, bool) {
	var deepest sighting
	for _, start := range starts {
		if start == "" {
			continue
		}
		if found := d.sight(path.Dir(start), base); found.depth > deepest.depth {
			deepest = found
		}
	}
	return deepest.folder, deepest.depth > 0
}

// A sighting is the folder that holds a file, and the depth from which that is seen. The root's is 1.
type sighting struct {
	folder string
	depth  int
}

// sight goes up from a folder until it sees a file. Most jobs ask about the same few folders.
func (d *defaultsFinder) sight(dir, base string) sighting {
	found, known := d.sightings[[2]string{dir, base}]
	if known {
		return found
	}
	folders := []string{dir, path.Join(dir, "conf"), path.Join(dir, "config")}
	if i := slices.IndexFunc(folders, func(folder string) bool { return d.files.Exists(folder + "/" + base) }); i >= 0 {
		found = sighting{folders[i], depth(dir)}
	} else if dir != "." {
		found = d.sight(path.Dir(dir), base)
	}
	d.sightings[[2]string{dir, base}] = found
	return found
}

func depth(dir string) int {
	if dir == "." {
		return 1
	}
	return strings.Count(dir, "/") + 2
}

func (d *defaultsFinder) inFolder(dir string) (environment, defaults *job.Layer) {
	return d.layer(path.Join(dir, spark.EnvironmentFile)), d.properties(path.Join(dir, spark.DefaultsFile))
}

func (d *defaultsFinder) properties(name string) *job.Layer {
	return d.readAs(name, func(string) *job.Reader { return propertiesReader })
}

func (d *defaultsFinder) layer(name string) *job.Layer { return d.readAs(name, d.readerFor) }

func (d *defaultsFinder) readAs(name string, readerFor func(string) *job.Reader) *job.Layer {
	if name == "" || !d.files.Exists(name) {
		return nil
	}
	name = cmp.Or(d.files.Resolve(name), name)
	d.require([]string{name}, readerFor)
	r := d.readings[name]
	if r == nil {
		return nil
	}
	if r.refusal != nil {
		at := job.Span{Path: name}
		return &job.Layer{Origin: job.Defaults, At: at, Open: []job.Span{at}}
	}
	return r.Defaults
}

// untaken returns the defaults files that no job takes, each with the spark-env.sh beside it.
func (d *defaultsFinder) untaken() [][]*job.Layer {
	var groups [][]*job.Layer
	for _, r := range d.inOrder() {
		if r.Defaults == nil || d.taken[r.path] {
			continue
		}
		dir, base := path.Split(r.path)
		switch sibling := d.readings[dir+spark.DefaultsFile]; {
		case r.Defaults.Origin == job.Defaults:
			groups = append(groups, existing(d.layer(dir+spark.EnvironmentFile), r.Defaults))
		case base != spark.EnvironmentFile || sibling == nil || sibling.Defaults == nil:
			groups = append(groups, existing(r.Defaults))
		}
	}
	return groups
}

func existing(layers ...*job.Layer) []*job.Layer {
	var kept []*job.Layer
	for _, layer := range layers {
		if layer != nil {
			kept = append(kept, layer)
		}
	}
	return kept
}

// orOpen stands in for a file that is named but not found: it may hold anything.
func orOpen(layer *job.Layer, named job.Text) *job.Layer {
	if layer != nil {
		return layer
	}
	return &job.Layer{Origin: job.Defaults, Style: job.PropertiesLine, Open: []job.Span{named.Span()}}
}

// managedDefaults returns the keys in the defaults of the clusters that a project creates on each platform. A job that
// is sent to an existing cluster may run on any of them.
func managedDefaults(pairings []pairing) map[spark.Platform]job.KeySet {
	layers := map[spark.Platform][]*job.Layer{}
	for _, p := range pairings {
		if p.launch != nil && p.launch.Platform != "" {
			layers[p.launch.Platform] = append(layers[p.launch.Platform], clusterDefaults(p.launch)...)
		}
	}
	keys := map[spark.Platform]job.KeySet{}
	for platform, ofPlatform := range layers {
		keys[platform] = job.KeysIn(ofPlatform)
	}
	return keys
}

// clusterDefaults returns the defaults that a launch brings with it.
func clusterDefaults(launch *job.Launch) []*job.Layer {
	var layers []*job.Layer
	for i, layer := range launch.Layers {
		if layer.Origin == job.Defaults && len(layer.Settings) > 0 {
			layers = append(layers, &launch.Layers[i])
		}
	}
	return layers
}
