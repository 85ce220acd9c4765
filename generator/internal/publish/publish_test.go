package publish

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type files = map[string]string

func contents(t *testing.T, dir string) files {
	t.Helper()
	found := files{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && name != ledgerName {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			found[name] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func holds(t *testing.T, dir string, want files) {
	t.Helper()
	if got := contents(t, dir); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func ownerOf(name string) string {
	owner, _, _ := strings.Cut(name, "/")
	return owner
}

func stage(t *testing.T, dir string, written files) *Stage {
	t.Helper()
	s, err := Begin(dir)
	must(t, err)
	for name, text := range written {
		must(t, s.Put(ownerOf(name), name, []byte(text)))
	}
	return s
}

func build(t *testing.T, dir, only string, written files) error {
	t.Helper()
	s := stage(t, dir, written)
	defer s.Close()
	return s.Commit(func(owner string) bool { return only == "" || owner == only })
}

func TestOnlyOurOwnStaleFilesGo(t *testing.T) {
	dir := t.TempDir()
	must(t, build(t, dir, "", files{"site/index.html": "1", "site/old/a.html": "1", "a.pdf": "1", "b.pdf": "1"}))
	must(t, os.WriteFile(filepath.Join(dir, "site", "CNAME"), []byte("mine"), 0o666))
	must(t, build(t, dir, "site", files{"site/index.html": "2"}))
	holds(t, dir, files{"site/index.html": "2", "site/CNAME": "mine", "a.pdf": "1", "b.pdf": "1"})
	if exists(filepath.Join(dir, "site", "old")) {
		t.Error("an emptied folder is left")
	}
	must(t, build(t, dir, "", files{"a.pdf": "3"}))
	holds(t, dir, files{"site/CNAME": "mine", "a.pdf": "3"})
}

func TestAFileInTheWayChangesNothing(t *testing.T) {
	dir := t.TempDir()
	must(t, build(t, dir, "", files{"a.pdf": "1", "old.pdf": "1"}))
	must(t, os.WriteFile(filepath.Join(dir, "z.pdf"), []byte("mine"), 0o666))
	if err := build(t, dir, "", files{"a.pdf": "2", "z.pdf": "2"}); err == nil || !strings.Contains(err.Error(), "z.pdf is in the way") {
		t.Errorf("got %v", err)
	}
	holds(t, dir, files{"a.pdf": "1", "old.pdf": "1", "z.pdf": "mine"})
}

func TestAnAbandonedBuildLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	stage(t, filepath.Join(dir, "output", "book"), files{"a.pdf": "1"}).Close()
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("left %v", entries)
	}
}

func TestAFailedMoveIsUndone(t *testing.T) {
	dir := t.TempDir()
	must(t, build(t, dir, "", files{"a.pdf": "1", "z.pdf": "1"}))
	s := stage(t, dir, files{"a.pdf": "2", "new.pdf": "2"})
	root, err := os.OpenRoot(dir)
	must(t, err)
	if s.move(root, []move{{"a.pdf", true}, {"new.pdf", false}, {"z.pdf", true}}) == nil {
		t.Error("moved a file that was never staged")
	}
	must(t, root.Close())
	s.Close()
	holds(t, dir, files{"a.pdf": "1", "z.pdf": "1"})
}

func TestAFullDiskLosesNothing(t *testing.T) {
	if !exists("/dev/full") {
		t.Skip("this system has no device that is always full")
	}
	dir := t.TempDir()
	must(t, build(t, dir, "", files{"a.pdf": "1", "b.pdf": "1"}))
	s := stage(t, dir, files{"a.pdf": "2"})
	must(t, os.Symlink("/dev/full", filepath.Join(s.temp, "b.pdf")))
	if err := s.Put("b", "b.pdf", []byte("2")); err == nil || !strings.Contains(err.Error(), filepath.Join(dir, "b.pdf")+": no space") {
		t.Errorf("got %v", err)
	}
	s.Close()
	holds(t, dir, files{"a.pdf": "1", "b.pdf": "1"})
}

func TestNothingIsWrittenOrRemovedOutside(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "out")
	must(t, Create(outer, map[string][]byte{"keep/index.html": []byte("mine"), "out/" + ledgerName: []byte("x\t../keep/index.html\nx\tsite/index.html\n")}))
	s := stage(t, dir, nil)
	if s.Put("x", "../escape", nil) == nil {
		t.Error("staged a file outside")
	}
	s.Close()
	if err := os.Symlink("../keep", filepath.Join(dir, "site")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	if build(t, dir, "", files{"site/index.html": "2"}) == nil {
		t.Error("wrote through a link")
	}
	must(t, build(t, dir, "", nil))
	holds(t, filepath.Join(outer, "keep"), files{"index.html": "mine"})
}

func TestCreateNeverReplaces(t *testing.T) {
	dir := t.TempDir()
	must(t, File(filepath.Join(dir, "b"), []byte("mine")))
	if Create(dir, map[string][]byte{"a": nil, "b": nil}) == nil {
		t.Error("replaced a file")
	}
	holds(t, dir, files{"b": "mine"})
}
