package doc

import (
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

func TestInputPastALimitIsAnError(t *testing.T) {
	row := func(cell string, n int) string { return strings.Repeat(cell, n) + "|\n" }
	for name, page := range map[string]string{
		"quotes":      strings.Repeat(">", 100_000),
		"lists":       strings.Repeat("- ", 50_000) + "x",
		"footnotes":   strings.Repeat("[^a]: ", 20_000) + "x",
		"links":       strings.Repeat("[a](", 25_000),
		"open links":  strings.Repeat("[a](", 1000),
		"blank lines": strings.Repeat("- ", MaxNesting) + "x" + strings.Repeat("\n", MaxLines/2),
		"lines":       "```" + strings.Repeat("\n", MaxLines+1),
		"stars":       strings.Repeat("*a ", 3000),
		"length":      "*a* " + strings.Repeat("word ", MaxParagraphBytes/5),
		"columns":     row("|a", 1666) + row("|-", 1666) + strings.Repeat("a\n", 1666),
		"cells":       row("|a", MaxColumns) + row("|-", MaxColumns) + strings.Repeat("a\n", MaxCells/MaxColumns),
	} {
		var d diag.List
		Parse(diag.NewFile("page.md", page), &d)
		if found := d.Sorted(); len(found) != 1 || found[0].Code != "limit" || !found[0].Pos.Known() {
			t.Errorf("%s: got %d messages, want one located limit", name, len(found))
		}
	}
}

func TestInputAtALimitIsRead(t *testing.T) {
	for name, page := range map[string]string{
		"quotes":  strings.Repeat(">", MaxNesting) + " x",
		"lists":   strings.Repeat("- ", MaxNesting) + "x",
		"marks":   strings.Repeat("*a* ", MaxMarks/2),
		"blanks":  "Name: " + strings.Repeat("_", 3*MaxMarks),
		"columns": strings.Repeat("|a", MaxColumns) + "\n" + strings.Repeat("|-", MaxColumns),
	} {
		var d diag.List
		if document := Parse(diag.NewFile("page.md", page), &d); len(document.Blocks) != 1 || len(d.Sorted()) != 0 {
			t.Errorf("%s: got %d blocks and %s", name, len(document.Blocks), messages(&d))
		}
	}
}

// FuzzParse holds that any page gives well-formed runs, each with a place.
func FuzzParse(f *testing.F) {
	f.Add("# A {ref=\"p. 1\"}\n\n> [!NOTE] *a* `b`[^1]\n\n- [x] ![a](b \"c\") <br>\n\n|a|b|\n|-|-|\n|[x](roll:y*2)|\\||\n\n[^1]: <http://x>\n<!-- c -->")
	f.Add("^id\n|-|\n^id")
	f.Fuzz(func(t *testing.T, source string) {
		check := func(text Text) {
			for _, run := range text {
				if run.Text == "" || !run.Pos.Known() || !run.IsBreak() && run.Text != tidy(run.Text) {
					t.Fatalf("ill-formed run %+v", run)
				}
			}
		}
		file := diag.NewFile("page.md", source)
		check(ParseInline(source, file.At(0, len(source)), &diag.List{}))
		Parse(file, &diag.List{}).Walk(func(block Block) {
			for _, text := range Texts(block) {
				check(text)
			}
		})
	})
}
