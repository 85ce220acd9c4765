package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The sizes of a heap that is worth collecting, and of a large one.
const worthCollecting, large = 70 << 20, 250 << 20

// paceCollections suits garbage collection to a program that does one job and ends.
func paceCollections() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1) // until paceNext has set it
		preferLargePages(worthCollecting)
		paceNext(0)
	}
}

// paceNext sets when the next collection comes, and has that one call it again. last is the size that the heap was let grow to.
func paceNext(last uint64) {
	const leastLive = 4 << 20 // Go reckons from no less
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(sample[0].Value.Uint64(), leastLive)
	next := goal(live, last)
	debug.SetGCPercent(int(100*next/live) - 100)
	runtime.AddCleanup(new([64]byte), paceNext, next)
}

// goal returns the size at which a heap is next collected. Most commands finish before theirs is worth collecting.
// A middling one may double, as is usual, or grow more if the last collection found little to free. A large one is kept tighter.
func goal(live, last uint64) uint64 {
	room := 2 * live
	if live > last*2/3 {
		room = 4 * live
	}
	return max(worthCollecting, min(room, large), live+live/6)
}
