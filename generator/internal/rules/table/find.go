package table

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// prepare readies the indexes, which few tables turn out to need.
func (t *Table) prepare() {
	t.byID = sync.OnceValue(func() map[string][]*Row {
		index := make(map[string][]*Row, len(t.Rows))
		for _, row := range t.Rows {
			id := row.ID()
			index[id] = append(index[id], row)
		}
		return index
	})
	t.covered = sync.OnceValue(func() []dice.Span {
		var spans []dice.Span
		for _, row := range t.Rows {
			spans = append(spans, row.Range.Spans...)
		}
		return dice.Merge(spans)
	})
	t.rising = sync.OnceValue(func() []dice.Span {
		spans := make([]dice.Span, len(t.Rows))
		for i, row := range t.Rows {
			if len(row.Range.Spans) != 1 || i > 0 && row.Range.Low() <= spans[i-1].High {
				return nil
			}
			spans[i] = row.Range.Spans[0]
		}
		return spans
	})
}

// Named returns the rows whose name has the same id as name. Two rows may share
// an id, which is a fault only where something refers to it.
func (t *Table) Named(name string) []*Row { return t.byID()[ident.From(name)] }

// Row returns the one row that name refers to, or nil after reporting at pos
// that there is none ("unknown-row") or more than one ("duplicate").
func (t *Table) Row(name string, pos diag.Pos, d *diag.List) *Row {
	switch rows := t.Named(name); {
	case len(rows) == 1:
		return rows[0]
	case len(rows) > 1:
		first, _ := rows[0].Pos.LineColumn()
		second, _ := rows[1].Pos.LineColumn()
		d.Errorf(pos, "duplicate", "%q could be either of two rows of %q, on lines %d and %d of %s", name, t.ID, first, second, rows[1].Pos.Name()).
			Hintf("give the rows different names")
	case t.Whole:
		var names []string
		for i := 0; i < len(t.Rows) && d.Hinting(); i++ {
			names = append(names, t.Rows[i].Name())
		}
		d.Errorf(pos, "unknown-row", "the table %q has no row %q", t.ID, name).Suggest(name, names)
	}
	return nil
}

// Column returns the one column that name refers to, or -1 after reporting at
// pos that there is none ("unknown-column") or more than one ("duplicate").
func (t *Table) Column(name string, pos diag.Pos, d *diag.List) int {
	id := ident.From(name)
	same := func(c Column) bool { return c.ID == id }
	switch i := slices.IndexFunc(t.Columns, same); {
	case i < 0:
		d.Errorf(pos, "unknown-column", "the table %q has no column %q", t.ID, name).Suggest(name, t.ColumnIDs())
	case slices.ContainsFunc(t.Columns[i+1:], same):
		d.Errorf(pos, "duplicate", "the table %q has two columns called %q", t.ID, name).Hintf("give the columns different names")
	default:
		return i
	}
	return -1
}

// ColumnIDs returns the id of each column.
func (t *Table) ColumnIDs() []string {
	ids := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		ids[i] = c.ID
	}
	return ids
}

// At returns the first row whose range holds n, or nil.
func (t *Table) At(n int) *Row {
	if spans := t.rising(); spans != nil {
		if i := sort.Search(len(spans), func(i int) bool { return spans[i].High >= n }); i < len(spans) && spans[i].Low <= n {
			return t.Rows[i]
		}
		return nil
	}
	for _, row := range t.Rows {
		if row.Range.Contains(n) {
			return row
		}
	}
	return nil
}

// Across returns the column of a matrix whose heading holds n, or -1.
func (t *Table) Across(n int) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.Key.Contains(n) })
}

// AcrossRow returns the column of a matrix that is headed by a row of another table, or -1.
func (t *Table) AcrossRow(row *Row) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return row != nil && c.KeyRow == row })
}

// Landing returns the rows that a total gives: one, or as many as overlap there,
// or none in a gap. A total that a modifier takes past either end of the table gives the end row.
func (t *Table) Landing(total int) []*Row {
	covered := t.covered()
	if len(covered) == 0 {
		return nil
	}
	if !t.AllowGap || !t.withinDice(total) {
		total = max(covered[0].Low, min(total, covered[len(covered)-1].High))
	}
	first := t.At(total)
	if first == nil {
		return nil
	}
	rows := []*Row{first}
	for i := first.Index + 1; t.AllowOverlap && i < len(t.Rows); i++ {
		if t.Rows[i].Range.Contains(total) {
			rows = append(rows, t.Rows[i])
		}
	}
	return rows
}

// withinDice reports whether a total needs no modifier to reach, so that lacking a row makes it a gap.
func (t *Table) withinDice(total int) bool {
	if t.Roll == nil {
		return false
	}
	odds, err := t.Roll.Odds()
	return err == nil && odds.Min() <= total && total <= odds.Max()
}

// Groups returns some of the table's rows in runs that share a value in the Group
// column, in the order given. A table with no group is one run.
func (t *Table) Groups(rows []*Row) [][]*Row {
	if t.Group < 0 || len(rows) == 0 {
		return [][]*Row{rows}
	}
	value := func(r *Row) string { return r.Cells[t.Group].Typed }
	if !t.Keyed() {
		// Nothing depends on the order of a list, so each value's rows come together.
		first := map[string]int{}
		for i, row := range slices.Backward(rows) {
			first[value(row)] = i
		}
		rows = slices.SortedStableFunc(slices.Values(rows), func(a, b *Row) int { return cmp.Compare(first[value(a)], first[value(b)]) })
	}
	var runs [][]*Row
	for start, i := 0, 1; i <= len(rows); i++ {
		if i == len(rows) || value(rows[i]) != value(rows[start]) {
			runs, start = append(runs, rows[start:i]), i
		}
	}
	return runs
}
