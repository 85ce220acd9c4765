package layout

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/theme"
)

func TestDecimalsLineUpOnThePoint(t *testing.T) {
	s := &Setter{Theme: theme.Default(), Diags: &diag.List{}}
	for _, column := range [][]string{{"0|.5", "12|", "1|.25", "1,200|"}, {"2|.5 gp", "120| gp"}, {"×1|,5", "×10|"}} {
		table := &Table{Columns: []Column{{}, {}}}
		for _, cell := range column {
			table.Rows = append(table.Rows, Row{Cells: []doc.Text{{{Text: "Rope"}}, {{Text: strings.Replace(cell, "|", "", 1)}}}})
		}
		f := s.Table(table, 10).At(150, 1).Draw(0, len(column), 0)
		point := func(r int) float64 {
			whole, _, _ := strings.Cut(column[r], "|")
			return f.Texts[2*r+1].X + s.Label(whole, diag.Pos{}, Style{Size: 10}).Width()
		}
		for r := range column {
			if math.Abs(point(r)-point(0)) > 0.01 || len(f.Faults()) > 0 {
				t.Errorf("%q has its point at %.2f and %q at %.2f, with %v", column[r], point(r), column[0], point(0), f.Faults())
			}
		}
	}
}

func TestAParagraphThatWouldGapeIsRaggedThroughout(t *testing.T) {
	s := &Setter{Theme: theme.Default(), Diags: &diag.List{}}
	even := strings.Repeat("A torch burns for an hour and lights a circle. ", 4)
	text := s.Label(even+strings.Repeat("Donaudampfschifffahrtsgesellschaft ", 6)+even, diag.Pos{}, Style{Family: s.Theme.Prose, Size: 10})
	for i, line := range text.justify(310) {
		if line.words != nil {
			t.Errorf("line %d is justified, with spaces %.1f times their width", i+1, line.gap)
		}
	}
}

func TestATableUnderHalfAColumnIsNeverSplit(t *testing.T) {
	table := "| Roll | Omen |\n|-|-|\n"
	for r := range 13 {
		table += fmt.Sprintf("| %d | cell with words enough to stay in one part |\n", r)
	}
	for columns := 1; columns <= 2; columns++ {
		for lead := range 45 {
			markdown := strings.Repeat("lead\n\n", lead) + table + "\n" + strings.Repeat("after\n\n", 9) + table
			var printed string
			for _, page := range paginate(markdown, 250*float64(columns), 440, columns) {
				printed += page.Frame().Plain()
			}
			if heads := strings.Count(printed, "OMEN"); heads != 2 {
				t.Errorf("in %d columns, after %d lines, two tables have %d heads", columns, lead, heads)
			}
		}
	}
}

func TestAOneLineIntroductionStaysWithItsSection(t *testing.T) {
	for lead := 1; lead < 25; lead++ {
		for _, page := range paginate(strings.Repeat("lead\n\n", lead)+"# Title\n\nintro\n\n## Section\n\n"+strings.Repeat("body ", 30), 300, 400, 1) {
			if text := page.Frame().Plain(); strings.Contains(text, "Title") != strings.Contains(text, "Section") {
				t.Errorf("after %d lines, a page holds %q", lead, text)
			}
		}
	}
}

func TestCapitals(t *testing.T) {
	for text, want := range map[string]string{"Straße": "STRASSE", "Τυχαίες συναντήσεις": "ΤΥΧΑΙΕΣ ΣΥΝΑΝΤΗΣΕΙΣ", "Épée": "ÉPÉE"} {
		if got := printable(text, true, theme.Default().Table.Regular); got != want {
			t.Errorf("%q in capitals is %q, want %q", text, got, want)
		}
	}
}

func TestANameInKatakanaIsOneWord(t *testing.T) {
	if mayBreak('メ', 'ラ', 'ル') || mayBreak('ア', 'ー', 'マ') || !mayBreak('ン', '・', 'ア') || !mayBreak('ル', 'ダ', 'の') {
		t.Error("a line may break within a name, or may not after it")
	}
}
