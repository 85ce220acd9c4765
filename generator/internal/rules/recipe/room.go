package recipe

import (
	"slices"
	"sync"

	"github.com/rulepress/rulepress/generator/internal/doc"
)

// sheetRoom holds a sheet's boxes, rows and cells, each kind together, so that the next sheet of a pack can use it again.
type sheetRoom struct {
	boxes []Box
	rows  [][]doc.Text
	cells []doc.Text
	// taken counts the rows that earlier boxes have.
	taken int
}

var idleRooms = sync.Pool{New: func() any { return &sheetRoom{} }}

func newSheetRoom() *sheetRoom {
	r, _ := idleRooms.Get().(*sheetRoom)
	r.rows, r.cells, r.taken = r.rows[:0], r.cells[:0], 0
	return r
}

// Release ends the use of the sheet's Boxes, which spares the garbage collector where many are filled. Their texts stay good.
func (s *Sheet) Release() {
	idleRooms.Put(s.room)
	s.Boxes, s.room = nil, nil
}

// boxesFor returns an empty list with room for n boxes.
func (r *sheetRoom) boxesFor(n int) []Box {
	r.boxes = slices.Grow(r.boxes[:0], n)
	return r.boxes
}

// row returns n empty cells.
func (r *sheetRoom) row(n int) []doc.Text {
	start := len(r.cells)
	r.cells = append(r.cells, make([]doc.Text, n)...)
	return slices.Clip(r.cells[start:])
}

// boxRows returns the rows of the box in hand.
func (r *sheetRoom) boxRows() [][]doc.Text { return slices.Clip(r.rows[r.taken:]) }

// takeRows ends the box in hand, and returns its rows or nil.
func (r *sheetRoom) takeRows() [][]doc.Text {
	rows := r.boxRows()
	if r.taken = len(r.rows); len(rows) == 0 {
		return nil
	}
	return rows
}
