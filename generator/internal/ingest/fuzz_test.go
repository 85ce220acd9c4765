package ingest

import (
	"path"
	"slices"
	"strings"
	"testing"
)

// fuzz holds that any file gives a message, or else a book whose only faults can be the source's own.
func fuzz(f *testing.F, endings ...string) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files {
			if slices.Contains(endings, path.Ext(file.Name)) {
				f.Add(string(file.Data))
			}
		}
	}
	ours := []string{"syntax", "unknown-key", "unknown-table", "duplicate", "row-length", "broken-link", "missing-file", "wrong-type", "bad-dice", "bad-value"}
	f.Fuzz(func(t *testing.T, text string) {
		files, _, _, said, faults := importOne("notes"+endings[0], text)
		if files == nil && len(said) == 0 {
			t.Fatal("nothing was imported, and nothing says why")
		}
		// Keys that an export carried are taken at their word.
		stated := strings.Contains(text, "rulepress") || strings.Contains(strings.ToLower(text), "rows")
		for _, fault := range faults {
			if slices.Contains(ours, fault.Code) && !stated && !strings.Contains(fault.Message, "footnote") && !strings.Contains(fault.Message, "anchor") {
				t.Fatalf("%s: %s in\n%s", fault.Code, fault.Message, fault.Pos.File.Text)
			}
		}
	})
}

func FuzzMarkdown(f *testing.F) { fuzz(f, ".md") }
func FuzzText(f *testing.F)     { fuzz(f, ".txt") }
func FuzzHTML(f *testing.F)     { fuzz(f, ".html") }
func FuzzSheet(f *testing.F)    { fuzz(f, ".csv") }
func FuzzFoundry(f *testing.F)  { fuzz(f, ".json", ".db") }
