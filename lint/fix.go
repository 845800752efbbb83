package lint

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/sparkvet/sparkvet/checks"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/lint/atomicfile"
	"github.com/sparkvet/sparkvet/lint/baseline"
)

// One fix can bring the next to light, as when a corrected key turns out to have a bad value.
const maxFixRounds = 12

// applicable returns a fix with its files' line ends, or nil if an edit does not find the text it expects.
func (o *outcome) applicable(fix *checks.Fix) *checks.Fix {
	if fix == nil {
		return nil
	}
	fitted := &checks.Fix{Title: fix.Title, Unsafe: fix.Unsafe}
	for _, edit := range fix.Edits {
		source, at := o.files.Open(edit.At.Path), edit.At
		if source == nil || at.Start > at.End || at.End > len(source.Data) || source.Data[at.Start:at.End] != edit.Old ||
			strings.Contains(edit.New, job.Hole) {
			return nil
		}
		if firstLine, _, _ := strings.Cut(source.Data, "\n"); strings.HasSuffix(firstLine, "\r") && !strings.Contains(edit.New, "\r") {
			edit.New = strings.ReplaceAll(edit.New, "\n", "\r\n")
		}
		fitted.Edits = append(fitted.Edits, edit)
	}
	return fitted
}

// fix applies fixes in memory until none is left, and checks the project again after each round. A round
// that breaks a file, or leaves a finding standing, is repeated without the fixes to blame.
func (a *audit) fix(first *outcome) *outcome {
	current, fixed := first, 0
	rejected, edited := map[baseline.Entry]bool{}, map[string]bool{}
	for range maxFixRounds {
		chosen := current.chooseFixes(rejected)
		if len(chosen) == 0 {
			break
		}
		contents := current.edited(chosen)
		next := a.check(current.files.With(contents))
		if blamed := blame(chosen, current, next); len(blamed) > 0 {
			maps.Copy(rejected, blamed)
			continue
		}
		for name := range contents {
			edited[name] = true
		}
		current, fixed = next, fixed+len(chosen)
	}
	current.fixed = fixed
	for _, name := range slices.Sorted(maps.Keys(edited)) {
		current.changes = append(current.changes, change(name, first, current))
	}
	return current
}

// chooseFixes returns findings whose fixes are allowed and do not touch each other.
func (o *outcome) chooseFixes(rejected map[baseline.Entry]bool) []finding {
	var chosen []finding
	var claimed []job.Span
	for _, f := range o.findings {
		if f.fix == nil || f.fix.Unsafe && !o.UnsafeFixes || rejected[f.Identity] {
			continue
		}
		if slices.ContainsFunc(f.fix.Edits, func(edit checks.Edit) bool { return touches(claimed, edit.At) }) {
			continue
		}
		for _, edit := range f.fix.Edits {
			i, _ := slices.BinarySearchFunc(claimed, edit.At, job.Span.Compare)
			claimed = slices.Insert(claimed, i, edit.At)
		}
		chosen = append(chosen, f)
	}
	return chosen
}

// touches reports whether a span overlaps or meets one of some sorted, separate spans.
func touches(sorted []job.Span, at job.Span) bool {
	i, _ := slices.BinarySearchFunc(sorted, at, job.Span.Compare)
	return slices.ContainsFunc(sorted[max(i-1, 0):min(i+1, len(sorted))], func(other job.Span) bool {
		return other.Path == at.Path && other.Start <= at.End && at.Start <= other.End
	})
}

// edited returns the content of each file after the fixes.
func (o *outcome) edited(chosen []finding) map[string]*string {
	edits := map[string][]checks.Edit{}
	for _, f := range chosen {
		for _, edit := range f.fix.Edits {
			edits[edit.At.Path] = append(edits[edit.At.Path], edit)
		}
	}
	contents := map[string]*string{}
	for name, ofFile := range edits {
		slices.SortStableFunc(ofFile, func(a, b checks.Edit) int { return a.At.Compare(b.At) })
		var after strings.Builder
		before, copied := o.files.Open(name).Data, 0
		for _, edit := range ofFile {
			after.WriteString(before[copied:edit.At.Start] + edit.New)
			copied = edit.At.End
		}
		contents[name] = new(after.String() + before[copied:])
	}
	return contents
}

// blame returns the fixes that edit a file which now reads worse, or whose finding is still there.
func blame(chosen []finding, before, after *outcome) map[baseline.Entry]bool {
	newErrors := map[string]int{}
	for _, err := range after.errors {
		newErrors[err.At.Path]++
	}
	for _, err := range before.errors {
		newErrors[err.At.Path]--
	}
	removed := map[baseline.Entry]int{}
	for _, f := range before.findings {
		removed[f.Identity]++
	}
	for _, f := range after.findings {
		removed[f.Identity]--
	}
	blamed := map[baseline.Entry]bool{}
	for _, f := range chosen {
		breaks := slices.ContainsFunc(f.fix.Edits, func(edit checks.Edit) bool { return newErrors[edit.At.Path] > 0 })
		if breaks || removed[f.Identity] <= 0 {
			blamed[f.Identity] = true
		}
	}
	return blamed
}

func change(name string, before, after *outcome) Change {
	old, fixed := before.files.Open(name), after.files.Open(name)
	shown := before.shownPath(name)
	unified := string(diff.Diff("a/"+shown, []byte(before.secrets().maskFile(old)), "b/"+shown, []byte(after.secrets().maskFile(fixed))))
	_, unified, _ = strings.Cut(unified, "\n") // the first line repeats the next two
	return Change{File: filepath.Join(before.root, name), Path: shown, Before: old.Data, After: fixed.Data, Diff: unified}
}

// Write saves the change, unless somebody has changed the file since it was read.
func (c Change) Write() error {
	if now, err := os.ReadFile(c.File); err != nil || string(now) != c.Before {
		return fmt.Errorf("%s changed while it was being checked, so it was not fixed", c.Path)
	}
	return atomicfile.Write(c.File, []byte(c.After))
}
