package screen

import (
	"cmp"
	"math"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/packing"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/print/text"
)

func near(a, b float64) bool { return math.Abs(a-b) < 0.01 }

// spareToTheRight reports whether two places are both spare, and only a gutter parts the second from the first's right side.
func spareToTheRight(left, right packing.Place) bool {
	return left.Box == packing.Spare && right.Box == packing.Spare &&
		near(left.X+left.W+gutter, right.X) && max(left.Y, right.Y) < min(left.Y+left.H, right.Y+right.H)
}

// joinSpare makes one place of spare ones that stand level, side by side.
func joinSpare(places []packing.Place) []packing.Place {
	for i, left := range places {
		for j, right := range places {
			if spareToTheRight(left, right) && near(left.Y, right.Y) && near(left.H, right.H) {
				places[i].W += gutter + right.W
				return joinSpare(slices.Delete(places, j, j+1))
			}
		}
	}
	return places
}

// needsHead reports whether a spare place is the tallest of those that run on from it to either side.
func needsHead(place packing.Place, places []packing.Place) bool {
	run := []packing.Place{place}
	for i := 0; i < len(run); i++ {
		for _, other := range places {
			if (spareToTheRight(run[i], other) || spareToTheRight(other, run[i])) && !slices.Contains(run, other) {
				run = append(run, other)
			}
		}
	}
	return place == slices.MaxFunc(run, func(a, b packing.Place) int { return cmp.Or(cmp.Compare(a.H, b.H), cmp.Compare(b.X, a.X)) })
}

// roomForNotes returns a spare place, ruled to write in, at its size on the paper.
func roomForNotes(s *text.Setter, w, h, size float64, headed bool) *frame.Frame {
	const headHeight, ruleWeight = 1.6, 0.66 // in ems, and of the theme's heavy rule
	out := frame.New(w, h)
	if !headed {
		ruleLines(out, s, 0)
		return out
	}
	size = min(size, w/5, h/3)
	press.Shortened(s, s.Theme.Words.Text("print.notes"), text.Style{Size: size, Emphasis: doc.Bold, Caps: true, Track: 0.03, Color: s.Theme.Accent}, w-size).
		Put(out, size/2, text.Baseline(size, headHeight*size), doc.AlignLeft)
	weight := s.Theme.Heavy * ruleWeight
	out.Rule(0, headHeight*size-weight/2, w, weight, s.Theme.Accent)
	ruleLines(out, s, headHeight*size)
	return out
}
