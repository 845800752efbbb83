// Package job is the vocabulary that parsers and checks share: where text came from, what a launcher
// asks for, what a program does, and the job that they make together.
package job

import (
	"cmp"
	"sync"
	"sync/atomic"
)

// Span is a range of bytes in a file as it is saved, byte-order mark and carriage returns included.
// Path is relative to the project's root, with slashes. The zero value is nowhere.
type Span struct {
	Path       string
	Start, End int
}

// IsZero reports whether s is nowhere.
func (s Span) IsZero() bool { return s.Path == "" }

// Contains reports whether inner starts inside s.
func (s Span) Contains(inner Span) bool {
	return s.Path == inner.Path && s.Start <= inner.Start && inner.Start < s.End
}

// Compare orders spans by file, then position.
func (s Span) Compare(other Span) int {
	return cmp.Or(cmp.Compare(s.Path, other.Path), cmp.Compare(s.Start, other.Start), cmp.Compare(s.End, other.End))
}

// maxGap is how far apart two spans may be and still read as one phrase, like a key and its value.
const maxGap = 40

// Through extends s to the end of next if that follows closely, and otherwise returns s.
func (s Span) Through(next Span) Span {
	if s.Path == next.Path && next.Start >= s.Start && next.Start-s.End <= maxGap {
		s.End = max(s.End, next.End)
	}
	return s
}

// Source is one file of a project.
type Source struct {
	Path string
	Data string

	parses atomic.Pointer[parseList]
}

// Span returns the span of Data[start:end].
func (s *Source) Span(start, end int) Span { return Span{s.Path, start, end} }

// Text returns Data[start:end] with its origin.
func (s *Source) Text(start, end int) Text { return Literal(s.Data[start:end], s.Span(start, end)) }

// Whole returns all of Data with its origin.
func (s *Source) Whole() Text { return s.Text(0, len(s.Data)) }

// Project gives parsers the other files of a project, and nothing outside it. It is safe for concurrent use.
type Project interface {
	// Open returns a file, or nil if it is absent, unreadable or too large.
	Open(path string) *Source
	// Exists reports whether a file or folder is present.
	Exists(path string) bool
	// Ignored reports whether git or the configuration ignores a path, present or not.
	Ignored(path string) bool
	// HasName reports whether a file or folder with a base name may be present.
	HasName(base string) bool
	// Named lists the files with a base name, in order. The caller must not change the list.
	Named(base string) []string
	// Glob lists the files that match a doublestar pattern, in order. The caller must not change the list.
	Glob(pattern string) []string
	// Find returns the file that a path written in folder dir most likely means. The path may be a URL,
	// lie in a container, or start with something unknown.
	Find(dir, written string) (string, Link)
	// Derivations is where Derived keeps its results.
	Derivations() *sync.Map
}

// Link says how firmly a written path was matched to a file.
type Link int

// The kinds of link, weakest first.
const (
	Unlinked Link = iota
	ByBaseName
	BySuffix
	ByPath
)
