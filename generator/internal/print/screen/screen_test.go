package screen

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// screenBook loads a book.toml, with other files given as name and text in turn.
func screenBook(manifest string, others ...string) (*book.Book, *diag.List) {
	files := fstest.MapFS{"book.toml": {Data: []byte(manifest)}}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = &fstest.MapFile{Data: []byte(others[i+1])}
	}
	d := &diag.List{}
	return book.Load(book.Folder{Name: "test", FS: files}, fstest.MapFS{}, d), d
}

// tryScreen lays out a book's first screen, if the book loads.
func tryScreen(manifest string, others ...string) (*Screen, []diag.Diagnostic) {
	b, d := screenBook(manifest, others...)
	if d.Errors() > 0 {
		return nil, d.Sorted()
	}
	s := Lay(press.New(b, paper.Size{}, d), b.Screens[0])
	return s, d.Sorted()
}

// soundScreen lays out a screen that must have no error and no fault.
func soundScreen(t *testing.T, manifest string, others ...string) *Screen {
	t.Helper()
	s, found := tryScreen(manifest, others...)
	if s == nil || slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }) {
		t.Fatalf("errors: %s", screenMessages(found))
	}
	for n, page := range s.Pages {
		if faults := page.Faults(); len(faults) > 0 {
			t.Fatalf("page %d: %v", n+1, faults)
		}
	}
	return s
}

func screenMessages(found []diag.Diagnostic) string {
	var all strings.Builder
	for _, d := range found {
		line, _ := d.Pos.LineColumn()
		fmt.Fprintf(&all, "%d %s: %s | %s\n", line, d.Code, d.Message, d.Hint)
	}
	return all.String()
}

// pagesWith returns the page, counted from 1, of each time that a word is printed.
func (s *Screen) pagesWith(word string) []int {
	var pages []int
	for n, page := range s.Pages {
		for printed := range strings.FieldsSeq(page.Plain()) {
			if printed == word {
				pages = append(pages, n+1)
			}
		}
	}
	return pages
}

// tableMaker writes tables in which each cell has a word that no other has.
type tableMaker struct {
	random *rand.Rand
	cells  []string
	strings.Builder
}

func newTableMaker(seed uint64) *tableMaker {
	return &tableMaker{random: rand.New(rand.NewPCG(seed, 0))}
}

func (m *tableMaker) words(most int) string {
	vocabulary := strings.Fields("torch a door of goblin the rope morale and stair when treasure")
	words := []string{"c" + strconv.FormatInt(int64(len(m.cells)), 36)}
	m.cells = append(m.cells, words[0])
	for range m.random.IntN(most + 1) {
		words = append(words, vocabulary[m.random.IntN(len(vocabulary))])
	}
	return strings.Join(words, " ")
}

// table writes a table whose last column has up to so many more words.
func (m *tableMaker) table(id string, rows, columns, prose int, keys string) *tableMaker {
	fmt.Fprintf(&m.Builder, "[table.%s]\n%s\ncolumns = [\"Key\"", id, keys)
	for c := 1; c < columns; c++ {
		fmt.Fprintf(&m.Builder, ", \"%d\"", c)
	}
	m.WriteString("]\nrows = [\n")
	for r := range rows {
		fmt.Fprintf(&m.Builder, "[\"%d\"", r+1)
		for c := 1; c < columns-1; c++ {
			fmt.Fprintf(&m.Builder, ", %d", m.random.IntN(20))
		}
		fmt.Fprintf(&m.Builder, ", %q],\n", m.words(prose))
	}
	m.WriteString("]\n")
	return m
}

// assorted writes so many tables, in topics of six.
func (m *tableMaker) assorted(count int) *tableMaker {
	for n := range count {
		rows, keys := 2+m.random.IntN(11), fmt.Sprintf("tags = [\"topic%d\"]\n", n/6)
		columns, prose := 2+m.random.IntN(3), m.random.IntN(3)*m.random.IntN(8)
		switch m.random.IntN(12) {
		case 0:
			rows, columns, prose = 30+m.random.IntN(70), 2, 0
		case 1:
			columns, prose = 8+m.random.IntN(10), 0
		case 2:
			keys += fmt.Sprintf("note = %q\nref = \"p. 12\"", m.words(30))
		case 3:
			keys += fmt.Sprintf("roll = \"d%d\"\nodds = true\nruling = %q\nsource = \"A book of %d pages\"", rows, m.words(10), n)
		case 4:
			keys += fmt.Sprintf("title = \"A title that goes on, and on, and on, and on, and on\"\nlabel = %q", m.words(4))
		}
		m.table(fmt.Sprint("t", n), rows, columns, prose, keys)
	}
	return m
}

// printedOnce fails unless each cell is on the screen exactly once.
func (m *tableMaker) printedOnce(t *testing.T, s *Screen) {
	t.Helper()
	counts := map[string]int{}
	for _, page := range s.Pages {
		for word := range strings.FieldsSeq(page.Plain()) {
			counts[word]++
		}
	}
	for _, cell := range m.cells {
		// A label is repeated over a table that is continued.
		if counts[cell] != 1 && (counts[cell] == 0 || !strings.Contains(m.String(), `label = "`+cell)) {
			t.Fatalf("%s is printed %d times", cell, counts[cell])
		}
	}
}

func TestAnyTablesOnAnyPaper(t *testing.T) {
	papers := []string{"letter landscape", "a4", "a5", "a5 landscape", "a6", "half-letter", "a3 landscape", "4x6in", "300x90mm"}
	themes := []string{"default", "ink-saving", "color"}
	for seed := range 18 {
		m := newTableMaker(uint64(seed))
		m.assorted(1 + m.random.IntN(16))
		head := fmt.Sprintf("[book]\ncredit = \"By nobody.\"\n[screen.s]\npaper = %q\ntheme = %q\n", papers[seed%len(papers)], themes[seed/2%3])
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := soundScreen(t, head+m.String())
			if seed%2 == 1 {
				panels := len(s.Pages) + seed%3
				if s = soundScreen(t, fmt.Sprintf("%spanels = %d\n%s", head, panels, m)); len(s.Pages) != panels {
					t.Fatalf("%d panels, want %d", len(s.Pages), panels)
				}
			}
			m.printedOnce(t, s)
			for n, page := range s.Pages {
				inside := frame.Rect{W: page.W, H: page.H}.Inset(leastMargin - 0.2)
				page.Walk(func(f *frame.Frame, to frame.Matrix) {
					for _, text := range f.Texts {
						if r := to.Rect(text.Ink()); r.X < inside.X || r.Y < inside.Y || r.Right() > inside.Right() || r.Bottom() > inside.Bottom() {
							t.Errorf("panel %d: %q is in the margin, at %.1f", n+1, text.Text, r)
						}
					}
				})
			}
		})
	}
}

func TestTwelveTablesOnThreePanels(t *testing.T) {
	m := newTableMaker(1).assorted(12)
	for name, size := range map[string][2]float64{"a4": {595.28, 841.89}, "letter": {612, 792}} {
		s := soundScreen(t, fmt.Sprintf("[screen.s]\npanels = 3\npaper = %q\n%s", name, m))
		m.printedOnce(t, s)
		for _, page := range s.Pages {
			if len(s.Pages) != 3 || math.Abs(page.W-size[0])+math.Abs(page.H-size[1]) > 0.02 || len(page.Children) == 0 {
				t.Errorf("%s: %d pages; one is %g by %g, with %d tables", name, len(s.Pages), page.W, page.H, len(page.Children))
			}
		}
	}
}

func TestScreenTwiceTheSameBytes(t *testing.T) {
	manifest := "[screen.s]\npanels = 2\n" + newTableMaker(2).assorted(14).String()
	first, _ := soundScreen(t, manifest).PDF()
	if second, err := soundScreen(t, manifest).PDF(); err != nil || !bytes.Equal(first, second) {
		t.Errorf("the files differ, or %v", err)
	}
}

func TestOneMoreRowReflows(t *testing.T) {
	for rows := 20; rows < 24; rows++ {
		m := newTableMaker(3).assorted(10).table("growing", rows, 2, 10, "")
		m.printedOnce(t, soundScreen(t, "[screen.s]\npanels = 1\nmin_size = 6\n"+m.String()))
	}
}

func TestLongTableContinuesUnderItsHead(t *testing.T) {
	m := newTableMaker(4).table("before", 6, 2, 0, "").table("rumours", 100, 3, 30, "")
	s := soundScreen(t, "[screen.s]\npanels = 3\n"+m.String())
	m.printedOnce(t, s)
	// No title is left without rows, and no rows without the head.
	var withRows []int
	for _, cell := range m.cells[6:] {
		withRows = append(withRows, s.pagesWith(cell)...)
	}
	if !slices.IsSorted(withRows) {
		t.Error("the rows are out of order")
	}
	withRows = slices.Compact(withRows)
	if len(withRows) < 2 || !slices.Equal(s.pagesWith("RUMOURS"), withRows) || !slices.Equal(s.pagesWith("(CONT.)"), withRows[1:]) || len(s.pagesWith("KEY")) <= len(withRows) {
		t.Errorf("rows on %v, titles on %v, heads on %v", withRows, s.pagesWith("RUMOURS"), s.pagesWith("KEY"))
	}
}

func TestLongNarrowTableIsSetUnderOneBand(t *testing.T) {
	s := soundScreen(t, "[screen.s]\npanels = 1\n"+newTableMaker(5).table("names", 100, 2, 0, `roll = "d100"`).String())
	if s.Size < 12 || len(s.pagesWith("NAMES")) != 1 || len(s.pagesWith("d100")) != 1 {
		t.Errorf("%g pt: %s", s.Size, s.Pages[0].Plain())
	}
}

func TestWideMatrixBetweenNarrowTables(t *testing.T) {
	m := newTableMaker(6).table("left", 5, 2, 0, "").table("matrix", 12, 21, 0, "").table("right", 5, 2, 0, "")
	m.printedOnce(t, soundScreen(t, "[screen.s]\npanels = 1\n"+m.String()))
	// On a card it is continued by columns.
	s := soundScreen(t, "[screen.s]\npaper = \"3x5in\"\n"+m.String())
	if m.printedOnce(t, s); len(s.pagesWith("MATRIX")) < 2 || s.Size < readable {
		t.Errorf("%g pt, with the matrix on %v", s.Size, s.pagesWith("MATRIX"))
	}
}

func TestPinTogetherAndTitles(t *testing.T) {
	s := soundScreen(t, `[screen.s]
titles = ["First", "Topic0 here", "Third"]
together = [["t7", "t16"], ["t16", "t12"]]
pin = { t0 = 3, t17 = 1 }
`+newTableMaker(7).assorted(18).String())
	on := func(word string) int { return slices.Concat(s.pagesWith(word), []int{0})[0] }
	if len(s.Pages) != 3 || on("Third") != 3 || on("T0") != 3 || on("T17") != 1 || on("T1") != 2 || on("T7") != on("T16") || on("T7") != on("T12") {
		t.Errorf("T0 %d, T17 %d, T1 %d, together %d %d %d", on("T0"), on("T17"), on("T1"), on("T7"), on("T16"), on("T12"))
	}
}

func TestImpliedScreenIsAboutTenPoints(t *testing.T) {
	if s := soundScreen(t, newTableMaker(8).assorted(40).String()); s.Size < 9.75 || s.Size > 12 || s.Pages[0].W != 792 {
		t.Errorf("%d panels %g wide at %g pt", len(s.Pages), s.Pages[0].W, s.Size)
	}
}

func TestTooLittleGetsNotes(t *testing.T) {
	s := soundScreen(t, "[screen.s]\npanels = 2\n"+newTableMaker(9).table("one", 4, 2, 0, "").String())
	if s.Size != 13.5 || !slices.Equal(slices.Compact(s.pagesWith("NOTES")), []int{1, 2}) {
		t.Errorf("%g pt, notes on %v", s.Size, s.pagesWith("NOTES"))
	}
}

func TestNeighbouringNotesShareOneHead(t *testing.T) {
	for _, rows := range []int{2, 3, 5} {
		tables := newTableMaker(9).table("one", 3, 2, 0, "").table("two", rows, 2, 0, "")
		if heads := soundScreen(t, "[screen.s]\npanels = 1\n"+tables.String()).pagesWith("NOTES"); len(heads) != 1 {
			t.Errorf("with tables of 3 and %d rows, there are %d heads", rows, len(heads))
		}
	}
}

func TestWhatATableCarries(t *testing.T) {
	s := soundScreen(t, `[book]
credit = "Credited."
[screen.s]
panels = 2
show = ["tag:all", { table = "gear", hide = ["Weight"] }]
pin = { mood = 1, gear = 2 }
[table.mood]
tags = ["all"]
roll = "2d6"
odds = true
ref = "p. 56"
note = "Noted."
ruling = "Ruled."
source = "Sourced."
columns = ["Roll", "Mood"]
rows = [["2-6", "Sour, -1"], ["7-12", "-"]]
[table.gear]
tags = ["all"]
group = "level"
hide = ["secret"]
columns = ["Item", "Level", "Weight", "Secret"]
rows = [["Rope", 1, "heavy", "hush"], ["Wand", 2, "light", "hush"], ["Pole", 1, "heavy", "hush"]]
`)
	for n, wants := range [][]string{
		{"MOOD \u00A01", "p. 56", "2d6", "2–6 Sour, −1 41.7%", "7–12 – 58.3%", "Noted. Ruling: Ruled.", "Source: Sourced.", "Credited."},
		{"LEVEL 1 Rope Pole LEVEL 2 Wand", "Credited."},
	} {
		for _, want := range wants {
			if !strings.Contains(s.Pages[n].Plain(), want) {
				t.Errorf("panel %d lacks %q: %s", n+1, want, s.Pages[n].Plain())
			}
		}
	}
	if len(s.pagesWith("hush"))+len(s.pagesWith("heavy")) > 0 || len(s.pagesWith("Sourced.")) != 1 {
		t.Error("a hidden column is printed, or the source is on the wrong panel")
	}
}

func BenchmarkScreen(b *testing.B) {
	for _, tables := range []int{30, 300} {
		loaded, d := screenBook(fmt.Sprintf("[screen.s]\npanels = %d\n%s", tables/10, newTableMaker(1).assorted(tables)))
		b.Run(fmt.Sprint(tables, " tables"), func(b *testing.B) {
			for b.Loop() {
				s := Lay(press.New(loaded, paper.Size{}, d), loaded.Screens[0])
				if _, err := s.PDF(); err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(s.Size, "pt")
			}
		})
	}
}
