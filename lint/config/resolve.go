package config

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/project"
	"github.com/sparkvet/sparkvet/spark"
)

// Config is a configuration that has been checked. Its paths are relative to the project's root.
type Config struct {
	Exclude      *project.Patterns
	Levels       map[string]checks.Level
	Site         job.Site
	DefaultsFile string
	Checks       checks.Options

	selection Selection
	ignores   map[string][]*project.Patterns
}

// managers are the values of cluster-manager.
var managers = []spark.Manager{spark.YARN, spark.Kubernetes, spark.Standalone, spark.Local}

// Ignores reports whether a rule is switched off for a path.
func (c *Config) Ignores(rule, name string) bool {
	return slices.ContainsFunc(c.ignores[rule], func(paths *project.Patterns) bool { return paths.Covers(name) })
}

func (f *File) resolve() (*Config, error) {
	c := &Config{
		Exclude:   project.NewPatterns(f.Exclude),
		Levels:    map[string]checks.Level{},
		Checks:    checks.Options{Thresholds: f.Thresholds, KeyPrefixes: f.KeyPrefixes, Policy: f.Policy},
		selection: f.Selection,
		ignores:   map[string][]*project.Patterns{},
	}
	if f.DefaultsFile != "" {
		c.DefaultsFile = path.Clean(strings.ReplaceAll(f.DefaultsFile, `\`, "/"))
	}
	for _, step := range []func(*Config) error{f.resolveRules, f.resolveSite, f.resolveLimits} {
		if err := step(c); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (f *File) resolveRules(c *Config) error {
	for _, rule := range slices.Sorted(maps.Keys(f.Levels)) {
		level, err := checks.ParseLevel(f.Levels[rule])
		if err != nil {
			return fmt.Errorf("levels: %w", err)
		}
		if err := ValidateRules([]string{rule}); err != nil {
			return fmt.Errorf("levels: %w", err)
		}
		c.Levels[rule] = level
	}
	for _, pattern := range slices.Sorted(maps.Keys(f.PerPathIgnores)) {
		if err := ValidateRules(f.PerPathIgnores[pattern]); err != nil {
			return fmt.Errorf("per-path-ignores: %w", err)
		}
		for _, rule := range f.PerPathIgnores[pattern] {
			c.ignores[rule] = append(c.ignores[rule], project.NewPatterns([]string{pattern}))
		}
	}
	return f.Validate()
}

func (f *File) resolveSite(c *Config) error {
	c.Site = job.Site{Manager: spark.Manager(f.ClusterManager), DeployMode: spark.DeployMode(f.DeployMode)}
	if c.Site.Manager != "" && !slices.Contains(managers, c.Site.Manager) {
		return fmt.Errorf("cluster-manager: %q is not yarn, kubernetes, standalone or local", f.ClusterManager)
	}
	if mode := c.Site.DeployMode; mode != "" && mode != spark.Client && mode != spark.Cluster {
		return fmt.Errorf("deploy-mode: %q is not client or cluster", f.DeployMode)
	}
	if f.SparkVersion != "" {
		version, ok := spark.ParseVersion(f.SparkVersion)
		if !ok {
			return fmt.Errorf("spark-version: %q is not a version such as \"3.5\"", f.SparkVersion)
		}
		c.Site.Versions = spark.Only(version)
	}
	return nil
}

func (f *File) resolveLimits(c *Config) error {
	if f.MaxContainerMemory != "" {
		mib, ok := spark.SizeMiB(spark.ExecutorOverhead, f.MaxContainerMemory)
		if !ok || mib <= 0 {
			return fmt.Errorf("max-container-memory: %q is not a size such as \"16g\"", f.MaxContainerMemory)
		}
		c.Checks.MaxContainerMiB = mib
	}
	for field, value := range reflect.ValueOf(f.Thresholds).Fields() {
		if value.Int() < 1 {
			return errors.New("thresholds: " + field.Tag.Get("toml") + " must be at least 1")
		}
	}
	return f.Policy.Validate()
}
