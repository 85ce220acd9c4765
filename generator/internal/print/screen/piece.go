package screen

import (
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/packing"
)

// nominal is the type size at which a screen's pieces are measured. Everything
// in them is in proportion to the type, so one measuring serves every size tried.
const nominal = 10.0

// longestLine is the width past which a line of prose is hard to follow.
const longestLine = 48 * nominal

// piece is anything that a screen shows, at the nominal size.
type piece interface {
	forms() []packing.Form
	// draw fills a frame of the given size, which is known to hold the form.
	draw(form int, w, h float64) *frame.Frame
	// weights says about how tall each of the rows is between which the piece may be split.
	weights() []float64
	// part returns some of those rows as a piece of their own.
	part(from, to int) piece
}

// unsplittable is embedded by the pieces that are never split.
type unsplittable struct{}

func (unsplittable) weights() []float64  { return nil }
func (unsplittable) part(_, _ int) piece { return nil }

// room is what pieces are measured for.
type room struct {
	// widest is the width of a panel, in the nominal size's measure, at the least type allowed. legible
	// is that at the least type worth having; a table wider than that is squeezed.
	widest, legible float64
	// smallest, if not 0, is the least size of heads and notes, in ems.
	smallest float64
	// hyphens lets narrow cells be hyphenated.
	hyphens bool
	// outOfStep lets the parts of a table have rows of unequal height, as a last resort.
	outOfStep bool
}

// box is a piece with what is known of where it belongs.
type box struct {
	piece
	// item is its place in the list of what the screen shows.
	item                         int
	topic, group, pin, preferred int
	// marks are the numbers of its small print.
	marks   []int
	follows bool
}

// height returns the least that the box takes at a width, both at the nominal size. It is infinite if that is too narrow.
func (b box) height(width float64) float64 {
	sized := packing.Box{Forms: b.forms()}
	return sized.Height(width)
}
