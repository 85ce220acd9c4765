package pdf

import (
	"fmt"
	"math"
	"strconv"

	"github.com/rulepress/rulepress/generator/internal/print/font"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

// textCursor is where a canvas stands in a block of text.
type textCursor struct {
	open   bool
	x, y   float64 // where the last text began, as written
	turned bool    // the text matrix is not a plain shift
	// owed is how far the pen must yet move before the next glyph, in the units of glyphs.
	owed int32
	// rise is how far the pen is above the baseline, and raised is set once it has left that in this text.
	rise   int32
	raised bool
}

func (c *canvas) text(t *frame.Text, m frame.Matrix) {
	if !c.cursor.open {
		c.word("BT")
		c.cursor = textCursor{open: true}
	}
	c.setFill(t.Color)
	scale := m.Scale()
	if size := t.Size * scale; c.font == nil || c.font.face != t.Face || size != c.size {
		c.font, c.size = c.doc.font(t.Face), size
		c.name(fontName, c.font.number).precise(size).word("Tf")
	}
	if track := t.Track * scale; track != c.track {
		c.precise(track).word("Tc")
		c.track = track
	}
	x, y := m.Point(t.X, t.Y)
	x, y = math.Round(x*100)/100, math.Round(y*100)/100
	if m.A > 0 && !c.cursor.turned {
		c.numbers(x-c.cursor.x, y-c.cursor.y).word("Td")
	} else {
		c.numbers(m.A/scale, m.B/scale, -m.C/scale, -m.D/scale, x, y).word("Tm")
	}
	c.cursor = textCursor{open: true, x: x, y: y, turned: m.A <= 0}
	c.repeatable(t)
}

// repeatable writes a text's glyphs, and keeps them if it is of a kind that comes again, as labels and figures do.
func (c *canvas) repeatable(t *frame.Text) {
	const longest, most = 160, 10_000
	if t.Gap != 0 || len(t.Text) > longest {
		c.words(t)
		return
	}
	if known, ok := c.font.written[t.Text]; ok && known.mode == t.Mode {
		c.buf = append(c.buf, known.glyphs...)
		return
	}
	start := len(c.buf)
	// How far a glyph is raised depends on the size.
	if c.words(t); len(c.font.written) < most && !c.cursor.raised {
		c.font.written[t.Text] = writtenText{string(c.buf[start:]), t.Mode}
	}
}

func (c *canvas) endText() {
	if c.cursor.open {
		c.word("ET\n")
		c.cursor.open = false
	}
}

// Glyphs are written between these, with the pen's extra moves among them.
const beginGlyphs, endGlyphs = "[(", ")]TJ\n"

func (c *canvas) words(t *frame.Text) {
	c.buf = append(c.buf, beginGlyphs...)
	gap, due := t.Gap/t.Size*font.Em, 0.0
	for word := range t.Face.Words(t.Text, t.Mode) {
		if word.Unprintable {
			c.doc.fail(fmt.Errorf("the font %s cannot print %q", t.Face.Name(), word.Text))
			continue
		}
		for i := 0; i < len(word.Glyphs); i++ {
			if n := int(word.Glyphs[i].Cluster); n > 1 {
				c.cluster(word.Glyphs[i : i+n])
				i += n - 1
			} else {
				c.glyph(&word.Glyphs[i])
			}
		}
		if word.Text == " " {
			// What rounding takes from one space goes to the next.
			whole := math.Round(due + gap)
			c.cursor.owed, due = c.cursor.owed+int32(whole), due+gap-whole
		}
	}
	c.raise(0)
	c.buf = append(c.buf, endGlyphs...)
}

// cluster writes glyphs that only together stand for some characters, and says which those are.
func (c *canvas) cluster(glyphs []font.Glyph) {
	text := ""
	for _, glyph := range glyphs {
		text += glyph.Text
	}
	c.buf = fmt.Appendf(c.buf, "%s/Span <</ActualText %s>> BDC %s", endGlyphs, quoted(text), beginGlyphs)
	for i := range glyphs {
		c.glyph(&glyphs[i])
	}
	c.buf = append(c.buf, endGlyphs+"EMC "+beginGlyphs...)
}

func (c *canvas) glyph(g *font.Glyph) {
	if g.Y != c.cursor.rise {
		c.raise(g.Y)
	}
	if move := c.cursor.owed + g.X; move != 0 {
		c.buf = append(strconv.AppendInt(append(c.buf, ')'), int64(-move), 10), '(')
	}
	c.cursor.owed = g.Advance - g.Width - g.X
	code := c.font.code(g)
	for _, b := range [2]byte{byte(code >> 8), byte(code)} {
		switch b {
		case '(', ')', '\\':
			c.buf = append(c.buf, '\\', b)
		case '\r':
			c.buf = append(c.buf, '\\', 'r')
		default:
			c.buf = append(c.buf, b)
		}
	}
}

// raise sets the glyphs that follow above the baseline.
func (c *canvas) raise(by int32) {
	if by != c.cursor.rise {
		c.word(endGlyphs).precise(float64(by) * c.size / font.Em).word("Ts")
		c.buf, c.cursor.rise, c.cursor.raised = append(c.buf, beginGlyphs...), by, true
	}
}
