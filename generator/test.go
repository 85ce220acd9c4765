package generator

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"regexp"

	"github.com/rulepress/rulepress/generator/internal/charset"
	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/publish"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
	"github.com/rulepress/rulepress/generator/internal/rules/recipe"
)

// TestOptions adjusts a run of a book's tests.
type TestOptions struct {
	// Update writes the snapshots of the book's own fixtures instead of comparing them.
	Update bool
	// Force lets Update replace a file that is no snapshot.
	Force bool
}

// TestResult is the outcome of one of the tests that a book holds.
type TestResult struct {
	Name string
	// Failures is empty if the test passed or was skipped.
	Failures Diagnostics
	// Skipped says why a base's test does not apply under the book's house rules.
	Skipped string
	// Updated is the snapshot that was written, if one was, by its path in the book.
	Updated string
}

// Test runs the tests that the book and its bases hold. A test that fails is no error.
func (b *Book) Test(ctx context.Context, o TestOptions) ([]TestResult, error) {
	if err := b.errorsIfAny(); err != nil {
		return nil, err
	}
	results := make([]TestResult, len(b.book.Tests))
	parallel.For(len(results), func(i int) {
		test := b.book.Tests[i]
		if results[i].Name, results[i].Skipped = test.Name, test.Skipped; test.Skipped != "" {
			return
		}
		rolled, failures := test.Run(ctx)
		if test.Snapshot != "" && failures == nil && ctx.Err() == nil {
			var failure *diag.Diagnostic
			if results[i].Updated, failure = b.snapshot(test, rolled, o); failure != nil {
				failures = append(failures, failure)
			}
		}
		for _, failure := range failures {
			results[i].Failures = append(results[i].Failures, diagnostic(*failure))
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return results, nil
}

// snapshot compares what a fixture rolled with its file, or with Update writes the file if it differs.
func (b *Book) snapshot(test *recipe.Test, rolled string, o TestOptions) (updated string, failure *diag.Diagnostic) {
	layer := test.SnapshotPos.File.Layer
	folder := b.book.Folders()[layer]
	fault := func(format string, args ...any) *diag.Diagnostic {
		return formula.Fault(test.SnapshotPos, CodeTestFailed, "%s: "+format, append([]any{test.Name}, args...)...)
	}
	// A file that is much longer than it should be has drifted, and need not be read.
	var saved []byte
	info, err := fs.Stat(folder.FS, test.Snapshot)
	if err == nil && info.Size() <= int64(4*len(rolled))+1<<20 {
		saved, err = fs.ReadFile(folder.FS, test.Snapshot)
	}
	text, _ := charset.Decode(saved)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		failure = fault("there is no snapshot %s yet", test.Snapshot).Hintf("to write it, run: rulepress test --update")
	case err != nil:
		return "", fault("cannot read the snapshot: %v", err)
	default:
		failure = test.Drift(text, rolled)
	}
	switch {
	case failure == nil || !o.Update:
		return "", failure
	case layer > 0 || folder.Dir == "":
		return "", failure.Hintf("only the snapshots in the book's own folder can be updated")
	}
	err = publish.Files(folder.Dir, Files{path.Clean(test.Snapshot): []byte(rolled)}, publish.Policy{Force: o.Force, Ours: isSnapshot, NoLedger: true})
	if blocked, ok := errors.AsType[*publish.InTheWay](err); ok && blocked.Obstacle == publish.Foreign {
		return "", fault("%s is not a snapshot, so it is left as it is", test.Snapshot).Hintf("name another file, or add --force to replace it")
	} else if err != nil {
		return "", fault("cannot write the snapshot: %v", err)
	}
	return test.Snapshot, nil
}

// snapshotHead is how every snapshot starts: "# Character 1, seed 1".
var snapshotHead = regexp.MustCompile(`^# .*\d, seed \d+\n`)

func isSnapshot(data []byte) bool {
	text, _ := charset.Decode(data)
	return snapshotHead.MatchString(text)
}
