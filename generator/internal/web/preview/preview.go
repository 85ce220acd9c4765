// Package preview serves a site from memory on loopback, builds it again when
// its folders change, and tells open pages to reload.
package preview

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

// headStart is how long pages have the processor to themselves after a build,
// before parts that nobody has asked for are made.
const headStart = 400 * time.Millisecond

// While a book has errors it is read again now and then, since the mend may come where
// nothing is watched: in a folder that was gone, or a base that could not be opened.
const (
	shortestRetry = time.Second
	// retryShare keeps those readings to about a tenth of the time.
	retryShare = 10
)

// Output is what a build, or a part of one, made.
type Output struct {
	// Files holds contents by slash-separated path. It is nil if there were errors.
	Files map[string][]byte
	// Problems are errors and warnings as they are shown to the author.
	Problems []string
	// Again, from a part, asks for a new build, since it has learnt something that changes the site.
	Again bool
}

// Part makes files that are too slow to hold up the rest. It runs once: when one
// of its Paths is asked for, or else in the background.
type Part struct {
	Paths []string
	Make  func(context.Context) Output
}

// Build is the outcome of reading the book once.
type Build struct {
	Output
	Parts []Part
	// Folders are the book's and its bases', to be watched from now on.
	Folders []string
}

// Request says why a build is wanted, and what of it is wanted first.
type Request struct {
	// Saved is set if a file is known to have changed. Otherwise the build may find nothing new.
	Saved bool
	// Open lists the pages that were last looked at. A builder may make those first, with
	// what draws them, and pass them to Show. Other files then wait for the whole build.
	Open []string
	Show func(files map[string][]byte)
}

// Builder reads the book.
type Builder func(context.Context, Request) Build

// Listen opens a port on loopback, and never on anything else. Port 0 takes any that is free.
func Listen(ctx context.Context, port int) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// Serve answers on listener until ctx ends. It calls build at once, and again
// whenever something changes under folders or under those that a build names.
func Serve(ctx context.Context, listener net.Listener, folders []string, build Builder) error {
	var running sync.WaitGroup
	ctx, stop := context.WithCancelCause(ctx)
	s := &server{
		run: rand.Text(), built: make(chan struct{}), again: make(chan struct{}, 1),
		changed: make(chan struct{}), lastGood: map[string][]byte{},
	}
	web := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	running.Go(func() { stop(web.Serve(listener)) })
	running.Go(func() { stop(s.follow(ctx, folders, build)) })

	<-ctx.Done()
	err := web.Close()
	running.Wait()
	if cause := context.Cause(ctx); errors.As(cause, new(failure)) || errors.As(cause, new(*net.OpError)) {
		return cause
	}
	return err
}

// failure is an error that ends a preview, as against the caller's wish to end it.
type failure struct{ error }

// follow builds, waits for a change and builds again, until ctx ends.
func (s *server) follow(ctx context.Context, folders []string, build Builder) error {
	var background sync.WaitGroup
	defer background.Wait()
	for saved := true; ctx.Err() == nil; {
		// Watching comes first, so that a file saved during the build is not missed.
		w, err := watch(folders)
		if err != nil {
			return failure{err}
		}
		started := time.Now()
		next := build(ctx, Request{Saved: saved, Open: s.openPages(), Show: s.showFirst})
		var retry <-chan time.Time
		if next.Files == nil {
			retry = time.After(max(shortestRetry, retryShare*time.Since(started)))
			// A faulty book may not get as far as naming its bases.
			next.Folders = slices.Concat(folders, next.Folders)
		}
		slices.Sort(next.Folders)
		if folders = slices.Compact(next.Folders); w.misses(folders) {
			retry = time.After(0)
		}
		parts := s.accept(next)
		current, outdate := context.WithCancel(ctx)
		background.Go(func() { makeAll(current, parts) })
		saved = w.wait(ctx, s.again, retry)
		outdate()
		background.Go(func() { _ = w.close() }) // it can be slow, and nothing is lost if it fails
	}
	return nil
}

// maker makes a part unless that has been done, or gives up when its context ends.
type maker func(context.Context)

// once returns a maker that hands a part to take the first time that it is finished.
// A new save cuts background work short, and that does not count.
func once(part Part, take func(Output)) maker {
	var mu sync.Mutex
	done := false
	return func(ctx context.Context) {
		mu.Lock()
		defer mu.Unlock()
		if done {
			return
		}
		if made := part.Make(ctx); ctx.Err() == nil {
			done = true
			take(made)
		}
	}
}

func makeAll(ctx context.Context, parts []maker) {
	select {
	case <-ctx.Done():
	case <-time.After(headStart):
	}
	for _, part := range parts {
		if ctx.Err() == nil {
			part(ctx)
		}
	}
}
