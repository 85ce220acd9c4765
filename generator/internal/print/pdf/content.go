package pdf

import (
	"math"
	"strconv"

	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

// content is the words and numbers of a content stream. Its methods may be chained.
type content struct {
	buf []byte
	// adrift is set by a number that is none, or is far off any page. PDF checkers let those through.
	adrift bool
}

func (c *content) word(s string) *content {
	c.buf = append(c.buf, s...)
	if s[len(s)-1] != '\n' {
		c.buf = append(c.buf, ' ')
	}
	return c
}

// name writes the name of a resource, which is a letter for its kind and its number.
func (c *content) name(kind byte, number int) *content {
	c.buf = append(strconv.AppendInt(append(c.buf, '/', kind), int64(number), 10), ' ')
	return c
}

// numbers writes values to a hundredth.
func (c *content) numbers(values ...float64) *content { return c.decimals(2, 1e2, values) }

// precise writes values to a ten-thousandth.
func (c *content) precise(values ...float64) *content { return c.decimals(4, 1e4, values) }

// transform carries what follows by m.
func (c *content) transform(m frame.Matrix) *content {
	return c.decimals(7, 1e7, []float64{m.A, m.B, m.C, m.D}).precise(m.E, m.F).word("cm")
}

// decimals writes values to so many places; scale is ten to that power.
func (c *content) decimals(places int, scale float64, values []float64) *content {
	const far = 1e9
	for _, v := range values {
		if !(math.Abs(v) < far) {
			c.adrift, v = true, 0
		}
		if v == 0 {
			c.buf = append(c.buf, '0', ' ')
			continue
		}
		var digits [24]byte
		n, at := uint64(math.Abs(v)*scale+0.5), len(digits)
		negative := v < 0 && n > 0
		for range places {
			if digit := byte(n % 10); digit != 0 || at < len(digits) {
				at--
				digits[at] = '0' + digit
			}
			n /= 10
		}
		if at < len(digits) {
			at--
			digits[at] = '.'
		}
		for ; n > 0 || at == len(digits); n /= 10 {
			at--
			digits[at] = '0' + byte(n%10)
		}
		if negative {
			at--
			digits[at] = '-'
		}
		c.buf = append(append(c.buf, digits[at:]...), ' ')
	}
	return c
}

// path writes a path, carried by m.
func (c *content) path(p *frame.Path, m frame.Matrix) *content {
	points := p.Points
	for _, verb := range p.Verbs {
		taken, operator := 0, "h"
		switch verb {
		case frame.Move:
			taken, operator = 1, "m"
		case frame.Draw:
			taken, operator = 1, "l"
		case frame.Curve:
			taken, operator = 3, "c"
		case frame.Close:
		}
		for _, point := range points[:taken] {
			c.precise(m.Point(point.X, point.Y))
		}
		points = points[taken:]
		c.word(operator)
	}
	return c
}

// color writes greys as greys, so that a printer uses black ink alone.
func (c *content) color(color frame.Color, grey, rgb string) *content {
	if color.R == color.G && color.G == color.B {
		return c.precise(float64(color.R) / 255).word(grey)
	}
	return c.precise(float64(color.R)/255, float64(color.G)/255, float64(color.B)/255).word(rgb)
}
