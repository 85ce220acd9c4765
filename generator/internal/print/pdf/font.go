package pdf

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/rulepress/rulepress/generator/internal/print/font"
)

// embeddedFont is a face that the document uses. Each glyph gets a code for each
// text that it stands for, so that what is copied from the page is what was written.
type embeddedFont struct {
	face   *font.Face
	number int
	glyphs []font.Glyph // by code, from 1
	codes  map[meaning]int
	last   []int // the code that each glyph last had, which spares a look in codes
	// written holds short texts as they stand in a content stream.
	written map[string]writtenText
	// subset and its stream, outlines, are set by pack.
	subset   font.Subset
	outlines []byte
}

type writtenText struct {
	glyphs string
	mode   font.Mode
}

type meaning struct {
	glyph uint16
	text  string
}

func (d *Document) font(face *font.Face) *embeddedFont {
	_, e := d.fonts.get(face, func(number int) *embeddedFont {
		return &embeddedFont{face: face, number: number, codes: map[meaning]int{}, written: map[string]writtenText{}}
	})
	return e
}

func (e *embeddedFont) code(g *font.Glyph) int {
	if missing := int(g.ID) + 1 - len(e.last); missing > 0 {
		e.last = append(e.last, make([]int, missing)...)
	}
	if code := e.last[g.ID]; code != 0 && e.glyphs[code-1].Text == g.Text {
		return code
	}
	key := meaning{g.ID, g.Text}
	if e.codes[key] == 0 {
		e.glyphs = append(e.glyphs, *g)
		e.codes[key] = len(e.glyphs)
	}
	e.last[g.ID] = e.codes[key]
	return e.last[g.ID]
}

// pack cuts the font down to the glyphs that were drawn, once all have been.
func (e *embeddedFont) pack() {
	if len(e.glyphs) < math.MaxUint16 {
		e.subset = e.face.Subset(e.glyphs)
		e.outlines = stream("/Subtype /CIDFontType0C ", e.subset.Data)
	}
}

// write adds the packed font to a file.
func (e *embeddedFont) write(f *file) (string, error) {
	if e.outlines == nil {
		return "", fmt.Errorf("more glyphs of the font %s are used than a PDF can number", e.face.Name())
	}
	subset := e.subset
	var widths []byte
	for _, glyph := range e.glyphs {
		widths = append(strconv.AppendInt(widths, int64(glyph.Width), 10), ' ')
	}
	// Viewers need the measures of a descriptor only to mark selected text.
	descriptor := f.addf("<</Type /FontDescriptor /FontName /%s /Flags 4 /FontBBox %d /ItalicAngle 0 /Ascent 800 /Descent -200 /CapHeight 700 /StemV 80 /FontFile3 %s>>",
		subset.Name, subset.Bounds, f.add(e.outlines))
	glyphs := f.addf("<</Type /Font /Subtype /CIDFontType0 /BaseFont /%s /CIDSystemInfo <</Registry (Adobe) /Ordering (Identity) /Supplement 0>> /FontDescriptor %s /W [1 [%s]]>>",
		subset.Name, descriptor, widths)
	return f.addf("<</Type /Font /Subtype /Type0 /BaseFont /%s /Encoding /Identity-H /DescendantFonts [%s] /ToUnicode %s>>",
		subset.Name, glyphs, f.add(stream("", e.toUnicode()))), nil
}

// toUnicode returns the map from codes back to characters.
func (e *embeddedFont) toUnicode() []byte {
	const perBlock, nothing = 100, "\u200B"
	out := []byte("/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n" +
		"/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def /CMapName /Adobe-Identity-UCS def /CMapType 2 def\n" +
		"1 begincodespacerange <0000> <FFFF> endcodespacerange\n")
	for first := 0; first < len(e.glyphs); first += perBlock {
		block := e.glyphs[first:min(first+perBlock, len(e.glyphs))]
		out = fmt.Appendf(out, "%d beginbfchar\n", len(block))
		for i, glyph := range block {
			out = fmt.Appendf(out, "<%04X> <%X>\n", first+i+1, wide(cmp.Or(glyph.Text, nothing))[2:])
		}
		out = append(out, "endbfchar\n"...)
	}
	return append(out, "endcmap CMapName currentdict /CMap defineresource pop end end\n"...)
}
