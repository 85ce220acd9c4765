package words

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/rulepress/rulepress/generator/internal/ident"
)

// Upper returns text in capitals: ß becomes SS, Turkish i keeps its dot, and Greek loses its accents.
func (l *Language) Upper(text string) string {
	l = l.orEnglish()
	if l.code != "tr" && l.code != "az" && isASCII(text) {
		return strings.ToUpper(text)
	}
	tag := l.tag
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Greek, r) }) {
		tag = greek
	}
	return norm.NFC.String(cases.Upper(tag).String(text))
}

// Lower returns text in small letters.
func (l *Language) Lower(text string) string { return cases.Lower(l.orEnglish().tag).String(text) }

// Capital returns text with a capital for its first letter.
func (l *Language) Capital(text string) string {
	end := strings.IndexFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	if end < 0 {
		end = len(text)
	}
	return cases.Title(l.orEnglish().tag, cases.NoLower).String(text[:end]) + text[end:]
}

// Title makes a title of an id or a file's name. English and German give each
// word a capital; other languages give one to the first word alone.
func (l *Language) Title(id string) string {
	switch l.Code() {
	case "en":
		return ident.Title(id)
	case "de":
		parts := strings.Fields(ident.Title(id))
		for i := 1; i < len(parts); i++ {
			if lower := strings.ToLower(parts[i]); strings.Contains(germanSmallWords, " "+lower+" ") {
				parts[i] = lower
			}
		}
		return strings.Join(parts, " ")
	}
	return l.Capital(strings.Join(strings.FieldsFunc(id, func(r rune) bool { return r == '_' || r == '-' || r == ' ' }), " "))
}

const germanSmallWords = " der die das des dem den ein eine einer eines und oder von vom im in am an auf aus bei für mit nach pro zu zum zur "

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// Quotes are a language's quote marks. French ones bring their no-break spaces.
type Quotes struct{ Open, Close, OpenInner, CloseInner string }

// Quotes returns the marks that stand for " and '.
func (l *Language) Quotes() Quotes {
	switch l.Code() {
	case "de", "cs", "sk", "sl", "bg", "lt", "is", "et":
		if l.Tag() == "de-CH" {
			return Quotes{"«", "»", "‹", "›"}
		}
		return Quotes{"„", "“", "‚", "‘"}
	case "fr":
		return Quotes{"«\u00a0", "\u00a0»", "“", "”"}
	case "es", "it", "ca", "el":
		return Quotes{"«", "»", "“", "”"}
	case "ru", "uk", "be":
		return Quotes{"«", "»", "„", "“"}
	case "no", "nb", "nn":
		return Quotes{"«", "»", "‘", "’"}
	case "pl", "hu", "ro", "hr":
		return Quotes{"„", "”", "‚", "’"}
	case "sv", "fi":
		return Quotes{"”", "”", "’", "’"}
	case "da":
		return Quotes{"»", "«", "›", "‹"}
	case "ja":
		return Quotes{"「", "」", "『", "』"}
	}
	return Quotes{"“", "”", "‘", "’"}
}

// collator keeps state, so each goroutine takes one from its language's pool.
type collator struct {
	full, letters *collate.Collator
	buffer        collate.Buffer
}

func newCollators(tag language.Tag) *sync.Pool {
	return &sync.Pool{New: func() any { return &collator{full: collate.New(tag), letters: collate.New(tag, collate.Loose)} }}
}

// withCollator lends the language's collator to use.
func (l *Language) withCollator(use func(*collator)) {
	pool := l.orEnglish().collators
	order, _ := pool.Get().(*collator)
	defer pool.Put(order)
	use(order)
}

// SortKey returns bytes that compare as a dictionary of the language orders text.
// Figures count by their value, so "Room 9" comes before "Room 10".
func (l *Language) SortKey(text string) (key string) {
	l.withCollator(func(order *collator) {
		order.buffer.Reset()
		key = string(order.full.Key(&order.buffer, padFigures(text)))
	})
	return key
}

// padFigures gives every run of digits one length. The library's own option for
// this misplaces a zero that other text follows.
func padFigures(text string) []byte {
	const zeros = "000000000000"
	padded := make([]byte, 0, len(text)+2*len(zeros))
	for at := 0; at < len(text); {
		end := at
		for end < len(text) && '0' <= text[end] && text[end] <= '9' {
			end++
		}
		if end > at {
			padded = append(padded, zeros[min(end-at, len(zeros)):]...)
		} else {
			end++
		}
		padded, at = append(padded, text[at:end]...), end
	}
	return padded
}

// Compare orders two texts as SortKey does. For a long list, make each key once.
func (l *Language) Compare(a, b string) int { return strings.Compare(l.SortKey(a), l.SortKey(b)) }

// Initial returns the capital that an index files text under: A for "Äxte" in
// German, but Ä in Swedish. It is "" for text that starts with no letter.
func (l *Language) Initial(text string) string {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	first, _ := utf8.DecodeRuneInString(text)
	if !unicode.IsLetter(first) {
		return ""
	}
	bare, _ := utf8.DecodeRuneInString(norm.NFD.String(string(first)))
	if bare != first {
		l.withCollator(func(order *collator) {
			if order.letters.CompareString(string(first), string(bare)) == 0 {
				first = bare
			}
		})
	}
	return l.Upper(string(first))
}

// Series joins items as a sentence would: "rope, oil and chalk".
func (l *Language) Series(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return l.Say("common.series", "first", strings.Join(items[:last], ", "), "last", items[last])
}
