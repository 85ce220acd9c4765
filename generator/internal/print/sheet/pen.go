package sheet

import (
	"hash/maphash"
	"math"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/flow"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/text"
)

// role is what a text on a sheet is for, which decides how it is set.
type role uint8

const (
	asName role = iota
	asSubtitle
	asHeading
	asBandTitle
	asBandLabel
	asBandFigure
	asBandNote
	asNote
	asLabel
	asBody
	asFigure
	asFoot
)

// pen sets the texts of sheets. It remembers them, since most come again on
// the next sheet, so it is for one goroutine.
type pen struct {
	*text.Setter
	// known holds each text in the place that its hash gives, until two others have taken that.
	known *[mostShaped][2]remembered
	recall
	// key and form are reused, to spare the garbage collector.
	key  []byte
	form frame.Frame
	// faces and forms are shared by the pens of one pack.
	faces    *dieFaces
	forms    *forms
	image    func(path string, pos diag.Pos) *frame.Image
	fillable bool

	// scale is the true size of a unit, and smallest the least that a page of the sheet in hand has had.
	scale, smallest float64
	// pitch is the distance between ruled lines.
	pitch float64
	// tight asks for less air around figures.
	tight bool
}

// shaped tells apart the texts that a pen remembers.
type shaped struct {
	text  string
	size  float32
	style doc.Style
	role  role
	// runs is set where text is the key of several runs.
	runs bool
}

type remembered struct {
	key  shaped
	text *text.Text
}

var hashSeed = maphash.MakeSeed()

// mostShaped bounds a pen's memory.
const mostShaped = 2048

// appendKey adds to key all that decides how a text is set.
func appendKey(key []byte, t doc.Text) []byte {
	for _, run := range t {
		key = append(append(key, run.Text...), 0, byte(run.Style))
		if run.Link != nil {
			key = append(key, run.Link.Target...)
		}
		key = append(key, 0)
	}
	return append(key, '\t')
}

// scratch returns an empty frame that is good until the next call.
func (p *pen) scratch(width, height float64) *frame.Frame {
	p.form = frame.Frame{W: width, H: height, Shapes: p.form.Shapes[:0], Texts: p.form.Texts[:0]}
	return &p.form
}

// quarterBelow rounds a type size down to a quarter of a unit, so that sheets share their sizes.
func quarterBelow(size float64) float64 { return math.Floor(size*4) / 4 }

// small returns the size of labels.
func (p *pen) small() float64 { return max(labelSize, -quarterBelow(-smallestLabel/p.scale)) }

// noteSize returns the size of notes and captions, which are not bold.
func (p *pen) noteSize() float64 { return p.small() + 0.5 }

// onBand returns the colour of what stands on a band.
func (p *pen) onBand() frame.Color {
	if p.Theme.Bands {
		return p.Theme.BandInk
	}
	return p.Theme.Accent
}

// The space added between capitals, in ems.
const titleTrack, labelTrack, tileTrack = 0.07, 0.05, 0.04

func (p *pen) style(r role, size float64) text.Style {
	t, onBand := p.Theme, p.onBand()
	style := text.Style{Size: size, Color: t.Ink}
	switch r {
	case asName:
		return flow.TitleStyle(t, size)
	case asSubtitle:
		style.Family, style.Emphasis = t.Prose, doc.Italic
	case asFoot:
		style.Family, style.Emphasis, style.Color = t.Prose, doc.Italic, t.Muted
	case asHeading:
		style.Emphasis, style.Caps, style.Track, style.Color = doc.Bold, true, titleTrack, t.Accent
	case asBandTitle:
		style.Emphasis, style.Caps, style.Track, style.Color = doc.Bold, true, titleTrack, onBand
	case asBandLabel:
		style.Emphasis, style.Caps, style.Track, style.Color = doc.Bold, true, tileTrack, onBand
	case asBandFigure:
		style.Emphasis, style.Color = doc.Bold, onBand
	case asBandNote:
		style.Color = onBand
	case asNote:
		style.Color = t.Muted
	case asLabel:
		style.Emphasis, style.Caps, style.Track, style.Color = doc.Bold, true, labelTrack, t.Muted
	case asBody:
	case asFigure:
		style.Emphasis = doc.Bold
	}
	return style
}

// set measures a text.
func (p *pen) set(text doc.Text, r role, size float64) *text.Text {
	key := shaped{size: float32(size), role: r}
	if len(text) == 1 && text[0].Link == nil {
		key.text, key.style = text[0].Text, text[0].Style
	} else if len(text) > 0 {
		p.key = appendKey(p.key[:0], text)
		key.text, key.runs = string(p.key), true
	}
	const sizes = 64 // to a unit; each role has a place between two of them
	pair := &p.known[(maphash.String(hashSeed, key.text)+uint64(size*sizes)+uint64(r))%mostShaped]
	for i := range pair {
		if pair[i].text != nil && pair[i].key == key {
			return pair[i].text
		}
	}
	pair[0], pair[1] = remembered{key, p.Shape(text, p.style(r, size))}, pair[0]
	return pair[0].text
}

// fit sets a text as large as fits a width on one line, down to least. One that is still too wide must be wrapped.
func (p *pen) fit(text doc.Text, r role, size, least, width float64) *text.Text {
	t := p.set(text, r, size)
	if t.Width() <= width {
		return t
	}
	return p.set(text, r, max(least, quarterBelow(size*width/t.Width())))
}

// wrappedHeight returns the room that a text takes when wrapped, which is at least one line's.
func wrappedHeight(t *text.Text, width float64) float64 {
	return float64(max(1, t.Count(width))) * text.Leading * t.Size()
}

// centre draws a text wrapped to the width of r, halfway down it.
func centre(f *frame.Frame, t *text.Text, r frame.Rect, align doc.Align) {
	t.Draw(f, r.X, r.Y+(r.H-wrappedHeight(t, r.W))/2, r.W, text.Leading*t.Size(), align)
}

// padded returns r without the margins at its sides.
func padded(r frame.Rect, margin float64) frame.Rect {
	return frame.Rect{X: r.X + margin, Y: r.Y, W: max(1, r.W-2*margin), H: r.H}
}

func (p *pen) tint(f *frame.Frame, r frame.Rect) {
	if p.Theme.Tints {
		f.Fill(r, p.Theme.Tint)
	}
}

// band paints what lies behind a title: a dark bar, or where ink is saved a rule under it.
func (p *pen) band(f *frame.Frame, r frame.Rect) {
	if p.Theme.Bands {
		f.Fill(r, p.Theme.Band)
	} else {
		f.Rule(r.X, r.Bottom()-p.Theme.Rule/2, r.W, p.Theme.Rule, p.Theme.Accent)
	}
}

// A sheet is handled and rubbed out, so its lines are heavier than the theme's by these multiples.
const borderWeight, writingWeight = 1.5, 1.4

func (p *pen) hairlineWeight() float64 { return writingWeight * p.Theme.Hairline }

// border draws the edge of a banded box, in the colour of the band if that is dark.
func (p *pen) border(f *frame.Frame, r frame.Rect) {
	if brightness := func(c frame.Color) int { return int(c.R) + int(c.G) + int(c.B) }; p.Theme.Bands && brightness(p.Theme.Band) < brightness(p.Theme.BandInk) {
		f.Outline(r, borderWeight*p.Theme.Rule, p.Theme.Band)
	} else {
		f.Outline(r, p.Theme.Rule, p.Theme.Accent)
	}
}

// hairline draws a line to write on, or between rows, whose lower edge is at y.
func (p *pen) hairline(f *frame.Frame, x, y, w float64) {
	weight := p.hairlineWeight()
	f.Rule(x, y-weight/2, w, weight, p.Theme.Faint)
}

func (p *pen) upright(f *frame.Frame, x, y, h float64) {
	f.Line(x, y, x, y+h, p.hairlineWeight(), p.Theme.Faint)
}
