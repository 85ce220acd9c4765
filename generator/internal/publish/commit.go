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
)

// Policy says what a commit may replace and remove.
type Policy struct {
	// Force replaces any file that is in the way. No folder or link is ever replaced.
	Force bool
	// Rebuilt tells which owners have been written afresh, so that their other files are stale. It may be nil.
	Rebuilt func(owner string) bool
	// Ours, if set, is shown each file in the way that the ledger does not list, and says whether Rulepress wrote it.
	Ours func(data []byte) bool
	// NoLedger is for files that belong among a book's own: the ledger is neither read nor written.
	NoLedger bool
}

// Obstacle says why a file cannot be replaced.
type Obstacle int

// Foreign and Edited yield to Policy.Force.
const (
	Foreign  Obstacle = iota + 1 // Rulepress did not write it
	Edited                       // it has changed since Rulepress wrote it
	NotAFile                     // it is a folder or a link, or stands where a folder must go
)

// InTheWay is the error of a commit that would lose somebody's work.
type InTheWay struct {
	// Path is the first such file, and Others counts the rest.
	Path     string
	Obstacle Obstacle
	Others   int
}

func (e *InTheWay) Error() string {
	text := e.Path + " is in the way, and rulepress did not write it"
	if e.Obstacle == Edited {
		text = e.Path + " has been edited since rulepress wrote it"
	}
	if e.Others > 0 {
		text += fmt.Sprintf(" (and %d more cannot be replaced)", e.Others)
	}
	return text
}

// commit is one putting in place of a stage's files.
type commit struct {
	*Stage
	Policy
	// root is the stage's folder, opened so that no link leads a write out of it.
	root    *os.Root
	ledger  ledger
	buffer  []byte
	blocked *InTheWay
}

// Commit moves the staged files into place, and removes those of earlier runs that
// are stale and unedited. It changes nothing if a file is in the way. Commits to
// one folder take turns.
func (s *Stage) Commit(policy Policy) error {
	root, err := os.OpenRoot(s.dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	defer lock(s.dir)()
	c := &commit{Stage: s, Policy: policy, root: root, ledger: ledger{}, buffer: make([]byte, 64<<10)}
	if !c.NoLedger {
		c.ledger = readLedger(root)
	}
	moves, err := c.plan(".")
	if err != nil {
		return err
	} else if c.blocked != nil {
		return c.blocked
	}
	// The ledger goes first, so that after a kill it knows both the old files and the new.
	if err := c.write(c.both()); err != nil {
		return err
	}
	if err := c.move(moves); err != nil {
		return err
	}
	if len(c.ledger) > 0 {
		c.removeStale()
		maps.Copy(c.ledger, c.staged)
		_ = c.write(c.ledger) // the one that is there names too much, which does no harm
	}
	return nil
}

// both returns a ledger of the files that are there and of those to come.
func (c *commit) both() ledger {
	both := maps.Clone(c.ledger)
	for name, next := range c.staged {
		if earlier, ok := both[name]; ok && earlier.unedited(next.sums[0]) {
			next.sums = earlier.sums
		} else {
			next.sums = slices.Concat(earlier.sums, next.sums)
		}
		both[name] = next
	}
	return both
}

func (c *commit) write(l ledger) error {
	if c.NoLedger {
		return nil
	}
	draft, name := filepath.Join(c.temp, ledgerName), filepath.Join(c.dir, ledgerName)
	err := os.WriteFile(draft, l.text(), 0o666)
	if err == nil {
		err = os.Rename(draft, name)
	}
	return named(err, name)
}

// plan lists the moves for one folder, and notes what is in their way.
func (c *commit) plan(folder string) ([]move, error) {
	entries, err := os.ReadDir(c.fresh(folder))
	if err != nil {
		return nil, err
	}
	var moves []move
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		var inner []move
		switch info, lstatErr := c.root.Lstat(name); {
		case errors.Is(lstatErr, fs.ErrNotExist):
			inner = []move{{name, add}}
		case lstatErr != nil:
			err = named(lstatErr, filepath.Join(c.dir, name))
		case info.IsDir() && entry.IsDir() && c.superseded(name) && c.canSwap():
			inner = []move{{name, swap}}
		case info.IsDir() && entry.IsDir():
			inner, err = c.plan(name)
		case info.Mode().IsRegular() && !entry.IsDir():
			inner, err = []move{{name, replace}}, c.checkFile(name, info)
		default:
			c.block(name, NotAFile)
		}
		if err != nil {
			return nil, err
		}
		moves = append(moves, inner...)
	}
	return moves, nil
}

// checkFile blocks the commit if replacing a file would lose anything.
func (c *commit) checkFile(name string, info fs.FileInfo) error {
	earlier, listed := c.ledger.find(c.root, name, info)
	if c.Force || info.Size() == 0 {
		return nil
	}
	sum, err := checksumOnDisk(c.root, name, c.buffer)
	switch {
	case err != nil:
		return named(err, filepath.Join(c.dir, name))
	case c.staged[name].unedited(sum), listed && earlier.unedited(sum):
	case listed:
		c.block(name, Edited)
	case c.Ours == nil:
		c.block(name, Foreign)
	default:
		if data, err := c.root.ReadFile(name); err != nil || !c.Ours(data) {
			c.block(name, Foreign)
		}
	}
	return nil
}

func (c *commit) block(name string, obstacle Obstacle) {
	if c.blocked != nil {
		c.blocked.Others++
		return
	}
	c.blocked = &InTheWay{Path: filepath.Join(c.dir, name), Obstacle: obstacle}
}

// superseded reports whether a folder holds nothing but files that this commit
// would replace or remove, so that the staged folder can take its place in one step.
func (c *commit) superseded(folder string) bool {
	entries, err := fs.ReadDir(c.root.FS(), folder)
	return err == nil && len(entries) > 0 && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		name := path.Join(folder, entry.Name())
		if entry.IsDir() {
			return !c.superseded(name)
		}
		_, again := c.staged[name]
		return !entry.Type().IsRegular() || !again && !c.stale(name) || !c.intact(name)
	})
}

// stale reports whether a file's owner was rebuilt and did not write it again.
func (c *commit) stale(name string) bool {
	_, again := c.staged[name]
	earlier, listed := c.ledger[name]
	return listed && !again && c.Rebuilt != nil && c.Rebuilt(earlier.owner)
}

// intact reports whether a file is still as the ledger has it.
func (c *commit) intact(name string) bool {
	earlier, listed := c.ledger[name]
	if !listed {
		return false
	}
	sum, err := checksumOnDisk(c.root, name, c.buffer)
	return err == nil && earlier.unedited(sum)
}

// removeStale removes stale files, and the folders that this leaves empty. One that has been edited stays.
func (c *commit) removeStale() {
	for name := range c.ledger {
		if !c.stale(name) {
			continue
		}
		if info, err := c.root.Lstat(name); err == nil && info.Mode().IsRegular() && c.intact(name) {
			for gone := name; gone != "." && c.root.Remove(gone) == nil; {
				gone = path.Dir(gone)
			}
		}
		delete(c.ledger, name)
	}
}
