// Package parallel spreads work over the cores, without letting their timing show in the results.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map applies work to each item on all cores, and returns the results in the items' order.
func Map[In, Out any](items []In, work func(In) Out) []Out {
	results := make([]Out, len(items))
	var next atomic.Int64
	// Waiting for items, and not for workers, spares a short list the time that a sleeping core takes to wake.
	var pending sync.WaitGroup
	pending.Add(len(items))
	drain := func() {
		for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
			results[i] = work(items[i])
			pending.Done()
		}
	}
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		go drain()
	}
	drain()
	pending.Wait()
	return results
}
