// Package parallel spreads independent pieces of work over the machine's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work with each number below n, and returns when all calls have.
// Work that stores its result by its number gives the same result in any order.
func For(n int, work func(i int)) {
	var next atomic.Int64
	drain := func() {
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			work(int(i))
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(drain)
	}
	drain()
	others.Wait()
}

// Do runs some pieces of work side by side, and returns when all have ended.
func Do(work ...func()) { For(len(work), func(i int) { work[i]() }) }

// Ahead makes n things in order, and gives each to take until that returns false.
// The next few are made, on one other goroutine, while one is taken.
func Ahead[T any](n int, build func(i int) T, take func(T) bool) {
	const few = 8
	var stopped atomic.Bool
	made := make(chan T, few)
	go func() {
		defer close(made)
		for i := 0; i < n && !stopped.Load(); i++ {
			made <- build(i)
		}
	}()
	for thing := range made {
		if !stopped.Load() && !take(thing) {
			stopped.Store(true)
		}
	}
}
