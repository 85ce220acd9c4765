package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/font"
	"github.com/rulepress/rulepress/generator/internal/print/hyphen"
	"github.com/rulepress/rulepress/generator/internal/words"
)

// Text is measured text, ready to be wrapped to any width. It is not changed
// once made, so goroutines may share it. Places in it are offsets into chars.
type Text struct {
	style    Style
	language *words.Language
	hyphens  *hyphen.Patterns
	mode     font.Mode
	// chars is the characters as they will be printed.
	chars  string
	spans  []span
	words  []word
	soft   []int32 // where the author put soft hyphens
	widest float64 // word, or part of one if the style hyphenates
	width  float64 // of the longest line, if only forced breaks are taken
	// whole is all of the text as one line, which most cells and labels are. It is unset if a break is forced.
	whole Line
	// ideographs is set if some of it is written without spaces.
	ideographs bool
	// firstSpan is room for the spans of a text that has only one.
	firstSpan [1]span
}

// span is a stretch in one face, style and direction. One without a face steers, and does not print.
type span struct {
	face     *font.Face
	link     *doc.Link
	from, to int32
	footnote int32
	run      int32 // of those that were shaped
	style    doc.Style
	// level is odd where the text runs from the right.
	level uint8
	// joined is set in scripts whose letters touch, and so cannot be tracked.
	joined bool
}

const (
	zeroWidthSpace = '\u200B'
	softHyphen     = '\u00AD'
)

// Shape measures text. A character that no font has is reported at its place and left out.
func (s *Setter) Shape(text doc.Text, style Style) *Text {
	if style.Family == nil {
		style.Family = s.Theme.Table
	}
	t := &Text{style: style, language: s.Theme.Words, hyphens: s.Hyphens}
	t.spans = slices.Grow(t.firstSpan[:0], len(text))
	copy(t.mode.Language[:], s.Theme.Words.Code())
	b := builder{Setter: s, text: t, alone: len(text) == 1}
	for i := range text {
		b.addRun(&text[i], i)
	}
	if t.chars == "" {
		t.chars = b.chars.String()
	}
	if b.rightToLeft {
		t.findDirections()
	}
	if damaged := t.findWords(); damaged != nil {
		s.Diags.Errorf(text[damaged.run].Pos, "bad-font", "the font %s is damaged, and cannot print this text", damaged.face.Name()).
			Hintf("download the font again, or use another")
	}
	return t
}

// builder gathers the characters and spans of a Text.
type builder struct {
	*Setter
	text  *Text
	chars strings.Builder
	// alone is set if there is one run, whose characters may then need no copying.
	alone       bool
	rightToLeft bool
}

// addRun splits a run into spans by the face that has each character.
func (b *builder) addRun(run *doc.Run, number int) {
	style := &b.text.style
	family, emphasis := style.Family, run.Style|style.Emphasis
	if run.Style&style.Emphasis&doc.Italic != 0 {
		emphasis &^= doc.Italic
	}
	if emphasis.Monospaced() {
		family = b.Theme.Table
	}
	stack := family.Stack(emphasis&doc.Bold != 0, emphasis&doc.Italic != 0)
	chars := run.Text
	if style.Caps {
		chars = b.Theme.Words.Upper(chars)
	}
	current := span{face: stack[0], link: run.Link, footnote: run.Footnote, run: int32(number), style: emphasis}
	switch plain := stack[0].HasASCII(chars); {
	case plain && b.alone:
		current.to = int32(len(chars))
		b.text.chars, b.text.spans = chars, append(b.text.spans, current)
	case plain:
		b.add(chars, current)
	default:
		b.addClusters(printable(chars, stack), stack, current, run)
	}
}

func (b *builder) addClusters(chars string, stack font.Stack, current span, run *doc.Run) {
	reported, last := false, rune(0)
	for chars != "" {
		cluster := font.Cluster(chars)
		r, size := utf8.DecodeRuneInString(cluster)
		switch {
		case r == softHyphen:
			cluster, b.text.soft = cluster[:size], append(b.text.soft, int32(b.chars.Len()))
		case r == '\n' || r == zeroWidthSpace:
			cluster = cluster[:size]
			b.add(cluster, span{run: current.run})
		case cluster == " " && unicode.In(last, unicode.L, unicode.Mc) && current.face != nil && current.face.Has(' '):
			b.add(cluster, current) // a script keeps its own spaces
		default:
			if current.face = stack.For(cluster); current.face == nil { // its marks may be in another face
				cluster = cluster[:size]
				current.face = stack.For(cluster)
			}
			if current.face != nil {
				current.joined = joins(r) || current.joined && !unicode.IsLetter(r)
				b.rightToLeft = b.rightToLeft || rightToLeft(r)
				b.text.ideographs = b.text.ideographs || font.Ideographic(r)
				b.add(cluster, current)
			} else if !reported {
				b.Diags.Confinedf(run.Pos.Find(string(r)), "missing-glyph", "no font has %q (%U)", r, r).
					Hintf(`put a font that has it in the book's folder, and name it under [book]: fonts = ["fonts/NAME.ttf"]`)
				reported = true
			}
		}
		chars, last = chars[len(cluster):], r
	}
}

// add appends characters in a span of the given kind, which goes on from the last if it can.
func (b *builder) add(chars string, kind span) {
	kind.from = int32(b.chars.Len())
	b.chars.WriteString(chars)
	kind.to = int32(b.chars.Len())
	spans := b.text.spans
	if n := len(spans) - 1; n >= 0 && spans[n].run == kind.run && spans[n].face == kind.face && spans[n].joined == kind.joined {
		spans[n].to = kind.to
	} else if chars != "" {
		b.text.spans = append(spans, kind)
	}
}

// joins reports whether r is of a script whose letters touch: from Arabic to Sinhala, or Mongolian.
func joins(r rune) bool { return r >= 0x600 && r <= 0xDFF || r >= 0x1800 && r <= 0x18AF }

// printable returns text composed, without the characters that neither print nor steer the setting.
func printable(text string, stack font.Stack) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~', r == '\n', r == zeroWidthSpace, r == softHyphen:
		case r == '\t' || r == '\u2028' || r == '\u2029':
			return ' '
		case unicode.In(r, unicode.Join_Control, unicode.Bidi_Control), r >= 0xE0020 && r <= 0xE007F: // the last spell flags
		case unicode.In(r, unicode.Cc, unicode.Cf):
			return -1
		case unicode.Is(unicode.Zs, r) && stack.For(string(r)) == nil:
			return ' '
		}
		return r
	}, norm.NFC.String(strings.ToValidUTF8(text, "\uFFFD")))
}
