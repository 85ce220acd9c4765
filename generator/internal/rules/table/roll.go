package table

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// The limits on one roll with all that it leads to.
const (
	// MaxRollDepth is how far one roll may lead on to another.
	MaxRollDepth = 100
	// MaxRolls is how many rolls it may come to in all.
	MaxRolls = 10_000
	// MaxRedraws is how often a gap is rolled again.
	MaxRedraws = 100_000
)

// Draw rolls the table's own dice, or draws by weight, and returns the total with
// the rows that it gives. A list has its rows drawn evenly; for it and a weighted
// list the total is the row's number. A gap is rolled again, up to MaxRedraws
// times, after which there are no rows.
func (t *Table) Draw(source dice.Source, modifier int) (total int, rows []*Row) {
	switch {
	case len(t.Rows) == 0:
		return 0, nil
	case t.Role == Weighted && len(t.running) > 0:
		i := sort.SearchInts(t.running, source.Die(t.running[len(t.running)-1]))
		return i + 1, t.Rows[i : i+1]
	case t.Roll == nil:
		i := source.Die(len(t.Rows)) - 1
		return i + 1, t.Rows[i : i+1]
	}
	for range MaxRedraws {
		total = t.Roll.Roll(source) + modifier
		if rows = t.Landing(total); len(rows) > 0 {
			break
		}
	}
	return total, rows
}

// Result is a roll on a table, with all that it led to.
type Result struct {
	Table *Table
	// Total is the roll with its modifier; with EachColumn, the first column's.
	Total int
	// Rows are the rows that came up; with EachColumn, one for each result column.
	Rows []*Row
	// Text is what the rows say, with their dice rolled and the rolls that they lead to in brackets.
	Text string
	// Dice are the dice that were rolled in the text, and Then the rolls that it led to.
	Dice []Thrown
	Then []*Result
}

// Thrown is dice in a row's text, with what they gave.
type Thrown struct {
	Expr  *dice.Expr
	Total int
}

// Roller rolls on a book's tables, following what the rows say. Its only errors are of passing a limit.
type Roller struct {
	Tables *Set
	Source dice.Source

	rolls int
}

// Roll rolls on t. The modifier applies to t alone, not to the rolls that it leads to.
func (r *Roller) Roll(t *Table, modifier int) (*Result, error) {
	return r.RollWith(t, func(int) (int, []*Row) { return t.Draw(r.Source, modifier) })
}

// RollWith is like Roll, but leaves each of t's Draws to draw, which is given its number.
func (r *Roller) RollWith(t *Table, draw func(n int) (total int, rows []*Row)) (*Result, error) {
	r.rolls = 0
	return r.roll(t, draw, 0)
}

// Draws returns the columns that each draw of one roll decides: all the results
// at once, or with EachColumn one at a time.
func (t *Table) Draws() [][]int {
	if results := t.Results(); t.EachColumn && len(results) > 1 {
		return slices.Collect(slices.Chunk(results, 1))
	}
	return [][]int{t.Results()}
}

func (r *Roller) roll(t *Table, draw func(int) (int, []*Row), depth int) (*Result, error) {
	if r.rolls++; depth > MaxRollDepth || r.rolls > MaxRolls {
		return nil, fmt.Errorf("one roll may lead on to others %d deep and %d in all, and this one went further at %q", MaxRollDepth, MaxRolls, t.ID)
	}
	result := &Result{Table: t}
	for i, columns := range t.Draws() {
		total, rows := draw(i)
		if len(rows) == 0 {
			return nil, fmt.Errorf("%d rolls on %q all fell in a gap", MaxRedraws, t.ID)
		}
		if i == 0 {
			result.Total = total
		}
		if err := r.read(result, rows, columns, depth); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// read adds some columns of some rows to a result. Where a table has several
// result columns, each after the first is given with its heading.
func (r *Roller) read(result *Result, rows []*Row, columns []int, depth int) error {
	t := result.Table
	results := t.Results()
	for _, row := range rows {
		result.Rows = append(result.Rows, row)
		for _, column := range columns {
			text, err := r.expand(result, row.Cells[column].Text, depth)
			if err != nil {
				return err
			}
			if text == "" {
				continue
			}
			if head := t.Columns[column].Head.Plain(); head != "" && len(results) > 1 && (column != results[0] || t.EachColumn) {
				text = head + ": " + text
			}
			if result.Text != "" {
				result.Text += "; "
			}
			result.Text += text
		}
	}
	return nil
}

// expand rolls the dice in a cell and follows its roll links.
func (r *Roller) expand(result *Result, text doc.Text, depth int) (string, error) {
	var out strings.Builder
	for i, run := range text {
		switch {
		case run.IsBreak():
			out.WriteByte(' ')
		case run.Style&doc.Code != 0 || run.Link != nil:
			out.WriteString(run.Text)
		default:
			at := 0
			for _, m := range dice.Find(run.Text, result.Table.Die) {
				total := m.Expr.Roll(r.Source)
				result.Dice = append(result.Dice, Thrown{m.Expr, total})
				out.WriteString(run.Text[at:m.From] + strconv.Itoa(total))
				at = m.To
			}
			out.WriteString(run.Text[at:])
		}
		link := run.Link
		if link == nil || link.Kind != doc.ToRoll || i+1 < len(text) && text[i+1].Link == link {
			continue
		}
		var led []string
		target := r.Tables.Get(link.Target)
		for range link.Times {
			next, err := r.roll(target, func(int) (int, []*Row) { return target.Draw(r.Source, 0) }, depth+1)
			if err != nil {
				return "", err
			}
			result.Then, led = append(result.Then, next), append(led, next.Text)
		}
		out.WriteString(" (" + strings.Join(led, "; ") + ")")
	}
	return out.String(), nil
}

// RollAlong rolls a row of a chance grid, and returns the total with the column
// that holds it. As with Draw, a gap is rolled again; the column is -1 if that never ends.
func (r *Row) RollAlong(source dice.Source, modifier int) (total, column int) {
	low, high := dice.NoHigh, dice.NoLow
	for i := range r.Cells {
		if cell := &r.Cells[i]; cell.Kind == IsRange {
			low, high = min(low, cell.Range().Low()), max(high, cell.Range().High())
		}
	}
	column = -1
	for n := 0; n < MaxRedraws && column < 0; n++ {
		total = r.Dice.Roll(source) + modifier
		if column = r.Outcome(total); column < 0 && modifier != 0 {
			column = r.Outcome(max(low, min(total, high)))
		}
	}
	return total, column
}

// Read returns what rows that have come up say, rolling their dice and following their links.
func (r *Roller) Read(total int, rows []*Row) (*Result, error) {
	r.rolls = 0
	result := &Result{Table: rows[0].Table, Total: total}
	return result, r.read(result, rows, rows[0].Table.Results(), 0)
}
