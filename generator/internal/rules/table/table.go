// Package table is the one Table type: typed cells, lookup, rolling and the
// checks that its rows cover what they should.
package table

import (
	"math/big"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// Role says what a table is for, and so what is checked.
type Role uint8

// The roles. In Rolled, Lookup and Matrix tables the first column holds ranges.
const (
	List     Role = iota
	Rolled        // roll = "d20"
	Weighted      // weights = true
	Lookup        // lookup = "3-18"
	Matrix        // lookup with across
	Chances       // chances = "d100": the cells are ranges
)

// Table is one table of a book. It does not change once the book is loaded.
type Table struct {
	ID  string
	Pos diag.Pos
	// Order is the table's place among the book's tables.
	Order int
	Title doc.Text
	Role  Role
	// Roll is the dice of a Rolled table. It is nil otherwise, or if they could not be read.
	Roll *dice.Expr
	// Label is for the right of the band: the author's label, or else the dice.
	Label doc.Text
	// Tags are ids.
	Tags []string

	Note, Source, Ref doc.Text
	Rulings           []doc.Text

	Columns []Column
	// Rows each have a cell for every column.
	Rows []*Row
	// Group is the column under whose values rows are printed, or -1.
	Group int

	// Entries shows the rows as blocks, in the way that Look describes.
	Entries bool
	Look    Look
	// Secret tables are for the referee alone.
	Secret bool
	// Hidden tables are for generators only.
	Hidden bool
	// ShowOdds asks for each row's Chance to be printed.
	ShowOdds bool
	// Modified tables may have rows beyond their dice.
	Modified bool
	// With AllowGap a total that has no row is rolled again; with AllowOverlap it gives every row that holds it.
	AllowGap, AllowOverlap bool
	// EachColumn gives each result column a roll of its own.
	EachColumn bool
	// Dice is how the table's dice are written.
	Dice dice.Notation

	// Changed is where house rules last changed the table, if any did.
	Changed diag.Pos
	// Whole is false if a fault kept the table's dice, or any row or range, from being read.
	Whole bool
	// Plain is set for a grid whose texts hold no links and no code, which spares a book some passes over them.
	Plain bool
	// Faults are the errors that a draft marks on the table, and Gaps the totals that have no row.
	Faults []string
	Gaps   []dice.Span

	// span is the numbers that a lookup covers; across says what a matrix's headings cover.
	span   dice.Range
	across pending
	// byID gives the rows of each id, and covered the numbers that some row holds; each is worked out once.
	byID    func() map[string][]*Row
	covered func() []dice.Span
	// rising gives each row's range if those are single spans in rising order, as is usual, and else nil.
	rising func() []dice.Span
	// running holds the weights up to and including each row.
	running []int
}

// Type is what a column's cells must hold.
type Type uint8

// The types. An Any cell is text, and a number too if it reads as one.
const (
	Any Type = iota
	Text
	Number
	Signed
	Money
	Dice
	Ranges // the first column of a table that is rolled or looked up, and the cells of a chance grid
	Weight // the first column of a weighted list
	RowOf  // the name of a row of Column.Of
	ListOf // a list of such names
)

// Column is one column of a table.
type Column struct {
	ID   string
	Head doc.Text
	Pos  diag.Pos
	Type Type
	// Of is the table that the cells of a RowOf or ListOf column name.
	Of *Table
	// Hidden columns are for generators only.
	Hidden bool
	// Secret columns are for the referee alone. As players see the table, they are empty and Hidden.
	Secret bool
	// Prose columns hold block Markdown. Only entries have them.
	Prose bool
	// In a matrix, Key holds the numbers that the column stands for, or KeyRow the row.
	Key    dice.Range
	KeyRow *Row

	of pending
}

// pending is the name of a table, as typed, to be found once all are read.
type pending struct {
	name string
	pos  diag.Pos
}

// Row is one row of a table.
type Row struct {
	Table *Table
	// Index is the row's place in its table, from 0.
	Index int
	Cells []Cell
	// Range is the first cell's, in a table that is rolled or looked up.
	Range dice.Range
	// Weight is the first cell's, in a weighted list, scaled so that all are whole.
	Weight int
	// Dice are what a row of a chance grid is rolled with.
	Dice *dice.Expr
	Pos  diag.Pos
}

// Kind is what a cell turned out to hold.
type Kind uint8

// The kinds of cell. Every kind has its Text.
const (
	IsEmpty  Kind = iota
	IsText        // Text alone
	IsNumber      // Number
	IsBool        // Number is 1 or 0; it prints as "yes" or "no"
	IsMoney       // Number, in the smallest coin
	IsDice        // Dice()
	IsRange       // Range()
	IsRow         // Rows(), which has one
	IsList        // Rows(), which may have none
	IsTexts       // Items(): a plain list
)

// Cell is one cell of a table.
type Cell struct {
	// Text is the cell for print: as typed, but that ranges, dice and numbers are
	// tidied. It is nil for an empty cell.
	Text doc.Text
	// Typed is the cell as typed, still in Markdown; a list's items are joined by ", ".
	Typed  string
	Pos    diag.Pos
	Number float64
	Kind   Kind
	more   *details
}

// details holds what few cells have, to keep the rest small.
type details struct {
	dice   *dice.Expr
	span   dice.Range
	rows   []*Row
	names  []pending
	items  []Cell
	blocks []doc.Block
}

// Dice returns the dice of an IsDice cell.
func (c *Cell) Dice() *dice.Expr { return c.more.dice }

// Range returns the range of an IsRange cell.
func (c *Cell) Range() dice.Range { return c.more.span }

// Rows returns the rows that an IsRow or IsList cell names.
func (c *Cell) Rows() []*Row { return c.more.rows }

// Items returns the items of an IsTexts cell, each read as a cell of its own.
func (c *Cell) Items() []Cell { return c.more.items }

// Blocks returns a cell of a Prose column as blocks. Its Text has the same words.
func (c *Cell) Blocks() []doc.Block {
	if c.more == nil {
		return nil
	}
	return c.more.blocks
}

// SetBlocks gives a cell of a Prose column its blocks, while its book is being loaded.
func (c *Cell) SetBlocks(blocks []doc.Block) {
	c.Text, c.more = doc.Flatten(blocks), &details{blocks: blocks}
}

// Keyed reports whether the first column holds ranges or weights, not a name.
func (t *Table) Keyed() bool { return t.Role != List && t.Role != Chances }

// Rollable reports whether the table has dice or weights of its own.
func (t *Table) Rollable() bool { return t.Role == Rolled || t.Role == Weighted }

// NameColumn returns the column that names the rows: the first that is not a roll or a weight.
func (t *Table) NameColumn() int {
	if t.Rollable() && len(t.Columns) > 1 {
		return 1
	}
	return 0
}

// Shown returns the columns that are not hidden.
func (t *Table) Shown() []int {
	shown := make([]int, 0, len(t.Columns))
	for i, c := range t.Columns {
		if !c.Hidden {
			shown = append(shown, i)
		}
	}
	return shown
}

// Results returns the shown columns that hold what a roll gives.
func (t *Table) Results() []int {
	return slices.DeleteFunc(t.Shown(), func(i int) bool { return i == 0 && t.Keyed() })
}

// Name returns the row's first cell that is not a roll, as plain text.
func (r *Row) Name() string { return r.Cells[r.Table.NameColumn()].Text.Plain() }

// ID returns the id of the row's name.
func (r *Row) ID() string { return ident.From(r.Name()) }

// Outcome returns the column of a chance grid whose cell in this row holds a total, or -1.
func (r *Row) Outcome(total int) int {
	return slices.IndexFunc(r.Cells, func(c Cell) bool { return c.Kind == IsRange && c.Range().Contains(total) })
}

// Chance returns how likely an unmodified roll is to give the row, or nil if the
// table has no dice or weights. Where gaps are rolled again, their share is spread over the rows.
func (r *Row) Chance() *big.Rat {
	t := r.Table
	if t.Role == Weighted && len(t.running) > 0 {
		return big.NewRat(int64(r.Weight), int64(t.running[len(t.running)-1]))
	}
	if t.Roll == nil {
		return nil
	}
	odds, err := t.Roll.Odds()
	if err != nil {
		return nil
	}
	chance := odds.Chance(r.Range.Spans...)
	if t.AllowGap && chance.Sign() > 0 {
		chance.Quo(chance, odds.Chance(t.covered()...))
	}
	return chance
}

// Texts calls visit with each text of the table that may hold links, but for those in Prose columns.
func (t *Table) Texts(visit func(doc.Text)) {
	visit(t.Note)
	visit(t.Source)
	for _, ruling := range t.Rulings {
		visit(ruling)
	}
	for _, column := range t.Columns {
		visit(column.Head)
	}
	for _, row := range t.Rows {
		for i := range row.Cells {
			if cell := &row.Cells[i]; cell.Blocks() == nil {
				visit(cell.Text)
			}
		}
	}
}
