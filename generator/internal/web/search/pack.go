package search

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/parallel"
)

// level says how much of each word an index keeps: stem characters, or gram at
// a time in a script without spaces.
type level struct{ stem, gram int }

// levels run from exact to small. A coarser index finds the same hits, because
// the browser checks each against its page; it only has more pages to check.
var levels = []level{{16, 2}, {6, 2}, {6, 1}, {4, 1}, {3, 1}, {2, 1}, {1, 1}}

// Pack returns the index of pages in base 64, at the most exact level that takes
// no more than budget bytes, or else at the smallest. The site's index.js and
// rank.js describe the layout. A book may hold an earlier release's index.js, so it only grows at the end.
func Pack(pages []*Page, budget int) string {
	places := outline(pages)
	var packed string
	for _, level := range levels {
		if packed = level.pack(places, pages); len(packed) <= budget {
			break
		}
	}
	return packed
}

// outline lists each page with its places as JSON, leaving out the anchors that follow from their titles.
func outline(pages []*Page) []byte {
	listed := make([][]byte, len(pages))
	for n, page := range pages {
		listed[n] = page.outline
	}
	return slices.Concat([]byte("["), bytes.Join(listed, []byte(",")), []byte("]"))
}

// describe returns the page's item of the outline.
func (page *Page) describe() []byte {
	places := make([][]any, 0, len(page.places))
	for _, p := range page.places[1:] {
		item := []any{p.title, 0}
		if p.kind == tablePlace {
			item[1] = 1
		}
		if p.anchor != p.usualAnchor() {
			item = append(item, p.anchor)
		}
		places = append(places, item)
	}
	described, _ := json.Marshal([]any{page.Address, page.Title, page.Chapter, places}) // strings and numbers always encode
	return described
}

// shapes returns two bytes for each place: its kind, and the square root of its length in words.
func shapes(pages []*Page) []byte {
	var packed []byte
	for _, page := range pages {
		for _, p := range page.places {
			packed = append(packed, byte(p.kind), byte(min(1+math.Sqrt(float64(p.length)), math.MaxUint8)))
		}
	}
	return packed
}

// list is the places that hold one word, as gaps, and how each holds it.
type list struct {
	gaps, weights []byte
	last          int
}

func (l *list) add(number int, w weight) {
	if l.last == number {
		end := &l.weights[len(l.weights)-1]
		*end = byte(w.plus(weight(*end)))
		return
	}
	l.gaps, l.last = binary.AppendUvarint(l.gaps, uint64(number-l.last)), number
	l.weights = append(l.weights, byte(w))
}

func (l level) lists(pages []*Page) map[string]*list {
	byWord := map[string]*list{}
	byID := map[*Lexicon][]*list{}
	number := 0
	for _, page := range pages {
		if byID[page.lexicon] == nil {
			byID[page.lexicon] = l.merge(page.lexicon, byWord)
		}
		lists := byID[page.lexicon]
		for _, p := range page.places {
			number++
			for n, id := range p.words {
				lists[id].add(number, p.weights[n])
			}
		}
	}
	return byWord
}

// merge returns the list of each of a lexicon's words, adding those that are new to byWord.
func (l level) merge(lexicon *Lexicon, byWord map[string]*list) []*list {
	lists := make([]*list, len(lexicon.words))
	for id, word := range lexicon.words {
		if isUnspaced(word) {
			word = cut(word, l.gram)
		} else {
			word = cut(word, l.stem)
		}
		if byWord[word] == nil {
			byWord[word] = &list{}
		}
		lists[id] = byWord[word]
	}
	return lists
}

// columns returns the words in order, each with what it shares with the last, and then the gaps and the weights of each.
func (l level) columns(pages []*Page) (words, gaps, weights []byte) {
	lists := l.lists(pages)
	var last []rune
	for _, word := range slices.Sorted(maps.Keys(lists)) {
		letters, shared, found := []rune(word), 0, lists[word]
		for shared < min(len(last), len(letters)) && last[shared] == letters[shared] {
			shared++
		}
		words, last = append(append(words, byte(shared)), string(letters[shared:])...), letters
		gaps = append(append(gaps, found.gaps...), 0)
		weights = append(weights, found.weights...)
	}
	return append(words, 0xff), gaps, weights
}

func (l level) pack(pagesJSON []byte, pages []*Page) string {
	// Writes to a buffer cannot fail. Each part is flushed so that it gets a code of its own.
	var deflated bytes.Buffer
	zipper, _ := zlib.NewWriterLevel(&deflated, 4)
	write := func(parts ...[]byte) {
		for _, part := range parts {
			_, _ = zipper.Write(part)
			_ = zipper.Flush()
		}
	}
	var words, gaps, weights []byte
	parallel.Do(
		func() { write(fmt.Appendf(nil, `{"gram":%d,"stem":%d,"pages":%s}`+"\n", l.gram, l.stem, pagesJSON)) },
		func() { words, gaps, weights = l.columns(pages) },
	)
	write(words, gaps, shapes(pages), weights)
	_ = zipper.Close()
	return base64.StdEncoding.EncodeToString(deflated.Bytes())
}
