package sheet

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/table"
	"github.com/rulepress/rulepress/generator/internal/print/text"
	"github.com/rulepress/rulepress/generator/internal/rules/recipe"
)

const (
	// headsHeight is the least height of a table's heads, and headsPadding what it has beyond their text.
	headsHeight, headsPadding = 13.0, 4.0
	// widestScores is the width up to which a banded table of scores has its figures at its right edge.
	widestScores = 200
	// rowGive is how much taller a row that is not ruled may be drawn.
	rowGive = 12
)

// fitTable returns a box's rows as a table, in smaller type if that keeps them from wrapping or room is short.
func (b *box) fitTable() *table.Fitted {
	p := b.pen
	// Labels with one figure each and no heads are scores. On ruled lines they stay by their labels.
	scores := !b.HasHeads() && !slices.ContainsFunc(b.Columns[min(1, len(b.Columns)):], func(c recipe.Column) bool { return !c.Figures })
	t := &table.Table{Columns: make([]table.Column, len(b.Columns)), Rows: make([]table.Row, len(b.Rows))}
	for c, column := range b.Columns {
		t.Columns[c] = table.Column{Head: column.Head, Align: doc.AlignLeft, Bold: column.Figures}
		if column.Figures && scores {
			t.Columns[c].Align = doc.AlignRight
		} else if column.Figures {
			t.Columns[c].Align = doc.AlignCenter
		}
	}
	for r, cells := range b.Rows {
		t.Rows[r].Cells = cells
	}
	measure := func(size float64) *table.Measured {
		figures := size + 0.5
		if scores {
			figures = quarterBelow(p.of(scoreSize) * size / bodySize)
		}
		t.Ruled = &table.Ruled{
			Head: p.style(asLabel, p.small()), Words: p.style(asBody, size), Figures: p.style(asFigure, figures),
			Shape: p.setInTable, Spread: !scores || b.Band && b.width <= widestScores,
		}
		return table.Measure(p.Setter, t, size)
	}
	measured := measure(bodySize)
	if _, _, full := measured.Widths(1); full > b.width && (p.tight || full*leastBodySize/bodySize <= b.width) {
		measured = measure(max(leastBodySize, quarterBelow(bodySize*b.width/full)))
	}
	return measured.At(b.width, 1)
}

// setInTable is pen.set for one of a table's three styles.
func (p *pen) setInTable(t doc.Text, style text.Style) *text.Text {
	switch {
	case style.Caps:
		return p.set(t, asLabel, style.Size)
	case style.Emphasis == doc.Bold:
		return p.set(t, asFigure, style.Size)
	}
	return p.set(t, asBody, style.Size)
}

// tableRows sets rows on ruled lines under their heads. With a band and no heads they are striped instead.
func (b *box) tableRows() {
	p, fitted := b.pen, b.fitTable()
	if b.table = fitted; b.HasHeads() {
		b.head = append(b.head, b.tableHeads())
	}
	striped, give := b.Band && !b.HasHeads() && p.Theme.Tints, 0.0
	if !b.ruled() {
		give = rowGive
	}
	for n, cells := range b.Rows {
		b.addRow(row{
			lines: fitted.Lines(n), line: text.Leading * fitted.Em, give: give,
			back: func(to layers, r frame.Rect, _, last bool) {
				if striped && n%2 == 1 {
					p.tint(to.form, r)
				} else if last && (!striped || n == len(b.Rows)-1 && b.Lines > 0) {
					p.hairline(to.form, 0, r.Bottom(), r.W)
				}
			},
			whole: func(ink *frame.Frame, r frame.Rect, top float64) {
				for c := range cells {
					into := ink
					if c > 0 || b.HasHeads() { // with no heads, the first column labels the rest
						into = b.enterCell(ink, r, c, cells)
					}
					fitted.DrawCell(into, n, c, 0, top)
				}
			},
			part: func(ink *frame.Frame, line int, top float64) { fitted.DrawLine(ink, n, line, top) },
		})
	}
}

// enterCell is pen.enter for column c of the row in r. cells is nil on a spare line.
func (b *box) enterCell(ink *frame.Frame, r frame.Rect, c int, cells []doc.Text) *frame.Frame {
	if !b.pen.fillable {
		return ink
	}
	e := entry{name: b.Columns[c].Head, size: b.table.Em}
	if r.X, r.W, e.align = b.table.Column(c); b.Columns[c].Figures {
		r = padded(r, -bandPadding) // a figure may gain a digit
	}
	if cells != nil {
		if e.value = cells[c]; len(e.name) == 0 {
			e.name = cells[0]
		}
	}
	return b.pen.enter(ink, r, e)
}

func (b *box) tableHeads() strip {
	p, tall := b.pen, b.table.HeadTextHeight()
	height := max(headsHeight, tall+headsPadding)
	if !b.Band {
		height = max(height, p.pitch)
	}
	return strip{height: height, keep: true, draw: func(to layers, r frame.Rect) {
		if b.Band && p.Theme.Tints {
			p.tint(to.form, r)
		} else {
			p.hairline(to.form, 0, r.Bottom(), r.W)
		}
		b.table.DrawHeads(to.ink, 0, r.Bottom()-(r.H-tall)/2)
	}}
}
