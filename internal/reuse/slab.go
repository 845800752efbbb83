package reuse

const batchSize = 64

// A Slab hands out values from batches that it keeps.
type Slab[T any] struct {
	batches [][]T
	// used counts the batches that have been begun, and rest is what remains of the last of them.
	used int
	rest []T
}

// Room returns an empty slice with a capacity.
func (s *Slab[T]) Room(count int) []T {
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

func (s *Slab[T]) refill() {
	if s.used == len(s.batches) {
		s.batches = append(s.batches, make([]T, batchSize))
	}
	s.rest = s.batches[s.used]
	s.used++
}

// Hold returns a pointer to a copy of a value.
func (s *Slab[T]) Hold(v T) *T {
	if len(s.rest) == 0 {
		s.refill()
	}
	held := &s.rest[0]
	*held, s.rest = v, s.rest[1:]
	return held
}

// Clone returns a copy of some values.
func (s *Slab[T]) Clone(values []T) []T { return append(s.Room(len(values)), values...) }

// Reset takes back everything.
func (s *Slab[T]) Reset() { s.used, s.rest = 0, nil }
