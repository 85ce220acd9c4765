package font

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"strings"
)

// Subset is some glyphs of a face, as a font that a PDF can embed.
type Subset struct {
	// Name is a PostScript name, after the six letters that mark a subset.
	Name string
	// Data is a CID-keyed font in the Compact Font Format.
	Data []byte
	// Bounds is the left, bottom, right and top of all glyphs, in units of Em.
	Bounds [4]int
}

// Operators of the format's glyph programs.
const (
	lineOperator  = 5
	curveOperator = 8
	endOperator   = 14
	moveOperator  = 21
)

// key names an entry in one of the format's dictionaries.
type key uint16

// escaped is the first byte of the keys that take two.
const escaped = 12 << 8

const (
	keyBounds          key = 5
	keyIdentifiers     key = 15
	keyPrograms        key = 17
	keySettings        key = 18
	keySubroutines     key = 19
	keyNominalWidth    key = 21
	keyOrdering        key = escaped + 30
	keyCount           key = escaped + 34
	keyFonts           key = escaped + 36
	keyFontOfEachGlyph key = escaped + 37
)

// Subset returns a font that holds the given glyphs, numbered from 1. It is
// written afresh from their outlines, so every kind of font gives the same
// simple form, and no byte of a damaged one reaches the PDF.
func (f *Face) Subset(glyphs []Glyph) Subset {
	var s Subset
	programs := [][]byte{{endOperator}}
	hash := fnv.New32a()
	for _, glyph := range glyphs {
		program := s.program(f.Outline(glyph.ID), glyph.Width)
		programs = append(programs, program)
		_, _ = hash.Write(program) // a hash takes all that it is given
	}
	var tag [6]byte
	for i, sum := 0, hash.Sum32(); i < len(tag); i, sum = i+1, sum/26 {
		tag[i] = 'A' + byte(sum%26)
	}
	s.Name = fmt.Sprintf("%s+%s", tag[:], f.postScriptName())
	s.Data = s.compact(programs)
	return s
}

func (f *Face) postScriptName() string {
	const longest = 60
	name := strings.TrimSuffix(f.name, ".ttf")
	if f.outlines == nil {
		name = f.font.Describe().Family
	}
	name = strings.Map(func(r rune) rune {
		if r == '-' || r >= '0' && r <= '9' || r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z' {
			return r
		}
		return -1
	}, name)
	return cmp.Or(name[:min(len(name), longest)], "Font")
}

// program returns the instructions that draw a glyph, and widens the subset's bounds to hold it.
func (s *Subset) program(contours []Contour, width int32) []byte {
	const reach = 16000 // keeps each step within a number of two bytes
	out := appendNumber(nil, int(width))
	x, y := 0, 0
	to := func(p Point) {
		px, py := int(math.Round(max(-reach, min(p.X, reach)))), int(math.Round(max(-reach, min(p.Y, reach))))
		out = appendNumber(appendNumber(out, px-x), py-y)
		x, y = px, py
		s.Bounds = [4]int{min(s.Bounds[0], x), min(s.Bounds[1], y), max(s.Bounds[2], x), max(s.Bounds[3], y)}
	}
	for _, contour := range contours {
		to(contour.Start)
		out = append(out, moveOperator)
		for _, step := range contour.Steps {
			operator := byte(lineOperator)
			if step.Curved {
				operator = curveOperator
				to(step.Via[0])
				to(step.Via[1])
			}
			to(step.To)
			out = append(out, operator)
		}
	}
	return append(out, endOperator)
}

// compact lays out the font file, as Adobe's Technical Note 5176 describes it.
func (s *Subset) compact(programs [][]byte) []byte {
	const firstString = 391
	n := uint16(len(programs))
	// Glyph n has the identifier n, and all belong to one font, whose widths count from 0.
	identifiers := binary.BigEndian.AppendUint16([]byte{2, 0, 1}, max(n, 2)-2)
	membership := binary.BigEndian.AppendUint16([]byte{3, 0, 1, 0, 0, 0}, n)
	settings := entry(nil, []int{0}, keyNominalWidth)
	head := func(at int) []byte {
		top := entry(nil, []int{firstString, firstString + 1, 0}, keyOrdering)
		top = entry(top, []int{int(n)}, keyCount)
		top = entry(top, s.Bounds[:], keyBounds)
		top = entry(top, []int{at}, keyIdentifiers)
		at += len(identifiers)
		top = entry(top, []int{at}, keyFontOfEachGlyph)
		at += len(membership)
		fonts := appendIndex(nil, entry(nil, []int{len(settings), at}, keySettings))
		at += len(settings)
		top = entry(top, []int{at}, keyFonts)
		top = entry(top, []int{at + len(fonts)}, keyPrograms)
		out := appendIndex([]byte{1, 0, 4, 4}, []byte(s.Name))
		out = appendIndex(out, top)
		out = appendIndex(out, []byte("Adobe"), []byte("Identity"))
		out = appendIndex(out) // no subroutines
		return append(append(append(append(out, identifiers...), membership...), settings...), fonts...)
	}
	// The head holds offsets past itself, each of a fixed length.
	fontsLength := len(appendIndex(nil, entry(nil, []int{0, 0}, keySettings)))
	at := len(head(0)) - len(identifiers) - len(membership) - len(settings) - fontsLength
	return appendIndex(head(at), programs...)
}

// entry adds a key to a dictionary, with each value in five bytes.
func entry(dictionary []byte, values []int, k key) []byte {
	const long = 29
	for _, value := range values {
		dictionary = binary.BigEndian.AppendUint32(append(dictionary, long), uint32(value))
	}
	if k >= escaped {
		dictionary = append(dictionary, escaped>>8)
	}
	return append(dictionary, byte(k))
}

// appendIndex adds a list of items, after a table of where each starts.
func appendIndex(out []byte, items ...[]byte) []byte {
	out = binary.BigEndian.AppendUint16(out, uint16(len(items)))
	if len(items) == 0 {
		return out
	}
	at := uint32(1)
	out = binary.BigEndian.AppendUint32(append(out, 4), at)
	for _, item := range items {
		at += uint32(len(item))
		out = binary.BigEndian.AppendUint32(out, at)
	}
	for _, item := range items {
		out = append(out, item...)
	}
	return out
}

// appendNumber adds a number to a glyph's program, in the shortest of the format's three forms.
func appendNumber(out []byte, n int) []byte {
	switch {
	case n >= -107 && n <= 107:
		return append(out, byte(n+139))
	case n >= 108 && n <= 1131:
		return append(out, byte(247+(n-108)>>8), byte(n-108))
	case n >= -1131 && n <= -108:
		return append(out, byte(251+(-n-108)>>8), byte(-n-108))
	}
	return append(out, 28, byte(n>>8), byte(n))
}
