package font

import (
	"cmp"
	"hash/maphash"
	"iter"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// Mode is what a word's glyphs depend on, beside its face and its characters.
type Mode struct {
	// Language is a code such as "tr", padded with zeros. Some have letter forms of their own.
	Language    [3]byte
	RightToLeft bool
	// Tracked text has space between its letters, and so takes no optional ligatures.
	Tracked bool
}

// Word is shaped text. It is shared, and must not be changed.
type Word struct {
	Text string
	// Glyphs run from the left.
	Glyphs []Glyph
	// Width is in ems.
	Width float64
	// Unprintable is set if the face lacks one of its glyphs, or is damaged there.
	Unprintable bool
	mode        Mode
}

// Glyph is one shape of a word. Its measures are in units of Em.
type Glyph struct {
	// Text is the characters that it stands for, from the left: viewers turn right-to-left text round as they copy it.
	Text string
	ID   uint16
	// Cluster is 1, unless several glyphs stand for the same characters. Then the
	// first has their number and the rest 0, and only the widest has the Text.
	Cluster uint16
	// Width is the glyph's own, and Advance how far the pen moves after it here.
	Width, Advance int32
	// X and Y move it right and up from the pen.
	X, Y int32
}

// Words returns text shaped, from the left. Each space, and each character of
// Chinese or Japanese, is a word of its own.
func (f *Face) Words(text string, mode Mode) iter.Seq[*Word] {
	return func(yield func(*Word) bool) {
		var held []*Word
		var word, space *Word
		for rest := text; rest != ""; {
			end := wordEnd(rest)
			switch {
			case rest[0] != ' ':
				word = f.Shape(rest[:end], mode)
			case space == nil:
				space = f.Shape(" ", mode)
				fallthrough
			default:
				word = space
			}
			if rest = rest[end:]; mode.RightToLeft {
				held = append(held, word)
			} else if !yield(word) {
				return
			}
		}
		for _, word := range slices.Backward(held) {
			if !yield(word) {
				return
			}
		}
	}
}

// Measure returns the width of text in ems, the number of its glyphs, and whether all can be printed.
func (f *Face) Measure(text string, mode Mode) (width float64, glyphs int, printable bool) {
	printable = true
	for text != "" {
		end := wordEnd(text)
		word := f.Shape(text[:end], mode)
		width, glyphs, printable = width+word.Width, glyphs+len(word.Glyphs), printable && !word.Unprintable
		text = text[end:]
	}
	return width, glyphs, printable
}

// wordEnd returns the length of the first word of text, which is not empty.
func wordEnd(text string) int {
	const leadByte = 0xE0 | firstIdeograph>>12 // the least that an ideograph starts with in UTF-8
	for at := range len(text) {
		if text[at] == ' ' {
			return max(at, 1)
		}
		if text[at] < leadByte {
			continue
		}
		if r, _ := utf8.DecodeRuneInString(text[at:]); Ideographic(r) {
			return cmp.Or(at, len(Cluster(text)))
		}
	}
	return len(text)
}

const firstIdeograph = 0x2E80

// Ideographic reports whether r is Chinese or Japanese, which is written without spaces.
func Ideographic(r rune) bool {
	return r >= firstIdeograph && r <= 0x9FFF && !unicode.Is(unicode.Hangul, r) ||
		r >= 0xF900 && r <= 0xFAFF || r >= 0xFF00 && r <= 0xFF9F || r >= 0x20000 && r <= 0x3FFFF
}

// wordCache holds a face's recent words in a fixed room, and needs no lock.
// A word lies in one of the few slots that its hash picks.
type wordCache [1 << 13][4]atomic.Pointer[Word]

var cacheSeed = maphash.MakeSeed()

// Shape returns one word in glyphs, kerned and with its ligatures.
func (f *Face) Shape(text string, mode Mode) *Word {
	f.once.Do(f.open)
	hash := maphash.String(cacheSeed, text)
	slots := &f.words[hash%uint64(len(f.words))]
	slot := &slots[hash>>32%uint64(len(slots))] // gives way if all are taken
	for i := range slots {
		word := slots[i].Load()
		if word == nil {
			slot = &slots[i]
			break
		}
		if word.Text == text && word.mode == mode {
			return word
		}
	}
	shape := f.shape
	if builtIn := f.outlines != nil; builtIn && len(text) > 1 && !mode.RightToLeft && strings.TrimLeft(text, "0123456789") == "" {
		shape = f.shapeNumber
	}
	word := shape(strings.Clone(text), mode)
	slot.Store(word)
	return word
}

// shapeNumber spares the shaper the numbers of pages and sheets, which are all different. In a built-in face no digit changes beside another.
func (f *Face) shapeNumber(digits string, mode Mode) *Word {
	word, advance := &Word{Text: digits, mode: mode, Glyphs: make([]Glyph, 0, len(digits))}, int32(0)
	for i := range len(digits) {
		digit := f.Shape(digits[i:i+1], mode)
		for _, glyph := range digit.Glyphs {
			word.Glyphs, advance = append(word.Glyphs, glyph), advance+glyph.Advance
		}
		word.Unprintable = word.Unprintable || digit.Unprintable
	}
	word.Width = float64(advance) / Em
	return word
}

var noLigatures = []harfbuzz.Feature{
	{Tag: opentype.MustNewTag("liga"), End: harfbuzz.FeatureGlobalEnd},
	{Tag: opentype.MustNewTag("clig"), End: harfbuzz.FeatureGlobalEnd},
}

func (f *Face) shape(text string, mode Mode) (word *Word) {
	word = &Word{Text: text, mode: mode}
	defer func() {
		if recover() != nil { // the shaper trusts some of a font's numbers
			word.Glyphs, word.Unprintable, f.shaper = nil, true, nil
		}
		f.mu.Unlock()
	}()
	f.lock()
	f.runShaper(text, mode)
	word.Glyphs = f.glyphs(text)
	if mode.RightToLeft {
		reverseClusters(word.Glyphs)
	}
	keepDigitsTabular(word.Glyphs)
	advance := 0
	for _, glyph := range word.Glyphs {
		advance += int(glyph.Advance)
		word.Unprintable = word.Unprintable || !f.printable(glyph.ID)
	}
	word.Width = float64(advance) / Em
	return word
}

// runShaper leaves text's glyphs in the buffer, in the order of reading.
func (f *Face) runShaper(text string, mode Mode) {
	b := f.buffer
	b.Clear()
	b.Flags = harfbuzz.RemoveDefaultIgnorables
	for at, r := range text {
		b.AddRune(r, at)
	}
	b.Props.Direction, b.Props.Language = harfbuzz.LeftToRight, "und"
	if mode.RightToLeft {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	if code := strings.TrimRight(string(mode.Language[:]), "\x00"); code != "" {
		b.Props.Language = language.Language(code)
	}
	b.GuessSegmentProperties()
	if mode.Tracked {
		b.Shape(f.shaper, noLigatures)
	} else {
		b.Shape(f.shaper, nil)
	}
	if mode.RightToLeft {
		b.Reverse()
	}
}

// glyphs returns the buffer's glyphs, each with its share of the text.
func (f *Face) glyphs(text string) []Glyph {
	infos := f.buffer.Info
	glyphs := make([]Glyph, len(infos))
	first, widest, from := 0, 0, 0
	for i, info := range infos {
		at := f.buffer.Pos[i]
		glyphs[i] = Glyph{ID: uint16(info.Glyph), Width: f.shaper.GlyphHAdvance(info.Glyph), Advance: at.XAdvance, X: at.XOffset, Y: at.YOffset}
		if glyphs[i].Width > glyphs[widest].Width {
			widest = i
		}
		to := len(text)
		if i+1 < len(infos) {
			to = infos[i+1].Cluster
		}
		if to > info.Cluster {
			glyphs[first].Cluster, glyphs[widest].Text = uint16(i+1-first), text[from:to]
			first, widest, from = i+1, i+1, to
		}
	}
	return glyphs
}

// reverseClusters turns glyphs and their texts round, and keeps each cluster's count on its first.
func reverseClusters(glyphs []Glyph) {
	for i := 0; i < len(glyphs); {
		n := max(1, glyphs[i].Cluster)
		glyphs[i].Cluster = 0
		i += int(n)
		glyphs[i-1].Cluster = n
	}
	slices.Reverse(glyphs)
	for i := range glyphs {
		letters := []rune(glyphs[i].Text)
		slices.Reverse(letters)
		glyphs[i].Text = string(letters)
	}
}

// keepDigitsTabular undoes kerning beside digits, so that numbers line up in columns.
func keepDigitsTabular(glyphs []Glyph) {
	for i := range glyphs {
		if text := glyphs[i].Text; len(text) != 1 || text[0] < '0' || text[0] > '9' {
			continue
		}
		glyphs[i].Advance = glyphs[i].Width
		if i > 0 && utf8.RuneCountInString(glyphs[i-1].Text) == 1 && glyphs[i-1].Advance != 0 {
			glyphs[i-1].Advance = glyphs[i-1].Width
		}
	}
}

// printable reports whether a glyph exists and can be drawn.
func (f *Face) printable(glyph uint16) bool {
	if glyph == 0 || f.outlines != nil {
		return glyph != 0
	}
	sound, known := f.sound[glyph]
	if !known {
		_, sound = f.segments(glyph)
		f.sound[glyph] = sound
	}
	return sound
}
