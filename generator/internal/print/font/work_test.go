package font

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
)

// bare returns the tables of a font of some glyphs, without their outlines. Glyph 1 is the letter a.
func bare(glyphs int) map[string][]byte {
	whole := tablesOf(goregular.TTF)
	tables := map[string][]byte{
		"head": whole["head"], "hhea": whole["hhea"], "maxp": whole["maxp"], "OS/2": whole["OS/2"],
		"hmtx": append(numbers(1000, 0), make([]byte, 2*glyphs)...),
		"cmap": numbers(0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, 'z', 0xFFFF, 0, 'a', 0xFFFF, 1-'a', 1, 0, 0),
	}
	copy(tables["maxp"][4:], numbers(glyphs))
	copy(tables["hhea"][34:], numbers(1))
	copy(tables["head"][50:], numbers(1))
	return tables
}

func ofPoints(glyphs ...[]byte) map[string][]byte {
	tables := bare(len(glyphs))
	tables["loca"] = numbers(0, 0)
	for _, glyph := range glyphs {
		tables["glyf"] = append(tables["glyf"], glyph...)
		tables["loca"] = binary.BigEndian.AppendUint32(tables["loca"], uint32(len(tables["glyf"])))
	}
	return tables
}

// points returns a glyph of one contour, whose points all lie in one place.
func points(count int) []byte {
	const unmovedAndRepeated = 0x39
	glyph := numbers(1, 0, 0, 0, 0, count-1, 0)
	for ; count > 0; count -= 256 {
		glyph = append(glyph, unmovedAndRepeated, byte(min(count, 256)-1))
	}
	return glyph
}

// parts returns a glyph that is made of others.
func parts(glyphs ...int) []byte {
	const moved, more = 0x2, 0x20
	out := numbers(-1, 0, 0, 0, 0)
	for i, glyph := range glyphs {
		out = append(out, numbers(moved+more*min(1, len(glyphs)-1-i), glyph, 0)...)
	}
	return out
}

// ofPrograms returns a font whose letter a runs a program, with its own subroutines and shared ones.
func ofPrograms(program []byte, own, shared [][]byte) map[string][]byte {
	settings := entry(nil, []int{6}, keySubroutines)
	programs := appendIndex(nil, []byte{endOperator}, program)
	head := func(at int) []byte {
		top := entry(entry(nil, []int{at}, keyPrograms), []int{len(settings), at + len(programs)}, keySettings)
		return appendIndex(appendIndex(appendIndex(appendIndex([]byte{1, 0, 4, 4}, []byte("A")), top)), shared...)
	}
	tables := bare(2)
	tables["CFF "] = slices.Concat(head(len(head(0))), programs, settings, appendIndex(nil, own...))
	return tables
}

// ofVariablePrograms is like ofPrograms, in the format's second version.
func ofVariablePrograms(program []byte, shared ...[]byte) map[string][]byte {
	index := func(items ...[]byte) []byte { return appendIndex([]byte{0, 0}, items...) }
	programs := index(nil, program)
	head := func(at int) []byte {
		top := entry(entry(nil, []int{at}, keyPrograms), []int{at + len(programs)}, keyFonts)
		return slices.Concat([]byte{2, 0, 5}, numbers(len(top)), top, index(shared...))
	}
	tables := bare(2)
	tables["CFF2"] = slices.Concat(head(len(head(0))), programs, index(entry(nil, []int{0, 0}, keySettings)))
	return tables
}

const callOwn, callShared, back = 10, 29, 11

func call(how byte, subroutine int) []byte { return append(appendNumber(nil, subroutine-107), how) }

// lines returns a program of three steps for each line.
func lines(count int) []byte { return bytes.Repeat([]byte{140, 140, lineOperator}, count) }

func TestOutlinesHaveALimitOnWork(t *testing.T) {
	doubling := [][]byte{points(3)}
	for glyph := range 19 {
		doubling = append(doubling, parts(glyph, glyph, glyph, glyph))
	}
	// A mask's byte here is the command that ends a glyph, and must not be taken for it.
	hinted := []byte{140, 140, 18, 19, endOperator}
	calling := func(how byte) (subroutines [][]byte) {
		for n := range 8 {
			subroutines = append(subroutines, append(bytes.Repeat(call(how, n+1), 50), back))
		}
		return append(subroutines, []byte{back})
	}
	const half, third = MaxGlyphSteps / 2, MaxGlyphSteps / 3
	large := [][]byte{points(half - 1), points(half + 1)}
	large = append(large, slices.Repeat([][]byte{parts(0, 0)}, MaxFontSteps/MaxGlyphSteps-1)...)
	for name, c := range map[string]struct {
		tables map[string][]byte
		want   string
	}{
		"points at the limit":   {ofPoints(points(half-1), parts(0, 0)), ""},
		"a point more":          {ofPoints(points(half-1), points(half), parts(0, 1)), "glyph number 2 "},
		"parts of parts":        {ofPoints(doubling...), "glyph number 8 "},
		"a part of itself":      {ofPoints(points(3), parts(2), parts(0, 1)), "glyph number 1 "},
		"a font at the limit":   {ofPoints(large...), ""},
		"a font over it":        {ofPoints(append(large, points(1))...), "100 million"},
		"lines at the limit":    {ofPrograms(append(lines(third), endOperator), nil, nil), ""},
		"a number more":         {ofPrograms(append(lines(third), 140, endOperator), nil, nil), "glyph number 1 "},
		"own subroutines":       {ofPrograms(append(hinted, call(callOwn, 0)...), calling(callOwn), nil), "glyph number 1 "},
		"shared subroutines":    {ofPrograms(call(callShared, 0), nil, calling(callShared)), "glyph number 1 "},
		"variable, at it":       {ofVariablePrograms(append(lines(third), lineOperator)), ""},
		"variable, a byte more": {ofVariablePrograms(append(lines(third), 140, lineOperator)), "glyph number 1 "},
	} {
		_, err := Load("a.ttf", assemble("true", c.tables, 0))
		if limit, _ := errors.AsType[LimitError](err); (err == nil) != (c.want == "") || !strings.Contains(string(limit), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestAVariableFontIsNotPrintedInPart(t *testing.T) {
	tables := ofVariablePrograms(append(call(callShared, 0), lines(1)...), lines(1))
	if _, err := Load("a.otf", assemble("OTTO", tables, 0)); err == nil || !strings.Contains(err.Error(), "variable .otf") {
		t.Error(err)
	}
}

func TestACollectionHasALimit(t *testing.T) {
	for count, refused := range map[int]bool{MaxCollection: false, MaxCollection + 1: true} {
		at := directoryHead + 4*count
		data := slices.Concat([]byte("ttcf"), numbers(1, 0, 0, count), bytes.Repeat(numbers(0, at), count), assemble("true", ofPoints(points(3)), at))
		if _, err := Load("a.ttc", data); (err != nil) != refused || refused && !errors.As(err, new(LimitError)) {
			t.Errorf("%d fonts: %v", count, err)
		}
	}
}

// FuzzLoad replaces one table of a small font. A real one takes too long to read, and most of its bytes are never used.
func FuzzLoad(f *testing.F) {
	shaped := ofPoints(points(3), points(4), parts(0, 1))
	// "aa" becomes the second glyph, "ab" is kerned, and the weight moves the first glyph.
	layout := func(feature string, kind int, subtable ...int) []byte {
		return slices.Concat(numbers(1, 0, 10, 30, 44, 1), []byte("DFLT"), numbers(8, 4, 0, 0, 0xFFFF, 1, 0, 1), []byte(feature),
			numbers(8, 0, 1, 0, 1, 4, kind, 0, 1, 8), numbers(subtable...))
	}
	shaped["GSUB"] = layout("liga", 4, 1, 8, 1, 14, 1, 1, 1, 1, 4, 2, 2, 1)
	shaped["GPOS"] = layout("kern", 2, 1, 12, 4, 0, 1, 18, 1, 1, 1, 1, 2, -50)
	shaped["fvar"] = slices.Concat(numbers(1, 0, 16, 2, 1, 20, 0, 8), []byte("wght"), numbers(100, 0, 100, 0, 700, 0, 0, 256))
	shaped["gvar"] = append(numbers(1, 0, 1, 0, 0, 28, 3, 0, 0, 28, 0, 0, 8, 8, 1, 10, 6, 0xA000, 0x4000), 1, 0, 0, 0, 120, 0x80)
	keyed := bare(2)
	keyed["CFF "] = new(Subset).compact([][]byte{{endOperator}, append(lines(2), endOperator)})
	subroutines := [][]byte{append(lines(2), back)}
	fonts := []map[string][]byte{
		shaped, keyed, ofVariablePrograms(lines(2)),
		ofPrograms(slices.Concat(call(callOwn, 0), call(callShared, 0), []byte{endOperator}), subroutines, subroutines),
	}
	for n, tables := range fonts {
		if _, err := Load("a.ttf", assemble("true", tables, 0)); err != nil {
			f.Fatalf("font %d: %v", n, err)
		}
		for _, tag := range slices.Sorted(maps.Keys(tables)) {
			if n == 0 || strings.HasPrefix(tag, "CFF") {
				f.Add(uint8(n), append([]byte(tag), tables[tag]...))
			}
		}
	}
	f.Fuzz(func(t *testing.T, n uint8, table []byte) {
		if len(table) < 4 {
			return
		}
		tables := maps.Clone(fonts[int(n)%len(fonts)])
		tables[string(table[:4])] = table[4:]
		face, err := Load("a.ttf", assemble("true", tables, 0))
		if err != nil {
			return
		}
		for _, text := range []string{"a", "aaab", "a\u0301"} {
			if word := face.Shape(text, Mode{}); !word.Unprintable && len(face.Subset(word.Glyphs).Data) == 0 {
				t.Error("no subset")
			}
		}
	})
}
