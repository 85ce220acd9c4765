package ingest

import (
	"flag"
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

var scrambles = flag.Int("scrambles", 8, "how many times to scramble each case")

// ours are the faults that no source can be to blame for.
var ours = []string{"syntax", "unknown-key", "unknown-table", "duplicate", "row-length", "broken-link", "missing-file", "wrong-type", "bad-dice", "bad-value"}

// holdsUp wants of any file a message, or else a book whose only faults can be the source's own.
func holdsUp(t *testing.T, name, text string) {
	defer func() {
		if cause := recover(); cause != nil {
			t.Logf("%s: %q", name, text)
			panic(cause)
		}
	}()
	files, _, _, said, faults := importOne(name, text)
	if files == nil && len(said) == 0 {
		t.Fatalf("nothing was imported from %q, and nothing says why", text)
	}
	// What an export states of its tables is taken at its word.
	stated := strings.Contains(text, "rulepress") || strings.Contains(strings.ToLower(text), `"rows"`)
	for _, fault := range faults {
		if fault.Severity == diag.Error && slices.Contains(ours, fault.Code) && !stated && !strings.Contains(fault.Message, "footnote") {
			line, _ := fault.Pos.LineColumn()
			t.Errorf("%s: %s: %s in %q, from %q", name, fault.Code, fault.Message, fault.Pos.File.Line(line).Raw(), text)
		}
	}
}

func allArchives(t testing.TB) map[string]*txtar.Archive {
	all := archives(t)
	maps.Copy(all, archivesIn(t, "testdata/books"))
	return all
}

var token = regexp.MustCompile(`\pL+|\d+|\s+|.`)

// TestScrambledCases drops, repeats and moves the words and lines of the cases,
// which reaches the shapes of tables sooner than changing bytes does.
func TestScrambledCases(t *testing.T) {
	for _, archive := range allArchives(t) {
		for n, file := range archive.Files {
			for seed := 0; seed < *scrambles && file.Name != "want" && len(file.Data) > 0; seed++ {
				r := rand.New(rand.NewPCG(uint64(seed), uint64(n)))
				parts := token.FindAllString(string(file.Data), -1)
				if seed%4 == 0 {
					parts = slices.Collect(strings.Lines(string(file.Data)))
				}
				for range 1 + r.IntN(8) {
					at, other := r.IntN(len(parts)), parts[r.IntN(len(parts))]
					parts[at] = []string{"", other, parts[at] + other, "\n", "0", "-"}[r.IntN(6)]
				}
				holdsUp(t, file.Name, strings.Join(parts, ""))
			}
		}
	}
}

func fuzz(f *testing.F, endings ...string) {
	for _, archive := range allArchives(f) {
		for _, file := range archive.Files {
			if slices.Contains(endings, path.Ext(file.Name)) {
				f.Add(string(file.Data))
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) { holdsUp(t, "notes"+endings[0], text) })
}

func FuzzMarkdown(f *testing.F) { fuzz(f, ".md") }
func FuzzText(f *testing.F)     { fuzz(f, ".txt") }
func FuzzHTML(f *testing.F)     { fuzz(f, ".html") }
func FuzzSheet(f *testing.F)    { fuzz(f, ".csv") }
func FuzzFoundry(f *testing.F)  { fuzz(f, ".json", ".db") }
func FuzzYAML(f *testing.F)     { fuzz(f, ".yml") }
