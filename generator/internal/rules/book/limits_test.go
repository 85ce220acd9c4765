package book

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
	"github.com/rulepress/rulepress/generator/internal/rules/overlay"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// numbered repeats a text with each # as its number, from 0.
func numbered(text string, count int) string {
	var all strings.Builder
	for n := range count {
		all.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(n)))
	}
	return all.String()
}

func generatorFile(id, step string) string {
	return fmt.Sprintf("-- %s.toml --\n[generator]\nid = '%[1]s'\n[[step]]\nset = 'x'\n%s\n", id, step)
}

func TestEachLimitOfEntriesAndGeneratorsHoldsExactly(t *testing.T) {
	const shown = "-- a.md --\n![](generator:g0)\n"
	for want, files := range map[string]func(over int) string{
		"a table of entries may have": func(over int) string {
			return "-- t.toml --\n[[table.t.entry]]\nname = 'wide'\n" + numbered("key_# = 1\n", table.MaxColumns-1) +
				numbered("[[table.t.entry]]\nname = 'n#'\n", overlay.MaxEntryCells/table.MaxColumns-1+over)
		},
		"front matter may have": func(over int) string {
			const around = len("---\na: \n")
			return "-- t.toml --\n[table.t]\nfrom = 'f'\n-- f/a.md --\n---\na: 1" + strings.Repeat(" ", source.MaxFrontMatter-around-1+over) + "\n---\n"
		},
		"take the same spreadsheets": func(over int) string {
			const rows, columns = 1000, 100
			return "-- big.csv --\nName" + numbered(",Head #", columns-1) + "\n" + numbered("Rope #"+strings.Repeat(",1", columns-1)+"\n", rows) +
				"-- t.toml --\n" + numbered("[table.t#]\nfrom = 'big.csv'\n", 1+MaxReusedCells/(rows*columns)+over)
		},
		"may be called": func(over int) string {
			return shown + generatorFile("g1", "to = '1'") + generatorFile("g0", fmt.Sprintf("each = '1..%d'\nto = \"generate('g1').x\"", formula.MaxCalls)+
				strings.Repeat("\n[[step]]\nset = 'y'\nto = \"generate('g1').x\"", over))
		},
		"may call one another": func(over int) string {
			chain := shown + generatorFile(fmt.Sprint("g", formula.MaxCallDepth+over), "to = '1'")
			for n := range formula.MaxCallDepth + over {
				chain += generatorFile(fmt.Sprint("g", n), fmt.Sprintf(`to = "generate('g%d').x"`, n+1))
			}
			return chain
		},
		"results of generators": func(over int) string {
			return generatorFile("g0", "to = '1'") + fmt.Sprintf("-- b.md --\n![](generator:g0){count=%d}\n", MaxResults) + strings.Repeat(shown, over)
		},
	} {
		for over := range 2 {
			_, found := loadShelf(shelf(txtar.Parse([]byte(files(over)))))
			named := slices.ContainsFunc(found, func(m diag.Diagnostic) bool { return m.Code == "limit" && strings.Contains(m.Message, want) })
			if over == 0 && len(found) > 0 || over == 1 && !named {
				t.Errorf("%q, %d over: %.300v", want, over, fmt.Sprint(found))
			}
		}
	}
}

func TestTheLimitOnFilteredRowsHoldsExactly(t *testing.T) {
	b := sound(t, "-- t.toml --"+beasts)
	beasts := b.Tables.Get("beasts")
	where := doc.Attribute{Value: "true", Pos: diag.NewFile("a.md", "true").At(0, 4)}
	for over := range 2 {
		l := loader{Book: b, d: &diag.List{}}
		l.filteredRows = MaxFilteredRows - len(beasts.Rows) + over
		expect(t, len(l.filter(beasts, beasts.Rows, where)), len(beasts.Rows)*(1-over))
		expect(t, fmt.Sprint(codes(l.d.Sorted())), []string{"[]", "[limit]"}[over])
	}
}

func TestTheLimitOnPixelsHoldsExactly(t *testing.T) {
	for over := range 2 {
		expect(t, CheckPixels("a.png", image.Config{Width: MaxImagePixels + over, Height: 1}, diag.Pos{}, &diag.List{}), over == 0)
	}
}
