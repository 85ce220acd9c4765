package shape

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
)

// keysAcross returns the keys that a row holds from a column on, if it holds nothing else.
func keysAcross(row []string, from int) clue.Keys {
	var ks clue.Keys
	for _, cell := range raw.TrimRow(row)[min(from, len(raw.TrimRow(row))):] {
		k, ok := clue.ReadKey(cell)
		if !ok {
			return nil
		}
		ks = append(ks, k)
	}
	return ks
}

// turnUpright stands upright a table whose rolls run along a row, and reports whether it did.
func turnUpright(t *raw.Table) bool {
	if len(t.Rows) == 2 && len(keysAcross(t.Rows[0], 1)) == 0 && keysAcross(t.Rows[1], 0).Counts() && len(t.Rows[0]) > 2 && clue.IsKey(t.Rows[1][0]) {
		if first, _ := clue.ReadKey(t.Rows[1][0]); first.Opens() && !clue.LookupWords.In(t.Rows[0][0]) {
			t.Rows[0], t.Rows[1] = t.Rows[1], t.Rows[0] // results above their rolls
		}
	}
	top, from := t.Rows[0], 0
	if !clue.IsKey(top[0]) {
		from = 1
	}
	ks := keysAcross(top, from)
	if len(t.Rows) < 2 || len(ks) < 2 || !ks.Counts() || from == 1 && !clue.NamesDie(top[0]) {
		return false
	}
	// A long table is cut into bands, each under its own row of rolls.
	height := 1
	for height < len(t.Rows) {
		if more := keysAcross(t.Rows[height], from); len(more) > 0 && more[0].Follows(ks[len(ks)-1]) && height > 1 {
			break
		}
		height++
	}
	if down, keyed := clue.KeysOf(t.Rows[1:height], 0); keyed && len(down) > 1 && down.Counts() || len(t.Rows)%height != 0 {
		return false
	}
	var rows [][]string
	for band := range slices.Chunk(t.Rows, height) {
		for column := from; column < len(top); column++ {
			rows = append(rows, columnOf(band, column))
		}
	}
	if from == 1 {
		t.Columns = columnOf(t.Rows[:height], 0)
		for i, name := range t.Columns {
			t.Columns[i] = inline.Unstyled(name)
		}
	}
	t.Rows = rows
	t.Square()
	t.Guessf("the table lay sideways, and is turned upright")
	return true
}

func columnOf(rows [][]string, column int) []string {
	cells := make([]string, len(rows))
	for i, row := range rows {
		cells[i] = row[column]
	}
	return cells
}

// unstack cuts a table wherever a new header starts the rolls again, and drops
// a header that is only repeated.
func unstack(t *raw.Table) []*raw.Table {
	var parts []*raw.Table
	columns, title, rows := t.Columns, t.Title, [][]string(nil)
	flush := func() {
		if len(rows) > 0 {
			part := t.With(columns, rows)
			part.Title = title
			parts = append(parts, part)
		}
		rows = nil
	}
	var last clue.Key
	all, _ := clue.KeysOf(slices.DeleteFunc(slices.Clone(t.Rows), isLoneText), 0)
	several := len(all) == 0 || restarts(all) > 0
	for i, row := range t.Rows {
		if k, ok := clue.ReadKey(row[0]); ok || row[0] == "" || i+1 == len(t.Rows) || inline.IsDash(row[0]) {
			if rows = append(rows, row); ok {
				last = k
			}
			continue
		}
		names := make([]string, len(row))
		for column, cell := range row {
			names[column] = inline.Unstyled(cell)
		}
		next, keyed := clue.ReadKey(t.Rows[i+1][0])
		anew := keyed && next.Opens() && (i == 0 && several || len(last.Spans) > 0 && next.Low <= last.Low)
		switch {
		case !anew && slices.Equal(names, columns):
			t.Guessf("a repeated header is left out")
		case raw.Filled(row) == 1 && len(row) > 1 && !clue.NamesDie(row[0]) && (anew || clue.NamesDie(t.Rows[i+1][0]) && i+2 < len(t.Rows) && clue.IsKey(t.Rows[i+2][0])):
			flush()
			title, last = row[0], clue.Key{}
		case anew && (clue.NamesDie(row[0]) || inline.IsBold(row[0]) || slices.Equal(names, columns)), keyed && len(rows) == 0 && clue.NamesDie(row[0]):
			if len(rows) > 0 {
				flush()
				title = ""
			}
			columns = names
		default:
			rows = append(rows, row)
		}
	}
	flush()
	if len(parts) == 1 {
		parts[0].Part = false
		return parts
	}
	for i, part := range parts {
		part.Guessf("one of %d tables that were stacked in one", len(parts))
		if i > 0 {
			part.Names, part.Note = nil, ""
		}
	}
	return parts
}

// unfold joins groups of columns that continue one another, and parts those
// that are tables of their own.
func unfold(t *raw.Table) []*raw.Table {
	dropEmptyColumns(t)
	if len(t.Rows) == 0 || unfoldTens(t) {
		return []*raw.Table{t}
	}
	width := len(t.Rows[0])
	for period := 1; period*2 <= width; period++ {
		if width%period == 0 && joinColumnGroups(t, period) {
			return []*raw.Table{t}
		}
	}
	var starts []int
	for column := 0; column+1 < width; column++ {
		if column > 0 && (len(starts) == 0 || column == starts[len(starts)-1]+1 || t.Columns != nil && !clue.NamesDie(t.Columns[column])) {
			continue
		}
		if ks, keyed := clue.KeysOf(t.Rows, column); keyed && ks.Counts() && ks[0].Opens() && wordsAt(t, column+1) {
			starts = append(starts, column)
		}
	}
	if len(starts) < 2 || t.Columns != nil && !clue.NamesDie(t.Columns[0]) {
		return []*raw.Table{t}
	}
	parts := make([]*raw.Table, len(starts))
	for i, from := range starts {
		to := append(starts, width)[i+1]
		parts[i] = t.With(nil, someColumns(t.Rows, from, to))
		if t.Columns != nil {
			parts[i].Columns = slices.Clone(t.Columns[from:to])
		}
		if i > 0 {
			parts[i].Names = nil
		}
		parts[i].Guessf("one of %d tables that stood side by side", len(starts))
	}
	return parts
}

// wordsAt reports whether a column holds results rather than rolls.
func wordsAt(t *raw.Table, column int) bool {
	_, keyed := clue.KeysOf(t.Rows, column)
	return !keyed || t.Columns != nil && !clue.NamesDie(t.Columns[column])
}

// someColumns returns some columns of the rows that have anything in them.
func someColumns(rows [][]string, from, to int) [][]string {
	var part [][]string
	for _, row := range rows {
		if cells := row[from:to:to]; slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && !inline.IsDash(cell) }) {
			part = append(part, cells)
		}
	}
	return part
}

// joinColumnGroups unfolds the table if it is one list set in groups of so many columns.
func joinColumnGroups(t *raw.Table, period int) bool {
	width := len(t.Rows[0])
	repeated := t.Columns != nil
	for i := period; i < len(t.Columns); i++ {
		repeated = repeated && (t.Columns[i] == t.Columns[i-period] || t.Columns[i] == "")
	}
	if period == 1 || t.Columns != nil && (!repeated || t.Columns[period] == "" && !clue.NamesDie(t.Columns[0])) {
		return false
	}
	var rows [][]string
	for from := 0; from < width; from += period {
		rows = append(rows, someColumns(t.Rows, from, from+period)...)
	}
	switch ks, keyed := clue.KeysOf(rows, 0); {
	case !keyed:
		if !repeated && !isPriceList(rows) {
			return false
		}
	case ks.Steps()*10 >= (len(ks)-1)*8 && restarts(ks) == 0:
	case len(ks) == len(rows) && ks.Sorted().Unbroken():
		slices.SortStableFunc(rows, func(a, b []string) int {
			x, _ := clue.ReadKey(a[0])
			y, _ := clue.ReadKey(b[0])
			return cmp.Compare(x.Low, y.Low)
		})
	case !repeated || restarts(ks) > 0:
		return false
	}
	if t.Rows = rows; t.Columns != nil {
		t.Columns = t.Columns[:period]
	}
	t.Guessf("%d groups of columns side by side are read as one list", width/period)
	return true
}

// restarts counts how often keys fall back to the first.
func restarts(ks clue.Keys) int {
	n := 0
	for _, k := range ks[1:] {
		if k.Low == ks[0].Low {
			n++
		}
	}
	return n
}

// isPriceList reports whether rows are pairs of a name and a number.
func isPriceList(rows [][]string) bool {
	if len(rows) < 6 || len(rows[0]) != 2 {
		return false
	}
	prices, _ := clue.KeysOf(rows, 1)
	return len(prices)*10 >= len(rows)*9 && !slices.ContainsFunc(rows, func(row []string) bool { return clue.IsKey(row[0]) })
}

// unfoldTens lists a six by six grid that is rolled on d66.
func unfoldTens(t *raw.Table) bool {
	if len(t.Columns) != 7 || len(t.Rows) != 6 {
		return false
	}
	named := clue.Mentions(t.Columns[0])
	for _, c := range diceNear(t) {
		named = append(named, c.Mention)
	}
	down, _ := clue.KeysOf(t.Rows, 0)
	top := keysAcross(t.Columns, 1)
	if len(named) == 0 || named[0].Dice != "d66" || len(down) != 6 || len(top) != 6 || down[0].Low != 1 || down[5].High != 6 || top[0].Low != 1 || top[5].High != 6 {
		return false
	}
	var rows [][]string
	for tens, row := range t.Rows {
		for units, cell := range row[1:] {
			rows = append(rows, []string{strconv.Itoa(tens*10 + units + 11), cell})
		}
	}
	t.Columns, t.Rows = []string{"d66", ""}, rows
	t.Guessf("the grid is read with tens down the side and units along the top")
	return true
}
