package packing

import "math"

// edges names the four cuts around a place.
type edges struct{ left, right, top, bottom int }

// The first cuts of a draft are the panel's sides.
const (
	leftSide = iota
	rightSide
	topSide
	bottomSide
	sides
)

// cut is a line between places. Moving it resizes only the places that touch it.
type cut struct {
	at     float64
	across bool
	cells  []int
}

type cell struct {
	box int
	edges
	cost float64
}

// draft is a layout of one panel. Its sizes include one gutter.
type draft struct {
	*solver
	count float64
	cuts  []cut
	cells []cell
	cost  float64
}

// What is ugly, beside a box whose rows each have four points of padding added.
const (
	strayCost    = 0.7 // a cut in line with no other
	nearMissCost = 0.8 // two cuts almost in line
	nearMiss     = 32.0
	spareCost    = 1.2 // ruled room
	tailCost     = 2.5 // ruled room under a box that would else be stretched too far
	bestPadding  = 1.0 // added to each row
	tailPadding  = 2.5 // added to the rows of such a box
)

func newDraft(s *solver, height float64, boxes int) *draft {
	d := &draft{solver: s, count: float64(boxes), cuts: make([]cut, sides, sides+boxes), cells: make([]cell, 0, boxes)}
	d.cuts[rightSide].at = s.width(s.grid)
	d.cuts[topSide].across, d.cuts[bottomSide] = true, cut{at: height + s.job.Gutter, across: true}
	return d
}

func (d *draft) cutAcross(e edges, height float64) (upper, lower edges) {
	d.cuts = append(d.cuts, cut{at: d.cuts[e.top].at + height, across: true})
	upper, lower = e, e
	upper.bottom, lower.top = len(d.cuts)-1, len(d.cuts)-1
	return upper, lower
}

func (d *draft) cutDown(e edges, width float64) (left, right edges) {
	d.cuts = append(d.cuts, cut{at: d.cuts[e.left].at + width})
	left, right = e, e
	left.right, right.left = len(d.cuts)-1, len(d.cuts)-1
	return left, right
}

func (d *draft) add(box int, e edges) { d.cells = append(d.cells, cell{box: box, edges: e}) }

func (d *draft) size(c *cell) (w, h float64) {
	return d.cuts[c.right].at - d.cuts[c.left].at - d.job.Gutter, d.cuts[c.bottom].at - d.cuts[c.top].at - d.job.Gutter
}

// choose returns the form that looks best in a cell, how much of the cell's
// height it takes, and its cost, which is infinite if no form fits.
func (d *draft) choose(c *cell) (form int, taken, cost float64) {
	const rounding = 1e-6
	w, h := d.size(c)
	weight := 0.5*w*h/d.job.room() + 0.5/d.count
	d.work += 30
	if c.box == d.spare() {
		if w < spareWidth-rounding || h < spareHeight-rounding {
			return 0, 0, math.Inf(1)
		}
		return 0, h, (spareCost + max(0, h/w-1.5)) / d.count // a tall strip is little use to write in
	}
	width, height, cost := w/d.scale+rounding, h/d.scale, math.Inf(1)
	for i := range d.job.Boxes[c.box].Forms {
		f := &d.job.Boxes[c.box].Forms[i]
		least := f.Height(width)
		if least > height+rounding {
			continue
		}
		base, used := f.Cost+d.widthCost(c.box, f, width, least), h
		stretch := ((height-least)/f.Rows - bestPadding) / 4
		total := (base + stretch*stretch) * weight
		if padded := (least + tailPadding*f.Rows) * d.scale; h-padded-d.job.Gutter >= spareHeight && w >= spareWidth {
			tail := tailCost
			if c.bottom != bottomSide {
				tail *= 2 // between tables it looks like a hole
			}
			if tailed := base*weight + tail/d.count; tailed < total {
				total, used = tailed, padded
			}
		}
		if total < cost {
			form, taken, cost = i, used, total
		}
	}
	return form, taken, cost
}

// widthCost says how badly a form, which is so high at the least, reads at a width.
func (d *draft) widthCost(box int, f *Form, width, height float64) float64 {
	wide, cramped := max(0, width/f.Full-1)/0.3, min(max(0, 1-width/f.Full), 0.1)
	wrapped := max(0, height/f.Height(f.Full)-1)
	blank := (width*d.scale+d.job.Gutter)*(height*d.scale+d.job.Gutter)/d.areas[box] - 1
	return wide*wide + 3*cramped + min(3.5*wrapped, 1+wrapped) + 1.5*max(0, blank-0.15)
}

// misalignment returns the cost of cut n's place among the cuts before end.
func (d *draft) misalignment(n, end int) float64 {
	cost := strayCost
	for other := sides; other < end; other++ {
		if other != n && d.cuts[other].across == d.cuts[n].across {
			apart := math.Abs(d.cuts[other].at - d.cuts[n].at)
			if apart < 0.01 {
				return 0
			}
			cost = max(cost, strayCost+nearMissCost*min(1, 2*(1-apart/nearMiss)))
		}
	}
	return cost / d.count
}

func (d *draft) weigh() {
	d.cost = 0
	for i := range d.cells {
		_, _, d.cells[i].cost = d.choose(&d.cells[i])
		d.cost += d.cells[i].cost
	}
	for n := sides; n < len(d.cuts); n++ {
		d.cost += d.misalignment(n, n)
	}
}

// polish slides each cut to where the boxes beside it are evenly padded and it is in line with others.
func (d *draft) polish() {
	for i, c := range d.cells {
		for _, n := range [...]int{c.left, c.right, c.top, c.bottom} {
			d.cuts[n].cells = append(d.cuts[n].cells, i)
		}
	}
	for _, stride := range []float64{24, 8, 3} {
		for n := sides; n < len(d.cuts); n++ {
			for _, way := range [...]float64{stride, -stride} {
				for moved := true; moved; {
					moved = d.slide(n, d.cuts[n].at+way)
				}
			}
			for other := sides; other < len(d.cuts); other++ {
				if apart := math.Abs(d.cuts[other].at - d.cuts[n].at); d.cuts[other].across == d.cuts[n].across && apart > 0 && apart < 50 {
					// Either goes to the other, or they meet half way.
					_ = d.slide(n, d.cuts[other].at) || n < other && d.meet(n, other)
				}
			}
		}
	}
	d.weigh()
}

// local returns the cost that depends on where cut n is.
func (d *draft) local(n int) float64 {
	cost := d.misalignment(n, len(d.cuts))
	for _, i := range d.cuts[n].cells {
		cost += d.cells[i].cost
	}
	return cost
}

func (d *draft) move(n int, to float64) {
	d.cuts[n].at = to
	for _, i := range d.cuts[n].cells {
		_, _, d.cells[i].cost = d.choose(&d.cells[i])
	}
}

// slide moves cut n if that looks better.
func (d *draft) slide(n int, to float64) bool {
	from, before := d.cuts[n].at, d.local(n)
	if d.move(n, to); d.local(n) < before-1e-9 {
		return true
	}
	d.move(n, from)
	return false
}

// meet moves two cuts to the middle between them if that looks better.
func (d *draft) meet(a, b int) bool {
	fromA, fromB, before := d.cuts[a].at, d.cuts[b].at, d.local(a)+d.local(b)-d.misalignment(b, len(d.cuts))
	d.move(a, (fromA+fromB)/2)
	if d.move(b, (fromA+fromB)/2); d.local(a)+d.local(b) < before-1e-9 {
		return true
	}
	d.move(a, fromA)
	d.move(b, fromB)
	return false
}

func (d *draft) places() []Place {
	var places []Place
	for i := range d.cells {
		c := &d.cells[i]
		form, taken, _ := d.choose(c)
		w, h := d.size(c)
		place := Place{Box: c.box, Form: form, X: d.cuts[c.left].at, Y: d.cuts[c.top].at, W: w, H: taken}
		if c.box == d.spare() {
			place.Box = Spare
		}
		if places = append(places, place); taken < h {
			below := taken + d.job.Gutter
			places = append(places, Place{Box: Spare, X: place.X, Y: place.Y + below, W: w, H: h - below})
		}
	}
	return places
}
