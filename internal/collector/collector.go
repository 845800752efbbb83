// Package collector fits Go's garbage collector to a run that is short and keeps every core busy. Left to itself it
// starts at 4 MiB, and on two cores marks so slowly beside the workers that they spend a tenth of their time in write
// barriers. So the workers stop between files, and collect.
package collector

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// firstLimit is more than most runs allocate.
	firstLimit = 12 << 20
	// After a collection the heap may grow by half, and by room.
	room = 5 << 20
	// slack is how much further it grows, within one file, before the runtime collects on its own.
	slack = 8 << 20
)

func limit(live uint64) uint64 { return max(firstLimit, live+live/2+room) }

var (
	paced   bool
	pausing sync.Mutex
)

// Pace takes over the collector for the rest of the process. It comes before any other work.
func Pace() {
	paced = true
	holdBack(0)
}

// holdBack moves the runtime's own goal past the limit, now and after each collection.
func holdBack(live uint64) {
	const minimumHeap = 4 << 20 // the runtime's goal is never below its percentage of this
	debug.SetGCPercent(int(100 * (limit(live) + slack - live) / max(live, minimumHeap)))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		_, live := heapSizes()
		holdBack(live)
	}, struct{}{})
}

// Pause collects if that is due, or waits for the worker that does. Little is live between two files.
func Pause() {
	if !paced {
		return
	}
	pausing.Lock()
	defer pausing.Unlock()
	if used, live := heapSizes(); used > limit(live) {
		runtime.GC()
	}
}

// heapSizes returns the bytes in use, and those that the last collection found live.
func heapSizes() (used, live uint64) {
	samples := [...]metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples[:])
	return samples[0].Value.Uint64(), samples[1].Value.Uint64()
}
