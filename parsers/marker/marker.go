// Package marker searches a text for many strings at once, which is how readers pass over the files that
// cannot matter.
package marker

import (
	"encoding/binary"
	"strings"
	"sync"
	"unsafe"
)

// A Set finds any of its strings in one pass that looks at only part of the text. Every string is long enough
// to cover a gram that starts at a multiple of the stride, so only those grams are looked up.
type Set struct {
	stride int
	// first leads from a gram's hash to a chain of candidates. Index 0 is the end of a chain.
	first      [1 << hashBits]uint16
	candidates []candidate
}

// A candidate is a marker that has some gram at an offset.
type candidate struct {
	marker string
	offset int
	gram   uint32
	next   uint16
}

const (
	gramSize = 4
	hashBits = 12
)

func gramAt(data []byte, offset int) uint32 {
	return binary.LittleEndian.Uint32(data[offset : offset+gramSize : offset+gramSize])
}

func hash(gram uint32) uint32 {
	const goldenRatio = 0x9E3779B1
	return gram * goldenRatio >> (32 - hashBits)
}

// Lazy returns a set that is built when it is first used. Each marker has at least four bytes, and the
// longer the shortest is, the faster the search.
func Lazy(list func() []string) func() *Set {
	return sync.OnceValue(func() *Set {
		markers := list()
		stride := len(markers[0]) - gramSize + 1
		for _, marker := range markers {
			stride = min(stride, len(marker)-gramSize+1)
		}
		set := &Set{stride: stride, candidates: make([]candidate, 1, 1+stride*len(markers))}
		for _, marker := range markers {
			for offset := range stride {
				gram := gramAt(Bytes(marker), offset)
				first := &set.first[hash(gram)]
				set.candidates = append(set.candidates, candidate{marker, offset, gram, *first})
				*first = uint16(len(set.candidates) - 1)
			}
		}
		return set
	})
}

// In reports whether a text holds any of the markers.
func (s *Set) In(text string) bool {
	data := Bytes(text)
	for i := s.skip(data, 0); i+gramSize <= len(data); i = s.skip(data, i+s.stride) {
		gram := gramAt(data, i)
		for next := s.first[hash(gram)]; next != 0; next = s.candidates[next].next {
			if c := &s.candidates[next]; c.gram == gram && i >= c.offset && strings.HasPrefix(text[i-c.offset:], c.marker) {
				return true
			}
		}
	}
	return false
}

// skip passes over the grams that have no candidates. It stays apart so that its loop runs in registers.
//
//go:noinline
func (s *Set) skip(data []byte, offset int) int {
	stride := s.stride
	for offset >= 0 && offset <= len(data)-gramSize && s.first[hash(gramAt(data, offset))] == 0 {
		offset += stride
	}
	return offset
}

// View lends a buffer to a search, which must not keep it.
func View(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// Bytes lends a text to a search, which must not change it.
func Bytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }
