package shape

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// joinKeyColumns makes one key of "from" and "to" columns, or of a d6 for tens and one for units.
func joinKeyColumns(t *raw.Table) {
	if len(t.Rows) == 0 || len(t.Rows[0]) < 3 {
		return
	}
	a, _ := clue.KeysOf(t.Rows, 0)
	b, _ := clue.KeysOf(t.Rows, 1)
	if len(b) < len(t.Rows) || !a.Single() || !b.Single() {
		return
	}
	six := func(cell string) bool { found := clue.Mentions(cell); return len(found) == 1 && found[0].Dice == "d6" }
	joined := make([]string, len(t.Rows))
	name := "d66"
	switch from, to := t.Head(0), t.Head(1); {
	case len(a) == len(b) && (fromWords.In(from) && toWords.In(to) || from+to == "" && spansInTwo(a, b)):
		for i := range joined {
			if joined[i] = a[i].Text; a[i].Low != b[i].Low {
				joined[i] += "-" + b[i].Text
			}
		}
		t.Guessf("the first two columns are joined into ranges")
		name = cmp.Or(ident.Title(strings.Join(slices.DeleteFunc(strings.Split(ident.From(from), "_"), fromWords.Is), "_")), "Roll")
	case len(b) == 36 && six(from) && six(to):
		for i, row := range t.Rows {
			joined[i] = strconv.Itoa(11 + i/6*10 + i%6)
			if k, ok := clue.ReadKey(row[0]); b[i].Low != i%6+1 || ok && k.Low != i/6+1 {
				return
			}
		}
		t.Guessf("two d6 columns are read as tens and units")
	default:
		return
	}
	if t.Columns != nil {
		t.Columns = append([]string{name}, t.Columns[2:]...)
	}
	for i, row := range t.Rows {
		row[1] = joined[i]
		t.Rows[i] = row[1:]
	}
}

var (
	fromWords = clue.Words("from min minimum low lo start von")
	toWords   = clue.Words("to max maximum high hi end bis")
)

// keyFirst moves the only column of rolls to the front.
func keyFirst(t *raw.Table) {
	at := slices.IndexFunc(t.Columns, clue.NamesDie)
	if at < 1 || slices.ContainsFunc(t.Columns[at+1:], clue.NamesDie) {
		return
	}
	if ks, keyed := clue.KeysOf(t.Rows, at); !keyed || !ks.Counts() {
		return
	}
	if ks, keyed := clue.KeysOf(t.Rows, 0); keyed && ks.Counts() {
		return
	}
	order := []int{at}
	for i := range t.Columns {
		if i != at {
			order = append(order, i)
		}
	}
	t.Guessf("the column %q is moved to the front", t.Columns[at])
	keepColumns(t, order)
}

// joinContinuations adds each row that has no key of its own to the row above.
// Text that spans the foot of the table is its note.
func joinContinuations(t *raw.Table) {
	if len(t.Rows) < 2 || len(t.Rows[0]) < 2 {
		return
	}
	ks, keyed := clue.KeysOf(t.Rows, 0)
	if _, nested := clue.KeysOf(t.Rows, 1); !keyed || nested && len(t.Rows[0]) > 2 && (clue.NamesDie(t.Head(1)) || len(ks) < len(t.Rows)*2/3) || !ks.Counts() {
		return
	}
	end := len(t.Rows)
	for end > 1 && isLoneText(t.Rows[end-1]) {
		end--
	}
	for _, row := range t.Rows[end:] {
		t.AddNote(row[0])
		t.Guessf("%q, under the last row, is kept as a note", inline.Brief(inline.Plain(row[0])))
	}
	rows := t.Rows[:0]
	for i := 0; i < end; {
		next := i + 1
		for next < end && t.Rows[next][0] == "" {
			next++
		}
		row := t.Rows[i]
		if next > i+1 {
			t.Guessf("a row with an empty first cell is joined to the row above it")
			for column := 1; column < len(row); column++ {
				row[column] = joinColumn(t.Rows[i:next], column)
			}
		}
		rows, i = append(rows, row), next
	}
	t.Rows = rows
}

func joinColumn(rows [][]string, column int) string {
	var joined strings.Builder
	before := ""
	for _, row := range rows {
		cell := row[column]
		if cell == "" || cell == before {
			continue
		}
		if before != "" && (inline.StartsLower(cell) || inline.EndsSentence(before) || strings.HasSuffix(before, ",")) {
			joined.WriteByte(' ')
		} else if before != "" {
			joined.WriteString("<br>")
		}
		joined.WriteString(cell)
		before = cell
	}
	return joined.String()
}

// isLoneText reports whether a row is only a text in the place of a key.
func isLoneText(row []string) bool {
	return len(row) > 1 && raw.Filled(row) == 1 && row[0] != "" && !clue.IsKey(row[0]) && !inline.IsDash(row[0]) && !dice.IsDate(row[0])
}

// groupRows turns subheadings between the rows into a column that the rows are grouped by.
func groupRows(t *raw.Table) {
	const name = "Group"
	if t.Columns == nil || len(t.Rows) < 4 || !isLoneText(t.Rows[0]) || isLoneText(t.Rows[len(t.Rows)-1]) ||
		slices.ContainsFunc(t.Columns, func(column string) bool { return ident.From(column) == ident.From(name) }) {
		return
	}
	var rows [][]string
	group, groups := "", 0
	for i, row := range t.Rows {
		if !isLoneText(row) {
			rows = append(rows, append(slices.Clip(row), group))
		} else if group, groups = inline.Unstyled(row[0]), groups+1; isLoneText(t.Rows[i+1]) {
			return
		}
	}
	if groups > 1 {
		t.Columns, t.Rows, t.Group = append(slices.Clip(t.Columns), name), rows, ident.From(name)
		t.Guessf("rows with one cell are read as subheadings")
	}
}

// spansInTwo reports whether two columns of numbers are the ends of ranges that leave nothing out.
func spansInTwo(lows, highs clue.Keys) bool {
	ks := make(clue.Keys, len(lows))
	for i := range ks {
		if ks[i] = (clue.Key{Low: lows[i].Low, High: highs[i].Low}); ks[i].High < ks[i].Low {
			return false
		}
	}
	return len(ks) > 2 && ks.Unbroken() && !ks.Single()
}

// weightFirst moves the weights of a list of results to the front.
func weightFirst(t *raw.Table) {
	if len(t.Columns) != 2 || !clue.WeightWords.Is(t.Columns[1]) && t.Columns[1] != "%" {
		return
	}
	// Beside anything but a result, a weight is what the thing weighs.
	weighs := strings.HasPrefix(ident.From(t.Columns[1]), "weight") && !clue.NumberWords.Is(t.Columns[0])
	if ks, _ := clue.KeysOf(t.Rows, 1); !weighs && len(ks) == len(t.Rows) && isWeighted(t.Columns[1], ks, false) && !clue.IsKey(t.Rows[0][0]) {
		keepColumns(t, []int{1, 0})
	}
}
