package press

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

// allWords returns the words on some pages, with single spaces between them.
func allWords(pages []*frame.Frame) string {
	var words []string
	for _, page := range pages {
		words = append(words, strings.Fields(page.Plain())...)
	}
	return strings.Join(words, " ")
}

func wantWords(t *testing.T, pages []*frame.Frame, wanted ...string) {
	t.Helper()
	printed := allWords(pages)
	for _, want := range wanted {
		if !strings.Contains(printed, want) {
			t.Errorf("%q is not printed in %.600q", want, printed)
		}
	}
}

func TestAThemeChangesThePrintedWords(t *testing.T) {
	const words = `[words]
notes = "Notizen"
continued = "(Forts.)"
odds = "Chance"
ruling = "Auslegung"
source = "Quelle"
panel = "Tafel {n} von {count}"
card = "Teil {n}/{count}"
page = "(S. {n})"
contents = "Inhalt"
tables = "Tabellen"
`
	manifest := "[screen.s]\npanels = 4\npaper = \"a6\"\npin = { coin = 1, long = 2 }\n[booklet.b]\npaper = \"a5\"\n[cards.c]\nfrom = \"page:rest\"\n" +
		"[table.coin]\nroll = \"d2\"\nodds = true\nsource = \"Hearsay\"\ncolumns = [\"Roll\", \"Side\"]\nrows = [[1, \"Heads\"], [2, \"Tails\"]]\n" +
		listTable("long", 60, 2, func(r, _ int) string { return fmt.Sprint("a rather long cell in row ", r) })
	p, d := shelf(t, manifest, "templates/themes/default.toml", words, "rest.md", "# Rest\n\n## Camp\n\nToss a [coin](table:coin).\n\n> [!RULING]\n> Twice.\n\n"+strings.Repeat(prose, 45))
	wantWords(t, p.Screen(p.book.Screens[0]).Pages, "Tafel 2 von 4", "NOTIZEN", "(FORTS.)", "CHANCE", "Quelle: Hearsay")
	pages, _ := p.Booklet(t.Context(), p.book.Booklets[0])
	wantWords(t, leafThrough(t, pages, d), "Inhalt", "Tabellen", "coin (S. ", "AUSLEGUNG", "(FORTS.)", "Quelle: Hearsay")
	wantWords(t, leafThrough(t, p.Cards(t.Context(), p.book.Decks[0]), d), "Teil 2/")
}

func TestALongTitleShrinksOrIsReported(t *testing.T) {
	const fits = "A Grimoire of the Northern Wastes and of All Their Many Ruins"
	table := listTable("spells", 2, 2, func(r, c int) string { return fmt.Sprint("cell", r, c) })
	for title, warnings := range map[string]int{fits: 0, strings.Repeat(fits+" ", 3) + "End": 1} {
		for _, kind := range []string{"screen", "booklet", "cards"} {
			keys := map[string]string{"screen": `paper = "a6"`, "booklet": "paper = \"a6\"\ncover = false\nshow = [\"spells\"]", "cards": `from = "spells"`}[kind]
			p, d := shelf(t, fmt.Sprintf("[%s.x]\ntitle = %q\n%s\n%s", kind, title, keys, table))
			var page *frame.Frame
			switch kind {
			case "screen":
				page = p.Screen(p.book.Screens[0]).Pages[0]
			case "booklet":
				pages, _ := p.Booklet(t.Context(), p.book.Booklets[0])
				page = pages.Page(0)
			default:
				page = p.Cards(t.Context(), p.book.Decks[0]).Page(0)
			}
			if got, want := located(d), strings.Repeat("book.toml:5 shortened", warnings); got != want || len(page.Faults()) > 0 {
				t.Errorf("%s: got %q with %v, want %q", kind, got, page.Faults(), want)
			}
			if printed := page.Plain(); strings.Contains(printed, "…") != (warnings > 0) || !strings.Contains(printed, fits[:50]) {
				t.Errorf("%s prints %q", kind, printed)
			}
		}
	}
}

func TestTheCreditIsPrintedWholeWithItsAddress(t *testing.T) {
	for _, sentences := range []int{0, 12} {
		before := strings.Repeat(prose, sentences)
		b, d := screenBook("[book]\ncredit = \"" + before + "Under [a licence](https://example.com).\"\n" +
			"[screen.s]\npaper = \"a5\"\n[booklet.plain]\n[booklet.bare]\ncover = false\n[cards.c]\nfrom = \"spells\"\nsize = \"a6\"\n" +
			listTable("spells", 2, 2, func(r, c int) string { return fmt.Sprint("cell", r, c) }))
		p, want := New(b, b.Paper, d), before+"Under a licence (example.com)."
		wantWords(t, p.Screen(b.Screens[0]).Pages, want)
		wantWords(t, leafThrough(t, p.Cards(t.Context(), b.Decks[0]), d), want)
		for _, declared := range b.Booklets {
			pages, _ := p.Booklet(t.Context(), declared)
			if printed := allWords(leafThrough(t, pages, d)); strings.Count(printed, want) != 1 {
				t.Errorf("booklet %s prints %q", declared.ID, printed)
			}
		}
	}
}

func TestACoverWithoutTheCreditLeavesItToTheEnd(t *testing.T) {
	pages := bookletPages(t, "[booklet.b]\n", "a.md", "# A\n\n"+prose, "templates/print/cover.md", "# {{.Title}}\n")
	wantWords(t, pages[len(pages)-1:], "Made for a test.")
}

func TestABookletPrintsWebAddresses(t *testing.T) {
	pages := bookletPages(t, "[booklet.b]\n", "a.md",
		"# A\n\n[The *errata*](https://example.com/errata/)\n\n<https://example.org/a> alone\n\n[Write](mailto:gm@example.com)\n\n[Dragon](https://example.com/竜)\n")
	wantWords(t, pages, "The errata (example.com/errata)", "https://example.org/a alone", "Write (gm@example.com)", "(example.com/%E7%AB%9C)")
}
