package text

import (
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

// Line is one line of a Text.
type Line struct {
	// Width is the line's as it is drawn.
	Width    float64
	text     *Text
	from, to int32
	// Justifying adds gap to each space, and track to each glyph.
	gap, track float32
	// hyphen is set if one is added at its end.
	hyphen bool
}

// Hyphenated reports whether the line ends inside a word, on a hyphen.
func (l Line) Hyphenated() bool {
	chars := l.text.chars
	return l.hyphen || l.to > l.from && int(l.to) < len(chars) && chars[l.to-1] == '-' && chars[l.to] > ' '
}

// hyphensAfter returns how many lines in a row end in a hyphen with this one, given how many did before it.
func (l Line) hyphensAfter(before int) int {
	if l.Hyphenated() {
		return before + 1
	}
	return 0
}

// Footnotes returns the numbers of the footnotes whose marks are on the line.
func (l Line) Footnotes() []int {
	var numbers []int
	for p := range l.text.pieces(l.from, l.to, false) {
		if p.footnote != 0 {
			numbers = append(numbers, int(p.footnote))
		}
	}
	return numbers
}

// Draw puts the line in f with its left end at x, on the baseline y.
func (l Line) Draw(f *frame.Frame, x, y float64) {
	if t := l.text; len(t.spans) == 1 && t.spans[0].face != nil && !l.hyphen && l.from < l.to {
		l.drawPiece(f, piece{&t.spans[0], t.chars[l.from:l.to]}, x, y, l.Width)
		return
	}
	pieces := make([]piece, 0, 8)
	for p := range l.text.pieces(l.from, l.to, l.hyphen) {
		pieces = append(pieces, p)
	}
	if len(pieces) == 1 {
		l.drawPiece(f, pieces[0], x, y, l.Width)
		return
	}
	if len(pieces) > 1 && l.text.language.RightToLeft() {
		// The page will be mirrored, and the pieces must keep their order.
		ink := frame.Text{X: x, Y: y, W: l.Width, Size: l.text.style.Size}.Ink()
		fixed := &frame.Frame{W: ink.W, H: ink.H, Fixed: true}
		f.Place(ink.X, ink.Y, fixed)
		f, x, y = fixed, 0, y-ink.Y
	}
	reorder(pieces)
	for _, p := range pieces {
		var e extent
		l.text.extend(&e, p)
		width := e.width + float64(l.track)*float64(e.glyphs) + float64(l.gap)*float64(strings.Count(p.chars, " "))
		l.drawPiece(f, p, x, y, width)
		x += width
	}
}

func (l Line) drawPiece(f *frame.Frame, p piece, x, y, width float64) {
	t := l.text
	item := frame.Text{
		X: x, Y: y, W: width, Text: p.chars, Face: p.face, Size: t.size(p.span),
		Gap: float64(l.gap), Color: t.style.Color, Mode: t.modeOf(p.span),
	}
	if !p.joined {
		item.Track = t.track(p.span) + float64(l.track)
	}
	if p.footnote != 0 {
		item.Y -= footnoteRise * t.style.Size
	}
	f.Texts = append(f.Texts, item)
	if p.style&(doc.Strike|doc.Secret|doc.Changed) != 0 {
		decorate(f, item, p.style)
	}
	if p.link != nil {
		link := frame.Link{Rect: item.Ink(), URL: p.link.Target}
		if p.link.Kind != doc.ToURL {
			link.URL, link.Anchor = "", Anchor(p.link)
		}
		f.Links = append(f.Links, link)
	}
}

// decorate strikes text out, or underlines it finely: in dashes if it is secret, and solid if house rules changed it.
func decorate(f *frame.Frame, item frame.Text, style doc.Style) {
	const strikeHeight, strikeWeight, underDepth, underWeight, dash = 0.27, 0.05, 0.15, 0.035, 0.12 // ems
	if style&doc.Strike != 0 {
		f.Rule(item.X, item.Y-strikeHeight*item.Size, item.W, strikeWeight*item.Size, item.Color)
	}
	if style&(doc.Secret|doc.Changed) != 0 {
		f.Rule(item.X, item.Y+underDepth*item.Size, item.W, underWeight*item.Size, item.Color)
	}
	if style&doc.Secret != 0 {
		f.Shapes[len(f.Shapes)-1].Dash = dash * item.Size
	}
}
