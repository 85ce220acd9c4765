package entry

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/exchange/carry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
)

// look lays the entries out as they were typed.
func (b *builder) look() *carry.Look {
	look := &carry.Look{}
	var runIns []string
	var loose []*column
	rows, oneLine := map[string]int{}, b.hasOneLine()
	for _, c := range b.columns {
		switch {
		case c.filter:
			look.Filters = append(look.Filters, c.key)
		case c.role == kindLine:
			look.Kind = c.key
		case c.role == picture:
			look.Picture = c.key
		case 2*c.shared >= c.uses && oneLine:
			runIns = append(runIns, c.pattern())
		case c.role == figure:
			if _, known := rows[c.row]; !known {
				rows[c.row], look.Strip = len(look.Strip), append(look.Strip, carry.StripRow{Label: cmp.Or(c.row, b.words.Say("import.score"))})
			}
			look.Strip[rows[c.row]].Columns = append(look.Strip[rows[c.row]].Columns, c.key)
		default:
			loose = append(loose, c)
		}
	}
	look.Line = strings.Join(runIns, ", ")
	// Rows that do not line up with the first are left as labelled facts.
	look.Strip = slices.DeleteFunc(slices.Clone(look.Strip), func(row carry.StripRow) bool { return len(row.Columns) != len(look.Strip[0].Columns) })
	if len(look.Strip) == 0 {
		heads := make([]string, len(loose))
		for i, c := range loose {
			heads[i] = c.key
		}
		look.Strip = stripOf(heads, len(b.cells), func(row, column int) string { return b.cells[row][loose[column].id] })
	}
	return look
}

// hasOneLine reports whether the run-in facts can share a line and keep their order. Several such lines among other facts cannot.
func (b *builder) hasOneLine() bool {
	lines, others := map[string]bool{}, 0
	for _, c := range b.columns {
		switch {
		case c.filter || c.label == "" || 2*c.uses < len(b.members):
		case 2*c.shared >= c.uses:
			lines[c.line] = true
		default:
			others++
		}
	}
	return len(lines) < 2 || others < 2
}

// pattern returns a column's part of a run-in line.
func (c *column) pattern() string {
	label := strings.NewReplacer("{", "", "}", "").Replace(c.label)
	switch {
	case c.role == remainder:
		return "{" + c.key + "}"
	case c.trailing:
		return "{" + c.key + "} " + label
	case c.marked:
		label = "**" + label + "**"
	}
	return label + " {" + c.key + "}"
}

// stripOf returns the longest run of columns that have short ids and hold figures, if it is long enough for a strip.
func stripOf(ids []string, rows int, cell func(row, column int) string) []carry.StripRow {
	const fewest, most, longestID = 3, 9, 4
	var best, run []string
	for column, id := range ids {
		fits := utf8.RuneCountInString(id) <= longestID && id != ""
		for row := 0; fits && row < rows; row++ {
			text := cell(row, column)
			fits = text == "" || inline.IsDash(text) || isFigure(text)
		}
		// Abilities have names of one length, which parts them from an AC or HP beside them.
		if len(run) > 0 && utf8.RuneCountInString(id) != utf8.RuneCountInString(run[0]) {
			run = nil
		}
		if run = append(run, id); !fits {
			run = nil
		} else if len(run) > len(best) {
			best = run
		}
	}
	if len(best) < fewest || len(best) > most {
		return nil
	}
	return []carry.StripRow{{Columns: best}}
}

// ShowAsEntries marks a list whose rows are too long or too many-sided to read as a grid, such as a bestiary in a spreadsheet.
func ShowAsEntries(t *raw.Table) {
	const fewestRows, fewestColumns, manyColumns, longCell, longRow = 3, 4, 10, 150, 120
	if t.Settled || t.Role() != "list" || len(t.Rows) < fewestRows || len(t.Columns) < fewestColumns {
		return
	}
	ids := t.ColumnIDs()
	if ids == nil {
		return
	}
	names, lengths, total := map[string]bool{}, make([]int, len(ids)), 0
	for _, row := range t.Rows {
		if !isLabel(row[0]) && len(row[0]) <= longestLabel {
			return
		}
		names[row[0]] = true
		for i, cell := range row {
			length := len(inline.Plain(cell))
			lengths[i], total = lengths[i]+length, total+length
		}
	}
	if len(names) < len(t.Rows) || slices.Max(lengths[1:]) < longCell*len(t.Rows) && (len(ids) < manyColumns || total < longRow*len(t.Rows)) {
		return
	}
	t.Entries = &carry.Look{Strip: stripOf(ids[1:], len(t.Rows), func(row, column int) string { return t.Rows[row][column+1] })}
	t.Guessf("the rows are too long to read as a grid, so each is shown as an entry")
}
