// Package sheet lays out character sheets, and packs of them.
package sheet

import (
	"math"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/rules/recipe"
)

// fitting is one way to set a sheet.
type fitting struct {
	// scale is beside the page's own, and pitch the distance between ruled lines.
	scale, pitch float64
	mostSpare    int
	tight        bool
}

// fittings go from the roomiest to the smallest: spare lines and air go before type does.
var fittings = []fitting{
	{1, 18, recipe.MaxBoxRows, false}, {1, 18, 1, false}, {1, 16, 1, true}, {0.94, 15.5, 1, true},
	{0.88, 15, 1, true}, {0.82, 15, 0, true}, {0.75, 14.5, 0, true},
}

// roomyFittings is how many of them a sheet tries before it takes a second page that it has asked for.
const roomyFittings = 4

// continuing is how a sheet is set once it is known to need another page.
var continuing = fitting{0.94, 16, 2, true}

// page is the room that sheets are set in.
type page struct {
	width, height float64
	// room is the page inside its margins and above its foot.
	room frame.Rect
	// scale is that of a sheet that needs no shrinking.
	scale float64
	pos   diag.Pos
}

func newPage(width, height, foot float64, pos diag.Pos) page {
	const fullMargin, leastMargin = 36.0, 18.0
	// Smaller paper gets smaller type, but not in proportion, so a sheet is laid out afresh for it.
	const leastScale, mostScale, shrinking, nearlyFull = 0.68, 1.3, 0.55, 0.03
	size := math.Sqrt(width * height / (paper.Letter.Width * paper.Letter.Height))
	margin := max(leastMargin, min(fullMargin, math.Round(fullMargin*size)))
	p := page{width: width, height: height, scale: max(leastScale, min(math.Pow(size, shrinking), mostScale)), pos: pos}
	if math.Abs(p.scale-1) < nearlyFull {
		p.scale = 1
	}
	below := footGap + max(margin, foot+leastMargin)
	p.room = frame.Rect{X: margin, Y: margin, W: width - 2*margin, H: height - margin - below}
	return p
}

// part is a sheet, or those of its boxes that stand before or after a page break.
type part struct {
	sheet *recipe.Sheet
	// later is set after the break.
	later bool
	// code is nil if the sheet has no address.
	code *qrCode
}

// layout is a part measured in one fitting.
type layout struct {
	part
	pen           *pen
	fitting       fitting
	width, height float64
	boxes         []*box
}

// measure measures a part. kept is nil, or has what the pen recalls of each box.
func (p *pen) measure(what part, kept []*keptBox, on page, how fitting) *layout {
	p.scale, p.pitch, p.tight = on.scale*how.scale, how.pitch, how.tight
	l := &layout{part: what, pen: p, fitting: how, width: on.room.W / p.scale, height: on.room.H / p.scale}
	l.boxes = make([]*box, len(what.sheet.Boxes))
	for i := range l.boxes {
		if kept != nil && kept[i] != nil {
			l.boxes[i] = l.keptBox(kept[i])
		} else {
			l.boxes[i] = l.box(&what.sheet.Boxes[i])
		}
	}
	// Headings over lines end level, so that the lines do too.
	for _, b := range l.boxes {
		for _, other := range l.boxes {
			if other.Row == b.Row && len(b.Title) > 0 && len(other.Title) > 0 && b.ruled() && other.ruled() {
				b.head[0].height = max(b.head[0].height, other.head[0].height)
			}
		}
	}
	return l
}

// takeSpareLines changes to a fitting that differs only in its spare lines, which needs no measuring, and reports whether it does.
func (l *layout) takeSpareLines(how fitting) bool {
	if l.fitting.mostSpare = how.mostSpare; l.fitting != how {
		return false
	}
	for _, b := range l.boxes {
		b.limitSpare(how.mostSpare)
	}
	return true
}

func (l *layout) box(b *recipe.Box) *box {
	x, width := l.across(b)
	return l.pen.box(b, x, width, l.fitting.mostSpare, 0)
}

// across returns where a box stands across the sheet.
func (l *layout) across(b *recipe.Box) (x, width float64) {
	gap := min(gutter, l.width/float64(3*l.sheet.Grid))
	step := (l.width + gap) / float64(l.sheet.Grid)
	return step * float64(b.Column), step*float64(b.Width) - gap
}

// pages sets a sheet on one page if any fitting allows, and else on as many as it takes.
// The frames are in true points. They are nil after a fault has been reported.
func (p *pen) pages(what part, on page) []*frame.Frame {
	starts := func(when recipe.NewPage) int {
		return 1 + slices.IndexFunc(what.sheet.Boxes[min(1, len(what.sheet.Boxes)):], func(b recipe.Box) bool { return b.NewPage == when })
	}
	tries, at := fittings, starts(recipe.Always)
	if at > 0 {
		tries = nil
	} else if at = starts(recipe.IfNeeded); at > 0 {
		tries = fittings[:roomyFittings]
	}
	if f, sound := p.onePage(what, on, tries); !sound {
		return nil
	} else if f != nil {
		return p.onPaper(on, f)
	}
	if at > 0 {
		front, back := what, part{later: true}
		front.sheet, back.sheet = what.sheet.Split(at)
		return append(p.pages(front, on), p.pages(back, on)...)
	}
	frames := p.measure(what, nil, on, continuing).continued()
	if frames == nil {
		p.Diags.Errorf(on.pos, "no-fit", "a part of the sheet is too tall for a page of %.0f by %.0f pt", on.width, on.height).
			Hintf("use larger paper or fewer sheets to a page; a long text belongs in a box's text or a list, which can continue")
	}
	return p.onPaper(on, frames...)
}

// onePage draws a part in the first of some fittings that holds it, or gives nil.
func (p *pen) onePage(what part, on page, tries []fitting) (f *frame.Frame, sound bool) {
	const hopeless = 1.35 // so much over, and the next fitting is sure to fail too
	var l *layout
	kept := p.recalled(what.sheet.Boxes)
	for i := 0; i < len(tries); i++ {
		if how := tries[i]; l == nil || !l.takeSpareLines(how) {
			l = p.measure(what, kept, on, how)
		}
		if i == 0 && l.cramped(on.pos) {
			return nil, false
		}
		head, g := l.head(), newGrid(l.boxes, p)
		need := head.height + g.height()
		if need <= l.height {
			f := frame.New(l.width, l.height)
			f.Children = make([]frame.Child, 0, 2*len(l.boxes)+1)
			head.draw(layers{f, f}, frame.Rect{W: l.width, H: head.height})
			g.grow(l.height-need, what.later)
			g.draw(f, head.height)
			return f, true
		}
		if i == 0 && need > hopeless*l.height {
			i++
		}
	}
	return nil, true
}

// onPaper scales frames that have just been drawn, and puts each within a page's margins.
func (p *pen) onPaper(on page, frames ...*frame.Frame) []*frame.Frame {
	p.smallest = min(p.smallest, p.scale)
	for i, f := range frames {
		frames[i] = frame.New(on.width, on.height)
		frames[i].Add(frame.Child{X: on.room.X, Y: on.room.Y, Frame: f, Scale: p.scale})
	}
	return frames
}

// cramped reports a box whose parts would be too narrow for even a letter or two each.
func (l *layout) cramped(otherwise diag.Pos) bool {
	const narrowestBox, narrowestPart, narrowestColumn = 36.0, 24.0, 16.0
	for _, b := range l.boxes {
		parts, each := max(1, b.Across), narrowestPart
		if b.Style == recipe.Table {
			parts, each = max(1, len(b.Columns)), narrowestColumn
		}
		if b.Style == recipe.Pips { // they take more lines instead
			parts = 1
		}
		if b.width < max(narrowestBox, float64(parts)*each) {
			l.pen.Diags.Errorf(b.Pos.Or(otherwise), "no-fit", "this box is %.0f pt wide, which is too narrow for %s", b.width*l.pen.scale, diag.Count(parts, "column")).
				Hintf("raise its width, put fewer across, or use larger paper")
			return true
		}
	}
	return false
}
