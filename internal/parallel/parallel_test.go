package parallel

import (
	"slices"
	"testing"
)

func TestMapKeepsTheOrderOfItsItems(t *testing.T) {
	var items, want []int
	for i := range 200 {
		if got := Map(items, func(n int) int { return -n }); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		items, want = append(items, i), append(want, -i)
	}
}
