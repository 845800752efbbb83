package job

import (
	"maps"
	"slices"
	"strings"

	"github.com/sparkvet/sparkvet/spark"
)

// Clone returns a copy that shares no entry with j.
func (j *Job) Clone() *Job {
	c := *j
	c.Steps, c.Open, c.unseen = slices.Clip(j.Steps), slices.Clip(j.Open), slices.Clip(j.unseen)
	c.Entries, c.inForce = make([]*Entry, len(j.Entries)), maps.Clone(j.inForce)
	for i, entry := range j.Entries {
		c.Entries[i] = new(*entry)
		if j.inForce[entry.Name] == entry {
			c.inForce[entry.Name] = c.Entries[i]
		}
	}
	return &c
}

// With returns the job as it would be if a key had a value.
func (j *Job) With(key, value string) *Job {
	c := j.Without(key)
	layer := &Layer{Origin: Launcher}
	c.add(c.newEntry(Setting{Key: key, Value: Literal(value, Span{})}, layer, fromLauncher))
	return c
}

// Without returns the job as it would be if no visible source set some keys.
func (j *Job) Without(keys ...string) *Job {
	c := j.Clone()
	c.Entries = slices.DeleteFunc(c.Entries, func(entry *Entry) bool { return slices.Contains(keys, entry.Name) })
	c.elect()
	return c
}

// OnCluster returns a job with a local master as it would be on a cluster, where its executor settings count.
// Any other job is returned as it is.
func (j *Job) OnCluster() *Job {
	if j.Manager != spark.Local {
		return j
	}
	revives := func(entry *Entry) bool {
		return entry.Fate == Dropped && strings.HasPrefix(entry.Name, "spark.executor.")
	}
	c := new(*j)
	if slices.ContainsFunc(j.Entries, revives) {
		c = j.Clone()
		for _, entry := range c.Entries {
			if revives(entry) {
				entry.Fate = InForce
			}
		}
		c.elect()
	}
	c.Manager = ""
	return c
}
