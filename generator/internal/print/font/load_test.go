package font

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/goregular"
)

// numbers returns values of two bytes each.
func numbers(values ...int) []byte {
	var out []byte
	for _, value := range values {
		out = binary.BigEndian.AppendUint16(out, uint16(value))
	}
	return out
}

func tablesOf(data []byte) map[string][]byte { return must(readTables(bytes.Clone(data), 0)) }

// assemble returns a font that is to lie at the given place in its file.
func assemble(flavour string, tables map[string][]byte, at int) []byte {
	head, body := append([]byte(flavour), numbers(len(tables), 0, 0, 0)...), []byte{}
	at += directoryHead + directoryEntry*len(tables)
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		start, size := at+len(body), len(tables[tag])
		head = append(append(head, tag...), numbers(0, 0, start>>16, start, size>>16, size)...)
		body = append(body, tables[tag]...)
	}
	return append(head, body...)
}

func load(t *testing.T, data []byte) *Face {
	t.Helper()
	face, err := Load("a.ttf", data)
	if err != nil {
		t.Fatal(err)
	}
	return face
}

func outline(face *Face, letter string) []Contour {
	return face.Outline(face.Shape(letter, Mode{}).Glyphs[0].ID)
}

// A subset of all glyphs is a whole table of outlines for an OpenType font, so this tests both ways.
func TestASubsetLoadsAsAnOpenTypeFontWithTheSameOutlines(t *testing.T) {
	source, tables := load(t, goregular.TTF), tablesOf(goregular.TTF)
	glyphs := make([]Glyph, binary.BigEndian.Uint16(tables["maxp"][4:])-1)
	for i := range glyphs {
		glyphs[i] = Glyph{ID: uint16(i + 1), Width: 500}
	}
	delete(tables, "glyf")
	delete(tables, "loca")
	tables["CFF "] = source.Subset(glyphs).Data
	copy(tables["head"][18:], numbers(Em))
	copied := load(t, assemble("OTTO", tables, 0))
	for _, letter := range []string{"g", "W", "é"} {
		want, got := outline(source, letter), outline(copied, letter)
		for n, contour := range want {
			for i, step := range contour.Steps {
				if to := got[n].Steps[i].To; math.Hypot(to.X-step.To.X, to.Y-step.To.Y) > 1 {
					t.Fatalf("%s: step %d leads to %v, want %v", letter, i, to, step.To)
				}
			}
		}
		if len(want) == 0 || len(got) != len(want) {
			t.Errorf("%s has %d contours, want %d", letter, len(got), len(want))
		}
	}
}

func TestEachStyleTakesTheNearestFontOfAFamily(t *testing.T) {
	collection := append([]byte("ttcf"), numbers(1, 0, 0, 3, 0, 0, 0, 0, 0, 0)...)
	for i, data := range [][]byte{gobold.TTF, goregular.TTF, goitalic.TTF} {
		binary.BigEndian.PutUint32(collection[directoryHead+4*i:], uint32(len(collection)))
		collection = append(collection, assemble("true", tablesOf(data), len(collection))...)
	}
	bold, regular, italic := load(t, gobold.TTF), load(t, goregular.TTF), load(t, goitalic.TTF)
	for name, family := range map[string]*Family{"collection": Family{}.With(load(t, collection)), "files": Family{}.With(bold, regular, italic)} {
		for got, want := range map[*Face]*Face{family.Regular[0]: regular, family.Bold[0]: bold, family.Italic[0]: italic} {
			if got.about != want.about || family.Regular[0] == family.Bold[0] {
				t.Errorf("%s: %v in place of %v", name, got.about, want.about)
			}
		}
	}
}

func TestAVariableFontIsSetAtTheRightWeight(t *testing.T) {
	source, tables := load(t, goregular.TTF), tablesOf(goregular.TTF)
	count, stem := int(binary.BigEndian.Uint16(tables["maxp"][4:])), int(source.Shape("l", Mode{}).Glyphs[0].ID)
	// Its weight runs from 100, the default, to 700, over which the letter l moves 120 units right.
	tables["fvar"] = slices.Concat(numbers(1, 0, 16, 2, 1, 20, 0, 8), []byte("wght"), numbers(100, 0, 100, 0, 700, 0, 0, 256))
	moves := append(numbers(1, 10, 6, 0xA000, 0x4000), 1, 0, 0, 0, 120, 0x80)
	tables["gvar"] = numbers(1, 0, 1, 0, 0, 20, count, 0, 0, 20+2*(count+1))
	for glyph := range count + 1 {
		tables["gvar"] = append(tables["gvar"], numbers(min(max(glyph-stem, 0), 1)*len(moves)/2)...)
	}
	tables["gvar"] = append(tables["gvar"], moves...)
	family := Family{Regular: Stack{load(t, assemble("true", tables, 0))}}
	family.Bold = family.Regular
	styled := family.With()
	for face, want := range map[*Face]float64{styled.Regular[0]: 60, styled.Bold[0]: 120} {
		if moved := (outline(face, "l")[0].Start.X - outline(source, "l")[0].Start.X) * 2048 / Em; math.Abs(moved-want) > 1 {
			t.Errorf("moved %g, want %g", moved, want)
		}
	}
}

func TestLoadRefuses(t *testing.T) {
	good := goregular.TTF
	changed := func(tag string, at, value int) []byte {
		tables := tablesOf(good)
		copy(tables[tag][at:], numbers(value))
		return assemble("true", tables, 0)
	}
	for want, files := range map[string][][]byte{
		"web font":       {[]byte("wOF2....")},
		"not a TrueType": {nil, []byte("<html>")},
		"cut off":        {good[:4], good[:40], good[:len(good)/2], good[:len(good)-10], changed("loca", 400, 0xFFFF), []byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x00")},
		"no outlines":    {bytes.Replace(good, []byte("glyf"), []byte("glyg"), 1)},
		`no "cmap"`:      {bytes.Replace(good, []byte("cmap"), []byte("cmaq"), 1)},
		"does not allow": {changed("OS/2", 8, 2)},
		"the limit is":   {append([]byte("ttcf"), numbers(1, 0, 0, MaxCollection+1)...)},
	} {
		for i, data := range files {
			if _, err := Load("a.ttf", data); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s %d: %v", want, i, err)
			}
		}
	}
}
