package clue

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/lazy"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// Key is the number or range that a row answers to.
type Key struct {
	// Text is as the book will have it.
	Text      string
	Spans     []dice.Span
	Low, High int
	// Mended says that Text differs from the source by more than its dress.
	Mended bool
	// Mark is the sign of a footnote that followed it, as Markdown.
	Mark string
}

// respellings turn what people type into ranges that a book takes.
var respellings = []struct {
	typed func() *regexp.Regexp
	as    string
}{
	{lazy.Regexp(`^([1-9]\d) ?[\p{Pd}−] ?0$`), "$1-00"},
	{lazy.Regexp(`^([1-9]\d\d) ?[\p{Pd}−] ?000$`), "$1-1000"},
	{lazy.Regexp(`^([2-9]) ?[\p{Pd}−] ?0$`), "$1-10"},
	{lazy.Regexp(`^(\d+) ?(?:=|_|--|…|\.\.\.|à|a|bis|до|through|thru) ?(\d+)$`), "$1-$2"},
	{lazy.Regexp(`^(\d+) ?(?:&|and) ?(\d+)$`), "$1, $2"},
	{lazy.Regexp(`^(\d+) ?(?:oder mehr|oder höher|ou plus|et plus|o más|ou mais|и более|и выше|以上)$`), "$1+"},
	{lazy.Regexp(`^(\d+) ?(?:[\p{Pd}−]|oder weniger|ou moins|et moins|o menos|ou menos|и менее|и ниже|以下)$`), "$1 or less"},
}

var (
	noted = lazy.Regexp(`^(.*[\d+]) ?(\*{1,3}|[†‡§¹²³⁴⁵⁶⁷⁸⁹]+|\[\^[^\[\]]+\]|%%\d+%%)$`)
	// decimal is a whole number as some programs save it.
	decimal = lazy.Regexp(`^(\d+)\.00?$`)
)

// ReadKey reads a cell such as "**4.**", "01–05" or "91=94".
func ReadKey(cell string) (Key, bool) {
	const longest = 80
	if len(cell) > longest || !strings.ContainsAny(cell, "0123456789０１２３４５６７８９") {
		return Key{}, false
	}
	if k, ok := plainKey(cell); ok {
		return k, true
	}
	text := strings.ReplaceAll(width.Fold.String(inline.Unstyled(cell)), `\`, "")
	text = strings.ReplaceAll(inline.Unstyled(strings.TrimRight(strings.TrimLeft(text, "#("), ".:) ")), "\u00ad", "–")
	if !inline.MayStart(text, "0123456789+-<>uU") {
		return Key{}, false
	}
	k := Key{Text: text}
	if m := noted().FindStringSubmatch(text); m != nil {
		text, k.Text, k.Mark = m[1], m[1], strings.ReplaceAll(m[2], "*", `\*`)
	}
	if m := decimal().FindStringSubmatch(text); m != nil {
		text, k.Text = m[1], m[1]
	}
	r, err := dice.ParseRange(text, dice.Percentile)
	for i := 0; err != nil && i < len(respellings); i++ {
		if respellings[i].typed().MatchString(text) {
			k.Text, k.Mended = respellings[i].typed().ReplaceAllString(text, respellings[i].as), true
			r, err = dice.ParseRange(k.Text, dice.Percentile)
		}
	}
	if err != nil {
		return Key{}, false
	}
	k.Spans, k.Low, k.High = r.Spans, r.Low(), r.High()
	return k, true
}

// plainKey reads "7" and "3-5" without the parser, since every step asks again for most cells.
func plainKey(cell string) (Key, bool) {
	from, to, spanned := strings.Cut(cell, "-")
	if !spanned {
		to = from
	}
	low, err1 := strconv.ParseUint(from, 10, 16)
	high, err2 := strconv.ParseUint(to, 10, 16)
	if err1 != nil || err2 != nil || low == 0 || high < low {
		return Key{}, false
	}
	return Key{Text: cell, Spans: []dice.Span{{Low: int(low), High: int(high)}}, Low: int(low), High: int(high)}, true
}

// IsKey reports whether a cell is a number or a range.
func IsKey(cell string) bool {
	_, ok := ReadKey(cell)
	return ok
}

// Follows reports whether k starts where before ends, on ordinary dice or on d66.
func (k Key) Follows(before Key) bool {
	if before.High == dice.NoHigh {
		return false
	}
	n := before.High
	return k.Low == n+1 || n > 10 && n%10 == 6 && k.Low == n+5 || n > 100 && n%100 == 66 && k.Low == n+45 ||
		k.High == 0 && (n == 9 || n == 99 || n == 999)
}

// Opens reports whether a table's rows could start at k.
func (k Key) Opens() bool { return k.Low <= 3 || k.Low == 11 || k.Low == 111 }

// Keys are those of a column, in the order typed.
type Keys []Key

// KeysOf returns a column's keys, and whether they are most of its cells. A date
// counts towards that, since it was a range before a spreadsheet got at it.
func KeysOf(rows [][]string, column int) (Keys, bool) {
	var found Keys
	dates, others := 0, 0
	for _, row := range rows {
		cell := row[column]
		if k, ok := ReadKey(cell); ok {
			found = append(found, k)
		} else if cell != "" && !inline.IsDash(cell) {
			if dice.IsDate(cell) {
				dates++
			} else if others++; others*10 > len(rows)*3 {
				return nil, false
			}
		}
	}
	return found, len(found) > 0 && (len(found)+dates)*3 >= others*7
}

// Steps counts the keys that follow the one before.
func (ks Keys) Steps() int {
	n := 0
	for i := 1; i < len(ks); i++ {
		if ks[i].Follows(ks[i-1]) {
			n++
		}
	}
	return n
}

// Unbroken reports whether each key follows the one before.
func (ks Keys) Unbroken() bool { return len(ks) > 0 && ks.Steps() == len(ks)-1 }

// Counts reports whether the keys count up or down, a few faults aside.
func (ks Keys) Counts() bool {
	backwards := slices.Clone(ks)
	slices.Reverse(backwards)
	return len(ks) > 1 && max(ks.Steps(), backwards.Steps())*2 >= len(ks)-1
}

// Sorted returns the keys in rising order.
func (ks Keys) Sorted() Keys {
	return slices.SortedStableFunc(slices.Values(ks), func(a, b Key) int { return cmp.Compare(a.Low, b.Low) })
}

// Spans returns every span of every key, in rising order.
func (ks Keys) Spans() []dice.Span {
	var spans []dice.Span
	for _, k := range ks {
		spans = append(spans, k.Spans...)
	}
	slices.SortStableFunc(spans, func(a, b dice.Span) int { return cmp.Compare(a.Low, b.Low) })
	return spans
}

// Ends returns the least and greatest number that the keys name.
func (ks Keys) Ends() (low, high int) {
	low, high = dice.NoHigh, dice.NoLow
	for _, k := range ks {
		for _, n := range []int{k.Low, k.High} {
			if n != dice.NoLow && n != dice.NoHigh {
				low, high = min(low, n), max(high, n)
			}
		}
	}
	return low, high
}

// Open reports whether a key has no end, as "9+" has not.
func (ks Keys) Open() bool {
	return slices.ContainsFunc(ks, func(k Key) bool { return k.Low == dice.NoLow || k.High == dice.NoHigh })
}

// Single reports whether each key is one number.
func (ks Keys) Single() bool {
	return !slices.ContainsFunc(ks, func(k Key) bool { return k.Low != k.High })
}
