package screen

import (
	"cmp"
	"math"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/present"
	"github.com/rulepress/rulepress/generator/internal/print/packing"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/print/table"
	"github.com/rulepress/rulepress/generator/internal/print/text"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// side is one side of a screen while it is laid out.
type side struct {
	*press.Press
	setter  *text.Setter
	screen  *book.Screen
	items   []*present.Item
	paper   paper.Size
	players bool
	foot    *foot
}

// sides returns the referee's side of a screen, and the players'.
func sides(p *press.Press, s *book.Screen) (referee, players *side) {
	setter := p.SetterFor(s.Theme)
	view := p.Edition.Worded(setter.Theme.Words).Screen(s)
	size, _ := screenPaper(p, s)
	return &side{Press: p, setter: setter, screen: s, items: view.Referee, paper: size},
		&side{Press: p, setter: setter, screen: s, items: view.Players, paper: size, players: true}
}

// fit finds a plan on so many panels, or on as few as will do if that is 0.
func (s *side) fit(panels int) *fitting {
	const fewestLines = 4
	body := s.body()
	f := fitter{
		width: body.W, height: body.H,
		least: s.screen.MinSize / nominal, most: s.largestType() / nominal, titled: s.titled(),
	}
	if min(body.W, body.H) < fewestLines*s.screen.MinSize {
		s.Diags.Errorf(s.screen.Pos, "no-fit", "a panel of %s has no room inside its margins", s.paper).Hintf("use larger paper")
		return nil
	}
	r := room{widest: f.width / f.least, legible: f.width / max(f.least, min(f.most, readable/nominal))}
	if panels == 0 { // with panels to spare, nothing need be hard to read
		r.legible = f.width / max(f.least, min(f.most, aboutTen))
		r.widest = r.legible
	}
	s.foot = newFoot(s.setter, s.Credit(), table.ChangeKey(s.Edition.Worded(s.setter.Theme.Words), nil), body.W, s.paper.Height-body.Bottom(), s.rim())
	f.boxes, f.foot = s.boxes(r), s.foot
	if s.foot.room(nil, true) > f.height/2 {
		s.Diags.Errorf(s.screen.Pos, "no-fit", "the credit would take over half of a panel of %s", s.paper).Hintf("shorten it, or use larger paper")
		return nil
	}
	if s.screen.Implied {
		f.boxes = s.withoutMisfits(f)
	}
	fitted := f.onPanels(panels)
	if fitted != nil && (panels == 0 || fitted.plan.Scale >= min(1, f.most)) && !smallHeads(fitted.plan.Scale) {
		return fitted
	}
	if fitted = s.refit(f, r, panels, fitted); fitted == nil {
		s.explain(f, panels)
	}
	return fitted
}

// smallHeads reports whether heads in their usual proportion would be under the size of small print.
func smallHeads(scale float64) bool { return table.HeadSize*scale*nominal < smallPrint }

// refit tries again for a screen that came out small, or did not fit if first is nil. Narrow cells may now be
// hyphenated, if that buys larger type. Heads and notes stop shrinking with the body, if that can be afforded.
func (s *side) refit(f fitter, r room, panels int, first *fitting) *fitting {
	const sacrifice = 0.94 // the body's type may shrink so far for the sake of its heads
	r.hyphens, r.outOfStep = true, first == nil
	if first == nil || !smallHeads(first.plan.Scale) {
		if first != nil {
			f.least = min(f.most, first.plan.Scale+packing.ScaleStep)
		}
		f.boxes = s.boxes(r)
		return cmp.Or(f.onPanels(panels), first)
	}
	f.least = max(f.least, sacrifice*first.plan.Scale)
	r.smallest = min(1, smallPrint/(f.least*nominal))
	if f.boxes = s.boxes(r); s.screen.Implied {
		f.boxes = s.withoutMisfits(f)
	}
	return cmp.Or(f.onPanels(panels), first)
}

// withoutMisfits returns the boxes that some number of panels can hold. The screen that
// a book gets unasked must not stop its build, so it only warns of the rest.
func (s *side) withoutMisfits(f fitter) []box {
	return slices.DeleteFunc(slices.Clone(f.boxes), func(b box) bool {
		if f.canPlace(b) {
			return false
		}
		s.Diags.Warnf(s.items[b.item].Source.Table.Pos, "no-fit", "%s is left off the screen, since a panel of %s cannot hold its rows", s.name(b), s.paper).
			Hintf(`declare a [screen.NAME] whose "show" lists the tables that you want there`)
		return true
	})
}

// largestType returns the most that the type may be. A small panel is read from nearer.
func (s *side) largestType() float64 {
	const sideToSize = 36 // a panel's shorter side, in ems
	if s.screen.MaxSize > 0 {
		return s.screen.MaxSize
	}
	if s.players {
		return max(s.screen.MinSize, playersSize)
	}
	byPaper := math.Round(2*min(s.paper.Width, s.paper.Height)/sideToSize) / 2
	return max(s.screen.MinSize, smallPanelSize, min(byPaper, largePanelSize))
}

// blamedPos returns the place to blame when a side does not fit.
func (s *side) blamedPos() diag.Pos {
	if s.players {
		return s.items[0].Source.Pos
	}
	return s.screen.PanelsPos.Or(s.screen.Pos)
}
