package booklet

import (
	"math"

	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/pdf"
	"github.com/rulepress/rulepress/generator/internal/print/press"
)

// sheetPages is how many pages a folded sheet holds.
const sheetPages = 4

// foldOrder returns the pages, counted from 1, on the left and right of each
// side of each sheet: for eight pages, 8,1 2,7 6,3 4,5.
func foldOrder(pages int) [][2]int {
	pages = (pages + sheetPages - 1) / sheetPages * sheetPages
	var sides [][2]int
	for first := 1; first < pages/2; first += 2 {
		sides = append(sides, [2]int{pages + 1 - first, first}, [2]int{first + 1, pages - first})
	}
	return sides
}

// fold sets pages two to a side, with no bleed. Those that make up the last sheet are ruled for notes.
func (b *booklet) fold(info pdf.Info) *press.Document {
	sheet := paper.Size{Width: 2 * b.sheet.Width, Height: b.sheet.Height}
	for _, name := range []string{"a3", "a4", "a5"} {
		// The A sizes are rounded to a millimetre, so two A5 are not quite an A4.
		if known, _ := paper.Parse(name + " landscape"); math.Abs(known.Width-sheet.Width)+math.Abs(known.Height-sheet.Height) < 4 {
			sheet = known
		}
	}
	sides, draw := foldOrder(len(b.leaves)), b.drawer(0)
	return &press.Document{Count: len(sides), Info: info, Page: func(n int) *frame.Frame {
		side := frame.New(sheet.Width, sheet.Height)
		for half, number := range sides[n] {
			l := leaf{kind: notesLeaf}
			if number <= len(b.leaves) {
				l = b.leaves[number-1]
			}
			l.unmarked = true // in this order, bookmarks would only mislead
			side.Place(side.W/2+float64(half-1)*b.sheet.Width, 0, draw(number, l))
		}
		return side
	}}
}
