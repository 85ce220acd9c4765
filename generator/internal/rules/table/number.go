package table

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// narrow turns full-width digits and signs into plain ones.
func narrow(text string) string {
	if !strings.Contains(text, "\xef") { // the first byte of each of them
		return text
	}
	return width.Narrow.String(text)
}

// ParseNumber reads a number as people type it: "12", "+2", "−3", "1,200", "0.5".
// A comma must group thousands; "1,5" is not a number.
func ParseNumber(text string) (float64, bool) {
	if text == "" || text[0] > '9' && text[0] <= unicode.MaxASCII || len(text) > 60 || strings.IndexByte(text, ' ') >= 0 {
		return 0, false
	}
	text = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && (r == '−' || unicode.Is(unicode.Dash, r)) {
			return '-'
		}
		return r
	}, narrow(text))
	unsigned := text
	if text[0] == '+' || text[0] == '-' {
		unsigned = text[1:]
	}
	whole, fraction, pointed := strings.Cut(unsigned, ".")
	if !allDigits(fraction) || pointed && fraction == "" || unsigned == "" {
		return 0, false
	}
	i := -1
	for group := range strings.SplitSeq(whole, ",") {
		grouped := len(group) < len(whole)
		i++
		if !allDigits(group) || grouped && (i > 0 && len(group) != 3 || len(group) > 3 || group == "" || i == 0 && group[0] == '0') {
			return 0, false
		}
	}
	n, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
	return n, err == nil
}

func allDigits(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// FormatNumber writes a number for print, with commas from 1,000 up and a true minus.
func FormatNumber(n float64) string {
	whole, fraction, pointed := strings.Cut(strconv.FormatFloat(math.Abs(n), 'f', -1, 64), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	if pointed {
		whole += "." + fraction
	}
	if n < 0 {
		return "−" + whole
	}
	return whole
}

// FormatSigned writes a modifier for print: "+2", "0", "−1".
func FormatSigned(n float64) string {
	if n > 0 {
		return "+" + FormatNumber(n)
	}
	return FormatNumber(n)
}

// Coin is one unit of a book's money.
type Coin struct {
	// Name is as typed under [money]: "sp", or a sign such as "$".
	Name string
	// Worth is in the smallest coin.
	Worth int
}

// sign reports whether the coin is written before its number.
func (c Coin) sign() bool { return !strings.ContainsFunc(c.Name, unicode.IsLetter) }

// Coins is a book's money, the most valuable first. It may be empty.
type Coins []Coin

// NewCoins puts coins in order.
func NewCoins(coins []Coin) Coins {
	return slices.SortedStableFunc(slices.Values(coins), func(a, b Coin) int { return cmp.Compare(b.Worth, a.Worth) })
}

// Names returns the name of each coin.
func (c Coins) Names() []string {
	names := make([]string, len(c))
	for i, coin := range c {
		names[i] = coin.Name
	}
	return names
}

// Parse returns the worth, in the smallest coin, of "25sp", "1,000 sp", "$200" or
// "1gp 5sp". A floor such as ">1sp" or "$100+" is worth its number. A currency
// sign is worth 1 where the book has no coins, and so is a bare number where it has only one.
func (c Coins) Parse(text string) (float64, bool) {
	text = strings.TrimSpace(narrow(text))
	text = strings.TrimSpace(strings.TrimSuffix(strings.TrimLeft(text, ">≥="), "+"))
	numeric := func(r rune) bool { return r >= '0' && r <= '9' || r == '.' || r == ',' }
	cut := func(keep func(rune) bool) string {
		rest := strings.TrimLeftFunc(text, keep)
		head := text[:len(text)-len(rest)]
		text = rest
		return strings.TrimSpace(head)
	}
	other := func(r rune) bool { return !numeric(r) }
	total, name := 0.0, cut(other)
	for first := true; first || text != ""; first, name = false, "" {
		n, ok := ParseNumber(cut(numeric))
		if name == "" {
			name = cut(other)
			text = strings.TrimLeft(text, ", ")
		}
		worth, known := c.worth(name)
		if !ok || !known && (n != 0 || name != "") || name == "" && (!first || text != "") {
			return 0, false
		}
		total += n * float64(worth)
	}
	// Rounding undoes the error of binary fractions, as in 0.07 × 100.
	return math.Round(total*1e6) / 1e6, true
}

func (c Coins) worth(name string) (int, bool) {
	for _, coin := range c {
		if strings.EqualFold(coin.Name, name) {
			return coin.Worth, true
		}
	}
	sign := []rune(name)
	return 1, name == "" && len(c) <= 1 || len(c) == 0 && len(sign) == 1 && unicode.Is(unicode.Sc, sign[0])
}

// Format writes an amount of the smallest coin in as few coins as it can: "2 gp 5 sp", "$1,200".
func (c Coins) Format(amount float64) string {
	if amount < 0 {
		return "−" + c.Format(-amount)
	}
	if len(c) == 0 {
		return FormatNumber(amount)
	}
	var parts []string
	for i, coin := range c {
		count, last := math.Floor(amount/float64(coin.Worth)), i == len(c)-1
		if last {
			count = math.Round(amount/float64(coin.Worth)*1e6) / 1e6
		}
		amount -= count * float64(coin.Worth)
		switch {
		case count == 0 && (!last || len(parts) > 0):
		case coin.sign():
			parts = append(parts, coin.Name+FormatNumber(count))
		default:
			parts = append(parts, FormatNumber(count)+" "+coin.Name)
		}
	}
	return strings.Join(parts, " ")
}
