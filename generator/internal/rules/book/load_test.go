package book

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

func rowsOf(t *table.Table) string {
	var rows []string
	for _, row := range t.Rows {
		var cells []string
		for _, cell := range row.Cells {
			cells = append(cells, cell.Text.Plain())
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return strings.Join(rows, "; ")
}

func pagesOf(b *Book) string {
	var ids []string
	for _, page := range b.Pages {
		ids = append(ids, page.ID)
	}
	return strings.Join(ids, " ")
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestWhatIsContentAndItsOrder(t *testing.T) {
	files := ""
	for _, name := range []string{"10.md", "2.md", "index.md", "b/z.md", "b/index.md", "a/01-first_steps.md", "README.md", "_draft.md", ".git/x.md", "output/x.md", "templates/x.toml", "inner/book.toml", "inner/x.md"} {
		files += "-- " + name + " --\ntext\n"
	}
	b := sound(t, files)
	expect(t, pagesOf(b), "index 2 10 a/01-first_steps b/index b/z")
	expect(t, b.Page("A/01 First Steps.md").Title.Plain(), "First Steps")
	b = sound(t, files+"-- book.toml --\nbook.pages = ['b/z.md', 'a', '10']\n")
	expect(t, pagesOf(b), "index b/z b/index a/01-first_steps 10 2")
}

func TestTypedCells(t *testing.T) {
	b := sound(t, `
-- book.toml --
money = { cp = 1, sp = 10, gp = 500 }
[table.t]
roll    = "d100"
columns = ["Roll", "Price", "Bonus", "Damage", "Any", "Flag"]
types   = { price = "money", bonus = "signed", damage = "dice" }
rows = [
  ["1-5",  "1gp 2 SP", 2,    "1D6*10", +2,      true],
  ["6-00", ">1,000cp", "-1", "-",      "-1,200", "1d6*10 or 2d6*10"],
]`)
	rows := b.Tables.Get("t").Rows
	expect(t, rowsOf(b.Tables.Get("t")), "01–05|1gp 2 SP|+2|1d6×10|+2|yes; 06–00|>1,000cp|−1||−1,200|1d6*10 or 2d6*10")
	expect(t, []float64{rows[0].Cells[1].Number, rows[1].Cells[1].Number, rows[1].Cells[4].Number}, []float64{520, 1000, -1200})
	expect(t, b.Coins.Format(1234), "2 gp 23 sp 4 cp")
}

func TestSpreadsheetTables(t *testing.T) {
	b := sound(t, `
-- book.toml --
book.base = "core"
[change.table.gear]
replace = [["rope", 7]]
-- ../core/book.toml --
-- ../core/lists/gear.toml --
table.gear.from = "gear.csv"
-- ../core/lists/gear.csv --
Item;Price
Rope;3
"Pole; long";1
`)
	expect(t, rowsOf(b.Tables.Get("gear")), "rope|7; Pole; long|1")
}

func TestResavingsReadAlike(t *testing.T) {
	clean := "[table.\"café\"]\nroll = \"d4\"\nnote = \"\"\"a\nb\"\"\"\ncolumns = [\"Roll\", \"Thé\"]\nrows = [\n  [\"1-3\", \"Crème\"],\n  [\"4\", \"12\"],\n]\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	bare, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16": utf16, "UTF-16 with no mark": bare, "no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"), "decomposed": norm.NFD.String(clean),
		"full-width": strings.NewReplacer("1", "１", "2", "２", "4", "４", "-", "－").Replace(clean), "em dash": strings.ReplaceAll(clean, "-", "—"),
	} {
		b, found := loadShelf(fstest.MapFS{"book/book.toml": {Data: []byte(text)}})
		if len(found) > 0 {
			t.Fatalf("%s: %s", name, found[0].Message)
		}
		got := b.Tables.Get("café")
		expect(t, name+": "+rowsOf(got)+" "+got.Note.Plain()+" "+got.Columns[1].ID, name+": 1–3|Crème; 4|12 a b thé")
	}
}

func codes(found []diag.Diagnostic) (codes []string) {
	for _, d := range found {
		codes = append(codes, d.Code)
	}
	return codes
}

func TestLimitsOfABook(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
		t.Fatal(err)
	}
	huge := bytes.Clone(picture.Bytes())
	copy(huge[16:], "\x00\x01\x00\x00\x00\x01\x00\x00")
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	chain := fstest.MapFS{"book/book.toml": {Data: []byte("book.base = 'b0'")}}
	for n := range MaxBases + 1 {
		chain[fmt.Sprintf("b%d/book.toml", n)] = &fstest.MapFile{Data: fmt.Appendf(nil, "book.base = 'b%d'", n+1)}
	}
	with := func(name, text string) fstest.MapFS {
		return fstest.MapFS{"book/book.toml": {}, "book/a.md": {Data: []byte("![a](a.png)")}, "book/a.png": {Data: picture.Bytes()}, "book/" + name: {Data: []byte(text)}}
	}
	screens := ""
	for n := range MaxPublications + 1 {
		screens += fmt.Sprintf("screen.s%d = {show = ['t']}\n", n)
	}
	repeats := with("t.toml", "table.t = {columns = ['a'], rows = ["+strings.Repeat("[1],", 1000)+"]}")
	repeats["book/b.md"] = &fstest.MapFile{Data: []byte(strings.Repeat("![](table:t)\n\n", MaxRepeatedCells/1000+10))}
	for name, c := range map[string]struct {
		files fstest.MapFS
		want  string
	}{
		"text size":    {with("t.toml", strings.Repeat("\n", MaxTextSize+1)), "limit"},
		"dotted keys":  {with("t.toml", strings.Repeat("a.", 10_000)+"a = 1"), "limit"},
		"inline nests": {with("t.toml", "a = "+strings.Repeat("{a=", 10_000)), "limit"},
		"columns":      {with("t.toml", "table.t = {rows = [[1]], columns = ["+strings.Repeat("'a',", table.MaxColumns+1)+"]}"), "limit"},
		"rows":         {with("t.toml", "table.t = {columns = ['a'], rows = ["+strings.Repeat("[1],", table.MaxRows+1)+"]}"), "limit"},
		"odds":         {with("t.toml", "table.t = {roll = '1000d1000', columns = ['a'], rows = [['1+']]}"), "limit"},
		"values":       {with("t.toml", "a = ["+strings.Repeat("[[],[],[],[],[],[],[],[],[],[],[]],", source.MaxItems)+"]"), "limit"},
		"key length":   {with("t.toml", strings.Repeat("a", source.MaxKeyLength+1)+" = 1"), "limit"},
		"pixels":       {with("a.png", string(huge)), "limit"},
		"cut picture":  {with("a.png", picture.String()[:45]), "bad-image"},
		"bases":        {chain, "limit"},
		"screens":      {with("t.toml", "table.t = {columns = ['a'], rows = [[1]]}\n"+screens), "limit"},
		"cards":        {with("t.toml", "table.t = {columns = ['a'], rows = ["+strings.Repeat("[1],", 5000)+"]}\ncards.c.from = ["+strings.Repeat("'t',", MaxCards)+"]"), "limit"},
		"card sources": {with("t.toml", "cards.c.from = ["+strings.Repeat("'page:a',", MaxCards+1)+"]"), "limit"},
		"repeats":      {repeats, "limit"},
	} {
		if _, found := loadShelf(c.files); !reflect.DeepEqual(codes(found), []string{c.want}) {
			t.Errorf("%s: got %v", name, found)
		}
	}
}

func TestEndlessMistakesAndOddsAreCutShort(t *testing.T) {
	_, found := loadShelf(fstest.MapFS{"book/book.toml": {Data: []byte("a = [" + strings.Repeat("1-3, ", 10_000) + "]")}})
	expect(t, codes(found)[source.MaxSlips:], "[limit]")
	var text strings.Builder
	for n := range 40 {
		fmt.Fprintf(&text, "table.t%d = {roll = '1000d1000+%[1]d', columns = ['a'], rows = [['1+']]}\n", n)
	}
	_, found = loadShelf(fstest.MapFS{"book/book.toml": {Data: []byte(text.String())}})
	if last := found[len(found)-1]; !strings.Contains(last.Message, "all the book's tables together") {
		t.Errorf("got %q", last.Message)
	}
}

func TestLinksCannotLeaveTheFolder(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"book/book.toml": "table.t.from = 'linked.csv'", "secret.md": "# Secret", "secret.csv": "A,B\nsecret,1\n", "notes/a.md": "# Secret"} {
		if err := os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for link, target := range map[string]string{"linked.md": "../secret.md", "linked.csv": filepath.Join(dir, "secret.csv"), "notes": "../notes", "templates": ".."} {
		if err := os.Symlink(target, filepath.Join(dir, "book", link)); err != nil {
			t.Skip("this system makes no links:", err)
		}
	}
	var d diag.List
	folder, _ := OnDisk(filepath.Join(dir, "book"))
	b := Load(folder, fstest.MapFS{}, &d)
	if file := b.Template("secret.md", &d); file != nil {
		t.Errorf("read %q", file.Text)
	}
	expect(t, codes(d.Sorted()), []string{"outside-book", "outside-book", "ignored-file", "outside-book"})
	expect(t, len(b.Pages)+len(b.Tables.Get("t").Rows), 0)
}
