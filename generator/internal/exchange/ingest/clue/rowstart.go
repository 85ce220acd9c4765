package clue

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

// RowStart is a key in running text that may start a row.
type RowStart struct {
	Key
	Typed string
	// Line is where it stands; the key starts at From, and the result at To.
	Line, From, To int
	// Punctuated says that a mark parts it from its result, as in "3." or "3:".
	Punctuated bool
	// OpensBold says that the key stood inside the result's bold marks.
	OpensBold bool
	// Strength is above 0 where it looks more like a row's start than like a number in a sentence.
	Strength int
}

const (
	rangePattern = `(?:[<>≤≥]=? ?)?[0-9０-９]{1,4}(?: ?(?:[-–—−~〜～－=\x{ad}]|to) ?[0-9０-９]{1,4}|(?:,\d{1,2})+|\+| or (?:less|more|lower|higher))?%?`
	keyPattern   = `(\*\*)?(` + rangePattern + `|\d{1,4})(\*\*)?([ \t]*(?:\.{4,}|(?:\. ){4,}|…{2,})[ \t]*|[.)](?:\*\*)?(?:[ \t]+|$)|[:：）](?:\*\*)?\s*|\s*[-–—|]\s+|,[ \t]+|[\s\x{a0}\x{3000}]+|$)`
)

var (
	keyAtStart  = lazy.Regexp(`^\s*` + keyPattern)
	bracketed   = lazy.Regexp(`^\s*[\[(](` + rangePattern + `)[\])]\s+`)
	numberAlone = lazy.Regexp(`^\s*(\*\*)?(\d{1,4})(\*\*)?(\s*[-–—]\s+|[.)])`)
)

// LeadingKey reads the key that a line starts with.
func LeadingKey(text string) (RowStart, bool) {
	trimmed := strings.TrimLeft(text, " \t*")
	if strings.HasPrefix(trimmed, "[") || strings.HasPrefix(trimmed, "(") {
		if m := bracketed().FindStringSubmatchIndex(text[:min(len(text), 40)]); m != nil {
			k, ok := ReadKey(text[m[2]:m[3]])
			return RowStart{Key: k, Typed: k.Text, From: m[2] - 1, To: m[1], Punctuated: true, Strength: 3}, ok
		}
	}
	if !inline.MayStart(trimmed, "0123456789<>") {
		return RowStart{}, false
	}
	const enough = 200
	for _, pattern := range []*regexp.Regexp{keyAtStart(), numberAlone()} {
		m := pattern.FindStringSubmatchIndex(text[:min(len(text), enough)])
		if m == nil {
			continue
		}
		e := RowStart{Typed: text[m[4]:m[5]], From: m[4], To: m[1]}
		var ok bool
		if e.Key, ok = ReadKey(e.Typed); !ok {
			continue
		}
		mark, rest := text[m[8]:m[9]], text[e.To:]
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, `*_"“'‘[(`))
		if pattern == numberAlone() && len(mark) == 1 && !unicode.IsLetter(first) || strings.HasPrefix(mark, ":") && len(mark) == 1 && unicode.IsDigit(first) {
			continue // a decimal, or a time
		}
		e.Punctuated = strings.Trim(mark, " \t,\u00a0\u3000") != ""
		e.OpensBold = m[2] >= 0 && m[6] < 0 && !strings.Contains(mark, "**")
		word, _, _ := strings.Cut(rest[:min(len(rest), 30)], " ")
		switch {
		case strings.HasPrefix(mark, ","):
			e.Strength = -1
		case e.Punctuated || strings.Contains(mark, "\t") || strings.HasPrefix(mark, "  "):
			e.Strength = 3
		case unicode.IsLower(first) && unitWords.Is(word):
			e.Strength = -2
		case unicode.IsLetter(first) && !unicode.IsLower(first) && !unitWords.Is(word):
			e.Strength = 2
		}
		if e.Low != e.High {
			e.Strength++
		}
		return e, true
	}
	return RowStart{}, false
}

// RowStartsIn returns every key in a line that starts a word.
func RowStartsIn(text string, number int) []RowStart {
	var found []RowStart
	for at := 0; at < len(text); at++ {
		if text[at] < '0' || text[at] > '9' || at > 0 && text[at-1] != ' ' && text[at-1] != '\t' {
			continue
		}
		if e, ok := LeadingKey(text[at:]); ok {
			e.Line, e.From, e.To = number, at+e.From, at+e.To
			found, at = append(found, e), e.To-1
		}
	}
	return found
}

// KeysAt returns the keys that some rows start with.
func KeysAt(starts []RowStart) Keys {
	ks := make(Keys, len(starts))
	for i, start := range starts {
		ks[i] = start.Key
	}
	return ks
}

// Before reports whether e comes earlier in the text.
func (e RowStart) Before(other RowStart) bool {
	return e.Line < other.Line || e.Line == other.Line && e.From < other.From
}

// Bullet matches the mark that starts an item of a list.
var Bullet = lazy.Regexp(`^ {0,3}[-*+•][ \t]+`)

// WithoutBullet returns text less the mark of a list's item, if it starts with one.
func WithoutBullet(text string) string { return text[len(Bullet().FindString(text)):] }
