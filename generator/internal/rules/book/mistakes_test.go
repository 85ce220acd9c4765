package book

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

// shelf turns an archive into folders. The book is "book"; the others can be its bases.
func shelf(archive *txtar.Archive) fstest.MapFS {
	files := fstest.MapFS{"book/book.toml": {Data: []byte("[book]\n")}}
	for _, file := range archive.Files {
		name, isBase := strings.CutPrefix(file.Name, "../")
		if !isBase {
			name = "book/" + name
		}
		files[name] = &fstest.MapFile{Data: file.Data}
	}
	return files
}

func loadShelf(files fs.FS) (*Book, []diag.Diagnostic) {
	var d diag.List
	folder, _ := BuiltIn(files, "book")
	return Load(folder, files, &d), d.Sorted()
}

// sound loads a book, written as an archive, that must have no mistakes.
func sound(t *testing.T, archive string) *Book {
	t.Helper()
	b, found := loadShelf(shelf(txtar.Parse([]byte(archive))))
	for _, d := range found {
		t.Fatalf("%s: %s", d.Pos.Name(), d.Message)
	}
	return b
}

// expectation is written beside the offending line: #! code: words of the message or the hint.
var expectation = regexp.MustCompile(`#! ([a-z-]+): (.*?)\s*(?:-->)?$`)

func TestMistakes(t *testing.T) {
	names, _ := filepath.Glob("testdata/mistakes/*.txtar")
	if len(names) == 0 {
		t.Fatal("no cases")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			_, found := loadShelf(shelf(archive))
			var got []string
			for _, d := range found {
				line, _ := d.Pos.LineColumn()
				got = append(got, fmt.Sprintf("%s:%d %s: %s: %s | %s", d.Pos.Name(), line, d.Code, d.Severity, d.Message, d.Hint))
			}
			for _, file := range archive.Files {
				for n, line := range strings.Split(string(file.Data), "\n") {
					for _, part := range strings.Split(line, "#!")[1:] {
						want := expectation.FindStringSubmatch("#!" + part)
						place := fmt.Sprintf("%s:%d %s:", strings.TrimPrefix(file.Name, "../"), n+1, want[1])
						if i := slices.IndexFunc(got, func(g string) bool { return strings.HasPrefix(g, place) && strings.Contains(g, want[2]) }); i >= 0 {
							got = slices.Delete(got, i, i+1)
						} else {
							t.Errorf("missing: %s %s", place, want[2])
						}
					}
				}
			}
			for _, extra := range got {
				t.Errorf("unexpected: %s", extra)
			}
		})
	}
}
