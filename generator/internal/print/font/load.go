package font

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	opentype "github.com/go-text/typesetting/font"
	container "github.com/go-text/typesetting/font/opentype"
)

// MaxCollection is the most fonts that one file may hold.
const MaxCollection = 256

// The lengths of the parts of a font's table of tables.
const directoryHead, directoryEntry = 12, 16

var errDamaged = errors.New("it is cut off or damaged")

// Load returns a book's own face, from a TrueType or OpenType font or a
// collection of them. The error completes "cannot use this font: ".
func Load(name string, data []byte) (face *Face, err error) {
	defer func() {
		if recover() != nil { // the parser trusts some of a font's numbers
			face, err = nil, errDamaged
		}
	}()
	starts, err := fontsIn(data)
	if err != nil {
		return nil, err
	}
	// The parser would set aside as much memory as each table claims to need.
	directories := make([]map[string][]byte, len(starts))
	for i, start := range starts {
		if directories[i], err = readTables(data, start); err != nil {
			return nil, err
		}
	}
	members, err := container.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, errDamaged
	}
	styles, fonts := new([4]*Face), map[int]*opentype.Font{}
	for style, member := range nearestStyles(members) {
		if fonts[member] == nil {
			if fonts[member], err = parse(members[member], directories[member]); err != nil {
				return nil, err
			}
		}
		styles[style] = &Face{name: name, about: fonts[member].Describe(), styles: styles, tables: func() *opentype.Font { return fonts[member] }}
		if directories[member]["fvar"] != nil {
			styles[style].variations = variations(style)
			continue
		}
		for _, earlier := range styles[:style] {
			if earlier.tables() == fonts[member] {
				styles[style] = earlier
			}
		}
	}
	return styles[0], nil
}

// fontsIn returns where each font of a file starts.
func fontsIn(data []byte) ([]int, error) {
	switch string(data[:min(4, len(data))]) {
	case "\x00\x01\x00\x00", "true", "OTTO":
		return []int{0}, nil
	case "ttcf":
	case "wOFF", "wOF2":
		return nil, errors.New("it is a web font (.woff), and only .ttf, .otf and .ttc can be printed")
	default:
		return nil, errors.New("it is not a TrueType or OpenType font")
	}
	if len(data) < directoryHead {
		return nil, errDamaged
	}
	count := binary.BigEndian.Uint32(data[8:])
	if count > MaxCollection {
		return nil, LimitError(fmt.Sprintf("it holds %d fonts, and the limit is %d", count, MaxCollection))
	}
	if len(data) < directoryHead+4*int(count) {
		return nil, errDamaged
	}
	starts := make([]int, count)
	for i := range starts {
		starts[i] = int(binary.BigEndian.Uint32(data[directoryHead+4*i:]))
	}
	return starts, nil
}

// readTables returns the tables of the font that starts at the given place, by tag.
func readTables(data []byte, start int) (map[string][]byte, error) {
	if start < 0 || len(data)-directoryHead < start || string(data[start:start+3]) == "wOF" {
		return nil, errDamaged
	}
	count := int(binary.BigEndian.Uint16(data[start+4:]))
	entries := data[start+directoryHead:]
	if len(entries) < directoryEntry*count {
		return nil, errDamaged
	}
	tables := map[string][]byte{}
	for i := range count {
		entry := entries[directoryEntry*i:]
		from := int64(binary.BigEndian.Uint32(entry[8:]))
		to := from + int64(binary.BigEndian.Uint32(entry[12:]))
		if to > int64(len(data)) {
			return nil, errDamaged
		}
		if tag := string(entry[:4]); tables[tag] == nil { // of two, the parser takes the first
			tables[tag] = data[from:to:to]
		}
	}
	return tables, nil
}

// parse reads one font, and refuses it if it cannot be printed.
func parse(member *container.Loader, tables map[string][]byte) (*opentype.Font, error) {
	for _, tag := range []string{"cmap", "head", "hhea", "hmtx", "maxp"} {
		if len(tables[tag]) == 0 {
			return nil, fmt.Errorf("it has no %q table, which printing needs", tag)
		}
	}
	if len(tables["glyf"])+len(tables["CFF "])+len(tables["CFF2"]) == 0 {
		return nil, errors.New("it has no outlines, which printing needs")
	}
	if os2 := tables["OS/2"]; len(os2) >= 10 {
		const restricted, wholeOrBitmapOnly = 2, 0x300
		if rights := binary.BigEndian.Uint16(os2[8:]); rights == restricted || rights&wholeOrBitmapOnly != 0 {
			return nil, errors.New("its maker does not allow it to be embedded in a PDF")
		}
	}
	if err := checkWork(tables); err != nil {
		return nil, err
	}
	font, err := opentype.NewFont(member)
	if err != nil {
		return nil, errDamaged
	}
	// The parser drops a damaged table of outlines in silence.
	if _, ok := opentype.NewFace(font).GlyphDataOutline(0); !ok {
		return nil, errDamaged
	}
	return font, nil
}

// nearestStyles returns, for each style, the nearest font in the family of the first.
func nearestStyles(members []*container.Loader) (nearest [4]int) {
	least := [4]float64{math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1)}
	family := ""
	for i, member := range members {
		about, _ := opentype.Describe(member, nil)
		if i == 0 {
			family = about.Family
		}
		for style := range nearest {
			if far := distance(about.Aspect, style); about.Family == family && far < least[style] {
				nearest[style], least[style] = i, far
			}
		}
	}
	return nearest
}

// distance returns how unlike a style a font is.
func distance(aspect opentype.Aspect, style int) float64 {
	const wrongSlant = 1000 // outweighs any weight
	far := math.Abs(float64(aspect.Weight - weight(style)))
	if (aspect.Style == opentype.StyleItalic) != (style&italicStyle != 0) {
		far += wrongSlant
	}
	return far
}

func weight(style int) opentype.Weight {
	if style&boldStyle != 0 {
		return opentype.WeightBold
	}
	return opentype.WeightNormal
}

// variations sets a variable font to a style, on whichever of the axes it has.
func variations(style int) []opentype.Variation {
	const slant = -12 // degrees
	set := []opentype.Variation{{Tag: container.MustNewTag("wght"), Value: float32(weight(style))}}
	if style&italicStyle != 0 {
		set = append(set, opentype.Variation{Tag: container.MustNewTag("ital"), Value: 1}, opentype.Variation{Tag: container.MustNewTag("slnt"), Value: slant})
	}
	return set
}
