package shell

import (
	"hash/maphash"
	"sync"

	"github.com/sparkvet/sparkvet/job"
	"mvdan.cc/sh/v3/syntax"
)

// A workspace holds the memory of an evaluation. It passes from one to the next, since fresh memory would
// cost more than all the rest for most scripts.
type workspace struct {
	diagram
	pile
	expansions spares[expansion]
	searches   spares[search]
	// Unlike values, these never outlive their command.
	invocationStack stack[invocation]
	boundStack      stack[int32]

	symbols, programs map[string]*symbol
	symbolStore       stack[symbol]
	// undo holds the bindings that the open subshells have replaced, and locals those that the open scopes have.
	undo, locals []binding

	holes      map[job.Span]hole
	subjects   map[string]subject
	equalities map[equality]worlds

	// reached is false for code that was only guessed at.
	reached map[syntax.Node]bool
	// idle holds the steps that each piece of code has taken to no effect, or useful.
	idle map[idler]int
	// done holds the digests of the commands reported and the scripts followed so far.
	done map[uint64]bool
	seed maphash.Seed
	key  []byte
}

var workspaces = sync.Pool{New: func() any { return &workspace{seed: maphash.MakeSeed()} }}

func newWorkspace(steps int) *workspace {
	w := workspaces.Get().(*workspace)
	w.reset(steps)
	w.release(pileMark{})
	w.symbolStore.release(0)
	w.symbols, w.programs = emptied(w.symbols), emptied(w.programs)
	w.holes, w.subjects, w.equalities = emptied(w.holes), emptied(w.subjects), emptied(w.equalities)
	w.reached, w.idle, w.done = emptied(w.reached), emptied(w.idle), emptied(w.done)
	return w
}

// maxReusedEntries keeps small scripts from paying to clear the maps of a large one.
const maxReusedEntries = 2048

// emptied returns an empty map, in the memory of old if there is one.
func emptied[K comparable, V any](old map[K]V) map[K]V {
	if old == nil || len(old) > maxReusedEntries {
		return map[K]V{}
	}
	clear(old)
	return old
}
