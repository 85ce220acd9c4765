package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// barDelay is how long work may take before a terminal is shown how it goes.
const barDelay = 700 * time.Millisecond

// progress is a bar on standard error. It shows only on a terminal, and only if the work is long.
type progress struct {
	mu          sync.Mutex
	done, total int
	// clear takes the bar away. Call it before printing anything else.
	clear func()
}

// newProgress starts the clock on work that is counted in some noun, such as "files".
func newProgress(noun string) *progress {
	p := &progress{clear: func() {}}
	if !onTerminal() {
		return p
	}
	stop := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { p.draw(noun, stop) })
	p.clear = sync.OnceFunc(func() {
		close(stop)
		drawing.Wait()
	})
	return p
}

// show tells the bar how far the work has come.
func (p *progress) show(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.total = done, total
}

// draw keeps the bar's clock running even while one long step holds the count still.
func (p *progress) draw(noun string, stop <-chan struct{}) {
	select {
	case <-stop:
		return
	case <-time.After(barDelay):
	}
	bar := progressbar.NewOptions(1, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(noun), progressbar.OptionSetWidth(30),
		progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(true), progressbar.OptionClearOnFinish())
	for ticks := time.Tick(100 * time.Millisecond); ; {
		p.mu.Lock()
		bar.ChangeMax(max(1, p.total))
		_ = bar.Set(p.done) // a bar that cannot be drawn is no reason to stop
		p.mu.Unlock()
		select {
		case <-stop:
			_ = bar.Finish()
			return
		case <-ticks:
		}
	}
}
