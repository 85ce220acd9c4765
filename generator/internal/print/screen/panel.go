package screen

import (
	"math"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/print/flow"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/packing"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/print/table"
	"github.com/rulepress/rulepress/generator/internal/print/text"
)

// A panel's measures, in points on the paper.
const (
	gutter      = 10.0
	fullMargin  = 27.0
	leastMargin = 18.0
	// belowHead is the gap under a slim head's rule, and belowTitle that under a title's.
	belowHead, belowTitle = 5.5, 7.5
	// hair of extra room keeps rounding from wrapping a line.
	hair = 1e-5
)

func (s *side) ornamentRoom() float64 {
	return press.OrnamentRoom(s.setter.Theme, s.paper.Width, s.paper.Height)
}

// rim is the blank edge of the paper, outside the head and the foot.
func (s *side) rim() float64 { return leastMargin + s.ornamentRoom() }

// margin is narrower on small paper.
func (s *side) margin() float64 {
	const sideToMargin = 21
	return max(leastMargin, min(min(s.paper.Width, s.paper.Height)/sideToMargin, fullMargin)) + s.ornamentRoom()/2
}

// body returns the room for tables. One line of credit fits in the margin below it.
func (s *side) body() frame.Rect {
	_, _, rule := s.head()
	top, bottom := rule+belowHead, s.margin()
	if s.titled() {
		top = rule + belowTitle
	}
	if len(s.Book.Credits) > 0 {
		bottom = s.rim() + creditRoom
	}
	return frame.Rect{X: s.margin(), Y: top, W: s.paper.Width - 2*s.margin(), H: s.paper.Height - bottom - top}
}

// draw returns the panels of a fitting.
func (s *side) draw(fitted *fitting) []*frame.Frame {
	all := fitted.plan.Places()
	// A bookmark leads to the first part of each item.
	first := map[int]int{}
	for n, b := range slices.Backward(fitted.boxes) {
		first[b.item] = n
	}
	panels := make([]*frame.Frame, len(all))
	parallel.For(len(all), func(n int) { panels[n] = s.drawPanel(fitted, n, all[n], first) })
	return panels
}

func (s *side) drawPanel(fitted *fitting, n int, places []packing.Place, first map[int]int) *frame.Frame {
	panel, content := frame.New(s.paper.Width, s.paper.Height), frame.New(s.paper.Width, s.paper.Height)
	body, scale := s.body(), fitted.plan.Scale
	if s.players {
		places = s.arrangeForPlayers(content, fitted, places)
	}
	places = joinSpare(places)
	var tags []string
	var notes []int
	tables := fitTables(fitted, places)
	for i, place := range places {
		x, y := body.X+place.X, body.Y+place.Y
		if place.Box == packing.Spare {
			content.Place(x, y, roomForNotes(s.setter, place.W, place.H, scale*nominal, needsHead(place, places)))
			continue
		}
		b, drawn := fitted.boxes[place.Box], frame.Child{X: x, Y: y, Scale: scale}
		if t := tables[i]; t != nil {
			drawn.Frame = t.Draw(0, t.Rows(), place.H/scale+hair)
		} else {
			drawn.Frame = b.draw(place.Form, place.W/scale+hair, place.H/scale+hair)
		}
		content.Add(drawn)
		item := s.items[b.item]
		if notes, tags = append(notes, b.marks...), append(tags, item.Source.Tag); first[b.item] == place.Box {
			content.Bookmark(y, item.Title.Plain(), 1)
		}
	}
	panel.Bookmark(0, s.drawHead(panel, n, fitted.panels, tags, scale*nominal), 0)
	panel.Place(0, 0, content)
	s.foot.draw(panel, body.X, notes, n == fitted.panels-1)
	return panel
}

// fitTables returns the table, if any, of each place. Those of the same columns and width are lined up.
func fitTables(fitted *fitting, places []packing.Place) []*table.Fitted {
	tables := make([]*table.Fitted, len(places))
	var sets [][]*table.Fitted
	for i, place := range places {
		if place.Box == packing.Spare {
			continue
		}
		p, ok := fitted.boxes[place.Box].piece.(*tablePiece)
		if !ok {
			continue
		}
		tables[i] = p.at(place.Form, place.W/fitted.plan.Scale+hair)
		if at := slices.IndexFunc(sets, func(set []*table.Fitted) bool { return table.Alike(set[0], tables[i]) }); at >= 0 {
			sets[at] = append(sets[at], tables[i])
		} else {
			sets = append(sets, []*table.Fitted{tables[i]})
		}
	}
	for _, set := range sets {
		// One that cannot follow leaves the others free to.
		for len(set) > 1 && !table.LineUp(set) {
			set = set[:len(set)-1]
		}
	}
	return tables
}

// arrangeForPlayers returns the places on a players' panel, who have no use for notes: the
// rest is centred, and a lone picture fills the panel. An empty panel gets the book's title.
func (s *side) arrangeForPlayers(panel *frame.Frame, fitted *fitting, places []packing.Place) []packing.Place {
	left, top, right, bottom := math.Inf(1), math.Inf(1), 0.0, 0.0
	var w, h float64 // of all the room
	for _, p := range places {
		if w, h = max(w, p.X+p.W), max(h, p.Y+p.H); p.Box != packing.Spare {
			left, top, right, bottom = min(left, p.X), min(top, p.Y), max(right, p.X+p.W), max(bottom, p.Y+p.H)
		}
	}
	places = slices.DeleteFunc(places, func(p packing.Place) bool { return p.Box == packing.Spare })
	for i := range places {
		places[i].X += (w - right - left) / 2
		places[i].Y += (h - bottom - top) / 2
	}
	if len(places) == 0 {
		s.drawBookTitle(panel, w, h)
	} else if _, picture := fitted.boxes[places[0].Box].piece.(imagePiece); picture && len(places) == 1 {
		places[0] = packing.Place{Box: places[0].Box, W: w, H: h}
	}
	return places
}

// drawBookTitle sets the book's title as large as it goes, a little above the middle of a panel's body.
func (s *side) drawBookTitle(panel *frame.Frame, w, h float64) {
	const emsAcross, emsDown, shrink, above = 12, 4, 0.8, 0.45
	for size := min(w/emsAcross, h/emsDown); size > readable; size *= shrink {
		title, line := s.setter.Shape(s.Edition.Text(s.Book.Title), flow.TitleStyle(s.setter.Theme, size)), text.Leading*size
		if height := line * float64(title.Count(w)); height <= h && title.MinWidth() <= w {
			title.Draw(panel, s.body().X, s.body().Y+above*(h-height), w, line, doc.AlignCenter)
			return
		}
	}
}
