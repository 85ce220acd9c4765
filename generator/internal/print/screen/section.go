package screen

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/present"
	"github.com/rulepress/rulepress/generator/internal/print/flow"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/packing"
	"github.com/rulepress/rulepress/generator/internal/print/table"
)

// A section's measures at the nominal size.
const (
	sectionInset     = 5.0
	sectionPadding   = 3.0
	sectionColumnGap = 10.0
	narrowestSection = 130.0
	mostColumns      = 4
	// widthStep is how much wider each width that is tried is than the last.
	widthStep = 1.1
	// columnCost is how much worse each further column reads.
	columnCost = 0.3
	// mostStretch is how much taller than it needs a column is drawn, as a multiple.
	mostStretch = 1.25
)

// sectionPiece is part of a page, or some entries, set under a band in one or more columns.
type sectionPiece struct {
	flow       *flow.Flow
	title, ref doc.Text
	anchor     string
	// passages are the groups of blocks between which it may be parted.
	passages     [][]doc.Block
	widths       []float64 // of a column, at which it has been measured
	packingForms []packing.Form
}

func newSectionPiece(fl *flow.Flow, title, ref doc.Text, anchor string, passages [][]doc.Block, r room) *sectionPiece {
	p := &sectionPiece{flow: fl, title: title, ref: ref, anchor: anchor, passages: passages}
	narrowest := max(narrowestSection, widestTable(fl, slices.Concat(passages...)))
	widest := min(r.widest-2*sectionInset, max(narrowest, longestLine))
	for width := max(nominal, min(narrowest, r.legible-2*sectionInset)); len(p.widths) == 0 || width <= widest; width *= widthStep {
		p.widths = append(p.widths, width)
	}
	p.measure()
	return p
}

// widestTable returns the least width that squeezes no table among some blocks.
func widestTable(fl *flow.Flow, blocks []doc.Block) float64 {
	const withStrip = 16 * nominal // keeps an entry's strip of figures on one line
	widest := 0.0
	doc.Walk(blocks, func(block doc.Block) {
		switch view := fl.View(block).(type) {
		case *present.Table:
			_, snug, _ := table.Measure(fl.Setter, table.Bare(fl.Edition, view), nominal).Widths(1)
			widest = max(widest, snug)
		case *present.Entries:
			if slices.ContainsFunc(view.All(), func(e *present.Entry) bool { return e.Strip != nil }) {
				widest = max(widest, withStrip)
			}
		}
	})
	return widest
}

// blocks joins the passages again, so that a list's items stand as close as ever.
func (p *sectionPiece) blocks() []doc.Block {
	var blocks []doc.Block
	var open *doc.List
	for _, block := range slices.Concat(p.passages...) {
		list, ok := block.(*doc.List)
		switch {
		case !ok:
			blocks, open = append(blocks, block), nil
		case open != nil && open.Pos == list.Pos && open.Start+len(open.Items) == list.Start:
			open.Items = append(open.Items, list.Items...)
		default:
			own := *list
			own.Items = slices.Clone(list.Items)
			blocks, open = append(blocks, &own), &own
		}
	}
	return blocks
}

func (p *sectionPiece) measure() {
	const wasteless = 1.1 // times the width at which it is lowest
	blocks := p.blocks()
	p.packingForms = make([]packing.Form, max(1, min(mostColumns, len(p.passages)/2)))
	if len(p.passages) == 1 && p.flow.Height(blocks, p.widths[0]) > 2*p.widths[0] {
		p.packingForms = make([]packing.Form, 2) // one long entry
	}
	band := table.Measure(p.flow.Setter, &table.Table{Title: p.title, Ref: p.ref}, nominal)
	for _, width := range p.widths {
		galley := p.flow.Set(blocks, width)
		for n := range p.packingForms {
			form, columns := &p.packingForms[n], n+1
			w := 2*sectionInset + float64(columns)*(width+sectionColumnGap) - sectionColumnGap
			h := band.At(w, 1).BandHeight(0) + galley.Height(columns) + 2*sectionPadding
			if len(form.Steps) == 0 || h < form.Steps[len(form.Steps)-1].H {
				form.Steps, form.Full = append(form.Steps, packing.Step{W: w, H: h}), wasteless*w
			}
			form.Cost, form.Rows = columnCost*float64(n), 1+float64(len(p.passages)/columns)
		}
	}
}

func (p *sectionPiece) forms() []packing.Form { return p.packingForms }

func (p *sectionPiece) draw(form int, w, h float64) *frame.Frame {
	const rounding = 1e-3
	out, columns, look := frame.New(w, h), form+1, p.flow.Theme
	if p.anchor != "" {
		out.Anchor(0, p.anchor)
	}
	top := table.Band(p.flow.Setter, out, p.title, p.ref, nominal) + sectionPadding
	if top == sectionPadding { // with no band, a rule sets it off
		out.Rule(0, look.Heavy/2, w, look.Heavy, look.Accent)
	}
	room, blocks := h-top-sectionPadding, p.blocks()
	full := (w-2*sectionInset+sectionColumnGap)/float64(columns) - sectionColumnGap
	// A picture or table may grow taller with width; one of the measured widths is sure to fit.
	width, galley := full, p.flow.Set(blocks, full)
	for n := len(p.widths) - 1; n >= 0 && galley.Height(columns) > room+rounding; n-- {
		if p.widths[n] <= full+rounding {
			width, galley = p.widths[n], p.flow.Set(blocks, p.widths[n])
		}
	}
	out.Place(sectionInset, top, galley.Frame(columns, sectionColumnGap+full-width, min(room, mostStretch*galley.Height(columns))))
	for c := 1; c < columns; c++ {
		x := sectionInset + float64(c)*(full+sectionColumnGap) - sectionColumnGap/2
		out.Line(x, top, x, h-sectionPadding, look.Hairline, look.Faint)
	}
	out.Rule(0, h-look.Rule/2, w, look.Rule, look.Ink)
	return out
}

func (p *sectionPiece) weights() []float64 {
	heights := make([]float64, len(p.passages))
	for i, passage := range p.passages {
		heights[i] = p.flow.Height(passage, p.widths[len(p.widths)/2])
	}
	return heights
}

func (p *sectionPiece) part(from, to int) piece {
	part := *p
	if part.passages = p.passages[from:to]; from > 0 && len(p.title) > 0 {
		part.title, part.anchor = p.flow.Continued(p.title), ""
	}
	part.measure()
	return &part
}
