// Package lint is one run of sparkvet: it finds files, joins them into jobs, checks those and filters
// the findings.
package lint

import (
	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/baseline"
)

// Result is the outcome of a run. Its strings hold no secrets, but may hold any other text of the user's,
// control characters included.
type Result struct {
	Findings []Finding
	Jobs     []Job
	// Unresolved lists what could not be linked or worked out.
	Unresolved []Unresolved
	// Changes are the files that fixes would rewrite.
	Changes []Change
	Summary Summary
}

// Change is the new content of a file.
type Change struct {
	// File is the absolute path, and Path the one to show.
	File, Path string
	// Before and After hold secrets. Diff, a unified diff of the two, does not.
	Before, After, Diff string
}

// Summary counts what a run saw, so that silence does not look like understanding.
type Summary struct {
	Projects int
	// Files counts the files that concern Spark.
	Files int
	Jobs  int
	// Unlinked jobs name a Python application that was not found; Partial ones have unknown settings.
	Unlinked, Partial int
	// Ignored findings have an ignore comment; Known ones are in the baseline or at the --since revision.
	Ignored, Known int
	// Stale counts the baseline's entries that match nothing.
	Stale int
	Fixed int
}

// Location is a place in a file. Lines and columns count from 1, columns in Unicode code points, and
// EndColumn is exclusive.
type Location struct {
	// Path is relative to the working directory, and RepoPath to the root of its repository.
	Path, RepoPath     string
	Line, Column       int
	EndLine, EndColumn int
	Label              string
	// Excerpt is the first line's text, or in a notebook its code. Excerpt[From:To] is the part meant.
	// The place of an Edit or of something Unresolved has none.
	Excerpt  string
	From, To int
}

// Finding is a finding, ready to print.
type Finding struct {
	Rule    *checks.Rule
	Level   checks.Level
	Message string
	Help    string
	// Project is the path of the project's root.
	Project string
	// Locations start with the place to edit.
	Locations []Location
	// Changed indexes the first location on a line that changed since the --since revision, or is 0.
	Changed int
	// Fingerprint is unique in the run, and survives moved lines.
	Fingerprint string
	// LineHash returns GitHub's name for the line of the Changed location.
	LineHash func() string
	// Identity is the finding's entry in a baseline.
	Identity baseline.Entry
	Fix      *Fix
}

// Fix is a change that removes a finding.
type Fix struct {
	Title  string
	Unsafe bool
	Edits  []Edit
}

// Edit replaces the text at a place.
type Edit struct {
	At  Location
	New string
}

// Unresolved is something that a run could not work out.
type Unresolved struct {
	At      Location
	Reason  string
	Project string
}

// Job is a job together with the means to print its facts.
type Job struct {
	*job.Job
	Project string
	// Application is the program's path, else the application as written, else empty.
	Application string
	Unresolved  []Unresolved
	// Files are the files of the job's project.
	Files job.Project
	// Options are those that the job was checked with.
	Options checks.Options
	// Locate turns one of the job's spans into a place.
	Locate func(job.Span) Location
	// Show returns a setting's value, with secrets masked and unknown parts marked.
	Show func(job.Setting) string
}
