package press

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

const prose = "A torch burns for an hour and lights a circle thirty feet across, which is seldom enough. "

// shelf loads a book from its book.toml, less the [book] heading, and pairs of names and contents.
func shelf(t testing.TB, manifest string, files ...string) (*Press, *diag.List) {
	t.Helper()
	folder := fstest.MapFS{"book.toml": {Data: []byte("[book]\ntitle = \"Lantern\"\ncredit = \"Made for a test.\"\n" + manifest)}}
	for pair := range slices.Chunk(files, 2) {
		folder[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	d := &diag.List{}
	loaded := book.Load(book.Folder{Name: "lantern", FS: folder}, fstest.MapFS{}, d)
	if loaded == nil {
		t.Fatal(located(d))
	}
	return New(loaded, paper.Size{}, d), d
}

// located gives each diagnostic as its file, line and code.
func located(d *diag.List) string {
	var all []string
	for _, m := range d.Sorted() {
		line, _ := m.Pos.LineColumn()
		all = append(all, fmt.Sprintf("%s:%d %s", m.Pos.Name(), line, m.Code))
	}
	return strings.Join(all, ", ")
}

// leafThrough returns every page, having checked that none has a fault.
func leafThrough(t *testing.T, leaves *Leaves, d *diag.List) []*frame.Frame {
	t.Helper()
	if leaves == nil || len(d.Sorted()) > 0 {
		t.Fatalf("nothing is printed: %s", located(d))
	}
	var pages []*frame.Frame
	for n := range leaves.Count {
		pages = append(pages, leaves.Page(n))
		if faults := pages[n].Faults(); len(faults) > 0 {
			t.Errorf("page %d: %v", n+1, faults)
		}
	}
	return pages
}

func bookletPages(t *testing.T, manifest string, files ...string) []*frame.Frame {
	t.Helper()
	p, d := shelf(t, manifest, files...)
	pages, _ := p.Booklet(t.Context(), p.book.Booklets[0])
	return leafThrough(t, pages, d)
}

// pageWith returns the number of the last page that holds some words, or 0.
func pageWith(pages []*frame.Frame, words string) int {
	for n, page := range slices.Backward(pages) {
		if strings.Contains(page.Plain(), words) {
			return n + 1
		}
	}
	return 0
}

// listTable declares a table whose cell in row r and column c is cell(r, c).
func listTable(id string, rows, columns int, cell func(r, c int) string) string {
	var out strings.Builder
	for r := range rows + 1 {
		cells := make([]string, columns)
		for c := range cells {
			cells[c] = strconv.Quote(cell(r, c))
		}
		if r == 0 {
			fmt.Fprintf(&out, "[table.%s]\ncolumns = [%s]\nrows = [\n", id, strings.Join(cells, ", "))
		} else {
			fmt.Fprintf(&out, "[%s],\n", strings.Join(cells, ", "))
		}
	}
	return out.String() + "]\n"
}

func picture() string {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 300, 200))) // a buffer takes any write
	return file.String()
}

func TestPageNumbersLeadToWhatTheyName(t *testing.T) {
	var files []string
	for n := range 12 {
		files = append(files, fmt.Sprintf("p%d.md", n), fmt.Sprintf("# Topic%[1]d {ref=\"p. %[2]d\"}\n\nMark%[1]d. See [Next%[3]d](page:p%[3]d).\n\n%[4]s",
			n, 100-n, (n+5)%12, strings.Repeat(prose, 30)))
	}
	pages := bookletPages(t, "[booklet.x]\npaper = \"a5\"", files...)
	var all string
	for _, page := range pages {
		all += strings.ReplaceAll(page.Plain(), "\u00a0", " ") + " "
	}
	for n := range 12 {
		at := pageWith(pages, fmt.Sprintf("Mark%d.", n))
		if want := fmt.Sprintf("Topic%d %d ", n, at); !strings.Contains(pages[1].Plain()+" ", want) {
			t.Errorf("the contents lack %q", want)
		}
		for _, want := range []string{fmt.Sprintf("Next%d (p. %d)", n, at), fmt.Sprintf("Topic%d %d p. %d ", n, at, 100-n)} {
			if !strings.Contains(all, want) {
				t.Errorf("no page has %q", want)
			}
		}
	}
	if len(pages) < 11 || strings.LastIndex(all, "p. 89") > strings.LastIndex(all, "p. 100") {
		t.Errorf("%d pages do not reach two digits, or the index is out of order", len(pages))
	}
}

func TestALinkOutOfTheBookletHasNoPage(t *testing.T) {
	pages := bookletPages(t, "[booklet.x]\ncover = false\nshow = [\"page:a#one\"]", "a.md", "# A\n\n## One\n\nSee [two](#two).\n\n## Two\n\nUnseen.")
	if got := pages[0].Plain(); len(pages) != 1 || !strings.HasSuffix(got, "One See two. Made for a test.") {
		t.Errorf("got %q", got)
	}
}

func TestBookmarksFollowChaptersAndHeadings(t *testing.T) {
	var got []string
	for _, page := range bookletPages(t, "[booklet.x]", "combat/a.md", "# Blows\n\n## Parry\n\nx", "combat/b.md", "# Wounds\n\nx", "town.md", "# Town\n\nx") {
		page.Walk(func(f *frame.Frame, _ frame.Matrix) {
			for _, mark := range f.Marks {
				if mark.Title != "" {
					got = append(got, strings.Repeat(">", mark.Level)+mark.Title)
				}
			}
		})
	}
	if want := "Contents Combat >Blows >>Parry >Wounds Town"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALongTableContinuesUnderItsHead(t *testing.T) {
	pages := bookletPages(t, "[booklet.x]\ncover = false\ncontents = false\n"+listTable("loot", 100, 2, func(r, c int) string {
		return []string{"Find", "Story", fmt.Sprintf("Row%d.", r), prose}[2*min(r, 1)+c]
	}))
	var all string
	for _, page := range pages {
		all += page.Plain() + " "
	}
	parts := strings.Split(all, "LOOT (CONT.) FIND STORY")
	if rows := regexp.MustCompile(`Row\d+\.`).FindAllString(all, -1); len(rows) != 100 || rows[99] != "Row100." || len(parts) < 2*len(pages)-1 {
		t.Errorf("%d rows in %d parts on %d pages", len(rows), len(parts), len(pages))
	}
}

func TestATablesTitleMovesWithItsRows(t *testing.T) {
	table := listTable("loot", 30, 2, func(r, c int) string { return fmt.Sprintf("Row%d. %s", r, prose[:40*c]) })
	for lines := 15; lines < 32; lines++ {
		pages := bookletPages(t, "[booklet.x]\npaper = \"a5\"\ncontents = false\n"+table, "a.md", strings.Repeat("Line.\n\n", lines)+"![](table:loot)")
		if title := pageWith(pages, "LOOT ROW0"); title == 0 || title != pageWith(pages, "Row3.") {
			t.Errorf("after %d lines, the title is on page %d without three rows", lines, title)
		}
	}
}

func TestAWideTableSpansOrTurns(t *testing.T) {
	cell := func(r, c int) string { return strconv.Itoa(100*r + c) }
	tables := listTable("a", 4, 2, cell) + listTable("matrix", 8, 21, cell) + listTable("b", 4, 2, cell)
	for size, wantTurned := range map[string]bool{"letter": false, "a6": true} {
		pages := bookletPages(t, fmt.Sprintf("[booklet.x]\npaper = %q\n%s", size, tables))
		turned := false
		pages[pageWith(pages, "819 820")-1].Walk(func(f *frame.Frame, m frame.Matrix) { turned = turned || m.A == 0 && len(f.Texts) > 0 })
		if turned != wantTurned {
			t.Errorf("on %s, turned is %v", size, turned)
		}
	}
}

func TestPagesAreTheSizeOfTheirPaperAndNoneIsBlank(t *testing.T) {
	for _, name := range []string{"a4", "letter", "letter landscape", "a6"} {
		size, _ := paper.Parse(name)
		for n, page := range bookletPages(t, fmt.Sprintf("paper = %q\n[booklet.x]", name), "a.md", "# A\n\n"+strings.Repeat(prose, 150)) {
			if page.W != size.Width || page.H != size.Height || n > 0 && !strings.Contains(page.Plain(), "enough") {
				t.Errorf("%s: page %d is %g by %g and holds %q", name, n+1, page.W, page.H, page.Plain())
			}
		}
	}
}

func TestFoldOrder(t *testing.T) {
	for pages, want := range map[int]string{1: "[[4 1] [2 3]]", 8: "[[8 1] [2 7] [6 3] [4 5]]", 9: "[[12 1] [2 11] [10 3] [4 9] [8 5] [6 7]]"} {
		if got := fmt.Sprint(foldOrder(pages)); got != want {
			t.Errorf("%d pages: got %s, want %s", pages, got, want)
		}
	}
}

func TestAFoldedBookletHasItsPagesInPlace(t *testing.T) {
	for manifest, sheet := range map[string]string{"[booklet.x]\npaper = \"a5\"": "a4 landscape", "[booklet.x]": "letter landscape"} {
		p, d := shelf(t, manifest+"\nfold = true", "a.md", "# A\n\n"+strings.Repeat(prose, 120))
		reading, folded := p.Booklet(t.Context(), p.book.Booklets[0])
		pages, sides := leafThrough(t, reading, d), leafThrough(t, folded, d)
		if size, _ := paper.Parse(sheet); len(pages)%4 == 0 || len(sides) != (len(pages)+3)/4*2 || math.Abs(sides[0].W-size.Width) > 0.01 {
			t.Fatalf("%d pages make %d sides %g wide", len(pages), len(sides), sides[0].W)
		}
		for n, numbers := range foldOrder(len(pages)) {
			for half, number := range numbers {
				want, got := fmt.Sprint(number, " NOTES"), sides[n].Children[half]
				if number <= len(pages) {
					want = pages[number-1].Plain()
				}
				if got.Frame.Plain() != want || (got.X < sides[n].W/4) != (half == 0) {
					t.Errorf("side %d does not have page %d in half %d", n+1, number, half+1)
				}
			}
		}
	}
}

func TestABookCanReplaceItsCoverAndRunningHead(t *testing.T) {
	pages := bookletPages(t, "[booklet.x]\ntitle = \"*Star* | <b>\"\ncover = \"map.png\"", "a.md", "# Alpha\n\nx", "map.png", picture(),
		"templates/print/cover.md", "# {{.Title}}\n\nAt our table\n\n![]({{.Picture}})", "templates/print/head.md", "{{.Chapter}}: {{.Page}} of {{.Pages}}")
	pictures := 0
	pages[0].Walk(func(f *frame.Frame, _ frame.Matrix) { pictures += len(f.Pictures) })
	if cover, head := pages[0].Plain(), pages[1].Plain(); cover != "*Star* | <b> At our table" || pictures != 1 || !strings.HasPrefix(head, "2 ALPHA: 2 OF 2") {
		t.Errorf("the cover is %q with %d pictures, and the next page %q", cover, pictures, head)
	}
}

func TestBookletFaultsAreLocated(t *testing.T) {
	for want, files := range map[string][]string{
		"a.md:3 missing-glyph":                {"", "a.md", "# A\n\nA **竜** sleeps."},
		"a.md:2 missing-glyph":                {"", "a.md", "```\n🎲\n```"},
		"a.md:1 bad-image":                    {"", "a.md", "![](map.png)", "map.png", picture()[:60]},
		"book.toml:5 missing-file":            {"cover = \"lost.png\"", "a.md", "x"},
		"book.toml:4 no-fit":                  {"paper = \"a6\"\ncolumns = 2\ntext_size = 14", "a.md", "x"},
		"book.toml:4 empty":                   {""},
		"book.toml:5 unknown-key":             {"colums = 2", "a.md", "x"},
		"templates/print/head.md:2 template":  {"", "a.md", "x", "templates/print/head.md", "\n{{.Chaptre}}"},
		"templates/print/cover.md:1 limit":    {"", "a.md", "x", "templates/print/cover.md", "{{range 20000}}word {{end}}"},
		"templates/print/cover.md:2 html":     {"", "a.md", "x", "templates/print/cover.md", "# {{.Title}}\n<center>"},
		"templates/print/cover.md:1 template": {"", "a.md", "x", "templates/print/cover.md", "{{if}}"},
	} {
		p, d := shelf(t, "[booklet.x]\n"+files[0], files[1:]...)
		if d.Errors() == 0 {
			p.Booklet(t.Context(), p.book.Booklets[0])
		}
		if got := located(d); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRefPages(t *testing.T) {
	for ref, want := range map[string]string{"p. 10": "p. 10", "PHB pp. 10 - 12, 66; DMG p. 3": "PHB p. 10–12|PHB p. 66|DMG p. 3", "Chapter 9, combat": "Chapter 9, combat"} {
		if got := strings.Join(refPages(ref), "|"); got != want {
			t.Errorf("%q: got %q, want %q", ref, got, want)
		}
	}
}

// BenchmarkBooklet shows that ten times the pages take about ten times the time and memory.
func BenchmarkBooklet(b *testing.B) {
	for _, count := range []int{50, 500} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			manifest, files := "[booklet.x]\n", []string(nil)
			for n := range count {
				manifest += listTable(fmt.Sprint("t", n), 20, 3, func(r, c int) string { return fmt.Sprint(r, prose[:1+20*c]) })
				files = append(files, fmt.Sprintf("p%d.md", n), fmt.Sprintf("# Page %[1]d\n\n%[2]s[See](page:p%[3]d).\n\n![](table:t%[1]d)", n, strings.Repeat(prose, 30), n*7%count))
			}
			p, _ := shelf(b, manifest, files...)
			b.ReportAllocs()
			for b.Loop() {
				pages, _ := p.Booklet(b.Context(), p.book.Booklets[0])
				if _, err := pages.PDF(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
