package table

import (
	"errors"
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
	// MaxRedraws is how often a gap, or a row already drawn, is rolled again.
	MaxRedraws = 100_000
)

// ErrLimit is wrapped by the error of a roll that passed a limit.
var ErrLimit = errors.New("limit")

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
		natural := t.Roll.Roll(source)
		total = natural + modifier
		if t.AllowGap && t.At(total) == nil && t.withinDice(total) {
			continue
		}
		if rows = t.Landing(total); len(rows) > 0 {
			break
		}
	}
	return total, rows
}

// withinDice reports whether a total needs no modifier to reach, so that lacking a row makes it a gap.
func (t *Table) withinDice(total int) bool {
	odds, err := t.Roll.Odds()
	return err == nil && odds.Min() <= total && total <= odds.Max()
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

// Roller rolls on a book's tables, following what the rows say.
type Roller struct {
	Tables *Set
	Source dice.Source

	rolls int
}

// Roll rolls on t. The modifier applies to t alone, not to the rolls it leads to.
func (r *Roller) Roll(t *Table, modifier int) (*Result, error) {
	r.rolls = 0
	return r.roll(t, modifier, 0)
}

// Read returns what some rows of a table say, rolling their dice and following their links.
func (r *Roller) Read(total int, rows []*Row) (*Result, error) {
	r.rolls = 0
	result := &Result{Table: rows[0].Table, Total: total}
	return result, r.read(result, rows, rows[0].Table.Results(), 0)
}

func (r *Roller) roll(t *Table, modifier, depth int) (*Result, error) {
	if r.rolls++; depth > MaxRollDepth || r.rolls > MaxRolls {
		return nil, fmt.Errorf("%w: a roll may lead on to others %d deep and %d in all, and one on %q went further", ErrLimit, MaxRollDepth, MaxRolls, t.ID)
	}
	result := &Result{Table: t}
	draws := [][]int{t.Results()}
	if t.EachColumn && len(draws[0]) > 1 {
		draws = slices.Collect(slices.Chunk(draws[0], 1))
	}
	for i, columns := range draws {
		total, rows := t.Draw(r.Source, modifier)
		if len(rows) == 0 {
			return nil, fmt.Errorf("%w: %d rolls on %q all fell in a gap", ErrLimit, MaxRedraws, t.ID)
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
		for range link.Times {
			next, err := r.roll(r.Tables.Get(link.Target), 0, depth+1)
			if err != nil {
				return "", err
			}
			result.Then, led = append(result.Then, next), append(led, next.Text)
		}
		out.WriteString(" (" + strings.Join(led, "; ") + ")")
	}
	return out.String(), nil
}
