package table

import (
	"math"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
)

func (r *decoder) rows(f source.Field) {
	items := f.List()
	switch {
	case len(items) > MaxRows:
		f.Errorf("limit", "a table may have %d rows at most, and this has %d", MaxRows, len(items))
		items = nil
	case len(items) == 0 && f.Is(source.Array):
		f.Errorf("bad-value", "the table %q has no rows", r.ID)
	}
	if len(items) == 0 || len(r.Columns) == 0 {
		r.Whole = false
		return
	}
	width := len(r.Columns)
	rows, cells := make([]Row, len(items)), make([]Cell, len(items)*width)
	r.texts.Expect(len(cells))
	r.Rows = make([]*Row, 0, len(items))
	for i, item := range items {
		row := &rows[i]
		*row = Row{Table: r.Table, Index: len(r.Rows), Pos: item.Pos(), Cells: cells[i*width:][:width:width]}
		if r.fits(item) {
			r.row(row, item.Value.Items)
		} else {
			r.Whole = false
			row.keepWords(item.Value)
		}
		r.Rows = append(r.Rows, row)
	}
	if r.Role == Weighted {
		r.weigh()
	}
}

// keepWords fills a row that cannot be read with what was typed, for a draft to show. Surplus cells join the last.
func (r *Row) keepWords(typed *source.Value) {
	values := typed.Items
	if typed.Kind != source.Array {
		values = []*source.Value{typed}
	}
	for i, v := range values {
		if cell := &r.Cells[min(i, len(r.Cells)-1)]; v.Text != "" {
			cell.Kind, cell.Pos, cell.Text = IsText, v.Pos, doc.Join(", ", cell.Text, doc.Literal(v.Text, v.Pos))
		}
	}
}

// fits reports whether a row is a list with a cell for each column.
func (r *decoder) fits(row source.Field) bool {
	if !row.Is(source.Array) {
		row.Errorf("wrong-type", "a row must be a list of cells").Hintf("put it in brackets: [%s]", row.Pos().Raw())
		return false
	}
	cells := row.Value.Items
	if len(cells) == len(r.Columns) {
		return true
	}
	found := row.Errorf("row-length", "this row has %s, but the table has %s", diag.Count(len(cells), "cell"), diag.Count(len(r.Columns), "column"))
	if len(cells) < len(r.Columns) {
		found.Hintf(`type "-" for an empty cell`)
		return false
	}
	found.Hintf("remove a cell, or add a heading to \"columns\"")
	for i, cell := range cells[1:] {
		if before := cells[i]; before.Kind == source.Integer && cell.Kind == source.Integer && len(cell.Text) == 3 && cell.Pos.Start == before.Pos.End+1 {
			found.Hintf(`a number with a comma needs quotes: "%s,%s"`, before.Text, cell.Text)
		}
	}
	return false
}

func (r *decoder) row(row *Row, values []*source.Value) {
	if r.Role == Chances {
		if row.Dice = r.gridDice; r.diceColumn >= 0 {
			cell := &row.Cells[r.diceColumn]
			if r.cell(cell, values[r.diceColumn], &r.Columns[r.diceColumn]); cell.Kind == IsDice {
				row.Dice = r.rollable(cell.Dice(), cell.Pos)
			} else if cell.Kind == IsEmpty {
				r.d.Errorf(cell.Pos, "bad-dice", "this row needs its dice")
			}
		}
		if r.scale = dice.Plain; row.Dice != nil {
			r.scale = row.Dice.Scale()
		}
	}
	for i, value := range values {
		if i != r.diceColumn {
			r.cell(&row.Cells[i], value, &r.Columns[i])
		}
	}
	if first := &row.Cells[0]; first.Kind == IsRange {
		row.Range = first.Range()
	} else if first.Kind == IsEmpty && r.Role == Weighted {
		r.d.Errorf(first.Pos, "bad-value", "this row needs a weight")
		r.Whole = false
	}
}

// weigh makes the weights whole numbers, so that a roll is exact.
func (r *decoder) weigh() {
	const finest = 10_000
	scale := 1.0
	for _, row := range r.Rows {
		for n := row.Cells[0].Number; scale < finest && math.Abs(n*scale-math.Round(n*scale)) > 1e-9; {
			scale *= 10
		}
	}
	sum := 0.0
	for _, row := range r.Rows {
		n := row.Cells[0].Number * scale
		if sum += math.Round(n); sum > dice.MaxTotal || math.Abs(n-math.Round(n)) > 1e-6 || n > 0 && n < 0.5 {
			r.d.Errorf(row.Cells[0].Pos, "limit", "weights may have four decimal places, and add up to %d without the point", dice.MaxTotal)
			r.Whole, r.running = false, nil
			return
		}
		row.Weight = int(math.Round(n))
		r.running = append(r.running, int(sum))
	}
	if !r.Whole {
		r.running = nil
	}
}
