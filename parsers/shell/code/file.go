package code

import (
	"path"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/spark"
)

// IsScript reports whether a path has a shell script's extension.
func IsScript(name string) bool {
	return slices.Contains([]string{".sh", ".bash", ".ksh", ".zsh", ".sbatch", ".slurm"}, path.Ext(name))
}

// IsShell reports whether a program's base name is that of a shell.
func IsShell(name string) bool {
	return slices.Contains([]string{"sh", "bash", "ash", "dash", "ksh", "zsh"}, name)
}

// Interprets reports whether a #! line names a shell.
func Interprets(shebang string) bool {
	words := strings.Fields(strings.TrimPrefix(shebang, "#!"))
	return slices.ContainsFunc(words, func(word string) bool { return IsShell(path.Base(word)) })
}

// IsRunnable reports whether a file is a script by its extension or by its #! line.
func IsRunnable(source *job.Source) bool {
	first, _ := lineAt(strings.TrimPrefix(source.Data, spark.ByteOrderMark), 0)
	return IsScript(source.Path) || strings.HasPrefix(first, "#!") && Interprets(first)
}

// A parsedFile holds the syntax tree of a file. Most files are evaluated once, and then the collector may have it.
type parsedFile struct {
	sync.Mutex
	tree weak.Pointer[Script]
	// kept holds on to the tree of a file that other scripts run or read in.
	kept *Script
}

// File parses a file, unless its tree is still in memory.
func File(source *job.Source) *Script { return parsed(source, false) }

// SharedFile is File for one that is asked for again and again.
func SharedFile(source *job.Source) *Script { return parsed(source, true) }

func parsed(source *job.Source, shared bool) *Script {
	file := job.Parsed(source, func(*job.Source) *parsedFile { return new(parsedFile) })
	file.Lock()
	defer file.Unlock()
	s := file.tree.Value()
	if s == nil {
		s = parseFile(source)
		file.tree = weak.Make(s)
	}
	if shared {
		file.kept = s
	}
	return s
}

func parseFile(source *job.Source) *Script {
	s := Parse(source.Whole())
	s.Path, s.verbatim = source.Path, s.Text.String() == source.Data
	s.Runnable = IsRunnable(source)
	if s.isZsh() {
		s.Error = nil
	}
	return s
}

// isZsh reports whether a script is in a dialect that has syntax of its own.
func (s *Script) isZsh() bool {
	first, _ := lineAt(s.Text.String(), 0)
	return path.Ext(s.Path) == ".zsh" || strings.HasPrefix(first, "#!") && strings.Contains(first, "zsh")
}
