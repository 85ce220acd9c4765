package packing

import (
	"math"
	"slices"
)

// widestStrip is the most width, at scale 1, that longestRun boxes are sure to fill.
const widestStrip = 1400

// fitStrips treats a poster as several upright strips, each a panel of its own.
// It returns nil for panels of ordinary width, and where boxes must be on certain panels.
func (j *Job) fitStrips() *Plan {
	strips := int(math.Ceil(j.Width / j.ScaleFor(0.88) / widestStrip))
	bound := func(b Box) bool { return b.Pin != 0 || b.Wish != 0 || b.Follows }
	if strips < 2 || len(j.Boxes) <= longestRun*len(j.Heights) || slices.ContainsFunc(j.Boxes, bound) {
		return nil
	}
	narrow := *j
	narrow.Width, narrow.Heights, narrow.Titled = (j.Width+j.Gutter)/float64(strips)-j.Gutter, nil, false
	for _, height := range j.Heights {
		narrow.Heights = append(narrow.Heights, slices.Repeat([]float64{height}, strips)...)
	}
	plan := narrow.fitPanels()
	if plan != nil {
		plan.strips = strips
	}
	return plan
}

// joinStrips puts the places of each panel's strips side by side.
func (p *Plan) joinStrips(strips [][]Place) [][]Place {
	if p.strips < 2 {
		return strips
	}
	panels := make([][]Place, len(strips)/p.strips)
	for n, places := range strips {
		for _, place := range places {
			place.X += float64(n%p.strips) * (p.job.Width + p.job.Gutter)
			panels[n/p.strips] = append(panels[n/p.strips], place)
		}
	}
	return panels
}
