package main

import (
	"runtime"
	"runtime/debug"
)

// Go's defaults suit a server: they collect at 4 MiB, and again whenever the heap has doubled. Most runs end before
// a collection would pay, and the others keep much of what they parse.
const (
	// firstCollection is the size of the heap at which the collector starts.
	firstCollection = 16 << 20
	// From then on the heap may grow by growthPercent of what is live, ballast included.
	growthPercent = 60
	ballastSize   = 12 << 20
)

// ballast counts as live but is never touched, so it spaces collections out and takes no memory.
var ballast []byte

func paceCollector() {
	const heapPerPercent = 4 << 20 / 100 // until the first collection
	debug.SetGCPercent((firstCollection + ballastSize) / heapPerPercent)
	ballast = make([]byte, ballastSize)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, growthPercent)
}
