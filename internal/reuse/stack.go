package reuse

// A Stack hands out short slices from a chunk, and takes back the latest. A chunk that is full is left to the collector.
type Stack[T any] struct {
	chunk []T
	taken int
}

// Take returns an empty slice with room for n items.
func (s *Stack[T]) Take(n int) []T {
	const smallest, largest = 32, 1024
	if len(s.chunk)+n > cap(s.chunk) {
		s.chunk = make([]T, 0, max(n, smallest, min(2*cap(s.chunk), largest)))
	}
	start := len(s.chunk)
	s.chunk, s.taken = s.chunk[:start+n], s.taken+n
	return s.chunk[start : start : start+n]
}

// Of returns a copy of some items.
func (s *Stack[T]) Of(items ...T) []T { return append(s.Take(len(items)), items...) }

// Mark counts the items that are taken.
func (s *Stack[T]) Mark() int { return s.taken }

// Release takes back all that was taken since a Mark.
func (s *Stack[T]) Release(keep int) {
	s.chunk, s.taken = s.chunk[:max(len(s.chunk)-(s.taken-keep), 0)], keep
}
