//go:build linux

package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"
)

// build compiles sparkvet as `go install` does, and returns its path.
func build(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "sparkvet")
	command := exec.Command("go", "build", "-o", program, "../cmd/sparkvet")
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return program
}

// cost is what one run took.
type cost struct {
	wall    time.Duration
	peakMiB float64
}

// measure runs a linter in a folder, from start to exit.
func measure(b *testing.B, dir string, words ...string) cost {
	command := exec.Command(words[0], words[1:]...)
	command.Dir = dir
	start := time.Now()
	err := command.Run()
	wall := time.Since(start)
	if status := command.ProcessState.ExitCode(); status != 0 && status != 1 {
		b.Fatalf("%q in %s: %v", words, dir, err)
	}
	return cost{wall, float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
}

// A trial is a command and the folder that it runs in.
type trial struct {
	dir   string
	words []string
	// reset, if set, undoes what a run has changed. It is not timed.
	reset func()
}

func (t trial) run(b *testing.B) cost {
	if t.reset != nil {
		defer t.reset()
	}
	return measure(b, t.dir, t.words...)
}

// compare runs two trials turn about, so that both meet the same machine, and returns their median costs.
func compare(b *testing.B, first, second trial) (cost, cost) {
	const runs = 7
	var firsts, seconds []cost
	for range runs {
		firsts = append(firsts, first.run(b))
		seconds = append(seconds, second.run(b))
	}
	return median(firsts), median(seconds)
}

func median(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return int(a.wall - b.wall) })
	return costs[len(costs)/2]
}

// report replaces a benchmark's own timing with a cost and its ratio to another.
func report(b *testing.B, got, base cost) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(got.wall.Seconds()*1000, "ms")
	b.ReportMetric(got.peakMiB, "MiB")
	b.ReportMetric(got.wall.Seconds()/base.wall.Seconds(), "time-ratio")
	b.ReportMetric(got.peakMiB/base.peakMiB, "memory-ratio")
}
