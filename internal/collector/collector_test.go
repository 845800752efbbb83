package collector

import (
	"runtime"
	"testing"
)

var garbage []byte

func TestWorkersCollectAtTheLimitAndTheRuntimeDoesNot(t *testing.T) {
	runtime.GC()
	Pace()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	const piece = 64 << 10
	for range 3 * firstLimit / 2 / piece {
		garbage = make([]byte, piece)
		Pause()
	}
	runtime.ReadMemStats(&after)
	if all, forced := after.NumGC-before.NumGC, after.NumForcedGC-before.NumForcedGC; all != 1 || forced != 1 {
		t.Errorf("%d collections, %d of them by a worker; want 1 and 1", all, forced)
	}
}
