package text

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/print/font"
)

// word is what lies between two places where a line may break without a hyphen.
type word struct {
	from, to int32
	width    float64
	// space follows it unless the line ends there. Where there are no blanks, it is kerning.
	space  float64
	blanks int32
	forced bool // the line ends after it
}

// findWords finds and measures the words. It returns a span whose face is damaged, if there is one.
func (t *Text) findWords() (damaged *span) {
	t.words = make([]word, 0, strings.Count(t.chars, " ")+1)
	t.splitWords()
	var spaced *span // the last to have a single space measured
	var oneSpace float64
	for i := range t.words {
		w := &t.words[i]
		e := t.measure(w.from, w.to, false)
		w.width, damaged = e.width, cmp.Or(damaged, e.damaged)
		if i == 0 || t.words[i-1].forced {
			continue
		}
		switch before := &t.words[i-1]; {
		case before.blanks == 0:
			before.space = t.measure(before.from, w.to, false).width - before.width - w.width
		case w.from-before.to > 1:
			before.space = t.measure(before.to, w.from, false).width
		default:
			if spaced == nil || before.to >= spaced.to {
				spaced, oneSpace = &t.spans[t.spanAt(before.to)], t.measure(before.to, w.from, false).width
			}
			before.space = oneSpace
		}
	}
	t.findWidths()
	t.findWhole()
	return damaged
}

// splitWords finds the places where a line may break.
func (t *Text) splitWords() {
	var current word
	var last, beforeLast rune
	open := false
	end := func(forced bool) {
		current.forced = forced
		t.words, current, open = append(t.words, current), word{}, false
	}
	for at, r := range t.chars {
		switch at := int32(at); r {
		case '\n':
			if !open {
				current.from, current.to = at, at
			}
			end(true)
		case zeroWidthSpace:
		case ' ':
			if open {
				current.blanks++
			}
		default:
			if current.blanks > 0 || open && mayBreak(beforeLast, last, r) && t.spans[t.spanAt(at)].footnote == 0 {
				end(false)
			}
			if !open {
				current.from, open = at, true
			}
			current.to = at + int32(utf8.RuneLen(r))
		}
		last, beforeLast = r, last
	}
	if open {
		end(false)
	}
}

// findWidths finds the widest word and the longest line.
func (t *Text) findWidths() {
	line := 0.0
	for i := range t.words {
		w := &t.words[i]
		least := w.width
		if t.style.Hyphenate && least > t.widest {
			for _, c := range t.cuts(w.from, w.to, true, w.width) {
				least = min(least, max(c.head, c.tail))
			}
		}
		t.widest, t.width = max(t.widest, least), max(t.width, line+w.width)
		if line += w.width + w.space; w.forced {
			line = 0
		}
	}
}

func (t *Text) findWhole() {
	if len(t.words) == 0 {
		return
	}
	whole, space := Line{text: t, from: t.words[0].from}, 0.0
	for i := range t.words {
		w := &t.words[i]
		if w.forced {
			return
		}
		whole.Width, whole.to, space = whole.Width+space+w.width, w.to, w.space
	}
	t.whole = whole
}

// mayBreak reports whether a line may end between b and c, where no space is.
// Ranges, dice, signed numbers and names in katakana never break.
func mayBreak(a, b, c rune) bool {
	const beforeIdeographs = 0x2E80
	switch {
	case b == zeroWidthSpace:
		return true
	case b == '-' || b == '/' || b == '–':
		return unicode.IsLetter(a) && unicode.IsLetter(c)
	case b == '—':
		return a != ' ' && (unicode.IsLetter(c) || unicode.IsDigit(c))
	case b < beforeIdeographs && c < beforeIdeographs, katakana(b) && katakana(c), unicode.IsMark(c):
		return false
	}
	const opening, closing = "([{“‘「『（【〈《〔［", ".,;:!?)]}”’%、。，．：；！？」』）】〉》〕］ー々・…ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
	return (font.Ideographic(b) || font.Ideographic(c)) && !strings.ContainsRune(opening, b) && !strings.ContainsRune(closing, c)
}

func katakana(r rune) bool { return r >= 'ァ' && r <= 'ヺ' || r == 'ー' }
