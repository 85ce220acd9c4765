package font

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
)

func TestFallback(t *testing.T) {
	stack := Sans().With(Symbols()).Regular
	for r, want := range map[rune]*Face{'a': stack[0], 'Ő': stack[0], 'Д': stack[0], '⚀': Symbols(), '☐': Symbols(), '竜': nil, '😀': nil} {
		if got, width := stack.Find(r); got != want || want != nil && width <= 0 {
			t.Errorf("%q comes from the wrong face, or has width %g", r, width)
		}
	}
}

func TestDigitsAreTabularAndLettersKern(t *testing.T) {
	for _, face := range []*Face{Sans().Regular[0], Sans().Bold[0], Serif().Regular[0]} {
		zero, _ := face.Advance('0')
		for _, r := range "123456789" {
			if width, _ := face.Advance(r); width != zero || face.Kern('7', r) != 0 {
				t.Errorf("%s: %q is %g wide, and 0 is %g", face.Name(), r, width, zero)
			}
		}
	}
	if kern := Display().Regular[0].Kern('T', 'o'); kern >= 0 {
		t.Errorf(`"To" is kerned by %d`, kern)
	}
}

// fpdf prints junk, or panics, on each of these.
func TestLoadRefuses(t *testing.T) {
	good := Sans().Regular[0].Data()
	if face, err := Load("a.ttf", good); err != nil || face.Name() != "a.ttf" {
		t.Fatalf("a whole font: %v", err)
	}
	changed := func(tag string, at int, value uint16) []byte {
		data := bytes.Clone(good)
		tables, _ := readTables(data)
		binary.BigEndian.PutUint16(tables[tag][at:], value)
		return data
	}
	for want, files := range map[string][][]byte{
		"OpenType":       {append([]byte("OTTO"), good[4:]...)},
		"collection":     {append([]byte("ttcf"), good[4:]...)},
		"web font":       {[]byte("wOF2....")},
		"not a TrueType": {nil, []byte("<html>")},
		"cut off":        {good[:4], good[:40], good[:len(good)/2], good[:len(good)-10], changed("loca", 400, 0xFFFF)},
		`no "glyf"`:      {bytes.Replace(good, []byte("glyf"), []byte("glyg"), 1)},
		"does not allow": {changed("OS/2", 8, 2)},
	} {
		for i, data := range files {
			if _, err := Load("a.ttf", data); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s %d: %v", want, i, err)
			}
		}
	}
}
