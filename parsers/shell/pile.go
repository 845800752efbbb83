package shell

import "github.com/sparkvet/sparkvet/job"

// A pile holds the short lists that values and commands are made of. What a statement adds is released unless it
// has set a variable, so whatever else outlives a statement must be copied.
type pile struct {
	words        stack[job.Text]
	alternatives stack[alternative]
}

type pileMark struct{ words, alternatives int }

func (p *pile) mark() pileMark { return pileMark{p.words.taken, p.alternatives.taken} }

func (p *pile) release(to pileMark) {
	p.words.release(to.words)
	p.alternatives.release(to.alternatives)
}

// A stack hands out short slices from a chunk, and takes back the latest. A chunk that is full is left to the collector.
type stack[T any] struct {
	chunk []T
	taken int
}

// take returns an empty slice with room for n items.
func (s *stack[T]) take(n int) []T {
	const smallest, largest = 32, 1024
	if len(s.chunk)+n > cap(s.chunk) {
		s.chunk = make([]T, 0, max(n, smallest, min(2*cap(s.chunk), largest)))
	}
	start := len(s.chunk)
	s.chunk, s.taken = s.chunk[:start+n], s.taken+n
	return s.chunk[start : start : start+n]
}

// of returns a copy of some items.
func (s *stack[T]) of(items ...T) []T { return append(s.take(len(items)), items...) }

// release takes back all but the first items that were taken.
func (s *stack[T]) release(keep int) {
	s.chunk, s.taken = s.chunk[:max(len(s.chunk)-(s.taken-keep), 0)], keep
}

// spares holds the objects that are no longer in use, so that their buffers serve again.
type spares[T any] []*T

// take returns an object as its last user left it.
func (s *spares[T]) take() *T {
	if len(*s) == 0 {
		return new(T)
	}
	last := len(*s) - 1
	spare := (*s)[last]
	*s = (*s)[:last]
	return spare
}

func (s *spares[T]) put(spare *T) { *s = append(*s, spare) }
