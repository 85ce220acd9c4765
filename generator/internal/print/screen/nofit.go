package screen

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/print/packing"
)

// explain reports why a side does not fit on its panels, which is 0 if it could take any number.
func (s *side) explain(f fitter, panels int) {
	f.most = f.least // only whether it fits matters from here on
	if s.blameOne(f) || s.blameSets(f) {
		return
	}
	free := f
	free.boxes = slices.Clone(f.boxes)
	var held []diag.Pos
	for i := range free.boxes {
		if b := &free.boxes[i]; b.pin != 0 || b.group != 0 {
			held = append(held, s.items[b.item].Source.PinPos.Or(s.items[b.item].Source.GroupPos))
			b.pin, b.group = 0, 0
		}
	}
	if len(held) > 0 && (panels == 0 || free.fit(panels) != nil) {
		s.Diags.Errorf(held[0], "no-fit", `"pin" and "together" cannot all be obeyed at %g pt, though the screen fits without them`, s.screen.MinSize).
			Hintf(`remove some of them, add a panel, or lower "min_size"`)
		return
	}
	s.blameAll(f, max(1, panels))
}

// warnSmall warns of type under the readable size, and names the table that holds it down if one does.
func (s *side) warnSmall(fitted *fitting, size float64) {
	warning := s.Diags.Warnf(s.blamedPos(), "small-type", "the screen is set in %g pt, which is hard to read at arm's length", size).
		Hintf("add a panel, use larger paper or show less, to reach %g pt", readable)
	for _, b := range fitted.boxes {
		if math.IsInf(b.height(s.body().W*nominal/readable), 1) {
			warning.Hintf("%s is too wide for larger type: use wider paper, or hide some of its columns", s.name(b))
		}
	}
}

// blameOne reports each thing that no number of panels can hold.
func (s *side) blameOne(f fitter) (blamed bool) {
	for _, b := range f.boxes {
		if f.canPlace(b) {
			continue
		}
		narrowest := math.Inf(1)
		for _, form := range b.forms() {
			narrowest = min(narrowest, form.Steps[0].W*f.least)
		}
		exhibit := s.items[b.item].Source
		pos := exhibit.Pos
		if exhibit.Table != nil {
			pos = exhibit.Table.Pos
		}
		if blamed = true; narrowest > f.width {
			s.Diags.Errorf(pos, "no-fit", "%s is %.0f mm wide at %g pt, and a panel of %s has room for %.0f", s.name(b), narrowest/paper.Millimetre, s.screen.MinSize, s.paper, f.width/paper.Millimetre).
				Hintf(`use wider paper, or lower "min_size"`)
		} else {
			s.Diags.Errorf(pos, "no-fit", "%s cannot be divided into parts that fit a panel of %s at %g pt", s.name(b), s.paper, s.screen.MinSize).
				Hintf(`shorten its longest row, paragraph or note, use larger paper, or lower "min_size"`)
		}
	}
	return blamed
}

// blameSets reports each group, and each panel's pins, that one panel cannot hold.
func (s *side) blameSets(f fitter) (blamed bool) {
	tooMuch := func(member func(box) bool) (names []string, first box) {
		one := f
		one.boxes = nil
		for _, b := range f.boxes {
			if member(b) && (b.group != 0 || f.holds(b, f.least)) {
				b.pin, b.preferred = 0, 0
				one.boxes, names = append(one.boxes, b), append(names, s.name(b))
			}
		}
		if len(names) == 0 || one.fit(1) != nil {
			return nil, box{}
		}
		blamed = true
		return slices.Compact(names), one.boxes[0]
	}
	groups, pins := map[int]bool{0: true}, map[int]bool{0: true}
	for _, b := range f.boxes {
		if !groups[b.group] {
			if names, first := tooMuch(func(other box) bool { return other.group == b.group }); names != nil {
				s.Diags.Errorf(s.items[first.item].Source.GroupPos, "no-fit", "one panel cannot hold %s together at %g pt", firstFew(names), s.screen.MinSize).
					Hintf(`take something out of this list, or lower "min_size"`)
			}
		}
		if !pins[b.pin] {
			if names, first := tooMuch(func(other box) bool { return other.pin == b.pin }); names != nil {
				s.Diags.Errorf(s.items[first.item].Source.PinPos, "no-fit", "panel %d cannot hold all that is pinned to it at %g pt: %s", b.pin, s.screen.MinSize, firstFew(names)).
					Hintf(`pin less to it, or lower "min_size"`)
			}
		}
		groups[b.group], pins[b.pin] = true, true
	}
	return blamed
}

// blameAll reports by how much there is too much, what takes most room and what would do.
func (s *side) blameAll(f fitter, panels int) {
	job := f.job(f.boxes, panels)
	over := job.Fill(f.least)/packing.LikelyFill - 1
	var remedies []string
	if more := f.fewest(panels+1, panels+1+4*int(float64(panels)*(over+1))); more != nil {
		remedies = append(remedies, fmt.Sprintf("%d panels would do", more.panels))
	}
	smaller := f
	smaller.least = max(0.4, math.Floor(f.least*0.7*4)/4)
	if smaller.least < f.least {
		if fitted := smaller.fit(panels); fitted != nil && fitted.plan.Scale < f.least {
			over = f.least*f.least/(fitted.plan.Scale*fitted.plan.Scale) - 1
			remedies = append(remedies, fmt.Sprintf("min_size = %g would do", math.Floor(fitted.plan.Scale*nominal*4)/4))
		}
	}
	remedies = append(remedies, "show less: "+s.costliest(f, job, panels))
	what := "the screen"
	if s.players {
		what = "the players' side"
	}
	s.Diags.Errorf(s.blamedPos(), "no-fit", "%s needs about %.0f%% more room than %s of %s at %g pt", what, max(1, 100*over), diag.Count(panels, "panel"), s.paper, s.screen.MinSize).
		Hintf("%s", strings.Join(remedies, "; or "))
}

// costliest names the three boxes that take most room, each with its share of all the panels.
func (s *side) costliest(f fitter, job *packing.Job, panels int) string {
	order, areas := make([]int, len(f.boxes)), make([]float64, len(f.boxes))
	for i := range order {
		order[i], areas[i] = i, job.Area(i, f.least)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(areas[b], areas[a]) })
	var names []string
	for _, i := range order[:min(3, len(order))] {
		names = append(names, fmt.Sprintf("%s (%.0f%%)", s.name(f.boxes[i]), max(1, 100*areas[i]/(f.width*f.height*float64(panels)))))
	}
	return "most room goes to " + diag.Join(names, "and")
}

func (s *side) name(b box) string {
	exhibit := s.items[b.item].Source
	return fmt.Sprintf("%q", cmp.Or(exhibit.Name().Plain(), exhibit.Image, "the box"))
}

// firstFew lists the first of some names, and counts the rest.
func firstFew(names []string) string {
	if len(names) > 5 {
		names = append(names[:4:4], fmt.Sprintf("%d more", len(names)-4))
	}
	return diag.Join(names, "and")
}
