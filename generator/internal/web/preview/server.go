package preview

import (
	"fmt"
	"maps"
	"slices"
	"sync"
)

// mostOpenPages is how many of the pages that were last looked at are made first.
const mostOpenPages = 4

// server holds the last good build, and the problems of the latest.
type server struct {
	// run tells this process's builds from an earlier one's, whose pages may still be open.
	run   string
	built chan struct{} // closed after the first build
	again chan struct{} // holds a part's request for a new build

	mu       sync.Mutex
	builds   int
	files    map[string][]byte
	makers   map[string]maker  // makes the part that holds a path
	lastGood map[string][]byte // what parts have made
	unmade   []string          // the paths of parts that have failed since the last good build
	failed   bool
	problems []string
	latest   int           // counts builds, good or not
	changed  chan struct{} // closed and replaced on every change

	open []string // the pages that were last asked for, the latest last
	// first holds what is shown of a build that is still under way, and rest is closed when that ends.
	first map[string][]byte
	rest  chan struct{}
}

func (s *server) openPages() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.open)
}

// opened notes that a page is being looked at.
func (s *server) opened(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = append(slices.DeleteFunc(s.open, func(other string) bool { return other == path }), path)
	s.open = s.open[max(0, len(s.open)-mostOpenPages):]
}

// showFirst has open pages reload with the first files of a build.
func (s *server) showFirst(files map[string][]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.first, s.rest = files, make(chan struct{})
	s.builds++
	s.failed, s.problems = false, nil
	s.announce()
}

// accept shows a build, or only its problems if it failed, and returns what makes each of its parts.
func (s *server) accept(build Build) []maker {
	s.mu.Lock()
	defer s.mu.Unlock()
	shownAlready := s.rest != nil
	if shownAlready {
		close(s.rest)
		s.first, s.rest = nil, nil
	}
	// Pages reload for each good build once, and to leave the first files of one that then failed.
	if shownAlready == (build.Files == nil) {
		s.builds++
	}
	if s.failed && build.Files == nil && slices.Equal(s.problems, build.Problems) {
		return nil
	}
	defer s.announce()
	if s.latest++; s.latest == 1 {
		close(s.built)
	}
	s.failed, s.problems = build.Files == nil, build.Problems
	if s.failed {
		return nil
	}
	s.files, s.makers, s.unmade = build.Files, map[string]maker{}, nil
	parts, number, builds := make([]maker, len(build.Parts)), s.latest, s.builds
	for n, part := range build.Parts {
		parts[n] = once(part, func(made Output) { s.acceptPart(number, builds, part, made) })
		for _, path := range part.Paths {
			s.makers[path] = parts[n]
		}
	}
	return parts
}

func (s *server) acceptPart(number, builds int, part Part, made Output) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if made.Again {
		select {
		case s.again <- struct{}{}:
		default:
		}
	}
	if builds != s.builds {
		return
	}
	maps.Copy(s.lastGood, made.Files)
	if number != s.latest {
		return
	}
	if made.Files == nil {
		s.unmade = append(s.unmade, part.Paths...)
	}
	for _, problem := range made.Problems {
		if !slices.Contains(s.problems, problem) {
			s.problems = append(s.problems, problem)
		}
	}
	s.announce()
}

// buildName names the build that is being served. The caller holds the lock.
func (s *server) buildName() string { return fmt.Sprint(s.run, ".", s.builds) }

// announce wakes whatever waits for a change. The caller holds the lock.
func (s *server) announce() {
	close(s.changed)
	s.changed = make(chan struct{})
}
