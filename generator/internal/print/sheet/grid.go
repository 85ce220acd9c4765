package sheet

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

// grid is some whole rows of a sheet's grid.
type grid struct {
	boxes []*box
	pitch float64
	// first is the sheet's row that heights starts at, and gaps holds the gap below each row.
	first         int
	heights, gaps []float64
}

func newGrid(boxes []*box, p *pen) *grid {
	g := &grid{boxes: boxes, pitch: p.pitch}
	if len(boxes) == 0 {
		return g
	}
	g.first = boxes[0].Row
	rows := 0
	for _, b := range boxes {
		rows = max(rows, b.Row+b.Down-g.first)
	}
	g.heights, g.gaps = make([]float64, rows), slices.Repeat([]float64{p.of(rowGap)}, rows)
	g.gaps[rows-1] = 0
	for _, b := range boxes {
		row := b.Row - g.first
		if b.Down == 1 {
			g.heights[row] = max(g.heights[row], b.height())
		} else if b.ruled() && !b.Band { // a gap of one line keeps its lines level with its neighbours'
			copy(g.gaps[row:row+b.Down-1], slices.Repeat([]float64{p.pitch}, b.Down))
		}
	}
	// A ruled heading has air of its own above it.
	for row := 1; row < rows; row++ {
		if g.gaps[row-1] != p.pitch && !slices.ContainsFunc(boxes, func(b *box) bool { return b.Row-g.first == row && (b.Band || len(b.head) == 0) }) {
			g.gaps[row-1] -= p.of(headingAir)
		}
	}
	for _, b := range boxes {
		if _, room := g.extent(b); room < b.height() {
			g.heights[b.Row+b.Down-1-g.first] += b.height() - room
		}
	}
	return g
}

// extent returns where a box starts and how tall its place is.
func (g *grid) extent(b *box) (y, height float64) {
	for row := range b.Row + b.Down - g.first {
		if row < b.Row-g.first {
			y += g.heights[row] + g.gaps[row]
		} else {
			height += g.heights[row] + g.gaps[row]
		}
	}
	return y, height - g.gaps[b.Row+b.Down-1-g.first]
}

func (g *grid) height() float64 {
	height := 0.0
	for row := range g.heights {
		height += g.heights[row] + g.gaps[row]
	}
	return height
}

// grow deals spare room, a line at a time, to the lowest rows whose boxes take
// lines: those that ask for some, or with unasked any that are ruled. What is less
// than a line widens the gaps above them.
func (g *grid) grow(spare float64, unasked bool) {
	var rows []int
	for row := len(g.heights) - 1; row >= 0; row-- {
		wants, takes := false, true
		for _, b := range g.boxes {
			if b.Row-g.first <= row && row < b.Row+b.Down-g.first {
				wants, takes = wants || b.Lines > 0 || unasked && b.ruled(), takes && b.ruled()
			}
		}
		if wants && (takes || rows == nil) {
			rows = append(rows, row)
		} else if rows != nil {
			break
		}
	}
	if rows == nil {
		return
	}
	for n := 0; spare >= g.pitch; n++ {
		g.heights[rows[n%len(rows)]] += g.pitch
		spare -= g.pitch
	}
	const mostAdded = 4 // to each gap
	top := rows[len(rows)-1]
	for row := range top {
		g.gaps[row] += min(mostAdded, spare/float64(top))
	}
}

func (g *grid) draw(f *frame.Frame, top float64) {
	for _, b := range g.boxes {
		y, height := g.extent(b)
		b.drawIn(f, top+y, height)
	}
}

func (b *box) drawIn(f *frame.Frame, y, height float64) {
	to := b.drawn(height)
	f.Place(b.x, y, to.form)
	f.Place(b.x, y, to.ink)
}
