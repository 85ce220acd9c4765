package ingest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/grid"
)

// shape turns a table as typed into tables with a header, or none, and an entry a row.
func shape(t *table) []*table {
	t.headed = t.headed && len(t.rows) > 0 && filled(t.rows[0]) > 0
	t.square()
	if len(t.rows) == 0 {
		return nil
	}
	t.takeTitleRow()
	if !t.turn() {
		t.findHeader()
	}
	var tables []*table
	for _, stacked := range t.unstack() {
		for _, part := range stacked.unfold() {
			part.dropEmptyColumns()
			part.joinKeyColumns()
			part.keyFirst()
			part.joinContinuations()
			if len(part.rows) > 0 {
				tables = append(tables, part)
			}
		}
	}
	return tables
}

// square drops empty rows and gives the others one length.
func (t *table) square() {
	t.rows = slices.DeleteFunc(t.rows, func(row []string) bool { return filled(row) == 0 })
	width := len(t.Columns)
	for _, row := range t.rows {
		width = max(width, len(trimRow(row)))
	}
	pad := func(row []string) []string {
		return append(row[:min(width, len(row)):min(width, len(row))], make([]string, max(0, width-len(row)))...)
	}
	for i, row := range t.rows {
		t.rows[i] = pad(row)
	}
	if t.Columns != nil {
		t.Columns = pad(t.Columns)
	}
}

func (t *table) dropEmptyColumns() {
	t.square()
	if len(t.rows) == 0 {
		return
	}
	var kept []int
	for i := range t.rows[0] {
		if t.header(i) != "" || slices.ContainsFunc(t.rows, func(row []string) bool { return row[i] != "" }) {
			kept = append(kept, i)
		}
	}
	if len(kept) < len(t.rows[0]) {
		t.keepColumns(kept)
	}
}

// keepColumns leaves the given columns, in the given order.
func (t *table) keepColumns(kept []int) {
	pick := func(row []string) []string {
		picked := make([]string, len(kept))
		for i, column := range kept {
			picked[i] = row[column]
		}
		return picked
	}
	for i, row := range t.rows {
		t.rows[i] = pick(row)
	}
	if t.Columns != nil {
		t.Columns = pick(t.Columns)
	}
}

// takeTitleRow makes a caption of a first row that has one text across the table.
func (t *table) takeTitleRow() {
	top := t.rows[0]
	spread := len(slices.Compact(slices.Clone(trimRow(top)))) == 1
	if len(top) < 2 || len(t.rows) < 3 || !spread || isKey(top[0]) || namesDie(top[0]) && isKey(t.rows[1][0]) || filled(t.rows[1]) < 2 {
		return
	}
	if t.Title == "" {
		t.Title = top[0]
	} else {
		t.addNote(top[0])
	}
	t.rows, t.headed = t.rows[1:], false
}

// findHeader moves the header, if there is one, from the rows to the columns.
func (t *table) findHeader() {
	top := t.rows[0]
	switch first, keyed := readKey(top[0]); {
	case len(t.rows) == 1:
		return
	case keyed || grid.IsDate(top[0]):
		if next, ok := readKey(t.rows[1][0]); !t.headed || ok && next.low > first.low {
			return
		}
	case !t.headed && !t.looksHeaded():
		return
	}
	t.Columns, t.rows = make([]string, len(top)), t.rows[1:]
	for i, cell := range top {
		t.Columns[i] = unstyled(cell)
	}
	if t.hasSecondHeader() {
		t.joinHeaders()
	}
}

// joinHeaders makes one header of group names and the names under them. A long
// group name would widen every column, so it goes to the note if it can.
func (t *table) joinHeaders() {
	const longest = 10
	groups, names := t.Columns, t.rows[0]
	t.Columns, t.rows = make([]string, len(names)), t.rows[1:]
	distinct := len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names)
	for from, to := 0, 1; from < len(names); from, to = to, to+1 {
		group := groups[from]
		for from > 0 && to < len(names) && (groups[to] == "" || groups[to] == group) {
			to++
		}
		if distinct && len(group) > longest && to-from > 1 {
			t.addNote(fmt.Sprintf("%s: the columns “%s” to “%s”.", group, unstyled(names[from]), unstyled(names[to-1])))
			group = ""
		}
		for i := from; i < to; i++ {
			t.Columns[i] = joinFilled(slices.Compact([]string{group, unstyled(names[i])}), " ")
		}
	}
	t.guessf("two header rows are joined")
}

// looksHeaded reports whether a first row that is not marked as a header is one.
func (t *table) looksHeaded() bool {
	top, next := t.rows[0], t.rows[1]
	allBold := func(row []string) bool {
		return !slices.ContainsFunc(row, func(cell string) bool { return cell != "" && !isBold(cell) })
	}
	if namesDie(top[0]) || allBold(top) && !allBold(next) {
		return true
	}
	words := false
	for i, cell := range top {
		if isKey(cell) && i > 0 && isKey(next[i]) && !isKey(next[0]) {
			return false
		}
		if _, keyed := keysOf(t.rows[1:], i); keyed && !isKey(cell) && !isDash(cell) && (cell != "" || i == 0) {
			words = true
		}
	}
	return words
}

// hasSecondHeader reports whether the header only groups the names in the row below it.
func (t *table) hasSecondHeader() bool {
	if len(t.rows) < 3 || len(t.Columns) < 3 {
		return false
	}
	under := t.rows[0]
	grouped := len(slices.Compact(slices.Clone(t.Columns[1:]))) < len(t.Columns)-1 || slices.Contains(t.Columns[1:], "")
	if !grouped || filled(under[1:]) < len(under)-1 || isKey(under[0]) || isDash(under[0]) {
		return false
	}
	_, keyed := keysOf(t.rows[1:], 0)
	return keyed || (t.Columns[0] == "") != (under[0] == "") || t.Columns[0] == unstyled(under[0])
}

// joinKeyColumns makes one key of "from" and "to" columns, or of a d6 for tens and one for units.
func (t *table) joinKeyColumns() {
	if len(t.Columns) < 3 {
		return
	}
	a, _ := keysOf(t.rows, 0)
	b, _ := keysOf(t.rows, 1)
	if len(b) < len(t.rows) || !a.single() || !b.single() {
		return
	}
	six := func(cell string) bool { found := mentions(cell); return len(found) == 1 && found[0].dice == "d6" }
	joined := make([]string, len(t.rows))
	switch {
	case len(a) == len(b) && fromWords.in(t.Columns[0]) && toWords.in(t.Columns[1]):
		for i := range joined {
			if joined[i] = a[i].text; a[i].low != b[i].low {
				joined[i] += "-" + b[i].text
			}
		}
		t.guessf("%q and %q are joined into ranges", t.Columns[0], t.Columns[1])
		name := slices.DeleteFunc(strings.Split(ident.From(t.Columns[0]), "_"), fromWords.is)
		t.Columns[1] = cmp.Or(ident.Title(strings.Join(name, "_")), "Roll")
	case len(b) == 36 && six(t.Columns[0]) && six(t.Columns[1]):
		for i, row := range t.rows {
			joined[i] = string([]byte{byte('1' + i/6), byte('1' + i%6)})
			if k, ok := readKey(row[0]); b[i].low != i%6+1 || ok && k.low != i/6+1 {
				return
			}
		}
		t.guessf("two d6 columns are read as tens and units")
		t.Columns[1] = "d66"
	default:
		return
	}
	t.Columns = t.Columns[1:]
	for i, row := range t.rows {
		row[1] = joined[i]
		t.rows[i] = row[1:]
	}
}

var (
	fromWords = words("from min minimum low lo start von")
	toWords   = words("to max maximum high hi end bis")
)

// keyFirst moves the only column of rolls to the front.
func (t *table) keyFirst() {
	at := slices.IndexFunc(t.Columns, namesDie)
	if at < 1 || slices.ContainsFunc(t.Columns[at+1:], namesDie) {
		return
	}
	if ks, keyed := keysOf(t.rows, at); !keyed || !ks.counts() {
		return
	}
	if ks, keyed := keysOf(t.rows, 0); keyed && ks.counts() {
		return
	}
	order := []int{at}
	for i := range t.Columns {
		if i != at {
			order = append(order, i)
		}
	}
	t.guessf("the column %q is moved to the front", t.Columns[at])
	t.keepColumns(order)
}

// joinContinuations adds each row that has no key of its own to the row above.
// Text that spans the foot of the table is its note.
func (t *table) joinContinuations() {
	if len(t.rows) < 2 || len(t.rows[0]) < 2 {
		return
	}
	ks, keyed := keysOf(t.rows, 0)
	if _, nested := keysOf(t.rows, 1); !keyed || nested && len(t.rows[0]) > 2 && (namesDie(t.header(1)) || len(ks) < len(t.rows)*2/3) || !ks.counts() {
		return
	}
	stray := func(row []string) bool {
		return filled(row) == 1 && row[0] != "" && !isKey(row[0]) && !isDash(row[0]) && !grid.IsDate(row[0])
	}
	end := len(t.rows)
	for end > 1 && stray(t.rows[end-1]) {
		end--
	}
	for _, row := range t.rows[end:] {
		t.addNote(row[0])
		t.guessf("%q, under the last row, is kept as a note", brief(plain(row[0])))
	}
	rows := t.rows[:0]
	for i := 0; i < end; {
		next := i + 1
		for next < end && t.rows[next][0] == "" {
			next++
		}
		row := t.rows[i]
		if next > i+1 {
			t.guessf("a row with an empty first cell is joined to the row above it")
			for column := 1; column < len(row); column++ {
				row[column] = joinColumn(t.rows[i:next], column)
			}
		}
		rows, i = append(rows, row), next
	}
	t.rows = rows
}

func joinColumn(rows [][]string, column int) string {
	var joined strings.Builder
	before := ""
	for _, row := range rows {
		cell := row[column]
		if cell == "" || cell == before {
			continue
		}
		if before != "" && (startsLower(cell) || endsSentence(before) || strings.HasSuffix(before, ",")) {
			joined.WriteByte(' ')
		} else if before != "" {
			joined.WriteString("<br>")
		}
		joined.WriteString(cell)
		before = cell
	}
	return joined.String()
}
