package font

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"golang.org/x/image/font/sfnt"
)

var errDamaged = errors.New("it is cut off or damaged")

// Load returns a book's own face. It refuses every file that the PDF library
// would choke on; the error completes "cannot use this font: ".
func Load(name string, data []byte) (*Face, error) {
	switch string(data[:min(4, len(data))]) {
	case "\x00\x01\x00\x00", "true":
	case "OTTO":
		return nil, errors.New("it is an OpenType (.otf) font, and only TrueType (.ttf) can be printed")
	case "ttcf":
		return nil, errors.New("it is a collection (.ttc), and only a single TrueType font (.ttf) can be printed")
	case "wOFF", "wOF2":
		return nil, errors.New("it is a web font (.woff), and only TrueType (.ttf) can be printed")
	default:
		return nil, errors.New("it is not a TrueType font (.ttf)")
	}
	tables, err := readTables(data)
	if err != nil {
		return nil, err
	}
	for _, tag := range []string{"cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post"} {
		if len(tables[tag]) == 0 {
			return nil, fmt.Errorf("it has no %q table, which printing needs", tag)
		}
	}
	if _, err := sfnt.Parse(data); err != nil || !outlinesInOrder(tables) {
		return nil, errDamaged
	}
	if !hasBasicMap(tables["cmap"]) {
		return nil, errors.New("it has no Unicode character map")
	}
	if name := tables["name"]; len(name) < 6 || binary.BigEndian.Uint16(name) != 0 {
		return nil, errors.New("its table of names is of a kind that cannot be printed")
	}
	if os2 := tables["OS/2"]; len(os2) >= 10 {
		if rights := binary.BigEndian.Uint16(os2[8:]); rights == 2 || rights&0x300 != 0 {
			return nil, errors.New("its maker does not allow it to be embedded in a PDF")
		}
	}
	data = bytes.Clone(data)
	return &Face{name: name, read: func() []byte { return data }}, nil
}

// readTables returns a font's tables by tag.
func readTables(data []byte) (map[string][]byte, error) {
	if len(data) < 12 {
		return nil, errDamaged
	}
	count := int(binary.BigEndian.Uint16(data[4:]))
	if len(data) < 12+16*count {
		return nil, errDamaged
	}
	tables := make(map[string][]byte, count)
	for i := range count {
		entry := data[12+16*i:]
		start := int64(binary.BigEndian.Uint32(entry[8:]))
		end := start + int64(binary.BigEndian.Uint32(entry[12:]))
		if end > int64(len(data)) {
			return nil, errDamaged
		}
		tables[string(entry[:4])] = data[start:end:end]
	}
	return tables, nil
}

// outlinesInOrder reports whether each glyph's outline follows the last, within
// their table. The tables' lengths have been checked.
func outlinesInOrder(tables map[string][]byte) bool {
	loca, long, last := tables["loca"], binary.BigEndian.Uint16(tables["head"][50:]) != 0, int64(0)
	for glyph := range int(binary.BigEndian.Uint16(tables["maxp"][4:])) + 1 {
		var at int64
		switch {
		case long && len(loca) >= 4*glyph+4:
			at = int64(binary.BigEndian.Uint32(loca[4*glyph:]))
		case !long && len(loca) >= 2*glyph+2:
			at = 2 * int64(binary.BigEndian.Uint16(loca[2*glyph:]))
		default:
			return false
		}
		if at < last {
			return false
		}
		last = at
	}
	return last <= int64(len(tables["glyf"]))
}

// hasBasicMap reports whether a cmap table has a Unicode subtable of format 4.
func hasBasicMap(cmap []byte) bool {
	for i := 0; len(cmap) >= 12+8*i && i < int(binary.BigEndian.Uint16(cmap[2:])); i++ {
		entry := cmap[4+8*i:]
		platform, encoding := binary.BigEndian.Uint16(entry), binary.BigEndian.Uint16(entry[2:])
		at := int64(binary.BigEndian.Uint32(entry[4:]))
		if (platform == 0 || platform == 3 && encoding == 1) && at+2 <= int64(len(cmap)) && binary.BigEndian.Uint16(cmap[at:]) == 4 {
			return true
		}
	}
	return false
}
