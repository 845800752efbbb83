// Package reuse lets one evaluation take over the memory of the last. A run is so short that memory which is
// touched for the first time costs more than most of what is done with it.
package reuse

// Map returns an empty map, in the memory of old unless that has more entries than a limit: clearing a large map
// would cost every later user as much.
func Map[K comparable, V any](old map[K]V, limit int) map[K]V {
	if old == nil || len(old) > limit {
		return map[K]V{}
	}
	clear(old)
	return old
}

// Zeroed returns n zeros, in the memory of old if they fit.
func Zeroed[T any](old []T, n int) []T {
	if n > cap(old) {
		return make([]T, n)
	}
	clear(old[:n])
	return old[:n]
}

// Spares holds the objects that are no longer in use, so that their buffers serve again.
type Spares[T any] []*T

// Take returns an object as its last user left it.
func (s *Spares[T]) Take() *T {
	if len(*s) == 0 {
		return new(T)
	}
	last := len(*s) - 1
	spare := (*s)[last]
	*s = (*s)[:last]
	return spare
}

// Put hands an object back.
func (s *Spares[T]) Put(spare *T) { *s = append(*s, spare) }
