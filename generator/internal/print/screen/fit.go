package screen

import (
	"math"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/print/packing"
)

const (
	// aboutTen is the least scale of a screen that may take as many panels as it needs.
	aboutTen = 0.975
	// manyPanels is where a screen has become a book of tables.
	manyPanels = 8
)

// fitter finds a plan for boxes on panels of one size.
type fitter struct {
	boxes []box
	// width and height are the room on a panel, less what its foot takes.
	width, height float64
	foot          *foot
	least, most   float64 // scale
	titled, tidy  bool
}

// fitting is boxes, some perhaps split, with their plan.
type fitting struct {
	boxes  []box
	panels int
	plan   *packing.Plan
}

func (f fitter) job(boxes []box, panels int) *packing.Job {
	job := &packing.Job{
		Panels: panels, Width: f.width, Height: f.height, Gutter: gutter,
		MinScale: f.least, MaxScale: f.most, Titled: f.titled, Tidy: f.tidy,
	}
	job.Foot = func(panel int, held []int) float64 {
		marks := make([]int, 0, 16)
		for _, n := range held {
			marks = append(marks, boxes[n].marks...)
		}
		return f.foot.room(marks, panel == job.Panels-1)
	}
	for _, b := range boxes {
		job.Boxes = append(job.Boxes, packing.Box{Forms: b.forms(), Topic: b.topic, Group: b.group, Pin: b.pin, Preferred: b.preferred, Follows: b.follows})
	}
	return job
}

// holds reports whether a panel can hold a box at a scale.
func (f fitter) holds(b box, scale float64) bool {
	return b.height(f.width/scale)*scale <= f.height-f.foot.room(slices.Clone(b.marks), true)
}

// canPlace reports whether enough panels could hold a box, in parts if need be.
func (f fitter) canPlace(b box) bool {
	return f.holds(b, f.least) || len(f.divide(b, f.least, math.MaxInt)) > 1
}

// onPanels returns the best fitting on so many panels, or on as few as will do if that is 0. It may be nil.
func (f fitter) onPanels(panels int) *fitting {
	if panels == 0 {
		return f.asNeeded()
	}
	return f.fit(panels)
}

// fit returns the best fitting on so many panels, or nil.
func (f fitter) fit(panels int) *fitting {
	// A table stays whole if that leaves type of ten points, or costs little.
	const comfortable, little, shrink = 1.0, 0.92, 0.96
	var best *fitting
	try := func(boxes []box, enough float64) {
		if plan := f.job(boxes, panels).Fit(); plan != nil && (best == nil || plan.Scale >= enough*best.plan.Scale) {
			best = &fitting{boxes, panels, plan}
		}
	}
	scale := f.job(f.boxes, panels).ScaleFor(packing.LikelyFill)
	whole := max(f.least, min(scale, comfortable))
	if !slices.ContainsFunc(f.boxes, func(b box) bool { return !f.holds(b, whole) }) {
		try(f.boxes, 0)
		return best
	}
	// How many parts a table needs depends on the scale, and the scale on the parts.
	for count := -1; ; scale = max(f.least, shrink*scale) {
		if boxes := f.split(scale, panels); len(boxes) != count {
			count = len(boxes)
			try(boxes, little)
		}
		if scale <= f.least || count == len(f.boxes) && best != nil || best != nil && scale < little*best.plan.Scale {
			return best
		}
	}
}

// asNeeded returns a fitting on as many panels as type of about ten points needs, or nil.
func (f fitter) asNeeded() *fitting {
	const smallStep, largeStep, longFill = 0.025, 0.1, 0.86
	pinned, rows := 1, 0
	scale := max(f.least, min(aboutTen, f.most))
	for _, b := range f.boxes {
		pinned = max(pinned, b.pin)
		// One wide table holds the whole screen back.
		for scale > f.least && !f.holds(b, scale) && len(f.divide(b, scale, math.MaxInt)) == 1 {
			scale = max(f.least, scale-smallStep)
		}
		if rows++; !f.holds(b, scale) {
			rows += len(f.divide(b, scale, math.MaxInt))
		}
	}
	for {
		at := f
		at.least = scale
		fill := at.job(f.boxes, 1).Fill(scale)
		if fill > manyPanels {
			boxes := at.split(scale, math.MaxInt/2)
			job := at.job(boxes, 0)
			if plan := job.Pour(); plan != nil {
				return &fitting{boxes, job.Panels, plan}
			}
			at.most = max(scale, min(1, f.most)) // no one would miss half a point on so many
			pinned = max(pinned, int(fill/longFill))
		}
		if fitted := at.fewest(pinned, pinned+min(rows, 3+int(2*fill))); fitted != nil || scale <= f.least {
			return fitted
		}
		scale = max(f.least, scale-largeStep) // what must be together may fit when smaller
	}
}

// fewest returns a fitting on as few panels as it can find, trying from least up, or nil.
func (f fitter) fewest(least, most int) *fitting {
	const bestFill = 0.93
	f.tidy = true // another panel is better than scattered topics
	panels := max(least, int(math.Ceil(f.job(f.boxes, 1).Fill(f.least)/bestFill)))
	for ; panels <= most; panels += 1 + panels/20 {
		if fitted := f.fit(panels); fitted != nil {
			return fitted
		}
	}
	return nil
}

// split returns the boxes, with each that is too long for a panel at a scale
// continued over as few as will hold it.
func (f fitter) split(scale float64, panels int) []box {
	var boxes []box
	for _, b := range f.boxes {
		parts := []piece{b.piece}
		if b.group == 0 && !f.holds(b, scale) {
			parts = f.divide(b, scale, panels-max(0, b.pin-1))
		}
		for i, part := range parts {
			b.piece, b.follows = part, i > 0
			boxes = append(boxes, b)
			b.pin = 0
		}
	}
	return boxes
}
