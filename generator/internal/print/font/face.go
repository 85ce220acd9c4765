// Package font knows faces: which characters each has, how wide they are, and
// which face stands in when another lacks one.
package font

import (
	"io/fs"
	"sync"
	"sync/atomic"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/rulepress/rulepress/templates"
)

// Face is one TrueType font. Goroutines may share it. Measures are in ems.
type Face struct {
	name string
	read func() []byte

	once    sync.Once
	data    []byte
	sfnt    *sfnt.Font
	perEm   fixed.Int26_6
	unit    float64
	blocks  [256]atomic.Pointer[[256]float32] // advances by block of 256 runes; negative where the face has no glyph
	kerning atomic.Pointer[[128][128]atomic.Int32]
}

var builtins sync.Map

// Builtin returns the embedded face with the given file name, which is read
// only when it is first measured.
func Builtin(file string) *Face {
	face, _ := builtins.LoadOrStore(file, &Face{name: file, read: func() []byte {
		data, err := fs.ReadFile(templates.Files, "fonts/"+file)
		if err != nil {
			panic("font: " + err.Error()) // the name is a constant of this program
		}
		return data
	}})
	return face.(*Face)
}

// Name returns the face's file name.
func (f *Face) Name() string { return f.name }

// Data returns the font file, which must not be changed.
func (f *Face) Data() []byte {
	f.once.Do(f.open)
	return f.data
}

func (f *Face) open() {
	f.data = f.read()
	parsed, err := sfnt.Parse(f.data)
	if err != nil {
		panic("font: " + err.Error()) // Load has parsed every face but the embedded ones
	}
	f.sfnt = parsed
	f.perEm = fixed.Int26_6(parsed.UnitsPerEm())
	f.unit = 1 / float64(parsed.UnitsPerEm())
}

// Advance returns the width of r, and whether the face has it. No face has a
// character above U+FFFF, since the PDF library cannot write one.
func (f *Face) Advance(r rune) (float64, bool) {
	if r < 0 || r > 0xFFFF {
		return 0, false
	}
	block := f.blocks[r>>8].Load()
	if block == nil {
		block = f.measure(r >> 8)
	}
	advance := block[r&0xFF]
	return float64(advance), advance >= 0
}

func (f *Face) measure(number rune) *[256]float32 {
	f.once.Do(f.open)
	var buffer sfnt.Buffer
	block := new([256]float32)
	for i := range block {
		block[i] = -1
		glyph, err := f.sfnt.GlyphIndex(&buffer, number<<8|rune(i))
		if err != nil || glyph == 0 {
			continue
		}
		if advance, err := f.sfnt.GlyphAdvance(&buffer, glyph, f.perEm, font.HintingNone); err == nil {
			// A PDF holds widths in whole thousandths; measuring alike keeps long lines true.
			block[i] = float32(int(float64(advance)*f.unit*1000+0.5)) / 1000
		}
	}
	f.blocks[number].Store(block)
	return block
}

// Kern returns what to add between a and b, in thousandths of an em. Only ASCII
// letters and punctuation are kerned: digits stay tabular, and a word's width
// does not depend on its neighbours.
func (f *Face) Kern(a, b rune) int {
	if !kerns(a) || !kerns(b) {
		return 0
	}
	table := f.kerning.Load()
	if table == nil {
		f.kerning.CompareAndSwap(nil, new([128][128]atomic.Int32))
		table = f.kerning.Load()
	}
	const known = 1 << 20 // added to each stored value, so that zero means "not asked yet"
	if stored := table[a][b].Load(); stored != 0 {
		return int(stored - known)
	}
	f.once.Do(f.open)
	var buffer sfnt.Buffer
	left, _ := f.sfnt.GlyphIndex(&buffer, a)
	right, _ := f.sfnt.GlyphIndex(&buffer, b)
	kern := 0
	if units, err := f.sfnt.Kern(&buffer, left, right, f.perEm, font.HintingNone); err == nil {
		kern = int(float64(units) * f.unit * 1000)
	}
	table[a][b].Store(int32(kern + known))
	return kern
}

func kerns(r rune) bool { return r > ' ' && r < 127 && (r < '0' || r > '9') }
