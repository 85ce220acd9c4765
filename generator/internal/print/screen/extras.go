package screen

import (
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/packing"
	"github.com/rulepress/rulepress/generator/internal/print/table"
	"github.com/rulepress/rulepress/generator/internal/print/text"
)

// writingLine is the distance between lines to write on, in points on the paper.
const writingLine = 18.0

// checklist returns things to tick as a table.
func checklist(title doc.Text, items []doc.Text) *table.Table {
	t := &table.Table{Title: title, Columns: []table.Column{{Align: doc.AlignCenter}, {Align: doc.AlignLeft}}}
	for _, item := range items {
		t.Rows = append(t.Rows, table.Row{Cells: []doc.Text{{{Text: "☐"}}, item}})
	}
	return t
}

// linesPiece is ruled lines under a band.
type linesPiece struct {
	unsplittable
	setter *text.Setter
	title  doc.Text
	lines  int
}

func (p linesPiece) forms() []packing.Form {
	const narrowest = 13 * nominal
	const rowsToALine = 20 // it takes added height far more gladly than a table
	height := table.Band(p.setter, frame.New(narrowest, 0), p.title, nil, nominal) + writingLine*float64(p.lines)
	return []packing.Form{{Steps: []packing.Step{{W: narrowest, H: height}}, Full: 3 * narrowest, Rows: rowsToALine * float64(p.lines)}}
}

func (p linesPiece) draw(_ int, w, h float64) *frame.Frame {
	out := frame.New(w, h)
	ruleLines(out, p.setter, table.Band(p.setter, out, p.title, nil, nominal))
	return out
}

// ruleLines fills out with lines to write on, below top. They are counted up from
// its foot, so that those of neighbours run level.
func ruleLines(out *frame.Frame, s *text.Setter, top float64) {
	for y := out.H - writingLine; y > top+0.7*writingLine; y -= writingLine {
		out.Rule(0, y, out.W, s.Theme.Hairline, s.Theme.Faint)
	}
	out.Rule(0, out.H-s.Theme.Rule/2, out.W, s.Theme.Rule, s.Theme.Ink)
}

// imagePiece is a picture, with a band if it has a title. It grows to fill its place.
type imagePiece struct {
	unsplittable
	setter *text.Setter
	title  doc.Text
	image  *frame.Image
	width  float64 // the least that it is set at
}

// newImagePiece takes a width of 0 for as much as a small table, but well within a panel's body.
func newImagePiece(s *text.Setter, title doc.Text, image *frame.Image, width float64, body frame.Rect) imagePiece {
	const usual, share = 20 * nominal, 0.6
	if width == 0 {
		width = min(usual, image.Fit(frame.Rect{W: share * body.W, H: share * body.H}).W)
	}
	return imagePiece{setter: s, title: title, image: image, width: width}
}

func (p imagePiece) forms() []packing.Form {
	height := table.Band(p.setter, frame.New(p.width, 0), p.title, nil, nominal) + p.width*float64(p.image.H)/float64(p.image.W)
	return []packing.Form{{Steps: []packing.Step{{W: p.width, H: height}}, Full: 1.2 * p.width, Rows: height / 8}}
}

func (p imagePiece) draw(_ int, w, h float64) *frame.Frame {
	out := frame.New(w, h)
	top := table.Band(p.setter, out, p.title, nil, nominal)
	out.Picture(p.image.Fit(frame.Rect{Y: top, W: w, H: h - top}), p.image)
	return out
}
