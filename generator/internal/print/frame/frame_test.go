package frame

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"
)

func TestTurns(t *testing.T) {
	// Where the top left corner of a 40 by 20 child goes, at twice its size.
	for turns, want := range [][2]float64{{100, 200}, {140, 200}, {180, 240}, {100, 280}} {
		m := Identity.Inside(Child{X: 100, Y: 200, Frame: New(40, 20), Turns: turns, Scale: 2})
		if x, y := m.Point(0, 0); x != want[0] || y != want[1] || m.Scale() != 2 {
			t.Errorf("%d turns: %g, %g", turns, x, y)
		}
		if r := m.Rect(Rect{W: 40, H: 20}); r.X != 100 || r.Y != 200 {
			t.Errorf("%d turns: takes %v", turns, r)
		}
	}
}

func TestFaults(t *testing.T) {
	word := func(x, y float64) *Frame {
		f := New(50, 20)
		f.Texts = []Text{{X: x, Y: y, W: 30, Size: 10, Text: "word"}}
		return f
	}
	for want, second := range map[string]Child{
		"":                 {X: 30, Frame: word(0, 10)},
		"overlap":          {X: 25, Y: 3, Frame: word(0, 10)},
		`"word" at`:        {X: 50, Frame: word(25, 10)},
		"a frame at":       {X: 60, Frame: word(0, 10)},
		"leaves its frame": {X: 50, Frame: word(0, 3)},
	} {
		page := New(100, 100)
		page.Children = []Child{{Frame: word(0, 10)}, second}
		if got := strings.Join(page.Faults(), "; "); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("faults %q, want %q", got, want)
		}
	}
}

func TestImpose(t *testing.T) {
	for _, c := range []struct {
		name                        string
		w, h, bleed, sheetW, sheetH float64
		want                        int
	}{
		{"two A5 on A4", 419.5, 595.3, 0, 595.3, 841.9, 2},
		{"one A5 with bleed", 419.5, 595.3, Bleed, 595.3, 841.9, 1},
		{"poker cards on Letter", 180, 252, 0, 612, 792, 9},
		{"larger than the sheet", 612, 792, Bleed, 612, 792, 0},
	} {
		im, ok := Impose(c.w, c.h, c.bleed, c.sheetW, c.sheetH)
		if im.PerSheet() != c.want || ok != (c.want > 0) {
			t.Errorf("%s: %d to a sheet", c.name, im.PerSheet())
		}
		if !ok {
			continue
		}
		sheets := im.Sheets(slices.Repeat([]*Frame{New(c.w, c.h)}, c.want+1))
		if len(sheets) != 2 || len(sheets[0].Faults()) > 0 {
			t.Errorf("%s: %d sheets, faults %v", c.name, len(sheets), sheets[0].Faults())
		}
		if marks := sheets[0].Children[c.want].Frame.Shapes; len(marks) < 2 {
			t.Errorf("%s: %d crop marks", c.name, len(marks))
		}
	}
}

// interlaced is a black PNG of one pixel, with the Adam7 flag set.
const interlaced = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x00\x00\x00\x01\x4d\x79\xab\xc3" +
	"\x00\x00\x00\nIDATx\x9cc`\x00\x00\x00\x02\x00\x01H\xaf\xa4q\x00\x00\x00\x00IEND\xaeB`\x82"

// fpdf draws a 16-bit PNG as garbage, refuses an interlaced one and panics on one that is cut off.
func TestDecodeImage(t *testing.T) {
	deep := image.NewNRGBA64(image.Rect(0, 0, 3, 2))
	deep.Set(0, 0, color.NRGBA64{R: 0xFFFF, A: 0xFFFF})
	var file bytes.Buffer
	if err := png.Encode(&file, deep); err != nil {
		t.Fatal(err)
	}
	for data, corner := range map[string]color.RGBA{file.String(): {255, 0, 0, 255}, interlaced: {0, 0, 0, 255}} {
		decoded, err := DecodeImage([]byte(data))
		if err != nil {
			t.Fatal(err)
		}
		flat, err := png.Decode(bytes.NewReader(decoded.Data))
		if err != nil || string(decoded.Data[24:29]) != "\x08\x02\x00\x00\x00" || flat.At(0, 0) != corner {
			t.Errorf("not plain 8-bit colour: header % x, %v", decoded.Data[24:29], err)
		}
		if decoded.W > 1 && flat.At(1, 1) != (color.RGBA{255, 255, 255, 255}) {
			t.Errorf("a clear pixel became %v", flat.At(1, 1))
		}
	}
	for data, want := range map[string]string{file.String()[:file.Len()-20]: "cut off", "<svg/>": "not a PNG"} {
		if _, err := DecodeImage([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestPhotographsStandUpright(t *testing.T) {
	photo := image.NewGray(image.Rect(0, 0, 32, 16))
	for i := range 8 * 32 {
		photo.Pix[i] = 255 // the upper half
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, photo, nil); err != nil {
		t.Fatal(err)
	}
	const turnedRight = "\xff\xe1\x00\x1eExif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	decoded, err := DecodeImage(slices.Concat(file.Bytes()[:2], []byte(turnedRight), file.Bytes()[2:]))
	if err != nil || decoded.W != 16 || decoded.H != 32 {
		t.Fatalf("%+v, %v", decoded, err)
	}
	turned, _ := jpeg.Decode(bytes.NewReader(decoded.Data))
	if right, _, _, _ := turned.At(13, 16).RGBA(); right < 0xE000 {
		t.Error("the top did not go to the right")
	}
}
