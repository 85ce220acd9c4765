package layout

import (
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

// boxed sets what fill adds inside a decoration, with pad above and below it in every column that it reaches.
func (c *compositor) boxed(left, right, pad float64, decorate func(*frame.Frame, frame.Rect), fill func()) {
	if c.width-left-right < c.em(leastMeasure) {
		left, right, pad = 0, 0, 0
	}
	at, width := c.left, c.width
	box := &wrapper{opening: pad, closing: pad, draw: func(f *frame.Frame, x, top, bottom float64, _, _ int) {
		decorate(f, frame.Rect{X: x + at, Y: top, W: width, H: bottom - top})
	}}
	c.apart(1.4 * c.gap)
	c.inside(box, left, right, func() {
		first := len(c.slices)
		c.add(slice{height: pad})
		c.hold(0)
		fill()
		cost := costBox
		if len(c.slices)-first < 10 {
			cost *= 3
		}
		for i := first + 1; i < len(c.slices); i++ {
			c.slices[i].cost = max(c.slices[i].cost, cost)
		}
		c.hold(0)
		c.add(slice{height: pad})
	})
	c.apart(1.4 * c.gap)
}

func (c *compositor) quote(q *doc.Quote) {
	t, outer := c.Theme, c.body
	if q.Callout == "" {
		stroke := c.weight(t.Heavy) * 0.7
		c.body.Emphasis |= doc.Italic
		c.boxed(c.em(1.1), c.em(0.6), 0, func(f *frame.Frame, r frame.Rect) {
			f.Fill(frame.Rect{X: r.X, Y: r.Y, W: stroke, H: r.H}, t.Faint)
		}, func() { c.blocks(q.Blocks) })
		c.body = outer
		return
	}
	bar, hairline, barColor := c.weight(t.Heavy)*1.3, c.weight(t.Hairline), t.Faint
	if q.Callout == doc.Ruling {
		barColor = t.Accent
	}
	c.boxed(c.em(0.95), c.em(0.7), c.em(0.5), func(f *frame.Frame, r frame.Rect) {
		if t.Tints {
			f.Fill(r, t.Tint)
		} else {
			f.Outline(r, hairline, t.Faint)
		}
		f.Fill(frame.Rect{X: r.X, Y: r.Y, W: bar, H: r.H}, barColor)
	}, func() {
		name := c.Label(q.Callout.Label(), diag.Pos{}, Style{Size: c.em(0.76), Emphasis: doc.Bold, Caps: true, Track: 0.09, Color: t.Accent})
		c.lines(name, name.ragged(c.width), 1.4, doc.AlignLeft)
		c.hold(0)
		if !c.Compact {
			c.body.Size = 0.95 * c.Size
		}
		c.blocks(q.Blocks)
		c.body = outer
	})
}

// verbatim sets code on an even grid, so that what lines up in the file lines
// up in print. It shrinks to hold its longest line, and wraps past that.
func (c *compositor) verbatim(v *doc.Verbatim) {
	const pitch = 0.54 // ems a character
	t, hairline := c.Theme, c.weight(c.Theme.Hairline)
	lines, longest := strings.Split(v.Text, "\n"), 1
	for _, line := range lines {
		longest = max(longest, cellsIn(line))
	}
	c.boxed(c.em(0.7), c.em(0.7), c.em(0.5), func(f *frame.Frame, r frame.Rect) {
		f.Outline(r, hairline, t.Faint)
	}, func() {
		style := Style{Size: max(c.em(0.72), min(c.em(0.92), c.width/(pitch*float64(longest)))), Color: t.Ink}
		var rows []string
		for _, line := range lines {
			rows = append(rows, foldLine(line, max(2, int(c.width/(pitch*style.Size)+tolerance)))...)
		}
		for i, row := range rows {
			if i == 1 || i == len(rows)-1 {
				c.discourage(costNever)
			}
			c.codeLine(row, v.Pos, style, pitch*style.Size)
		}
	})
}

// codeLine starts each word in its own column. Words keep their letters' own
// widths, unless they would then run into the next.
func (c *compositor) codeLine(row string, pos diag.Pos, style Style, pitch float64) {
	type placed struct {
		x    float64
		text *Text
	}
	var words []placed
	at, left := 0, c.left
	for word := range strings.SplitSeq(row, " ") {
		room := float64(cellsIn(word)) * pitch
		if text := c.Label(word, pos, style); !text.Empty() {
			spaced := style
			spaced.Track = (room - text.Width()) / float64(len([]rune(word))) / style.Size
			spaced.Track = min(spaced.Track, 0.06)
			words = append(words, placed{float64(at) * pitch, c.Label(word, pos, spaced)})
		}
		at += cellsIn(word) + 1
	}
	height := 1.3 * style.Size
	c.add(slice{height: height, draw: func(f *frame.Frame, x, y, _ float64) {
		for _, word := range words {
			word.text.Put(f, x+left+word.x, y+Baseline(style.Size, height), doc.AlignLeft)
		}
	}})
}

func cellsIn(s string) int {
	n := 0
	for _, r := range s {
		if n++; ideographic(r) || r >= 0xAC00 && r <= 0xD7A3 {
			n++
		}
	}
	return n
}

// foldLine divides a line of code into rows of at most the given cells, at spaces where it can.
func foldLine(line string, cells int) []string {
	var rows []string
	start, space, used := 0, -1, 0
	for at, r := range line {
		if used += cellsIn(string(r)); used > cells {
			end := at
			if space > start && r != ' ' {
				end = space + 1
			}
			rows, start = append(rows, line[start:end]), end
			used = cellsIn(line[start:at] + string(r))
		}
		if r == ' ' {
			space = at
		}
	}
	return append(rows, line[start:])
}
