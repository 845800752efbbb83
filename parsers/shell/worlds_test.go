package shell

import (
	"math"
	"math/rand/v2"
	"testing"
)

// With six tests there are 64 worlds, so a mask of bits is a model of a set.
func TestSetsAgreeWithBitMasks(t *testing.T) {
	var d diagram
	d.reset(math.MaxInt)
	sets, masks := []worlds{never, always}, []uint64{0, math.MaxUint64}
	for test := range 6 {
		var mask uint64
		for world := range 64 {
			mask |= uint64(world>>test&1) << world
		}
		sets, masks = append(sets, d.newTest()), append(masks, mask)
	}
	setOf := map[uint64]worlds{0: never, math.MaxUint64: always}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		a, b, c := random.IntN(len(sets)), random.IntN(len(sets)), random.IntN(len(sets))
		if got, want := d.overlap(sets[a], sets[b]), masks[a]&masks[b] != 0; got != want {
			t.Fatalf("overlap of %x and %x is %v", masks[a], masks[b], got)
		}
		set, mask := d.either(sets[a], sets[b], sets[c]), masks[a]&masks[b]|^masks[a]&masks[c]
		if known, seen := setOf[mask]; seen && known != set || !seen && set <= always {
			t.Fatalf("the worlds %x are both %d and %d", mask, known, set)
		}
		setOf[mask], sets, masks = set, append(sets, set), append(masks, mask)
	}
}
