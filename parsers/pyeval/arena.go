package pyeval

import (
	"sync"

	"github.com/sparkvet/sparkvet/internal/reuse"
	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// An arena holds what a machine makes in great numbers. None of that outlives the evaluation, so the next
// machine takes the memory over, which costs far less than fresh memory does.
type arena struct {
	scalars   reuse.Slab[Scalar]
	ropes     reuse.Slab[rope]
	pieces    reuse.Slab[piece]
	lists     reuse.Slab[List]
	items     reuse.Slab[Value]
	dicts     reuse.Slab[Dict]
	pairs     reuse.Slab[pair]
	eithers   reuse.Slab[either]
	outsides  reuse.Slab[Outside]
	functions reuse.Slab[Function]
	usages    reuse.Slab[usage]
	scopes    reuse.Slab[scope]
	variables reuse.Slab[variable]
	pendings  reuse.Slab[pendingImport]
	loops     reuse.Slab[Loop]
	methods   reuse.Slab[method]
	keywords  reuse.Slab[Keyword]
	clones    reuse.Slab[Call]
	seen      reuse.Slab[module]

	spareTexts []job.Text
	spareCalls reuse.Spares[Call]
	// inspected holds the constants that undecided conditions have looked into.
	inspected []*Scalar
	// branches is indexed by number, from 1.
	branches []branch

	modules    map[string]*module
	usage      map[python.Node]*usage
	deeds      map[deed]bool
	conditions map[conditionKey]int32
	// equalities lists the branches that compare one subject with different constants.
	equalities map[conditionKey][]int32
}

var arenas = sync.Pool{New: func() any { return new(arena) }}

// newArena returns an empty arena, in the memory of an earlier one if there is any.
func newArena() *arena {
	a := arenas.Get().(*arena)
	for _, s := range [...]interface{ Reset() }{
		&a.scalars, &a.ropes, &a.pieces, &a.lists, &a.items, &a.dicts, &a.pairs, &a.eithers, &a.outsides,
		&a.functions, &a.usages, &a.scopes, &a.variables, &a.pendings, &a.loops, &a.methods, &a.keywords, &a.clones, &a.seen,
	} {
		s.Reset()
	}
	a.branches, a.inspected = append(a.branches[:0], branch{}), a.inspected[:0]
	a.modules, a.usage, a.deeds = reuse.Map(a.modules, largestMap), reuse.Map(a.usage, largestMap), reuse.Map(a.deeds, largestMap)
	a.conditions, a.equalities = reuse.Map(a.conditions, largestMap), reuse.Map(a.equalities, largestMap)
	return a
}

// Close gives up the machine's memory. Neither the machine nor any of its values may be used afterwards.
func (m *Machine) Close() {
	arenas.Put(m.arena)
	m.arena = nil
}

// largestMap is the size of the largest map that a later machine takes over.
const largestMap = 400
