// Package publish puts files on disk whole or not at all, and removes only
// stale files that it wrote itself.
package publish

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// ledgerName lists, in an output folder, each file that a build wrote and the publication that owns it.
	ledgerName  = ".rulepress-files"
	stagePrefix = ".rulepress-stage-"
)

// Stage gathers a build's files in a hidden folder, so that nothing that is
// already there is touched until all of them are safely on the disk.
type Stage struct {
	dir, temp string
	// made lists the folders that had to be made to hold dir, deepest first.
	made []string

	mu      sync.Mutex
	owners  map[string]string
	folders map[string]bool
}

// Begin starts a build into dir. Call Close when done, whether or not it is committed.
func Begin(dir string) (*Stage, error) {
	s := &Stage{dir: dir, owners: map[string]string{}, folders: map[string]bool{".": true}}
	for missing := filepath.Clean(dir); !exists(missing) && missing != filepath.Dir(missing); missing = filepath.Dir(missing) {
		s.made = append(s.made, missing)
	}
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		s.sweep()
		s.temp, err = os.MkdirTemp(dir, stagePrefix)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// sweep removes what builds that were killed left behind. A young stage may be another build's, still running.
func (s *Stage) sweep() {
	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), stagePrefix) && time.Since(info.ModTime()) > time.Hour {
			_ = os.RemoveAll(filepath.Join(s.dir, entry.Name()))
		}
	}
}

// Put stages a file at a slash-separated path, on behalf of a publication. Goroutines may call it at once.
func (s *Stage) Put(owner, name string, data []byte) error {
	local, err := filepath.Localize(name)
	if err != nil || name == "." || strings.ContainsAny(name, "\n\r") {
		return fmt.Errorf("%q cannot be the name of a file in the output folder", name)
	}
	s.mu.Lock()
	s.owners[name] = owner
	if folder := filepath.Dir(local); !s.folders[folder] {
		err = os.MkdirAll(filepath.Join(s.temp, folder), 0o777)
		s.folders[folder] = err == nil
	}
	s.mu.Unlock()
	if err == nil {
		err = os.WriteFile(filepath.Join(s.temp, local), data, 0o666)
	}
	return named(err, filepath.Join(s.dir, local))
}

// named gives an error about a hidden, temporary file the name that the user knows.
func named(err error, name string) error {
	var onPath *fs.PathError
	var onLink *os.LinkError
	switch {
	case errors.As(err, &onPath):
		err = onPath.Err
	case errors.As(err, &onLink):
		err = onLink.Err
	case err == nil:
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", name, err)
}

// Commit moves the staged files into place, and removes the files of earlier
// builds whose owner was rebuilt but that were not written again. It changes
// nothing if a file that no build wrote is in the way.
func (s *Stage) Commit(rebuilt func(owner string) bool) error {
	root, err := os.OpenRoot(s.dir) // so that no link in the folder leads a write out of it
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	ledger := readLedger(root)
	moves, err := s.plan(root, ".", ledger)
	if err != nil {
		return err
	}
	// The ledger goes first, so that it names every file of ours even if the power fails.
	maps.Copy(ledger, s.owners)
	if err := s.writeLedger(ledger); err != nil {
		return err
	}
	if err := s.move(root, moves); err != nil {
		return err
	}
	before := len(ledger)
	for name, owner := range ledger {
		if _, fresh := s.owners[name]; !fresh && rebuilt(owner) {
			delete(ledger, name)
			s.removeStale(root, name)
		}
	}
	if len(ledger) < before {
		// A ledger that names a file too many does no harm, so a failure here is none.
		_ = s.writeLedger(ledger)
	}
	return nil
}

// move is one staged file or new folder to put in place.
type move struct {
	name     string
	replaces bool
}

// plan lists the moves for one folder, having made sure that only our own files are in their way.
func (s *Stage) plan(root *os.Root, folder string, ledger map[string]string) ([]move, error) {
	entries, err := os.ReadDir(filepath.Join(s.temp, folder))
	if err != nil {
		return nil, err
	}
	var moves []move
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		switch info, err := root.Lstat(name); {
		case errors.Is(err, fs.ErrNotExist):
			moves = append(moves, move{name, false})
		case err != nil:
			return nil, named(err, filepath.Join(s.dir, name))
		case info.IsDir() && entry.IsDir():
			inner, err := s.plan(root, name, ledger)
			if err != nil {
				return nil, err
			}
			moves = append(moves, inner...)
		case info.Mode().IsRegular() && !entry.IsDir() && s.ours(root, name, info, ledger):
			moves = append(moves, move{name, true})
		default:
			return nil, fmt.Errorf("%s is in the way, and no earlier build wrote it: move it, or build into another folder", filepath.Join(s.dir, name))
		}
	}
	return moves, nil
}

// ours reports whether a file is in the ledger. Where the disk ignores case, it
// may be there under an old spelling, which is then forgotten.
func (s *Stage) ours(root *os.Root, name string, info fs.FileInfo, ledger map[string]string) bool {
	if ledger[name] != "" {
		return true
	}
	for old := range ledger {
		if strings.EqualFold(old, name) {
			if other, err := root.Lstat(old); err == nil && os.SameFile(info, other) {
				delete(ledger, old)
				return true
			}
		}
	}
	return false
}

// move carries out the moves, or none of them: a PDF that is open in a viewer
// cannot be replaced on Windows, and then the earlier files are put back.
func (s *Stage) move(root *os.Root, moves []move) error {
	stage := filepath.Base(s.temp)
	var done [][2]string
	for i, m := range moves {
		steps := [][2]string{{path.Join(stage, m.name), m.name}}
		if m.replaces {
			steps = slices.Insert(steps, 0, [2]string{m.name, fmt.Sprintf("%s/.earlier-%d", stage, i)})
		}
		for _, step := range steps {
			if err := root.Rename(step[0], step[1]); err != nil {
				for _, undo := range slices.Backward(done) {
					_ = root.Rename(undo[1], undo[0])
				}
				return fmt.Errorf("%w (is it open in another program?)", named(err, filepath.Join(s.dir, m.name)))
			}
			done = append(done, step)
		}
	}
	return nil
}

// removeStale removes a file, and the folders that this leaves empty.
func (s *Stage) removeStale(root *os.Root, name string) {
	if info, err := root.Lstat(name); err == nil && info.Mode().IsRegular() {
		for name != "." && root.Remove(name) == nil {
			name = path.Dir(name)
		}
	}
}

func readLedger(root *os.Root) map[string]string {
	ledger := map[string]string{}
	data, _ := root.ReadFile(ledgerName) // a first build has none
	for line := range strings.Lines(string(data)) {
		if owner, name, ok := strings.Cut(strings.TrimRight(line, "\r\n"), "\t"); ok && fs.ValidPath(name) {
			ledger[name] = owner
		}
	}
	return ledger
}

func (s *Stage) writeLedger(ledger map[string]string) error {
	var text strings.Builder
	text.WriteString("# The files that rulepress wrote here. A build replaces or removes no others.\n")
	for _, name := range slices.Sorted(maps.Keys(ledger)) {
		text.WriteString(ledger[name] + "\t" + name + "\n")
	}
	return File(filepath.Join(s.dir, ledgerName), []byte(text.String()))
}

// Close removes what was staged and not committed, and the folders made for it.
func (s *Stage) Close() {
	if s.temp != "" {
		_ = os.RemoveAll(s.temp)
	}
	for _, folder := range s.made {
		_ = os.Remove(folder) // fails, as it should, if anything is in it
	}
}
