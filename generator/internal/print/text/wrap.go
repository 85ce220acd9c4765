package text

import (
	"math"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

// Tolerance forgives rounding when a text is wrapped to its own width.
const Tolerance = 1e-6

// Measure says how a paragraph is broken into lines.
type Measure struct {
	Width float64
	// The first NarrowLines lines, which stand beside a picture, are Narrow wide.
	Narrow      float64
	NarrowLines int
	// Justify breaks the paragraph as a whole, with hyphens, and stretches all
	// lines but the last. One that cannot be spaced evenly is ragged, and keeps its hyphens.
	Justify bool
}

// room returns the width of a line.
func (m *Measure) room(line int) float64 {
	if line < m.NarrowLines {
		return m.Narrow
	}
	return m.Width
}

// Width returns the width of the text when it is not wrapped.
func (t *Text) Width() float64 { return t.width }

// MinWidth returns the width of the longest word or, if the style hyphenates, of
// its longer half. Any narrower, and a word is broken that should not be.
func (t *Text) MinWidth() float64 { return t.widest }

// Size returns the size of the type.
func (t *Text) Size() float64 { return t.style.Size }

// Empty reports whether there is nothing to print.
func (t *Text) Empty() bool { return len(t.words) == 0 }

// Break returns the text as lines. A word that is wider than a line takes a
// hyphen, or is broken between letters, so nothing is lost. An empty text has no lines.
func (t *Text) Break(m Measure) []Line {
	if m.Justify && t.width > min(m.room(0), m.Width) {
		if lines := t.justify(&m); lines != nil {
			return lines
		}
	}
	var lines []Line
	t.fill(&m, func(line Line) { lines = append(lines, line) })
	return lines
}

// Wrap breaks the text into ragged lines no wider than width.
func (t *Text) Wrap(width float64) []Line { return t.Break(Measure{Width: width}) }

// EvenWidth returns the least width at which the text takes no more lines than at the given one.
func (t *Text) EvenWidth(width float64) float64 {
	lines, step := t.Count(width), width/50
	for width-step > t.MinWidth() && t.Count(width-step) == lines {
		width -= step
	}
	return width
}

// Count returns len(t.Wrap(width)) without making the lines.
func (t *Text) Count(width float64) int {
	if t.fits(width) {
		return 1
	}
	count := 0
	if t.widest > width+Tolerance || t.style.Hyphenate && t.width > width || t.soft != nil {
		t.fill(&Measure{Width: width}, func(Line) { count++ })
		return count
	}
	// No word is cut. Laying out a screen is mostly this loop.
	used := math.Inf(1)
	for i := range t.words {
		w := &t.words[i]
		if used += w.width; used > width+Tolerance {
			count, used = count+1, w.width
		}
		if used += w.space; w.forced {
			used = math.Inf(1)
		}
	}
	return count
}

// fits reports whether the text is one line at a width.
func (t *Text) fits(width float64) bool { return t.whole.text != nil && t.width <= width }

// fill puts as much on each line in turn as it holds.
func (t *Text) fill(m *Measure, add func(Line)) {
	// A word is cut only if the line would otherwise lack this share of its width.
	const hole = 0.2
	if t.fits(m.room(0)) {
		add(t.whole)
		return
	}
	line, space, open := Line{text: t}, 0.0, false
	number, hyphens := 0, 0
	put := func(from, to int32, width float64) {
		if !open {
			line, space, open = Line{text: t, from: from}, 0, true
		}
		line.Width, line.to = line.Width+space+width, to
	}
	end := func() {
		add(line)
		number, hyphens, open = number+1, line.hyphensAfter(hyphens), false
	}
	for i := range t.words {
		w := &t.words[i]
		from, width := w.from, w.width
		for {
			room := m.room(number)
			if open {
				room -= line.Width + space
			}
			if width <= room+Tolerance || from == w.to && !open {
				put(from, w.to, width)
				break
			}
			c, found := cut{}, !open
			if !open {
				c = t.forcedCut(from, w.to, room)
			} else if room > hole*m.room(number) && hyphens < mostHyphens {
				if cuts := t.cuts(from, w.to, m.Justify || t.style.Hyphenate, room); cuts != nil {
					c, found = cuts[len(cuts)-1], true
				}
			}
			if found {
				if put(from, c.at, c.head); c.at == w.to {
					break
				}
				line.hyphen, from, width = c.hyphen, c.at, c.tail
			}
			end()
		}
		if space = w.space; w.forced {
			end()
		}
	}
	if open {
		end()
	}
}

// Put draws the text unwrapped on the baseline y. By align, x is its left end,
// its middle or its right end.
func (t *Text) Put(f *frame.Frame, x, y float64, align doc.Align) {
	t.fill(&Measure{Width: math.Inf(1)}, func(line Line) {
		line.Draw(f, x+Indent(align, 0, line.Width), y)
		y += Leading * t.style.Size
	})
}

// Draw wraps the text to width and draws it below y, in lines of the given
// height. It returns the height taken.
func (t *Text) Draw(f *frame.Frame, x, y, width, lineHeight float64, align doc.Align) float64 {
	height := 0.0
	t.fill(&Measure{Width: width}, func(line Line) {
		line.Draw(f, x+Indent(align, width, line.Width), y+height+Baseline(t.style.Size, lineHeight))
		height += lineHeight
	})
	return height
}

// Indent returns where something of the given width starts in its room.
func Indent(align doc.Align, room, width float64) float64 {
	switch align {
	case doc.AlignCenter:
		return (room - width) / 2
	case doc.AlignRight:
		return room - width
	case doc.AlignAuto, doc.AlignLeft:
	}
	return 0
}
