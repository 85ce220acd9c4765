package entry

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
)

// readGrid returns the facts of a small table at the head of an entry, or nil if it is some other table.
func readGrid(t *raw.Table) []fact {
	const mostRows, mostColumns = 20, 15
	if t.Settled || len(t.Rows) > mostRows || t.Title != "" {
		return nil
	}
	squared := raw.Table{Rows: slices.Clone(t.Rows)}
	if squared.Square(); len(squared.Rows) < 2 || len(squared.Rows[0]) < 2 || len(squared.Rows[0]) > mostColumns {
		return nil
	}
	rows := squared.Rows
	if facts := figuresAcross(rows); facts != nil {
		return facts
	}
	if facts := figuresDown(rows); facts != nil {
		return facts
	}
	if len(rows[0]) == 2 && len(rows) > 2 {
		return labelsDown(rows)
	}
	if len(rows) == 2 {
		return labelsDown(turned(rows))
	}
	return nil
}

func turned(rows [][]string) [][]string {
	columns := make([][]string, len(rows[0]))
	for i := range columns {
		for _, row := range rows {
			columns[i] = append(columns[i], row[i])
		}
	}
	return columns
}

func isLabel(cell string) bool {
	words := inline.Plain(cell)
	first, _ := utf8.DecodeRuneInString(words)
	return unicode.IsLetter(first) && utf8.RuneCountInString(words) <= longestLabel && !clue.NamesDie(cell) && !inline.HoldsSecret(cell)
}

func allFigures(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !isFigure(cell) && !inline.IsDash(cell) })
}

// figuresAcross reads heads such as STR and DEX, over a row of figures or a few labelled ones.
func figuresAcross(rows [][]string) []fact {
	const mostRows, fewestHeads, longestHead = 3, 3, 14
	from := 0
	if !allFigures(rows[1][:1]) {
		from = 1
	}
	heads := rows[0][from:]
	if len(rows) > 1+mostRows || from == 0 && len(rows) > 2 || len(heads) < fewestHeads || from == 1 && rows[0][0] != "" && len(rows) == 2 {
		return nil
	}
	var facts []fact
	for n, row := range rows[1:] {
		if !allFigures(row[from:]) || from == 1 && row[0] != "" && !isLabel(row[0]) {
			return nil
		}
		for i, head := range heads {
			if !isLabel(head) || len(inline.Plain(head)) > longestHead {
				return nil
			}
			f, rowLabel := newFact(head, inline.Unstyled(row[from+i])), inline.Plain(strings.Join(row[:from], ""))
			if n > 0 {
				f = newFact(f.label+" "+cmp.Or(doc.Escape(rowLabel), strconv.Itoa(n+1)), f.value)
			}
			f.role, f.marked, f.row = figure, true, rowLabel
			facts = append(facts, f)
		}
	}
	return facts
}

// figuresDown reads short labels that each have a few figures to their right, in one group of columns or several.
func figuresDown(rows [][]string) []fact {
	const longestHead = 4
	width := len(rows[0])
	period := 1 + slices.IndexFunc(append(slices.Clip(rows[1][1:]), "end"), func(cell string) bool { return !allFigures([]string{cell}) })
	if period < 3 || width%period != 0 {
		return nil
	}
	upright := [][]string{rows[0][:period]}
	if allFigures(rows[0][1:period]) {
		upright, rows = [][]string{make([]string, period)}, append([][]string{nil}, rows...)
	}
	for _, row := range rows[1:] {
		for group := range slices.Chunk(row, period) {
			if utf8.RuneCountInString(inline.Plain(group[0])) > longestHead {
				return nil
			}
			upright = append(upright, group)
		}
	}
	across := turned(upright)
	across[0][0] = ""
	return figuresAcross(across)
}

var headWords = clue.Words("stat stats statistic statistics attribute attributes property properties field trait eigenschaft attribut atributo")

// labelsDown reads a label and its value from each row.
func labelsDown(rows [][]string) []fact {
	if top := rows[0]; (top[0] == "" || headWords.Is(top[0])) && (top[1] == "" || clue.GenericWords.Is(inline.Plain(top[1]))) {
		rows = rows[1:] // a head such as "Stat, Value"
	} else if values := turned(rows)[1]; !isFigure(top[1]) && allFigures(values[1:]) {
		return nil // a list under a head of its own, such as "Spell, Cost"
	}
	var facts []fact
	for _, row := range rows {
		if !isLabel(row[0]) || len(row[1]) > longestValue {
			return nil
		}
		f := newFact(strings.TrimRight(inline.Unstyled(row[0]), ":"), row[1])
		facts = append(facts, f)
	}
	return facts
}
