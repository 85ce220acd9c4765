package main

import (
	"runtime"
	"syscall"
)

// preferLargePages asks for the first bytes of the heap in pages of megabytes, which many systems give only
// on request. It spares a long job thousands of page faults. Nothing is touched, so a short job takes little more memory.
func preferLargePages(bytes int) {
	_ = syscall.Madvise(make([]byte, bytes), syscall.MADV_HUGEPAGE) // it is only advice
	runtime.GC()                                                    // hands that stretch back, for Go to use first
}
