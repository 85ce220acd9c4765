package generator_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulepress/rulepress/generator"
)

var exports = []generator.ExportOptions{{To: "csv"}, {To: "markdown"}, {To: "foundry"}, {To: "foundry", Foundry: 12}, {To: "json"}}

// exportedTables returns each table as JSON, without its file, in order of id.
func exportedTables(t *testing.T, b *generator.Book) []string {
	t.Helper()
	var out bytes.Buffer
	var decoded struct{ Tables []map[string]any }
	if err := b.WriteJSON(&out); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out.Bytes(), &decoded); err != nil {
		t.Fatal(err)
	}
	var tables []string
	for _, table := range decoded.Tables {
		tables = append(tables, fmt.Sprintf("%q %q %q %q %q", table["id"], table["title"], table["roll"], table["columns"], table["rows"]))
	}
	slices.Sort(tables)
	return tables
}

// comesBack exports a book, imports the result and holds it against the book. It returns the new book's folder.
func comesBack(t *testing.T, b *generator.Book, o generator.ExportOptions) string {
	t.Helper()
	dir := t.TempDir()
	path, copied := filepath.Join(dir, "out"), filepath.Join(dir, "copy")
	if _, err := b.Export(t.Context(), path, o); err != nil {
		t.Fatalf("%v: %v", o, err)
	}
	if _, err := generator.Import(t.Context(), copied, generator.ImportOptions{Paths: []string{path}}); err != nil {
		t.Fatalf("%v: %v", o, err)
	}
	again, err := generator.Open(copied)
	if err != nil || again.Diagnostics().HasErrors() {
		t.Fatalf("%v: %v %v", o, err, again.Diagnostics())
	}
	want, got := exportedTables(t, b), exportedTables(t, again)
	for i := range max(len(want), len(got)) {
		if i >= len(want) || i >= len(got) || want[i] != got[i] {
			t.Fatalf("%v: %d tables come back as %d:\n%s\n%s", o, len(want), len(got), want[min(i, len(want)-1)], got[min(i, len(got)-1)])
		}
	}
	return copied
}

// awkward holds texts that one of the formats gives a meaning to.
var awkward = []string{
	"**Orc** & HD < 3", "=SUM(A1)", "+2", "-1", "@foe", "1-4", "04-Jan", "007", "'Tis", "'1-4", `say "hi"`, "a, b; c", "left | right", `back\\slash`,
	"1d6*10 gp", "2d6+1 wolves", "`d3`", "one<br>two", `\[\[1d4\]\]`, `\<b>`, "&amp;amp;", "-", "7", "Roll twice", "竜", "Émile", "# 1", "100%", "a --> b",
	"[more](roll:plain*2)", "[see](table:plain)", "[web](https://example.com/a_b)", "*slant* ~~gone~~", "==x== %%y%% {:z}", "d6", "^id",
}

func randomBook(r *rand.Rand) string {
	cell := func() string { return strconv.Quote(awkward[r.IntN(len(awkward))]) }
	text := "[table.plain]\nroll = \"d2\"\ncolumns = [\"d2\", \"Side\"]\nrows = [[\"1\", \"Heads\"], [\"2\", \"Tails\"]]\n"
	for i, kind := range []struct {
		role string
		keys []string
	}{
		{`roll = "2d6"`, []string{"4 or less", "5,7", "6", "8–9", "10+"}},
		{`roll = "d%"`, []string{"-", "01-95", "96-00"}},
		{`roll = "d66"`, []string{"11-26", "31-66"}},
		{`roll = "2d6-7"`, []string{"-5--1", "0", "1+"}},
		{`weights = true`, []string{"3", "1", "3"}},
		{`lookup = "1+"`, []string{"1-4", "5+"}},
		{``, []string{"Rope", "1", "d6", "-"}},
	} {
		width := 1 + r.IntN(3)
		row := func(first string) string {
			cells := []string{first}
			for range width {
				cells = append(cells, cell())
			}
			return "[" + strings.Join(cells, ", ") + "]"
		}
		text += fmt.Sprintf("[table.t%d]\n%s\ntitle = %s\nnote = %s\ncolumns = %s\nrows = [\n", i, kind.role, cell(), cell(), row(cell()))
		for _, key := range kind.keys {
			text += row(strconv.Quote(key)) + ",\n"
		}
		text += "]\n"
	}
	return text
}

func bookOf(tables string) *generator.Book {
	return generator.OpenFS("sample", fstest.MapFS{"book.toml": {Data: []byte("[book]\ntitle = \"Sample\"\n" + tables)}})
}

func TestExportThenImportGivesTheSameTables(t *testing.T) {
	for seed := range uint64(15) {
		b := bookOf(randomBook(rand.New(rand.NewPCG(seed, 0))))
		for _, o := range exports {
			comesBack(t, b, o)
		}
	}
}

func TestBuiltInBooksComeBackFromEveryExport(t *testing.T) {
	for i, name := range generator.BuiltIn() {
		t.Run(name, func(t *testing.T) {
			b, err := generator.OpenBuiltIn(name)
			if err != nil {
				t.Fatal(err)
			}
			comesBack(t, b, exports[i%len(exports)])
			comesBack(t, b, exports[(i+2)%len(exports)])
		})
	}
}

func TestMarkupIsEscapedOnce(t *testing.T) {
	b := bookOf("[table.foes]\nroll = \"d2\"\ncolumns = [\"d2\", \"Foe\"]\nrows = [[\"1-2\", \"**Orc** & HD < 3\"]]\n")
	for _, o := range exports[:4] {
		written, err := os.ReadFile(filepath.Join(comesBack(t, b, o), "tables", "foes.toml"))
		if err != nil || !strings.Contains(string(written), `["1-2", "**Orc** & HD < 3"]`) {
			t.Errorf("%v: %v\n%s", o, err, written)
		}
	}
}

func TestAnEditAfterTheExportWins(t *testing.T) {
	b := bookOf("[table.gifts]\nroll = \"d4\"\ncolumns = [\"Roll\", \"Gift\", \"Worth\"]\nrows = [[\"1-3\", \"Bread\", 1], [\"4+\", \"Wine\", 2]]\n")
	for _, o := range exports[:4] {
		dir := t.TempDir()
		done, err := b.Export(t.Context(), filepath.Join(dir, "out"), o)
		if err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(done.Files[0])
		edited := strings.NewReplacer("| 1-3 | Bread", "| 1-3 | Cake", ",Bread", ",Cake", `"description": "Bread`, `"description": "Cake`, `"text": "Bread`, `"text": "Cake`)
		if err := os.WriteFile(done.Files[0], []byte(edited.Replace(string(data))), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := generator.Import(t.Context(), filepath.Join(dir, "copy"), generator.ImportOptions{Paths: done.Files}); err != nil {
			t.Fatal(err)
		}
		written, _ := os.ReadFile(filepath.Join(dir, "copy", "tables", "gifts.toml"))
		if text := string(written); !strings.Contains(text, "Cake") || strings.Contains(text, "Bread") || !strings.Contains(text, `"d4"`) {
			t.Errorf("%v:\n%s", o, text)
		}
	}
}

func TestATableThatNoRollReachesIsExportedWithEvenOdds(t *testing.T) {
	for _, rest := range []string{
		"allow = 'gap'\nmodified = true\nrows = [['7-9', 'Sun']]",
		"rows = [['x', 'Sun']]",
		"rows = [['1-4']]",
	} {
		files := generator.Files{"book.toml": []byte("[table.sky]\nroll = 'd4'\ncolumns = ['Roll', 'Sky']\n" + rest)}
		done, err := generator.OpenFS("weather", files.FS()).Draft().Export(t.Context(), t.TempDir(), generator.ExportOptions{To: "markdown"})
		if err != nil {
			t.Fatal(err)
		}
		note, _ := os.ReadFile(done.Files[0])
		if !strings.Contains(string(note), "| dice: 1d1 | Sky |\n| --- | --- |\n| 1 |") || !strings.Contains(done.Warnings.Error(), "equally likely") {
			t.Errorf("with %q, the note is:\n%s\nand the warnings are:\n%v", rest, note, done.Warnings)
		}
	}
}
