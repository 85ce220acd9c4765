package generator_test

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator"
)

func filesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			files[name] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func buildInto(ctx context.Context, t *testing.T, name, dir string) error {
	t.Helper()
	book, err := generator.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	_, err = book.Build(ctx, dir, generator.BuildOptions{})
	return err
}

func TestTwoBuildsGiveTheSameBytesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	names := []string{"testdata/format1/house", "adnd2e-house", "lotfp"}
	if testing.Short() {
		names = names[:1]
	}
	for _, name := range names {
		var builds []map[string]string
		for _, cores := range []int{1, 4} {
			runtime.GOMAXPROCS(cores)
			dir := t.TempDir()
			if err := buildInto(t.Context(), t, name, dir); err != nil {
				t.Fatal(err)
			}
			builds = append(builds, filesIn(t, dir))
		}
		if len(builds[0]) < 10 || len(builds[0]) != len(builds[1]) {
			t.Errorf("%s: %d files, then %d", name, len(builds[0]), len(builds[1]))
		}
		for file, data := range builds[0] {
			if builds[1][file] != data {
				t.Errorf("%s differs", file)
			}
		}
	}
}

// fuse is a context that ends after it has been asked so many times whether it has.
type fuse struct {
	context.Context
	left   chan struct{}
	cancel func()
}

func (f fuse) Err() error {
	select {
	case <-f.left:
	default:
		f.cancel()
	}
	return f.Context.Err()
}

func TestAnInterruptedBuildLeavesTheEarlierOutput(t *testing.T) {
	book, dir := filepath.Join(t.TempDir(), "marsh"), t.TempDir()
	if err := errors.Join(generator.Init(book, generator.InitOptions{}), buildInto(t.Context(), t, book, dir)); err != nil {
		t.Fatal(err)
	}
	earlier := filesIn(t, dir)
	if err := os.WriteFile(filepath.Join(book, "index.md"), []byte("# Changed"), 0o666); err != nil {
		t.Fatal(err)
	}
	for length := 0; ; length += 1 + length/2 {
		ctx, cancel := context.WithCancel(t.Context())
		f := fuse{ctx, make(chan struct{}, length), cancel}
		for range length {
			f.left <- struct{}{}
		}
		err := buildInto(f, t, book, dir)
		cancel()
		if unchanged := maps.Equal(filesIn(t, dir), earlier); err == nil && !unchanged && length > 2 {
			return
		} else if !errors.Is(err, context.Canceled) || !unchanged {
			t.Fatalf("interrupted at step %d: %v; output unchanged: %v", length, err, unchanged)
		}
	}
}

func TestAnInterruptedImportOrExportWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	_, err := generator.Import(ctx, filepath.Join(dir, "copy"), generator.ImportOptions{Paths: []string{"-"}, Stdin: strings.NewReader("d2,Sky\n1,Sun\n2,Rain\n")})
	errs := []error{err}
	for _, o := range exports {
		_, err := bookOf("[table]\nsky = {columns = ['Sky'], rows = [['Sun']]}").Export(ctx, filepath.Join(dir, "out"), o)
		errs = append(errs, err)
	}
	for _, err := range errs {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
	if left := filesIn(t, dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestAMessageDoesNotQuoteAWholeEssay(t *testing.T) {
	found := bookOf("[table]\nt = {columns = ['a'], rows = [['[x](table:" + strings.Repeat("long", 5000) + ")']]}").Diagnostics()
	if len(found) != 1 || len(found[0].String()) > 2000 || !strings.Contains(found[0].Message, " … ") {
		t.Errorf("got %.3000v", found)
	}
}
