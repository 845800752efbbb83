//go:build linux

package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var ruff = strings.Fields("ruff check --no-cache --isolated --no-fix --output-format concise")

// BenchmarkBesideRuff gives ratios to ruff's default check. SPARKVET_TREES is a pattern for the repositories
// to sum over, and SPARKVET_HOOK a file to check as the hook would, beside ruff on that file's whole repository.
func BenchmarkBesideRuff(b *testing.B) {
	if _, err := exec.LookPath(ruff[0]); err != nil {
		b.Skip(err)
	}
	check := []string{build(b), "check", "--format", "concise"}
	b.Run("one small file", func(b *testing.B) {
		dir := b.TempDir()
		write(b, dir, "job.py", 1, program, query)
		ours, theirs := compare(b, trial{dir: dir, words: append(check, "job.py")}, trial{dir: dir, words: append(ruff, "job.py")})
		report(b, ours, theirs)
	})
	b.Run("trees", func(b *testing.B) {
		trees, _ := filepath.Glob(os.Getenv("SPARKVET_TREES"))
		if len(trees) == 0 {
			b.Skip("SPARKVET_TREES matches nothing")
		}
		var ours, theirs cost
		worst := 0.0
		for _, tree := range trees {
			one, other := compare(b, trial{dir: tree, words: check}, trial{dir: tree, words: ruff})
			ours = cost{ours.wall + one.wall, max(ours.peakMiB, one.peakMiB)}
			theirs = cost{theirs.wall + other.wall, max(theirs.peakMiB, other.peakMiB)}
			worst = max(worst, one.peakMiB/other.peakMiB)
		}
		report(b, ours, theirs)
		b.ReportMetric(worst, "worst-memory-ratio")
	})
	b.Run("hook", func(b *testing.B) {
		file := os.Getenv("SPARKVET_HOOK")
		root, err := exec.Command("git", "-C", filepath.Dir(file), "rev-parse", "--show-toplevel").Output()
		if file == "" || err != nil {
			b.Skip("SPARKVET_HOOK names no file of a repository")
		}
		dir := strings.TrimSpace(string(root))
		ours, theirs := compare(b, trial{dir: dir, words: append(check, file)}, trial{dir: dir, words: ruff})
		report(b, ours, theirs)
	})
}
