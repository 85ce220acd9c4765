package raw

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/carry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
)

// Table is a table on its way into the book.
type Table struct {
	// Keys.Title is set by a reader only for a caption, and Keys.Columns is nil
	// until the header is known.
	carry.Keys
	Rows [][]string
	Pos  diag.Pos
	// Headed says that the source marks Rows[0] as a header.
	Headed bool
	// Settled says that the source states shape and role, so nothing is guessed.
	Settled bool
	// SurelyTable marks a list that is a table even with no die near it.
	SurelyTable bool
	// Names are the ids by which links know the table: block ids, Foundry ids.
	Names []string

	// Headings leads from the outermost heading above the table to the nearest.
	Headings []*Block
	// Above is the prose since that heading or the table before.
	Above string
	// Sibling counts the tables before it under the same heading, of Siblings in all.
	Sibling, Siblings int
	// Part marks one of several tables that were typed as one.
	Part bool

	// HiddenRows were hidden in the source, and are kept as comments.
	HiddenRows [][]string
	// Members holds the entries that the rows were made of, if they were. SectionID
	// is the column that tells where each stood.
	Members   []*Entry
	SectionID string

	Guesses []string
}

// Role returns the table's dice, or else a word such as "lookup".
func (t *Table) Role() string {
	switch {
	case t.Entries != nil && t.Roll == "":
		return "entries"
	case t.Weights:
		return "weights"
	case t.Lookup != "":
		return "lookup"
	case t.Chances != "":
		return "chances"
	}
	return cmp.Or(t.Roll, "list")
}

// Rollable reports whether the table has dice or weights.
func (t *Table) Rollable() bool { return t.Roll != "" || t.Weights }

// Exported reports whether the table came back, unedited, from our own export.
func (t *Table) Exported() bool { return t.Header != nil }

// Heading returns the nearest heading above the table, or "".
func (t *Table) Heading() string {
	if len(t.Headings) == 0 {
		return ""
	}
	return t.Headings[len(t.Headings)-1].Text
}

// ColumnIDs returns nil unless each column has an id of its own.
func (t *Table) ColumnIDs() []string {
	var ids []string
	for _, head := range t.Columns {
		id := inline.ID(head)
		if id == "" || slices.Contains(ids, id) {
			return nil
		}
		ids = append(ids, id)
	}
	return ids
}

// Head returns what heads a column, if anything does.
func (t *Table) Head(column int) string {
	if column >= len(t.Columns) {
		return ""
	}
	return t.Columns[column]
}

// Square drops empty rows and gives the others one length.
func (t *Table) Square() {
	t.Rows = slices.DeleteFunc(t.Rows, func(row []string) bool { return Filled(row) == 0 })
	width := len(t.Columns)
	for _, row := range t.Rows {
		width = max(width, len(TrimRow(row)))
	}
	pad := func(row []string) []string {
		return append(row[:min(width, len(row)):min(width, len(row))], make([]string, max(0, width-len(row)))...)
	}
	for i, row := range t.Rows {
		t.Rows[i] = pad(row)
	}
	if t.Columns != nil {
		t.Columns = pad(t.Columns)
	}
}

// Guessf notes something about the table that its source did not state, once.
func (t *Table) Guessf(format string, args ...any) {
	const most = 20
	guess := fmt.Sprintf(format, args...)
	if len(t.Guesses) == most {
		guess = "and more of the same kinds"
	}
	if len(t.Guesses) <= most && !slices.Contains(t.Guesses, guess) {
		t.Guesses = append(t.Guesses, guess)
	}
}

// With returns a table of other rows from the same place.
func (t *Table) With(columns []string, rows [][]string) *Table {
	part := *t
	part.Columns, part.Rows, part.Part = columns, rows, true
	part.Guesses = slices.Clone(t.Guesses)
	return &part
}

// AddNote adds a line to the note.
func (t *Table) AddNote(note string) {
	if t.Note != "" && note != "" {
		t.Note += "<br>"
	}
	t.Note += note
}

// Restore applies the keys that an export carried to a table whose first row
// is the exported header. It reports whether they still fit.
func (t *Table) Restore(keys carry.Keys) bool {
	t.ID, t.Title, t.Tags = keys.ID, doc.Escape(keys.Title), keys.Tags
	if len(t.Rows) == 0 || len(keys.Columns) == 0 || carry.RowKey(t.Rows[0]) != carry.RowKey(keys.Header) {
		t.Guessf("the header has changed since the export, so the table is read afresh")
		return false
	}
	rows, ok := typedRows(t.Rows[1:], keys)
	if !ok {
		t.Guessf("a row has changed since the export, so the table is read afresh")
		return false
	}
	keys.Title = t.Title
	t.Keys, t.Rows, t.Settled = keys, rows, true
	return true
}

// typedRows returns exported rows as their book had them, or false if an edit has made that impossible.
func typedRows(exported [][]string, keys carry.Keys) ([][]string, bool) {
	if keys.Lines != nil {
		return keys.Rows, slices.EqualFunc(exported, keys.Lines, func(row []string, line string) bool { return carry.RowKey(row) == line })
	}
	rows := make([][]string, len(exported))
	for i, row := range exported {
		if typed, ok := keys.Typed[carry.RowKey(row)]; ok {
			row = slices.Clone(typed)
		} else if len(keys.Header) != len(keys.Columns) || keys.Weights && keys.Typed != nil {
			return nil, false
		}
		rows[i] = row
	}
	return rows, true
}

// TrimRow drops the empty cells that end a row.
func TrimRow(row []string) []string {
	for len(row) > 0 && row[len(row)-1] == "" {
		row = row[:len(row)-1]
	}
	return row
}

// Filled counts the cells that have text.
func Filled(row []string) int {
	n := 0
	for _, cell := range row {
		n += min(1, len(cell))
	}
	return n
}
