package layout

import "github.com/rulepress/rulepress/generator/internal/print/frame"

// What it costs to end a column before a slice. A hole of a tenth of the page costs 100.
const (
	costSection = -30.0 // before a heading
	costLine    = 12.0  // inside a paragraph
	costBox     = 90.0  // inside a callout or code
	costLeadIn  = 250.0 // after a line that ends with a colon
	costNever   = 1e6   // taken only where nothing else fits
)

// slice is a part of a column that is never divided: a line, a row or a picture.
type slice struct {
	// space lies above it, except at the top of a column, and may grow by stretch.
	space, stretch   float64
	height, baseline float64
	// shrink is how much of its height a picture can give up.
	shrink float64
	cost   float64
	// If a column ends before it, that column needs closing more room and the next one opening.
	closing, opening float64

	// draw is given the column's left edge, and the slice's top and height.
	draw  func(f *frame.Frame, x, y, height float64)
	in    *wrapper
	row   int // its place among the slices of its wrapper
	marks []Mark
	notes [][]slice // the footnotes first mentioned in it
	// plates are tables on turned pages, which follow the page that holds the slice.
	plates [][]slice
}

// Mark is a place in flowing text, whose page is known once it is paginated.
type Mark struct {
	// Anchor is what links call it; Title and Level make it a bookmark.
	Anchor, Title string
	Level         int
}

// wrapper is drawn once behind each unbroken stretch of the slices inside it:
// a callout's box, or a table's head and rows.
type wrapper struct {
	outer            *wrapper
	closing, opening float64
	count            int
	// draw is given the column's left edge, the room taken and the rows that lie in it.
	draw func(f *frame.Frame, x, top, bottom float64, from, to int)
}

// galley gathers slices for one width.
type galley struct {
	slices []slice
	// left and width are the room inside whatever lists and quotes are open.
	left, width float64
	in          *wrapper
	next        slice // what the next slice inherits: its space, cost and marks
}

// skip asks for space before the next slice. Neighbouring spaces do not add up.
func (g *galley) skip(space, stretch float64) {
	if n := len(g.slices); n > 0 && g.next.cost >= costNever && g.next.stretch < 0 {
		return
	}
	g.next.space, g.next.stretch = max(g.next.space, space), max(g.next.stretch, stretch)
}

// hold keeps the next slice with the last, exactly this far below it.
func (g *galley) hold(space float64) {
	g.next.space, g.next.stretch, g.next.cost = space, -1, costNever
}

// discourage makes ending a column before the next slice cost at least this much.
func (g *galley) discourage(cost float64) { g.next.cost = max(g.next.cost, cost) }

func (g *galley) mark(marks ...Mark) { g.next.marks = append(g.next.marks, marks...) }

func (g *galley) add(s slice) {
	s.space, s.stretch, s.cost, s.marks = g.next.space, max(0, g.next.stretch), g.next.cost, g.next.marks
	if s.in = g.in; s.in != nil {
		s.row = s.in.count
	}
	for w := g.in; w != nil; w = w.outer {
		if w.count > 0 {
			s.closing, s.opening = s.closing+w.closing, s.opening+w.opening
		}
		w.count++
	}
	g.slices, g.next = append(g.slices, s), slice{}
}

// inside sets what fill adds within w, which may be nil, and in from both sides.
func (g *galley) inside(w *wrapper, left, right float64, fill func()) {
	outer := g.in
	if w != nil {
		w.outer, g.in = outer, w
	}
	g.left, g.width = g.left+left, g.width-left-right
	fill()
	g.left, g.width, g.in = g.left-left, g.width+left+right, outer
}

// strip is the slices that make one column of a page.
type strip struct {
	all      []slice
	from, to int
}

func (c strip) slices() []slice { return c.all[c.from:c.to] }

func (c strip) height() float64 {
	if c.from == c.to {
		return 0
	}
	height := c.all[c.from].opening - c.all[c.from].space
	for i := range c.slices() {
		height += c.all[c.from+i].space + c.all[c.from+i].height
	}
	if c.to < len(c.all) {
		height += c.all[c.to].closing
	}
	return height
}

// give returns how much the column can grow and shrink.
func (c strip) give() (stretch, shrink float64) {
	for i := c.from; i < c.to; i++ {
		if shrink += c.all[i].shrink; i > c.from {
			stretch += c.all[i].stretch
		}
	}
	return stretch, shrink
}

// draw sets the column at x, y. Pictures shrink if it is taller than room; with
// flush, spaces grow to fill the room if they can.
func (c strip) draw(f *frame.Frame, x, y, room float64, flush bool) {
	if c.from == c.to {
		return
	}
	var grow, squeeze float64
	stretch, shrink := c.give()
	if slack := room - c.height(); slack < 0 && shrink > 0 {
		squeeze = min(1, -slack/shrink)
	} else if flush && slack > 0 && slack <= 1.5*stretch {
		grow = slack / stretch
	}
	slices := c.slices()
	tops := make([]float64, len(slices))
	heights := make([]float64, len(slices))
	y += slices[0].opening
	for i := range slices {
		if i > 0 {
			y += slices[i].space + grow*slices[i].stretch
		}
		tops[i], heights[i] = y, slices[i].height-squeeze*slices[i].shrink
		y += heights[i]
	}
	drawn := map[*wrapper]bool{}
	for i := range slices {
		s := &slices[i]
		c.drawWrappers(f, x, s.in, i, tops, heights, drawn)
		if s.draw != nil {
			s.draw(layer(f), x, tops[i], heights[i])
		}
		for _, m := range s.marks {
			f.Marks = append(f.Marks, frame.Mark{Y: max(0, tops[i]-6), Anchor: m.Anchor, Title: m.Title, Level: m.Level})
		}
	}
}

// layer returns a frame that covers f and is painted after all that f holds so far.
func layer(f *frame.Frame) *frame.Frame {
	if n := len(f.Children); n > 0 {
		if last := f.Children[n-1].Frame; len(last.Children) == 0 && last.W == f.W && last.H == f.H {
			return last
		}
	}
	top := frame.New(f.W, f.H)
	f.Place(0, 0, top)
	return top
}

// drawWrappers draws those of w and the wrappers around it that begin at the column's slice i.
func (c strip) drawWrappers(f *frame.Frame, x float64, w *wrapper, i int, tops, heights []float64, drawn map[*wrapper]bool) {
	if w == nil || drawn[w] {
		return
	}
	c.drawWrappers(f, x, w.outer, i, tops, heights, drawn)
	drawn[w] = true
	last := i
	for c.from+last+1 < c.to && w.holds(&c.all[c.from+last+1]) {
		last++
	}
	top, bottom := tops[i], tops[last]+heights[last]
	if i == 0 && c.from > 0 && w.holds(&c.all[c.from-1]) {
		top -= c.all[c.from].opening
		for outer := w.outer; outer != nil; outer = outer.outer {
			top += outer.opening
		}
	}
	if c.from+last+1 == c.to && c.to < len(c.all) && w.holds(&c.all[c.to]) {
		for inner := c.all[c.to].in; inner != w.outer; inner = inner.outer {
			if inner.holds(&c.all[c.to-1]) {
				bottom += inner.closing
			}
		}
	}
	w.draw(layer(f), x, top, bottom, c.all[c.from+i].row, c.all[c.from+last].row+1)
}

func (w *wrapper) holds(s *slice) bool {
	for in := s.in; in != nil; in = in.outer {
		if in == w {
			return true
		}
	}
	return false
}
