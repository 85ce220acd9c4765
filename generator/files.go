package generator

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"testing/fstest"

	"github.com/rulepress/rulepress/generator/internal/publish"
)

// Files is a folder in memory: each file's bytes, by its slash-separated path.
type Files map[string][]byte

// FS returns the files as they are now, as a file system. It shares their bytes.
func (f Files) FS() fs.FS {
	folder := make(fstest.MapFS, len(f))
	for name, data := range f {
		folder[name] = &fstest.MapFile{Data: data}
	}
	return folder
}

// WriteOptions adjusts [Files.Write].
type WriteOptions struct {
	// Force replaces files that no earlier Write wrote, or that were edited since.
	Force bool
}

// Write puts the files in a folder as a build does: all of them or none. It
// replaces and removes only what an earlier Write put there and nobody has edited.
func (f Files) Write(dir string, o WriteOptions) error {
	_, err := replaceFolder(context.Background(), dir, "folder", f, o.Force)
	return err
}

// replaceFolder writes files in the place of their owner's earlier ones, and returns the paths of those that are not hidden.
func replaceFolder(ctx context.Context, dir, owner string, files map[string][]byte, force bool) ([]string, error) {
	stage, err := publish.Begin(dir)
	if err != nil {
		return nil, err
	}
	defer stage.Close()
	var written []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := cmp.Or(stage.Put(owner, name, files[name]), ctx.Err()); err != nil {
			return nil, err
		}
		if name[0] != '.' {
			written = append(written, filepath.Join(dir, name))
		}
	}
	policy := publish.Policy{Force: force, Rebuilt: func(earlier string) bool { return earlier == owner }}
	return written, writeProblem(stage.Commit(policy))
}

// writeProblem turns a refusal to replace a file into a diagnostic, for a command that has --force.
func writeProblem(err error) error {
	blocked, ok := errors.AsType[*publish.InTheWay](err)
	if !ok {
		return err
	}
	hint := "nothing was changed: move it, write somewhere else with -o, or add --force to replace it"
	if blocked.Obstacle == publish.NotAFile {
		hint = "nothing was changed: move it, or write somewhere else with -o"
	}
	return problem(CodeExists, blocked.Error(), hint)
}
