package pdf

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

// canvas writes a content stream, setting only what changes. Its zero state is a new page's.
type canvas struct {
	doc    *Document
	buf    []byte
	inForm bool

	fill, pen    frame.Color
	stroke, dash float64
	inText       bool
	face         *embedded
	size, track  float64
	x, y         float64 // where the last level text began, as written
	turned       bool    // the text matrix is not a plain shift
}

func (c *canvas) flush() {
	c.endText()
	c.doc.out.RawWriteStr(string(c.buf))
	c.buf = c.buf[:0]
}

// frame draws f, whose measures m carries to the PDF's, where y runs up.
func (c *canvas) frame(f *frame.Frame, m frame.Matrix) {
	for i := range f.Shapes {
		c.shape(&f.Shapes[i], m)
	}
	for _, p := range f.Pictures {
		x, y := m.Point(p.X, p.Bottom())
		c.endText()
		c.word("q").numbers(m.A*p.W, m.B*p.W, -m.C*p.H, -m.D*p.H, x, y).word("cm").word(c.doc.image(p.Image)).word("Do Q\n")
	}
	for _, child := range f.Children {
		if !c.inForm && c.doc.shareable(child.Frame) {
			c.share(child.Frame, m.Inside(child))
		} else {
			c.frame(child.Frame, m.Inside(child))
		}
	}
	for i := range f.Texts {
		c.text(&f.Texts[i], m)
	}
}

func (c *canvas) shape(s *frame.Shape, m frame.Matrix) {
	c.endText()
	paint := "f\n"
	if s.Stroke > 0 {
		paint = "S\n"
		c.setPen(s.Color, s.Stroke*m.Scale(), s.Dash*m.Scale())
	} else {
		c.setFill(s.Color)
	}
	r := m.Rect(s.Rect)
	switch s.Kind {
	case frame.Box:
		c.numbers(r.X, r.Y, r.W, r.H).word("re")
	case frame.Line:
		c.numbers(m.Point(s.X, s.Y)).word("m").numbers(m.Point(s.Right(), s.Bottom())).word("l")
	case frame.Ellipse:
		const bulge = 0.5523 // makes a Bézier curve a quarter circle
		a, b := r.W/2, r.H/2
		x, y := r.X+a, r.Y+b
		c.numbers(x+a, y).word("m")
		c.numbers(x+a, y+b*bulge, x+a*bulge, y+b, x, y+b).word("c")
		c.numbers(x-a*bulge, y+b, x-a, y+b*bulge, x-a, y).word("c")
		c.numbers(x-a, y-b*bulge, x-a*bulge, y-b, x, y-b).word("c")
		c.numbers(x+a*bulge, y-b, x+a, y-b*bulge, x+a, y).word("c")
	}
	c.word(paint)
}

func (c *canvas) text(t *frame.Text, m frame.Matrix) {
	if !c.inText {
		c.word("BT")
		c.inText, c.turned, c.x, c.y = true, false, 0, 0
	}
	c.setFill(t.Color)
	scale := m.Scale()
	if face, size := c.doc.font(t.Face), t.Size*scale; face != c.face || size != c.size {
		c.word(face.resource).precise(size).word("Tf")
		c.face, c.size = face, size
	}
	if track := t.Track * scale; track != c.track {
		c.precise(track).word("Tc")
		c.track = track
	}
	x, y := m.Point(t.X, t.Y)
	x, y = math.Round(x*100)/100, math.Round(y*100)/100
	if m.A > 0 && !c.turned {
		c.numbers(x-c.x, y-c.y).word("Td")
	} else {
		c.numbers(m.A/scale, m.B/scale, -m.C/scale, -m.D/scale, x, y).word("Tm")
	}
	c.x, c.y, c.turned = x, y, m.A <= 0
	c.glyphs(t)
}

// glyphs writes a text's characters, each as the two bytes of its code point.
func (c *canvas) glyphs(t *frame.Text) {
	c.buf = append(c.buf, "[("...)
	var before rune
	for _, r := range t.Text {
		if r > 0xFFFF || !c.face.used[r] {
			if _, ok := t.Face.Advance(r); !ok {
				c.doc.fail(fmt.Errorf("the font %s has no %U", t.Face.Name(), r))
				continue
			}
			c.face.used[r] = true
		}
		if t.Kerned {
			if kern := t.Face.Kern(before, r); kern != 0 {
				c.buf = append(strconv.AppendInt(append(c.buf, ')'), int64(-kern), 10), '(')
			}
			before = r
		}
		for _, b := range [2]byte{byte(r >> 8), byte(r)} {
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
	c.buf = append(c.buf, ")]TJ\n"...)
}

func (c *canvas) endText() {
	if c.inText {
		c.word("ET\n")
		c.inText = false
	}
}

func (c *canvas) setFill(color frame.Color) {
	if color != c.fill {
		c.color(color, "g", "rg")
		c.fill = color
	}
}

func (c *canvas) setPen(color frame.Color, stroke, dash float64) {
	if color != c.pen {
		c.color(color, "G", "RG")
	}
	if stroke != c.stroke {
		c.numbers(stroke).word("w")
	}
	if dash != c.dash && dash == 0 {
		c.word("[] 0 d")
	} else if dash != c.dash {
		c.word("[").numbers(dash).word("] 0 d")
	}
	c.pen, c.stroke, c.dash = color, stroke, dash
}

// color writes greys as greys, so that a printer uses black ink alone.
func (c *canvas) color(color frame.Color, grey, rgb string) {
	if color.R == color.G && color.G == color.B {
		c.precise(float64(color.R) / 255).word(grey)
	} else {
		c.precise(float64(color.R)/255, float64(color.G)/255, float64(color.B)/255).word(rgb)
	}
}

func (c *canvas) word(s string) *canvas {
	c.buf = append(c.buf, s...)
	if s != "" && s[len(s)-1] != '\n' {
		c.buf = append(c.buf, ' ')
	}
	return c
}

// numbers writes values to a hundredth.
func (c *canvas) numbers(values ...float64) *canvas { return c.decimals(100, values) }

// precise writes values to a ten-thousandth.
func (c *canvas) precise(values ...float64) *canvas { return c.decimals(10000, values) }

func (c *canvas) decimals(unit int64, values []float64) *canvas {
	for _, v := range values {
		if !(math.Abs(v) < 1e7) { // also true of NaN, which PDF checkers let through
			c.doc.fail(errors.New("something on a page has no place"))
			v = 0
		}
		n := int64(math.Round(v * float64(unit)))
		if n < 0 {
			c.buf, n = append(c.buf, '-'), -n
		}
		c.buf = strconv.AppendInt(c.buf, n/unit, 10)
		if n %= unit; n != 0 {
			c.buf = append(c.buf, '.')
			for digit := unit / 10; n != 0; digit /= 10 {
				c.buf, n = append(c.buf, byte('0'+n/digit)), n%digit
			}
		}
		c.buf = append(c.buf, ' ')
	}
	return c
}
