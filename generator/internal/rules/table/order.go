package table

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// Order compares cells by what they mean: money by its worth, dice by their mean,
// numbers and fractions by their value, and words as the book's language sorts them.
type Order struct {
	Coins Coins
	Dice  dice.Notation
	// DecimalComma reads 1.200,5 as a language such as German does.
	DecimalComma bool
	// Key returns bytes that sort as a text should.
	Key func(text string) string
}

// usualCoins order the prices of a book that names no coins of its own.
var usualCoins = NewCoins([]Coin{{"cp", 1}, {"sp", 10}, {"ep", 50}, {"gp", 100}, {"pp", 1000}})

// sortKey orders figures first, then words, then empty cells.
type sortKey struct {
	class  int
	figure float64
	// words decide between equal figures. collated is their Order.Key, which is dear, and so made only when they do.
	words, collated string
}

const (
	figureClass = iota
	wordsClass
	emptyClass
)

func (o Order) compare(a, b *sortKey) int {
	if order := cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.figure, b.figure)); order != 0 || a.words == b.words {
		return order
	}
	for _, key := range [...]*sortKey{a, b} {
		if key.collated == "" && key.words != "" {
			key.collated = o.Key(key.words)
		}
	}
	return cmp.Compare(a.collated, b.collated)
}

// Ranks returns each cell's place in order, from 1. Cells that mean the same share one, and an empty cell has 0.
func (o Order) Ranks(cells []Cell) []int {
	const usualRows = 32 // so many keys need not be allocated
	keys, sorted := make([]sortKey, 0, usualRows), make([]int, 0, usualRows)
	for i := range cells {
		keys, sorted = append(keys, o.key(&cells[i])), append(sorted, i)
	}
	slices.SortFunc(sorted, func(a, b int) int { return o.compare(&keys[a], &keys[b]) })
	ranks, rank := make([]int, len(cells)), 0
	for n, i := range sorted {
		if n == 0 || o.compare(&keys[sorted[n-1]], &keys[i]) != 0 {
			rank++
		}
		if keys[i].class != emptyClass {
			ranks[i] = rank
		}
	}
	return ranks
}

func (o Order) key(c *Cell) sortKey {
	plain := strings.TrimSpace(c.Text.Plain())
	switch {
	case IsBlank(plain):
		return sortKey{class: emptyClass}
	case c.Kind == IsMoney, c.Kind == IsBool, c.Kind == IsNumber && !o.DecimalComma:
		return sortKey{figure: c.Number}
	case c.Kind == IsRange:
		return sortKey{figure: float64(c.Range().Low())}
	}
	if figure, rest, ok := o.figure(plain); ok {
		return sortKey{figure: figure, words: rest}
	}
	return sortKey{class: wordsClass, words: plain}
}

var (
	// leadingNumber is a sign, then a fraction with any whole number before it, or else a number.
	leadingNumber  = regexp.MustCompile(`^[<>≤≥~×x$£€ ]*([-+−–]?)(?:(?:(\d+) )?(\d+)[/⁄](\d+)\b|(\d+(?:[.,\x{a0}\x{202f}]\d+| \d{3}\b)*|\.\d+))`)
	vulgarFraction = regexp.MustCompile(`(\d) ?([¼-¾⅐-⅞])`)
)

// figure reads the price, dice or number that a text starts with, and returns what follows it.
func (o Order) figure(text string) (figure float64, rest string, ok bool) {
	if !strings.ContainsFunc(text, unicode.IsNumber) && !strings.Contains(text, "%") && !strings.Contains(text, "dF") {
		return 0, "", false
	}
	if found := o.Dice.Find(text); len(found) > 0 && found[0].From == 0 {
		if mean, ok := o.meanOf(found[0].Expr); ok {
			return mean, text[found[0].To:], true
		}
	}
	if figure, rest, ok = wholeNumber(text); !ok {
		figure, rest, ok = o.anyNumber(text)
	}
	if !ok || rest == "" {
		return figure, rest, ok
	}
	figure, rest = o.price(figure, rest)
	return figure, rest, true
}

// means holds the mean of each roll that has been sorted by. Books use few, over and over.
var means sync.Map

type meanKey struct {
	notation dice.Notation
	roll     string
}

func (o Order) meanOf(roll *dice.Expr) (float64, bool) {
	key := meanKey{o.Dice, roll.String()}
	if mean, known := means.Load(key); known {
		return mean.(float64), true
	}
	odds, err := roll.Odds()
	if err != nil {
		return 0, false
	}
	mean, _ := odds.Mean().Float64()
	means.Store(key, mean)
	return mean, true
}

// wholeNumber reads the commonest figure quickly: plain digits, perhaps signed, that nothing continues.
func wholeNumber(text string) (figure float64, rest string, ok bool) {
	unsigned := strings.TrimLeftFunc(text, func(r rune) bool { return r == '+' || r == '-' || r == '−' || r == '–' })
	rest = strings.TrimLeftFunc(unsigned, func(r rune) bool { return r >= '0' && r <= '9' })
	if rest == unsigned {
		return 0, "", false
	}
	n, err := strconv.Atoi(unsigned[:len(unsigned)-len(rest)])
	if err != nil {
		return 0, "", false
	}
	if unsigned != text && text[0] != '+' {
		n = -n
	}
	rest = strings.TrimSpace(rest)
	return float64(n), rest, rest == "" || rest[0] > '9' && rest[0] < utf8.RuneSelf || strings.HasPrefix(rest, "–")
}

// anyNumber reads a number or a fraction in any of the ways in which they are written.
func (o Order) anyNumber(text string) (figure float64, rest string, ok bool) {
	if first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "x–−- ")); unicode.IsLetter(first) {
		return 0, "", false
	}
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.No, r) }) {
		text = vulgarFraction.ReplaceAllString(text, "$1 $2")
	}
	text = norm.NFKC.String(text)
	match := leadingNumber.FindStringSubmatch(text)
	if match == nil {
		return 0, "", false
	}
	figure = o.number(match[5])
	if below := o.number(match[4]); below > 0 {
		figure = o.number(match[2]) + o.number(match[3])/below
	}
	if match[1] != "" && match[1] != "+" {
		figure = -figure
	}
	return figure, strings.TrimSpace(text[len(match[0]):]), true
}

// price turns a figure into its worth if a coin follows it, and returns what follows that.
func (o Order) price(figure float64, rest string) (float64, string) {
	coins := o.Coins
	if len(coins) == 0 {
		coins = usualCoins
	}
	if !slices.ContainsFunc(coins, func(c Coin) bool { return len(rest) >= len(c.Name) && strings.EqualFold(rest[:len(c.Name)], c.Name) }) {
		return figure, rest
	}
	if worth, ok := coins.Parse(strconv.FormatFloat(figure, 'f', -1, 64) + " " + rest); ok {
		return worth, ""
	}
	coin, after, _ := strings.Cut(strings.ReplaceAll(rest, "/", " /"), " ")
	if worth, known := coins.worth(coin); known && coin != "" {
		return figure * float64(worth), after
	}
	return figure, rest
}

// number reads digits with the language's marks between them. It is 0 for none.
func (o Order) number(digits string) float64 {
	if digits == "" {
		return 0
	}
	thousands, point := ",", "."
	if o.DecimalComma {
		thousands, point = point, thousands
	}
	// A mark that no three digits follow cannot be grouping thousands.
	if at := strings.LastIndex(digits, thousands); at >= 0 && len(digits)-at != len(",000") && !strings.Contains(digits, point) {
		digits = digits[:at] + point + digits[at+1:]
	}
	digits = strings.ReplaceAll(strings.ReplaceAll(digits, thousands, ""), " ", "")
	n, _ := strconv.ParseFloat(strings.ReplaceAll(digits, point, "."), 64)
	return n
}

// SortKey is a column to sort by.
type SortKey struct {
	Column     int
	Descending bool
}

// Sorted returns rows in the order of some columns. Empty cells come last, and rows that tie keep their order.
func (o Order) Sorted(rows []*Row, by []SortKey) []*Row {
	places := make([]int, len(rows))
	for i := range places {
		places[i] = i
	}
	cells := make([]Cell, len(rows))
	for _, key := range slices.Backward(by) {
		for i, row := range rows {
			cells[i] = row.Cells[key.Column]
		}
		ranks := o.Ranks(cells)
		for i, rank := range ranks {
			if rank == 0 {
				ranks[i] = len(rows) + 1
			} else if key.Descending {
				ranks[i] = -rank
			}
		}
		slices.SortStableFunc(places, func(a, b int) int { return ranks[a] - ranks[b] })
	}
	sorted := make([]*Row, len(rows))
	for i, place := range places {
		sorted[i] = rows[place]
	}
	return sorted
}
