package font

import (
	"encoding/binary"
	"fmt"
)

// The limits on drawing a font's outlines. A step is a point, a part of a glyph, or a number or command in
// a glyph's program. Parts and subroutines can use each other, so a small file could ask for endless work.
const (
	MaxGlyphSteps = 100_000
	MaxFontSteps  = 100_000_000
)

// LimitError says that a font is past one of the limits.
type LimitError string

func (e LimitError) Error() string { return string(e) }

// budget adds up the steps of a font's glyphs.
type budget struct{ spent int }

func (b *budget) spend(glyph, steps int) error {
	if steps > MaxGlyphSteps {
		return LimitError(fmt.Sprintf("its glyph number %d takes more than the limit of %d steps to draw", glyph, MaxGlyphSteps))
	}
	if b.spent += steps; b.spent > MaxFontSteps {
		return LimitError(fmt.Sprintf("its glyphs take more than the limit of %d million steps to draw", MaxFontSteps/1_000_000))
	}
	return nil
}

// checkWork refuses a font whose outlines are past the limits. It goes before the parser and the shaper,
// which cannot be stopped. Like them, it panics at a place that lies outside its table.
func checkWork(tables map[string][]byte) (err error) {
	if len(tables["glyf"]) > 0 {
		err = new(budget).spendOnPoints(tables)
	}
	if err == nil && len(tables["CFF "]) > 0 {
		err = checkPrograms(tables["CFF "])
	}
	if err == nil && len(tables["CFF2"]) > 0 {
		err = new(budget).spendOnVariablePrograms(tables["CFF2"])
	}
	return err
}

func uint16At(data []byte, at int) int { return int(binary.BigEndian.Uint16(data[at:])) }

func (b *budget) spendOnPoints(tables map[string][]byte) error {
	const glyphCount, longPlaces = 4, 50 // where maxp and head give them
	g := trueType{
		outlines: tables["glyf"], places: tables["loca"], long: uint16At(tables["head"], longPlaces) == 1,
		known: make([]int, uint16At(tables["maxp"], glyphCount)),
	}
	for glyph := range g.known {
		if err := b.spend(glyph, g.steps(glyph)); err != nil {
			return err
		}
	}
	return nil
}

// trueType is glyphs that are each made of points, or of other glyphs.
type trueType struct {
	outlines, places []byte
	long             bool
	known            []int // each glyph's steps, or 0
}

func (g trueType) start(glyph int) int {
	if g.long {
		return int(binary.BigEndian.Uint32(g.places[4*glyph:]))
	}
	return 2 * uint16At(g.places, 2*glyph)
}

func (g trueType) steps(glyph int) int {
	if glyph >= len(g.known) {
		return 0
	}
	if g.known[glyph] == 0 {
		g.known[glyph] = MaxGlyphSteps + 1 // for a glyph that is a part of itself
		g.known[glyph] = g.count(g.outlines[g.start(glyph):g.start(glyph+1)])
	}
	return g.known[glyph]
}

func (g trueType) count(outline []byte) (steps int) {
	const (
		head                                             = 10
		wideMove, scaled, more, scaledTwoWays, hasMatrix = 0x1, 0x8, 0x20, 0x40, 0x80
	)
	if len(outline) == 0 {
		return 0
	}
	if contours := int(int16(uint16At(outline, 0))); contours == 0 {
		return 0
	} else if contours > 0 {
		return uint16At(outline, head+2*(contours-1)) + 1 // the last contour's last point
	}
	for at, flags := head, more; flags&more != 0 && steps <= MaxGlyphSteps; {
		flags = uint16At(outline, at)
		steps += 1 + g.steps(uint16At(outline, at+2))
		at += 6 + 2*(flags&wideMove)
		switch {
		case flags&scaled != 0:
			at += 2
		case flags&scaledTwoWays != 0:
			at += 4
		case flags&hasMatrix != 0:
			at += 8
		}
	}
	return steps
}
