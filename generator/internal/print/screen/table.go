package screen

import (
	"math"

	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/packing"
	"github.com/rulepress/rulepress/generator/internal/print/table"
	"github.com/rulepress/rulepress/generator/internal/print/text"
)

// How much worse than the plain one each form of a table reads.
const squeezedCost, sidewaysCost, hyphensCost, headInBandCost = 3.0, 1.0, 0.8, 0.3

// tablePiece is a table in each of the shapes that suit it.
type tablePiece struct {
	setter       *text.Setter
	table        *table.Table
	room         room
	shapes       []tableShape
	packingForms []packing.Form
}

type tableShape struct {
	measured *table.Measured
	up       int
}

func newTablePiece(s *text.Setter, measured *table.Measured, r room) *tablePiece {
	t := measured.Table
	p := &tablePiece{setter: s, table: t, room: r}
	p.addParts(measured, 0)
	if _, snug, full := measured.Widths(1); r.hyphens && snug < full {
		hyphenated := *t
		hyphenated.Hyphenate = true
		p.addParts(table.Measure(s, &hyphenated, nominal), hyphensCost)
	}
	if moved := t.HeadInBand(); moved != nil {
		m := table.Measure(s, moved, nominal)
		if _, snug, _ := m.Widths(1); max(snug, m.BandWidth()) <= r.widest {
			p.add(m, 1, max(snug, m.BandWidth()), headInBandCost)
		}
	}
	if sideways := t.Sideways(); sideways != nil {
		turned := table.Measure(s, sideways, nominal)
		if _, _, full := turned.Widths(1); full <= r.widest {
			p.add(turned, 1, full, sidewaysCost)
		}
	}
	return p
}

// addParts adds a table whole, and in each number of parts side by side that suits it.
func (p *tablePiece) addParts(m *table.Measured, cost float64) {
	const fewestRows, mostUp = 5, 8 // in each part of a table set two-up or more
	// The shorter the parts, the less there is to gain by parting them: this is the cost for parts of one row.
	const partedCost = 3
	least, snug, _ := m.Widths(1)
	p.add(m, 1, snug, cost)
	if snug > p.room.legible && least < snug {
		p.add(m, 1, least, cost+squeezedCost)
	}
	// A table of many columns is read across, and two of it side by side would be taken for one.
	fewest := max(fewestRows, 2*len(m.Table.Columns)-2)
	for up := 2; up <= mostUp && m.Rows() >= fewest*up+2*(up-2); up++ {
		if _, snug, _ := m.Widths(up); snug <= p.room.widest {
			p.add(m, up, snug, cost+partedCost*float64(up)/float64(m.Rows()))
		}
	}
}

func (p *tablePiece) add(m *table.Measured, up int, narrowest, cost float64) {
	// A little air between the columns is no waste, and nor is room for prose to grow from snug to a full line.
	const air, growth = 1.1, longestLine - 16*nominal
	_, snug, full := m.Widths(up)
	p.shapes = append(p.shapes, tableShape{m, up})
	p.packingForms = append(p.packingForms, packing.Form{
		Steps: packing.Curve(narrowest, p.room.widest, func(width float64) float64 { return m.HeightAt(width, up) }),
		Full:  air * max(snug, min(full, snug+float64(up)*growth)),
		Rows:  math.Ceil(float64(m.Rows())/float64(up)) + 0.5,
		Cost:  cost,
	})
}

func (p *tablePiece) forms() []packing.Form { return p.packingForms }

func (p *tablePiece) at(form int, width float64) *table.Fitted {
	return p.shapes[form].measured.At(width, p.shapes[form].up)
}

func (p *tablePiece) draw(form int, w, h float64) *frame.Frame {
	return p.at(form, w).Draw(0, len(p.table.Rows), h)
}

func (p *tablePiece) weights() []float64 {
	m := p.shapes[0].measured
	_, snug, _ := m.Widths(1)
	fitted := m.At(max(snug, p.room.legible/2), 1)
	weights := make([]float64, m.Rows())
	for r := range weights {
		weights[r] = fitted.RowHeight(r) + fitted.GroupHeight(r, 0)
	}
	return weights
}

func (p *tablePiece) part(from, to int) piece {
	return newTablePiece(p.setter, table.Measure(p.setter, p.table.Part(from, to), nominal), p.room)
}
