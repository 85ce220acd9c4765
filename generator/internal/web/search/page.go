// Package search writes a site's search index. The index says which sections,
// tables and entries hold which words, and keeps no prose: the browser reads the
// rows and sentences that it shows from the pages themselves.
package search

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Lexicon numbers the words that one goroutine meets.
type Lexicon struct {
	ids   map[string]int32
	words []string
	// lastUse holds, for each word, where it was last taken.
	lastUse []use
	scratch []byte
	text    []byte
}

// use is a position in a place's words.
type use struct {
	place *place
	at    int
}

// Page is what search can find on one page.
type Page struct {
	Source
	lexicon *Lexicon
	places  []*place
	// outline is the page's own item of the index's outline.
	outline []byte
}

// place is somewhere that a hit can open: the top of a page, a section, a table or an entry.
type place struct {
	title, anchor string
	kind          placeKind
	lexicon       *Lexicon
	words         []int32
	// weights has an item for each of words.
	weights []weight
	length  int
}

// placeKind is a heading's level from 1 to 6, or one of the constants. The site's rank.js has the same numbers.
type placeKind byte

const (
	pagePlace   placeKind = 1
	tablePlace  placeKind = 7
	entryPlace  placeKind = 8
	digestPlace placeKind = 9
)

// weight says how a place holds a word: how often, up to mostUses, and as what. The site's rank.js has the same bits.
type weight byte

const (
	asText    weight = 0
	mostUses  weight = 7
	asName    weight = 8  // a row's name, or the bold words that open a paragraph
	asHead    weight = 16 // a column's head, a fact's label or a group's
	asTitle   weight = 32
	asChapter weight = 64
)

// usualWords is as many different words as most places hold.
const usualWords = 32

func (p *Page) add(title, anchor string, kind placeKind) *place {
	// The copies let go of the page, which the two are cut from.
	added := &place{title: strings.Clone(title), anchor: strings.Clone(anchor), kind: kind, lexicon: p.lexicon}
	added.words, added.weights = make([]int32, 0, usualWords), make([]weight, 0, usualWords)
	added.add([]byte(title), asTitle)
	p.places = append(p.places, added)
	return added
}

// add notes that the place holds text. ASCII, dashes and apostrophes, which are nearly everything, are folded here without allocating.
func (p *place) add(text []byte, as weight) {
	word := p.lexicon.scratch[:0]
	start, mayGroup := 0, false
	for at := 0; at <= len(text); at++ {
		c := byte(' ')
		if at < len(text) {
			c = text[at]
		}
		switch {
		case c >= 'a' && c <= 'z' || isDigit(c):
			word = append(word, c)
		case c >= 'A' && c <= 'Z':
			word = append(word, c+'a'-'A')
		case c == '\'':
		case c >= utf8.RuneSelf && bytes.HasPrefix(text[at:], []byte("’")):
			at += len("’") - 1
		case c >= utf8.RuneSelf && !startsWithDash(text[at:]):
			end := at
			for end < len(text) && text[end] != ' ' {
				end++
			}
			p.addAnyScript(string(text[start:end]), as)
			mayGroup = mayGroup || hasThreeDigits(text[start:end])
			word, at, start = word[:0], end, end+1
		default:
			if len(word) > 0 {
				p.take(word[:min(len(word), levels[0].stem)], as)
				mayGroup = mayGroup || (c == ',' || c == '.') && isDigit(text[at-1]) && at+1 < len(text) && isDigit(text[at+1])
			}
			if c >= utf8.RuneSelf {
				at += len("–") - 1
			}
			word, start = word[:0], at+1
		}
	}
	p.lexicon.scratch = word
	if mayGroup {
		p.addGroupedNumbers(text, as)
	}
}

func startsWithDash(text []byte) bool {
	first, _ := utf8.DecodeRune(text)
	return first == '–' || first == '—' || first == '−'
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func hasThreeDigits(text []byte) bool {
	digits := 0
	for _, c := range text {
		if isDigit(c) {
			digits++
		}
	}
	return digits >= 3
}

// groupedNumber is a number whose thousands are set apart, as the site's query.js reads one.
var groupedNumber = regexp.MustCompile(`\d+(?:[,.\x{a0}\x{2009}\x{202f}]\d{3})+`)

// addGroupedNumbers adds 2,000 as 2000, beside the 2 and the 000 that it is made of.
func (p *place) addGroupedNumbers(text []byte, as weight) {
	for _, number := range groupedNumber.FindAll(text, -1) {
		digits := p.lexicon.scratch[:0]
		for _, c := range number {
			if isDigit(c) {
				digits = append(digits, c)
			}
		}
		p.take(digits[:min(len(digits), levels[0].stem)], as)
	}
}

func (p *place) addAnyScript(text string, as weight) {
	for _, word := range Words(text) {
		if !isUnspaced(word) {
			p.take([]byte(cut(word, levels[0].stem)), as)
			continue
		}
		for at := range word {
			p.take([]byte(cut(word[at:], levels[0].gram)), as)
		}
	}
}

func (p *place) take(word []byte, as weight) {
	l := p.lexicon
	id, known := l.ids[string(word)]
	if !known {
		if l.ids == nil {
			l.ids = map[string]int32{}
		}
		id = int32(len(l.words))
		l.words, l.lastUse = append(l.words, string(word)), append(l.lastUse, use{})
		l.ids[l.words[id]] = id
	}
	p.length++
	if last := l.lastUse[id]; last.place == p {
		p.weights[last.at] = p.weights[last.at].plus(as | 1)
		return
	}
	l.lastUse[id] = use{p, len(p.words)}
	p.words, p.weights = append(p.words, id), append(p.weights, as|1)
}

func (w weight) plus(other weight) weight {
	return (w|other)&^mostUses | min(w&mostUses+other&mostUses, mostUses)
}

// usualAnchor is the anchor that the browser works out from a title, and so need not be told.
func (p *place) usualAnchor() string {
	if p.kind == tablePlace {
		return "table_" + strings.Join(Words(p.title), "_")
	}
	return strings.Join(Words(p.title), "-")
}
