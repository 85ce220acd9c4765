package hyphen

import (
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/charset"
	"github.com/rulepress/rulepress/generator/internal/diag"
)

// MaxFile is the most bytes in a file of patterns.
const MaxFile = 4 << 20

const kinds = "use a hyph_*.dic file from LibreOffice, or a hyph-*.tex or hyph-*.pat.txt file from hyph-utf8"

// Read returns the patterns in a file, as LibreOffice or TeX keep them, or None after saying why not.
func Read(name string, data []byte, d *diag.List) *Patterns {
	if len(data) > MaxFile {
		d.Errorf(diag.NewFile(name, "").Line(1), "limit", "a file of hyphenation patterns may have %d MB at most", MaxFile>>20).Hintf(kinds)
		return None
	}
	text := decode(data)
	r := reader{patterns: newPatterns()}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if bad := r.line(line); bad != "" {
			d.Errorf(diag.NewFile(name, text).Line(number), "bad-value", "%.40q is not a hyphenation pattern", bad).Hintf(kinds)
			return None
		}
	}
	if !r.found {
		d.Errorf(diag.NewFile(name, text).Line(1), "bad-value", "this file holds no hyphenation patterns").Hintf(kinds)
		return None
	}
	return r.patterns
}

func newPatterns() *Patterns {
	return &Patterns{next: map[edge]int32{}, weights: [][]byte{nil}, exceptions: map[string][]byte{}, head: shortestHead, tail: shortestTail}
}

// decode returns a file as text. LibreOffice's files name their encoding on the first line, which is left blank.
func decode(data []byte) string {
	text, saved := charset.Decode(data)
	first, _, _ := strings.Cut(text, "\n")
	name := strings.TrimPrefix(strings.TrimSpace(first), "microsoft-")
	named, known := charset.DecodeAs(data, name)
	switch {
	case strings.EqualFold(name, "UTF-8") && saved != charset.Windows1252:
		return text[len(first):]
	case known && len(first) >= len("UTF-8"): // a pattern such as "l1" is also the name of an encoding
		if saved == charset.Windows1252 || saved == charset.Damaged {
			text = named
		}
		return text[len(first):]
	case saved == charset.Windows1252: // a guess would give the wrong letters
		return strings.TrimPrefix(string(data), "UTF-8")
	}
	return text
}

type reader struct {
	patterns     *Patterns
	found        bool
	inExceptions bool
}

// line takes in one line, and returns the first word of it that makes no sense, if any.
func (r *reader) line(line string) string {
	if comment := strings.IndexAny(line, "%#"); comment >= 0 {
		line = line[:comment]
	}
	if r.setting(strings.Cut(strings.TrimSpace(line), " ")) {
		return ""
	}
	for word := range strings.FieldsSeq(line) {
		if rest, ok := strings.CutPrefix(word, `\patterns{`); ok {
			word, r.inExceptions = rest, false
		} else if rest, ok := strings.CutPrefix(word, `\hyphenation{`); ok {
			word, r.inExceptions = rest, true
		}
		weighted := strings.ContainsAny(word, "0123456789")
		switch word = strings.TrimSuffix(word, "}"); {
		case word == "", strings.Contains(word, "/"): // a break that changes the spelling is not taken
		case r.inExceptions, !weighted && strings.Contains(word, "-"):
			r.patterns.except(word)
		case !r.patterns.add(word):
			return word
		default:
			r.found = r.found || weighted
		}
	}
	return ""
}

// setting takes in one of LibreOffice's, and reports whether it is one.
func (r *reader) setting(key, value string, _ bool) bool {
	p := r.patterns
	letters, _ := strconv.Atoi(strings.TrimSpace(value))
	switch key {
	case "LEFTHYPHENMIN":
		p.head = max(p.head, letters)
	case "RIGHTHYPHENMIN":
		p.tail = max(p.tail, letters)
	case "NEXTLEVEL": // the patterns so far only part compounds, and those that follow hyphenate any word
		p.next, p.weights = map[edge]int32{}, [][]byte{nil}
	case "COMPOUNDLEFTHYPHENMIN", "COMPOUNDRIGHTHYPHENMIN", "NOHYPHEN":
	default:
		return false
	}
	return true
}
