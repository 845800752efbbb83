package command

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/internal/slashpath"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/shell"
	"github.com/sparkvet/sparkvet/spark"
)

var (
	builtExtensions = []string{".jar", ".zip", ".egg", ".whl", ".pex", ".gz", ".tgz", ".tar", ".so", ".class", ".pyc"}
	builtFolders    = []string{"target", "build", "dist", "out", "tmp", "generated"}
	// Files of these kinds are kept out of repositories on purpose.
	secretExtensions = []string{".keytab", ".jks", ".pem", ".key", ".p12", ".crt", ".env", ".truststore", ".keystore"}
	// These words show that an earlier command has made files without naming them.
	unpackers = []string{"unzip", "tar", "clone", "sync", "rsync", "-get", "-copyToLocal", "--recursive"}
)

// A finder looks for the files that a command names.
type finder struct {
	project  job.Project
	command  *shell.Command
	embedded bool
}

func (f finder) missingFiles(launch *job.Launch) []job.Fault {
	var faults []job.Fault
	check := func(option string, word job.Text) {
		if folder, missing := f.isMissing(word); missing {
			written := f.command.Folder.Findable(f.project, word)
			near := f.nearest(folder, path.Base(word.String()))
			faults = append(faults, job.Fault{Kind: job.MissingFile, Word: written, Option: option, Near: near})
		}
	}
	// Any other word is more likely a misplaced value than an application.
	if application := launch.Application.String(); path.Ext(application) != "" && !strings.ContainsAny(application, "=,") {
		check("", launch.Application)
	}
	check("--properties-file", launch.PropertiesFile)
	for _, layer := range launch.Layers {
		for _, setting := range layer.Settings {
			if setting.Key != "spark.files" {
				continue
			}
			for _, entry := range setting.Value.Split(",") {
				file, _, _ := entry.Cut("#")
				check(cmp.Or(setting.Flag, setting.Key), file.TrimSpace())
			}
		}
	}
	return faults
}

// isMissing reports whether a word leads to a folder of the project that should hold it and does not.
func (f finder) isMissing(word job.Text) (folder string, missing bool) {
	file, inside := f.command.Folder.Join(word)
	if !inside || f.project.Exists(file) || strings.ContainsAny(file, `*?[{<$%~\ `) || mayBeMade(file) {
		return "", false
	}
	folder, missing = f.expectedFolder(word, file)
	return folder, missing && !f.isMentioned(file)
}

// expectedFolder returns the folder that should hold an absent file, unless the word may well mean another.
func (f finder) expectedFolder(word job.Text, file string) (folder string, missing bool) {
	if f.command.Folder.IsExact(word) {
		return path.Dir(file), !f.project.Ignored(file)
	}
	// The script may be started in any folder from its own up to the root, or even somewhere else.
	relative := path.Clean(f.command.Folder.Findable(f.project, word).String())
	_, link := f.project.Find(f.command.Folder.Path, relative)
	hasNamesake := path.Dir(relative) == "." && f.project.Named(relative) != nil
	if link > job.ByBaseName || hasNamesake {
		return "", false
	}
	for start := range slashpath.Upwards(f.command.Folder.Path) {
		candidate := path.Join(start, relative)
		if f.project.Exists(candidate) || f.project.Ignored(candidate) {
			return "", false
		}
		if parent := path.Dir(candidate); !missing && (parent == "." || f.project.Exists(parent)) {
			folder, missing = parent, true
		}
	}
	return folder, missing
}

func mayBeMade(file string) bool {
	extension := path.Ext(file)
	return slices.Contains(builtExtensions, extension) || slices.Contains(secretExtensions, extension) ||
		slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool { return slices.Contains(builtFolders, folder) })
}

// isMentioned reports whether something before the command may have made a file.
func (f finder) isMentioned(file string) bool {
	name := path.Base(file)
	// Other steps of a workflow, and other targets of a Makefile, are not among the earlier commands.
	if source := f.project.Open(f.command.At.Path); f.embedded && source != nil {
		if counts := job.Parsed(source, countNames); counts[name] > 1 || counts[artifacts] > 0 {
			return true
		}
	}
	return f.command.Follows(name) || f.command.Follows(path.Base(path.Dir(file))) || slices.ContainsFunc(unpackers, f.command.Follows)
}

// nameCounts says how often a file names each other file. A pipeline's artifacts count as one.
type nameCounts map[string]int

const artifacts = "artifact"

func countNames(source *job.Source) nameCounts {
	counts := nameCounts{artifacts: strings.Count(source.Data, artifacts)}
	for name := range shell.BaseNames(source.Data) {
		counts[name]++
	}
	return counts
}

// nearest returns the file that was probably meant: one of a similar name in the folder, or a namesake.
func (f finder) nearest(folder, name string) string {
	for _, file := range f.project.Glob(path.Join(folder, "*"+path.Ext(name))) {
		if spark.IsMisspelling(name, path.Base(file)) {
			return file
		}
	}
	if namesakes := f.project.Named(name); len(namesakes) == 1 {
		return namesakes[0]
	}
	return ""
}
