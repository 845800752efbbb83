package pyeval

import (
	"sync"

	"github.com/sparkvet/sparkvet/job"
	"github.com/sparkvet/sparkvet/parsers/python"
)

// An arena holds what a machine makes in great numbers. None of that outlives the evaluation, so the next
// machine takes the memory over, which costs far less than fresh memory does.
type arena struct {
	scalars   slab[Scalar]
	ropes     slab[rope]
	pieces    slab[piece]
	lists     slab[List]
	items     slab[Value]
	dicts     slab[Dict]
	pairs     slab[pair]
	eithers   slab[either]
	outsides  slab[Outside]
	functions slab[Function]
	usages    slab[usage]
	scopes    slab[scope]
	variables slab[variable]
	pendings  slab[pendingImport]
	loops     slab[Loop]
	methods   slab[method]
	keywords  slab[Keyword]
	clones    slab[Call]
	seen      slab[module]

	spareTexts []job.Text
	spareCalls []*Call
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
	for _, s := range [...]interface{ reset() }{
		&a.scalars, &a.ropes, &a.pieces, &a.lists, &a.items, &a.dicts, &a.pairs, &a.eithers, &a.outsides,
		&a.functions, &a.usages, &a.scopes, &a.variables, &a.pendings, &a.loops, &a.methods, &a.keywords, &a.clones, &a.seen,
	} {
		s.reset()
	}
	a.branches, a.inspected = append(a.branches[:0], branch{}), a.inspected[:0]
	a.modules, a.usage, a.deeds = emptied(a.modules), emptied(a.usage), emptied(a.deeds)
	a.conditions, a.equalities = emptied(a.conditions), emptied(a.equalities)
	return a
}

// Close gives up the machine's memory. Neither the machine nor any of its values may be used afterwards.
func (m *Machine) Close() {
	arenas.Put(m.arena)
	m.arena = nil
}

// emptied replaces a large map, since clearing it would cost every later machine as much.
func emptied[K comparable, V any](entries map[K]V) map[K]V {
	if entries == nil || len(entries) > largestMap {
		return map[K]V{}
	}
	clear(entries)
	return entries
}

const batchSize, largestMap = 64, 400

// A slab hands out values from batches that it keeps.
type slab[T any] struct {
	batches [][]T
	// used counts the batches that have been begun, and rest is what remains of the last of them.
	used int
	rest []T
}

// room returns an empty slice with a capacity.
func (s *slab[T]) room(count int) []T {
	if count > batchSize {
		return make([]T, 0, count)
	}
	if len(s.rest) < count {
		s.refill()
	}
	taken := s.rest[:0:count]
	s.rest = s.rest[count:]
	return taken
}

func (s *slab[T]) refill() {
	if s.used == len(s.batches) {
		s.batches = append(s.batches, make([]T, batchSize))
	}
	s.rest = s.batches[s.used]
	s.used++
}

func (s *slab[T]) hold(v T) *T {
	if len(s.rest) == 0 {
		s.refill()
	}
	held := &s.rest[0]
	*held, s.rest = v, s.rest[1:]
	return held
}

func (s *slab[T]) clone(values []T) []T { return append(s.room(len(values)), values...) }

func (s *slab[T]) reset() { s.used, s.rest = 0, nil }
