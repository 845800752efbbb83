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
	drain := func() {
		for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
			results[i] = work(items[i])
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
	return results
}
