package book

import (
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// changeMarks holds what house rules add to or alter in tables and generators.
type changeMarks struct {
	tables map[*table.Table]*doc.Change
	rows   map[*table.Row]*doc.Change
	cells  map[*table.Cell]bool
	steps  map[string][]StepChange
	// capitals is worked out when a step first needs a name.
	capitals map[string]bool
}

func newChangeMarks() changeMarks {
	return changeMarks{
		tables: map[*table.Table]*doc.Change{}, rows: map[*table.Row]*doc.Change{}, cells: map[*table.Cell]bool{}, steps: map[string][]StepChange{},
	}
}

// StepChange is a generator's step that house rules add or alter.
type StepChange struct {
	// Title is what a reader calls it.
	Title  doc.Text
	Change *doc.Change
}

// TableChange returns the mark of a table that house rules add, or alter in more than its rows, or nil.
func (b *Book) TableChange(t *table.Table) *doc.Change { return b.changes.tables[t] }

// RowChange returns the mark of a row that house rules add or alter, or nil.
func (b *Book) RowChange(row *table.Row) *doc.Change { return b.changes.rows[row] }

// CellChanged reports whether house rules alter a cell of a row that the base has.
func (b *Book) CellChanged(cell *table.Cell) bool { return b.changes.cells[cell] }

// StepChanges returns the steps of a generator that house rules add or alter, in order.
func (b *Book) StepChanges(generator string) []StepChange { return b.changes.steps[generator] }
