package book

import (
	"fmt"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// tableChange sets the rows that differ between two versions of a table side by
// side, and reports whether a reader of the table would see any difference.
func (c *changeLog) tableChange(before, after *table.Table) bool {
	if len(before.Columns) == 0 || len(after.Columns) == 0 {
		return false
	}
	var rows [][]doc.Text
	for _, part := range []struct {
		name    string
		was, is doc.Text
	}{{"Title", before.Title, after.Title}, {"Roll", before.Label, after.Label}} {
		rows = appendIfChanged(rows, words(part.name).With(doc.Italic), part.was, part.is)
	}
	rows = append(rows, rowChanges(before, after)...)
	rows = appendIfChanged(rows, words("Note").With(doc.Italic), before.Note, after.Note)
	if len(rows) == 0 {
		return false
	}
	c.heading(2, after.Title)
	c.grid(rows, after.Columns[keyColumn(after)].Head, words(beforeHead), words(afterHead))
	for _, ruling := range after.Rulings {
		if !slices.ContainsFunc(before.Rulings, func(old doc.Text) bool { return old.Plain() == ruling.Plain() }) {
			c.add(&doc.Quote{Callout: doc.Ruling, Blocks: []doc.Block{&doc.Paragraph{Text: detached(ruling, true)}}})
		}
	}
	return true
}

func appendIfChanged(rows [][]doc.Text, name, was, is doc.Text) [][]doc.Text {
	if was.Plain() == is.Plain() {
		return rows
	}
	return append(rows, []doc.Text{name, detached(was, false), detached(is, false)})
}

// keyColumn is the column that house rules match a table's rows on.
func keyColumn(t *table.Table) int {
	if t.Role == table.Weighted {
		return t.NameColumn()
	}
	return 0
}

func rowKey(row *table.Row) string {
	if len(row.Range.Spans) > 0 {
		return fmt.Sprint(row.Range.Spans)
	}
	name := row.Cells[keyColumn(row.Table)].Text.Plain()
	if id := ident.From(name); id != "" {
		return id
	}
	return name
}

// rowChanges returns a line for each row that is new, altered or gone. An altered
// row shows only the cells that differ.
func rowChanges(before, after *table.Table) [][]doc.Text {
	type line struct {
		row     *table.Row
		was, is doc.Text
	}
	var lines []line
	unmatched, matched := map[string][]*table.Row{}, map[*table.Row]bool{}
	for _, row := range before.Rows {
		unmatched[rowKey(row)] = append(unmatched[rowKey(row)], row)
	}
	for _, row := range after.Rows {
		olds := unmatched[rowKey(row)]
		if len(olds) == 0 {
			lines = append(lines, line{row, words("new").With(doc.Italic), describe(row, nil)})
			continue
		}
		// Where several rows start alike, one that is unchanged is the better match.
		i := max(0, slices.IndexFunc(olds, func(old *table.Row) bool { return len(describe(row, old)) == 0 }))
		old := olds[i]
		unmatched[rowKey(row)], matched[old] = slices.Delete(olds, i, i+1), true
		if was, is := describe(old, row), describe(row, old); len(was)+len(is) > 0 {
			lines = append(lines, line{row, was, is})
		}
	}
	for _, old := range before.Rows {
		if !matched[old] {
			lines = append(lines, line{old, describe(old, nil), words("removed").With(doc.Italic)})
		}
	}
	slices.SortStableFunc(lines, func(a, b line) int {
		if len(a.row.Range.Spans) == 0 || len(b.row.Range.Spans) == 0 {
			return 0
		}
		return a.row.Range.Low() - b.row.Range.Low()
	})
	rows := make([][]doc.Text, len(lines))
	for i, l := range lines {
		rows[i] = []doc.Text{detached(l.row.Cells[keyColumn(l.row.Table)].Text, false).With(doc.Bold), l.was, l.is}
	}
	return rows
}

// describe returns the shown cells of a row that differ from another version of
// it, or all that are not empty if there is no other.
func describe(row, other *table.Row) doc.Text {
	t := row.Table
	columns := slices.DeleteFunc(t.Shown(), func(i int) bool { return i == keyColumn(t) })
	var cells []doc.Text
	for _, i := range columns {
		text, counterpart := detached(row.Cells[i].Text, false), ""
		if other != nil {
			if n := sameColumn(t, i, other.Table); n >= 0 {
				counterpart = other.Cells[n].Text.Plain()
			}
		}
		if text.Plain() == counterpart {
			continue
		}
		if len(text) == 0 {
			text = words("none")
		}
		if len(columns) > 1 {
			text = join(": ", detached(t.Columns[i].Head, false).With(doc.Italic), text)
		}
		cells = append(cells, text)
	}
	return join("; ", cells...)
}

// sameColumn finds a column of one version of a table in another, by its heading.
func sameColumn(t *table.Table, column int, other *table.Table) int {
	head := t.Columns[column].Head.Plain()
	if column < len(other.Columns) && other.Columns[column].Head.Plain() == head {
		return column
	}
	return slices.IndexFunc(other.Columns, func(c table.Column) bool { return c.Head.Plain() == head })
}
