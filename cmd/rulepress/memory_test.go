package main

import "testing"

func TestASmallHeapGrowsFreelyAndALargeOneLittle(t *testing.T) {
	for _, heap := range []struct{ live, last, want uint64 }{{4, 0, 70}, {20, 70, 70}, {55, 70, 220}, {100, 200, 200}, {180, 250, 250}, {900, 900, 1050}} {
		if got := goal(heap.live<<20, heap.last<<20) >> 20; got != heap.want {
			t.Errorf("%d MB left of %d may grow to %d, want %d", heap.live, heap.last, got, heap.want)
		}
	}
}
