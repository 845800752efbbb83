// Package config reads sparkvet.toml, and what a project's other files say about its Spark version.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/lint/project"
	"github.com/sparkvet/sparkvet/spark"
)

// The files that may hold a configuration, in falling precedence.
const (
	FileName      = "sparkvet.toml"
	PyprojectName = "pyproject.toml"
)

// File is a configuration as it is written.
type File struct {
	Root bool `toml:"root"`

	Selection
	Levels         map[string]string   `toml:"levels"`
	Exclude        []string            `toml:"exclude"`
	PerPathIgnores map[string][]string `toml:"per-path-ignores"`

	SparkVersion       string   `toml:"spark-version"`
	ClusterManager     string   `toml:"cluster-manager"`
	DeployMode         string   `toml:"deploy-mode"`
	DefaultsFile       string   `toml:"defaults-file"`
	MaxContainerMemory string   `toml:"max-container-memory"`
	KeyPrefixes        []string `toml:"key-prefixes"`

	Thresholds checks.Thresholds `toml:"thresholds"`
	Policy     checks.Policy     `toml:"policy"`
}

// Find reads the configuration in a folder. A folder without one has the default configuration.
func Find(dir string) (*Config, error) {
	for _, base := range []string{FileName, PyprojectName} {
		if isInside(dir, base) {
			return Load(filepath.Join(dir, base))
		}
	}
	return Default(), nil
}

// Default returns the configuration of a project that has none.
func Default() *Config {
	config, _ := newFile().resolve() // the defaults are valid
	return config
}

// isInside reports whether a folder holds a regular file, or a link to one that does not leave the folder.
func isInside(dir, base string) bool {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return false
	}
	defer root.Close()
	info, err := root.Stat(base)
	return err == nil && info.Mode().IsRegular()
}

// Load reads a configuration file. Its errors name the file.
func Load(name string) (*Config, error) {
	file, err := read(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	config, err := file.resolve()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return config, nil
}

// IsRoot reports whether the sparkvet.toml in a folder starts a project. So does one that cannot be
// read, which brings its error to light.
func IsRoot(dir string) bool {
	if !isInside(dir, FileName) {
		return false
	}
	file, err := read(filepath.Join(dir, FileName))
	return err != nil || file.Root
}

func newFile() *File { return &File{Thresholds: checks.DefaultThresholds} }

func read(name string) (*File, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, project.Cause(err)
	}
	data = bytes.TrimPrefix(data, []byte(spark.ByteOrderMark))
	file := newFile()
	if filepath.Base(name) != PyprojectName {
		return file, decode(data, file, "")
	}
	// Other tools' mistakes in that file are not ours to report.
	if !bytes.Contains(data, []byte("tool.sparkvet")) {
		return file, nil
	}
	var pyproject struct {
		Tool struct {
			Sparkvet *File `toml:"sparkvet"`
		} `toml:"tool"`
	}
	pyproject.Tool.Sparkvet = file
	return file, decode(data, &pyproject, "tool.sparkvet.")
}

// decode refuses unknown keys that start with a prefix; the others are somebody else's.
func decode(data []byte, into any, prefix string) error {
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, each := range unknown.Errors {
			if key, ours := strings.CutPrefix(strings.Join(each.Key(), "."), prefix); ours {
				line, _ := each.Position()
				return fmt.Errorf("line %d: unknown key %q", line, key)
			}
		}
		return nil
	}
	if invalid, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := invalid.Position()
		return fmt.Errorf("line %d: %s", line, inPlainWords(invalid, prefix))
	}
	return err
}

// kindNames spell the Go types that the library's errors end with.
var kindNames = map[string]string{
	"string": "a string in quotes", "[]string": "a list of strings", "bool": "true or false", "int64": "a whole number",
}

func inPlainWords(err *toml.DecodeError, prefix string) string {
	reason := strings.TrimPrefix(err.Error(), "toml: ")
	if _, goType, ok := strings.Cut(reason, " of type "); ok {
		return strings.TrimPrefix(strings.Join(err.Key(), "."), prefix) + " must be " + cmp.Or(kindNames[goType], "a table")
	}
	return reason
}
