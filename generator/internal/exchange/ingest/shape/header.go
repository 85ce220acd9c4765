package shape

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// reshape turns a table as typed into tables with a header, or none, and one result to a row.
func reshape(t *raw.Table) []*raw.Table {
	t.Headed = t.Headed && len(t.Rows) > 0 && raw.Filled(t.Rows[0]) > 0
	t.Square()
	if len(t.Rows) == 0 {
		return nil
	}
	takeTitleRow(t)
	if !turnUpright(t) {
		findHeader(t)
	}
	var tables []*raw.Table
	for _, stacked := range unstack(t) {
		for _, part := range unfold(stacked) {
			dropEmptyColumns(part)
			joinKeyColumns(part)
			keyFirst(part)
			weightFirst(part)
			groupRows(part)
			joinContinuations(part)
			if len(part.Rows) > 0 {
				tables = append(tables, part)
			}
		}
	}
	return tables
}

func dropEmptyColumns(t *raw.Table) {
	t.Square()
	if len(t.Rows) == 0 {
		return
	}
	var kept []int
	for i := range t.Rows[0] {
		if t.Head(i) != "" || slices.ContainsFunc(t.Rows, func(row []string) bool { return row[i] != "" }) {
			kept = append(kept, i)
		}
	}
	if len(kept) < len(t.Rows[0]) {
		keepColumns(t, kept)
	}
}

// keepColumns leaves the given columns, in the given order.
func keepColumns(t *raw.Table, kept []int) {
	pick := func(row []string) []string {
		picked := make([]string, len(kept))
		for i, column := range kept {
			picked[i] = row[column]
		}
		return picked
	}
	for i, row := range t.Rows {
		t.Rows[i] = pick(row)
	}
	if t.Columns != nil {
		t.Columns = pick(t.Columns)
	}
}

// takeTitleRow makes a caption of a first row that has one text across the table.
func takeTitleRow(t *raw.Table) {
	top := t.Rows[0]
	spread := len(slices.Compact(slices.Clone(raw.TrimRow(top)))) == 1
	if len(top) < 2 || len(t.Rows) < 3 || !spread || clue.IsKey(top[0]) || clue.NamesDie(top[0]) && clue.IsKey(t.Rows[1][0]) || raw.Filled(t.Rows[1]) < 2 {
		return
	}
	if t.Title == "" {
		t.Title = top[0]
	} else {
		t.AddNote(top[0])
	}
	t.Rows, t.Headed = t.Rows[1:], false
}

// findHeader moves the header, if there is one, from the rows to the columns.
func findHeader(t *raw.Table) {
	top := t.Rows[0]
	switch first, keyed := clue.ReadKey(top[0]); {
	case len(t.Rows) == 1:
		return
	case keyed || dice.IsDate(top[0]):
		if next, ok := clue.ReadKey(t.Rows[1][0]); !t.Headed || ok && next.Low > first.Low {
			return
		}
	case !t.Headed && !looksHeaded(t):
		return
	}
	t.Columns, t.Rows = make([]string, len(top)), t.Rows[1:]
	for i, cell := range top {
		t.Columns[i] = inline.Unstyled(cell)
	}
	if hasSecondHeader(t) {
		joinHeaders(t)
	}
}

// joinHeaders makes one header of group names and the names under them. A long
// group name would widen every column, so it goes to the note if it can.
func joinHeaders(t *raw.Table) {
	const longest = 10
	groups, names := t.Columns, t.Rows[0]
	t.Columns, t.Rows = make([]string, len(names)), t.Rows[1:]
	distinct := len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names)
	for from, to := 0, 1; from < len(names); from, to = to, to+1 {
		group := groups[from]
		for from > 0 && to < len(names) && (groups[to] == "" || groups[to] == group) {
			to++
		}
		if distinct && len(group) > longest && to-from > 1 {
			t.AddNote(fmt.Sprintf("%s: the columns “%s” to “%s”.", group, inline.Unstyled(names[from]), inline.Unstyled(names[to-1])))
			group = ""
		}
		for i := from; i < to; i++ {
			t.Columns[i] = inline.JoinFilled(slices.Compact([]string{group, inline.Unstyled(names[i])}), " ")
		}
	}
	t.Guessf("two header rows are joined")
}

// looksHeaded reports whether a first row that is not marked as a header is one.
func looksHeaded(t *raw.Table) bool {
	top, next := t.Rows[0], t.Rows[1]
	allBold := func(row []string) bool {
		return !slices.ContainsFunc(row, func(cell string) bool { return cell != "" && !inline.IsBold(cell) })
	}
	if clue.NamesDie(top[0]) || allBold(top) && !allBold(next) {
		return true
	}
	words := false
	for i, cell := range top {
		if clue.IsKey(cell) && i > 0 && clue.IsKey(next[i]) && !clue.IsKey(next[0]) {
			return false
		}
		if _, keyed := clue.KeysOf(t.Rows[1:], i); keyed && !clue.IsKey(cell) && !inline.IsDash(cell) && (cell != "" || i == 0) {
			words = true
		}
	}
	return words
}

// hasSecondHeader reports whether the header only groups the names in the row below it.
func hasSecondHeader(t *raw.Table) bool {
	if len(t.Rows) < 3 || len(t.Columns) < 3 {
		return false
	}
	under := t.Rows[0]
	grouped := len(slices.Compact(slices.Clone(t.Columns[1:]))) < len(t.Columns)-1 || slices.Contains(t.Columns[1:], "")
	if !grouped || raw.Filled(under[1:]) < len(under)-1 || clue.IsKey(under[0]) || inline.IsDash(under[0]) {
		return false
	}
	_, keyed := clue.KeysOf(t.Rows[1:], 0)
	return keyed || (t.Columns[0] == "") != (under[0] == "") || t.Columns[0] == inline.Unstyled(under[0])
}

func cellsOf(t *raw.Table) []string {
	return slices.Concat(append([][]string{{t.Title, t.Note}, t.Columns}, t.Rows...)...)
}

// keepLost adds to the note each cell with words that reshaping has left in no table, such as a head that another replaced.
func keepLost(typed []string, tables []*raw.Table) {
	if len(tables) == 0 {
		return
	}
	var kept []string
	for _, t := range tables {
		kept = append(kept, cellsOf(t)...)
	}
	whole := make(map[string]bool, len(kept))
	for _, cell := range kept {
		whole[cell] = true
	}
	var said map[string]bool
	wordsOf := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	for _, cell := range typed {
		if whole[cell] || isMarkOfRolls(cell) {
			continue
		}
		if said == nil {
			said = map[string]bool{}
			for _, word := range wordsOf(strings.Join(kept, " ")) {
				said[word] = true
			}
		}
		if whole[cell] = true; slices.ContainsFunc(wordsOf(cell), func(word string) bool { return !said[word] }) {
			tables[0].AddNote(cell)
			tables[0].Guessf("%q has no place among the rows, and is kept as a note", inline.Brief(inline.Plain(cell)))
		}
	}
}

// isMarkOfRolls reports whether a cell says only what a table's dice and ranges say too: "d6", "3-4", "Min".
func isMarkOfRolls(cell string) bool {
	return !slices.ContainsFunc(strings.Fields(cell), func(word string) bool {
		return !clue.NamesDie(word) && !clue.IsKey(word) && !fromWords.Is(word) && !toWords.Is(word) && word != "dice:"
	}) || clue.IsKey(cell)
}
