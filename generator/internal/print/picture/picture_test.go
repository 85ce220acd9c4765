package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

func load(t *testing.T, data []byte) *frame.Image {
	t.Helper()
	var d diag.List
	picture := Load("a.png", data, diag.Pos{}, &d)
	if picture == nil {
		t.Fatal(d.Sorted())
	}
	return picture
}

// printed returns a picture's pixels for a print so many inches square.
func printed(t *testing.T, picture *frame.Image, inches float64, grey bool) (image.Image, frame.Raster) {
	t.Helper()
	raster, err := picture.Pixels(72*inches, 72*inches*float64(picture.H)/float64(picture.W), grey)
	if err != nil {
		t.Fatal(err)
	}
	pixels, _, err := image.Decode(bytes.NewReader(raster.Data))
	if err != nil {
		t.Fatal(err)
	}
	return pixels, raster
}

func encoded(t *testing.T, pixels image.Image, asJPEG bool) []byte {
	t.Helper()
	var file bytes.Buffer
	err := png.Encode(&file, pixels)
	if asJPEG {
		file.Reset()
		err = jpeg.Encode(&file, pixels, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func level(c color.Color) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

// interlaced is a black PNG of one pixel, with the Adam7 flag set.
const interlaced = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x00\x00\x00\x01\x4d\x79\xab\xc3" +
	"\x00\x00\x00\nIDATx\x9cc`\x00\x00\x00\x02\x00\x01H\xaf\xa4q\x00\x00\x00\x00IEND\xaeB`\x82"

// fpdf draws a 16-bit PNG as garbage, and refuses an interlaced one.
func TestAPNGBecomesPlainAndStaysClear(t *testing.T) {
	deep := image.NewNRGBA64(image.Rect(0, 0, 3, 2))
	deep.Set(0, 0, color.NRGBA64{R: 0xFFFF, A: 0xFFFF})
	for _, c := range []struct {
		data   []byte
		grey   bool
		header string
		corner color.NRGBA
	}{
		{encoded(t, deep, false), false, "\x08\x06\x00\x00\x00", color.NRGBA{255, 0, 0, 255}},
		{encoded(t, deep, false), true, "\x08\x04\x00\x00\x00", color.NRGBA{76, 76, 76, 255}},
		{[]byte(interlaced), false, "\x08\x00\x00\x00\x00", color.NRGBA{0, 0, 0, 255}},
	} {
		pixels, raster := printed(t, load(t, c.data), 1, c.grey)
		if string(raster.Data[24:29]) != c.header || color.NRGBAModel.Convert(pixels.At(0, 0)) != c.corner {
			t.Errorf("header % x, corner %v", raster.Data[24:29], pixels.At(0, 0))
		}
		if _, _, _, alpha := pixels.At(1, 1).RGBA(); pixels.Bounds().Dx() > 1 && alpha != 0 {
			t.Errorf("a clear pixel became %v", pixels.At(1, 1))
		}
	}
}

func TestWhatIsNoPictureIsRefused(t *testing.T) {
	whole := encoded(t, image.NewGray(image.Rect(0, 0, 9, 9)), false)
	for _, c := range [][3]string{
		{"a.png", string(whole[:len(whole)-20]), "cut off"},
		{"a.png", "<html>", "not a PNG"},
		{"a.gif", "GIF89a\xff\xff\xff\xff\x00\x00\x00", "million at most"},
		{"a.pdf", "<html>", "not a PDF"},
		{"a.svg", `<svg xmlns="http://www.w3.org/2000/svg"><image href="data:image/png;base64,AAAA"/></svg>`, "inside a.svg"},
	} {
		var d diag.List
		if LoadPage(c[0], []byte(c[1]), 1, diag.Pos{}, &d) != nil || d.Errors() != 1 || !strings.Contains(d.Sorted()[0].Message, c[2]) {
			t.Errorf("want %q: %v", c[2], d.Sorted())
		}
	}
}

func TestPhotographsStandUprightHoweverLateTheySaySo(t *testing.T) {
	photo := image.NewGray(image.Rect(0, 0, 32, 16))
	for i := range 8 * 32 {
		photo.Pix[i] = 255 // the upper half
	}
	file := encoded(t, photo, true)
	profile := append([]byte("\xff\xe2\xff\xff"), make([]byte, 0xFFFF-2)...)
	const turnedRight = "\xff\xe1\x00\x1eExif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	picture := load(t, slices.Concat(file[:2], profile, []byte(turnedRight), file[2:]))
	if turned, _ := printed(t, picture, 1, false); picture.W != 16 || picture.H != 32 || level(turned.At(13, 16)) < 230 {
		t.Errorf("%d by %d, or the top did not go to the right", picture.W, picture.H)
	}
}

func TestPhotographsAreScaledToWhatThePageNeeds(t *testing.T) {
	stripes := image.NewGray(image.Rect(0, 0, 1200, 601))
	for i := 0; i < len(stripes.Pix); i += 2 {
		stripes.Pix[i] = 200
	}
	file := encoded(t, stripes, true)
	picture := load(t, file)
	if small, _ := printed(t, picture, 0.99, false); small.Bounds().Size() != image.Pt(300, 151) || level(small.At(150, 150)) < 95 || level(small.At(150, 150)) > 105 {
		t.Errorf("an inch takes %v, of level %d", small.Bounds(), level(small.At(150, 150)))
	}
	if _, raster := printed(t, picture, 3, false); !bytes.Equal(raster.Data, file) {
		t.Error("a JPEG of the right size is encoded again")
	}
}

// blackAndWhite is a lossy WebP, 32 pixels square, whose left half is black and right half white.
const blackAndWhite = "\x52\x49\x46\x46\x36\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x20\x2a\x00\x00\x00\xb0\x02\x00\x9d\x01\x2a\x20\x00\x20\x00\x3e\x29" +
	"\x10\x86\x42\xa1\xa1\x0d\xfa\x00\x0c\x01\x42\x5a\x40\x00\x2c\x57\xfd\x00\x00\xfe\xfe\xd0\x4e\x3f\xf7\x4b\xc0\x00\x00\x00"

func TestALossyWebPHasTrueBlackAndWhite(t *testing.T) {
	pixels, _ := printed(t, load(t, []byte(blackAndWhite)), 1, false)
	if black, white := level(pixels.At(4, 16)), level(pixels.At(28, 16)); black > 2 || white < 253 {
		t.Errorf("black is %d and white %d", black, white)
	}
}

func FuzzExif(f *testing.F) {
	f.Add([]byte("\xff\xe1\x00\x1eExif\x00\x00II\x2a\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, segments []byte) {
		if way := exifOrientation(append([]byte("\xff\xd8"), segments...)); way < 1 || way > 8 {
			t.Errorf("orientation %d", way)
		}
	})
}
