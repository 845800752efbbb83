package shell

import (
	"hash/maphash"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sparkvet/sparkvet/internal/reuse"
	"github.com/sparkvet/sparkvet/job"
)

// A workspace holds the memory of an evaluation. It passes from one to the next, since fresh memory would
// cost more than all the rest for most scripts.
type workspace struct {
	diagram
	pile
	expansions reuse.Spares[expansion]
	searches   reuse.Spares[search]
	// Unlike values, these never outlive their command.
	invocationStack reuse.Stack[invocation]
	boundStack      reuse.Stack[int32]

	symbols, programs map[string]*symbol
	symbolStore       reuse.Stack[symbol]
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
	w.symbolStore.Release(0)
	w.symbols, w.programs = reuse.Map(w.symbols, largestMap), reuse.Map(w.programs, largestMap)
	w.holes, w.subjects, w.equalities = reuse.Map(w.holes, largestMap), reuse.Map(w.subjects, largestMap), reuse.Map(w.equalities, largestMap)
	w.reached, w.idle, w.done = reuse.Map(w.reached, largestMap), reuse.Map(w.idle, largestMap), reuse.Map(w.done, largestMap)
	return w
}

// largestMap keeps small scripts from paying to clear the maps of a large one.
const largestMap = 2048
