package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// deferCollection puts off the first garbage collection until the heap is worth
// collecting. Most commands finish before that, and so collect nothing.
func deferCollection() {
	const worthCollecting = 64 << 20
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	usual := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(worthCollecting)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, usual)
}
