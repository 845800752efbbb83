package reuse

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestStackKeepsWhatIsNotReleased(t *testing.T) {
	type list struct {
		mark        int
		items, want []int
	}
	var s Stack[int]
	var live []list
	random := rand.New(rand.NewPCG(1, 2))
	for step := range 2000 {
		if len(live) > 0 && random.IntN(10) == 0 {
			first := random.IntN(len(live))
			s.Release(live[first].mark)
			live = live[:first]
		}
		want, mark := slices.Repeat([]int{step}, random.IntN(300)), s.Mark()
		live = append(live, list{mark, s.Of(want...), want})
		for _, l := range live {
			if !slices.Equal(l.items, l.want) {
				t.Fatalf("step %d overwrote a list", step)
			}
		}
	}
}
