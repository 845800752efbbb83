// Package runlog reads what a Spark run leaves behind: a driver's or executor's log, or an event log.
// It reads a stream, and keeps a bounded amount whatever the length of a line or the number of tasks.
package runlog

import (
	"strconv"
	"strings"

	"github.com/sparkvet/sparkvet/internal/match"
	"github.com/sparkvet/sparkvet/spark"
)

// Run is what a log says about one application.
type Run struct {
	// Name is the application's name, and Script its main file as it was submitted.
	Name, Script string
	Version      spark.Version
	Manager      spark.Manager
	// Settings may hold secrets. They are Complete if the log lists all that were set.
	Settings map[string]string
	Complete bool

	// Signs holds the clearest sign of each failure, in the order in which the failures began.
	Signs []Sign
	// Driver and Worker hold the frames of a traceback of each, outermost first and without Spark's own: the last
	// that shows a failure, or else the last.
	Driver, Worker []Frame
	// Action is where the last job was started.
	Action Frame
	// LastError is the class of the last exception that ended a traceback or a thread.
	LastError Quote

	// Events is set for an event log.
	Events bool
	// Lines and Stages count what was read.
	Lines, Stages int
	// Truncated is set if the log stops before its end.
	Truncated bool
}

// Quote is a phrase from a log. It holds only Spark's words and figures, never the application's data.
type Quote struct {
	// File is the part of a rolling event log, and otherwise empty.
	File string
	Line int
	Text string
}

// Frame is a line of the application, by the path that it had at run time.
type Frame struct {
	Path string
	Line int
}

func (f Frame) String() string { return f.Path + ":" + strconv.Itoa(f.Line) }

// callSite reads "collect at /srv/job.py:8". It is empty for a call that Spark places in the JVM's plumbing.
func callSite(text string) Frame {
	_, place, _ := strings.Cut(text, " at ")
	colon := strings.LastIndexByte(place, ':')
	line, err := strconv.Atoi(place[colon+1:])
	if colon < 0 || err != nil || len(place) > maxValue || isPlumbing(place) {
		return Frame{}
	}
	return Frame{strings.Clone(place[:colon]), line}
}

// Installed reports whether the file came with Python or a package, which may be the application's own.
func (f Frame) Installed() bool {
	return match.Any(f.Path, "-packages/", `-packages\`, "/lib/python")
}

// isPlumbing reports whether a file is Spark's own, or no file at all.
func isPlumbing(path string) bool {
	return match.Any(path, "-packages/pyspark/", `-packages\pyspark\`, "pyspark.zip", "/python/pyspark/", "py4j", "<", ".java:")
}

// These bound what is kept of a log's settings and messages.
const (
	maxSettings = 1000
	maxValue    = 4 << 10
	maxQuote    = 300
)

func (r *Run) set(key, value string) {
	if len(key)+len(value) > maxValue {
		return
	}
	if _, known := spark.Lookup(key, spark.Versions{}); !known && len(r.Settings) >= maxSettings {
		return
	}
	key, value = strings.Clone(key), strings.Clone(value)
	r.Settings[key] = value
	switch key {
	case spark.AppName:
		r.Name = value
	case spark.Master:
		r.Manager = spark.ManagerOf(value)
		if strings.HasPrefix(value, "local-cluster") { // its executors have heaps of their own
			r.Manager = spark.Standalone
		}
	}
}
