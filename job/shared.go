package job

import (
	"sync"
	"sync/atomic"
)

// Parsed returns parse(source), computed once for each source and type of result. Goroutines share the
// result, so it must not change afterwards, and parse must not wait for another source's result. It must not
// depend on other files either: a source outlives them when a project is checked at a revision, or after fixes.
func Parsed[T any](source *Source, parse func(*Source) T) T {
	for link := &source.parses; ; link = &link.Load().next {
		if link.Load() == nil {
			link.CompareAndSwap(nil, &parseList{parse: new(shared[T])})
		}
		if result, ok := link.Load().parse.(*shared[T]); ok {
			return result.get(func() T { return parse(source) })
		}
	}
}

// A parseList holds a *shared of each type. A source has only a few, and reading the list takes no lock.
type parseList struct {
	parse any
	next  atomic.Pointer[parseList]
}

// Derived is Parsed for what depends on several files. It is computed once for each project, key and type of result.
func Derived[T any](project Project, key string, compute func() T) T {
	results := project.Derivations()
	result, found := results.Load(keyOf[T](key))
	if !found {
		result, _ = results.LoadOrStore(keyOf[T](key), new(shared[T]))
	}
	return result.(*shared[T]).get(compute)
}

type keyOf[T any] string

// shared differs from a sync.OnceValue in that it takes no memory beside its result.
type shared[T any] struct {
	computing sync.Mutex
	done      atomic.Bool
	result    T
}

func (s *shared[T]) get(compute func() T) T {
	if !s.done.Load() {
		s.computing.Lock()
		defer s.computing.Unlock()
		if !s.done.Load() {
			s.result = compute()
			s.done.Store(true)
		}
	}
	return s.result
}
