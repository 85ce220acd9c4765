package parallel

import (
	"slices"
	"testing"
)

func TestEachPieceIsDoneOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		done := make([]int, n)
		For(n, func(i int) { done[i]++ })
		if !slices.Equal(done, slices.Repeat([]int{1}, n)) {
			t.Errorf("of %d pieces, got %v", n, done)
		}
	}
}

func TestThingsMadeAheadAreTakenInOrderUntilOneIsRefused(t *testing.T) {
	var made int
	var taken []int
	Ahead(1000, func(i int) int { made++; return i }, func(i int) bool {
		taken = append(taken, i)
		return i < 2
	})
	if !slices.Equal(taken, []int{0, 1, 2}) || made > 20 {
		t.Errorf("made %d, and took %v", made, taken)
	}
}
