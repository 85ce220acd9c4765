// Package clue reads the signs that tell what a table is: the dice named near it,
// the ranges that start its rows, and telling words in many languages.
package clue

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/lazy"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

var (
	// The letter of a die is W in German and к in Russian; in a header it may
	// also be the Swedish T or the Polish k.
	foreignDie  = lazy.Regexp(`(?i)(^|[^\p{Latin}\p{Cyrillic}\d])(\d*)[wкд](\d|%)`)
	headerDie   = lazy.Regexp(`(?i)^(\d*) ?[tkd] ?(\d+)$`)
	percentile  = lazy.Regexp(`(?i)d(?:00\b|%)|\bpercentile\b`)
	unmarked    = strings.NewReplacer("**", "", "_", " ")
	plusUnknown = lazy.Regexp(`^\s*(?:[+±−]|- )`)
	keepsOne    = lazy.Regexp(`(?i)\b(?:use|keep|take|using|keeping|taking) (?:only )?the (low|high)(?:est|er)\b`)
)

// UsualNotation is the notation that a book has unless it names another.
var UsualNotation dice.Notation

// Mention is dice named in a header, a heading or a sentence.
type Mention struct {
	Dice string
	// Variable says that something is added which is not a number: "d6 + level".
	Variable bool
	// Leads says that the text starts with it.
	Leads bool
}

// Mentions returns the dice in text, in the book's own notation.
func Mentions(text string) []Mention {
	const enough = 2000
	if !strings.ContainsAny(text, "0123456789%０１２３４５６７８９") && !strings.Contains(text, "ercentile") {
		return nil
	}
	text = inline.Unstyled(strings.TrimSpace(width.Fold.String(text[max(0, len(text)-enough):])))
	if strings.HasPrefix(text, "dice:") {
		text = inline.RollerDice(text)
	}
	text = headerDie().ReplaceAllString(text, "${1}d$2")
	text = foreignDie().ReplaceAllString(unmarked.Replace(text), "$1${2}d$3")
	text = percentile().ReplaceAllString(text, "d100")
	var found []Mention
	for _, match := range UsualNotation.Find(text) {
		m := Mention{Dice: Spell(match.Expr), Variable: plusUnknown().MatchString(text[match.To:])}
		m.Leads = strings.Trim(strings.TrimPrefix(strings.ToLower(text[:match.From]), "dice:"), " ([") == ""
		sentence, _, _ := strings.Cut(text[match.To:], ".")
		if keep := keepsOne().FindStringSubmatch(sentence); keep != nil && match.Expr.Count() > 1 {
			m.Dice += "k" + strings.ToLower(keep[1][:1]) + "1"
		}
		found = append(found, m)
	}
	return found
}

var typeable = strings.NewReplacer("−", "-", "×", "*", " ", "")

// Spell spells dice as one would type them, without the 1 of 1d6.
func Spell(expr *dice.Expr) string {
	text := typeable.Replace(expr.String())
	if strings.HasPrefix(text, "1d") && expr.Count() == 1 {
		return text[1:]
	}
	return text
}

// NamesDie reports whether a cell heads a column of rolls: "d6", "Roll", "2d6 roll".
func NamesDie(cell string) bool {
	const longest = 40
	if len(cell) > longest || cell == "" {
		return false
	}
	if RollWords.Is(cell) {
		return true
	}
	first, _, _ := strings.Cut(inline.Unstyled(cell), " ")
	named := Mentions(cell)
	return len(named) > 0 && (named[0].Leads || RollWords.In(cell) || NumberWords.Is(first)) || RollWords.Is(first) && len(cell) < 16
}

// Totals knows which totals dice can give.
type Totals map[string]*dice.Odds

// Of returns nil for dice that no table is rolled on, which would be slow to count.
func (known Totals) Of(text string) *dice.Odds {
	odds, ok := known[text]
	if !ok {
		if expr, err := UsualNotation.Parse(text); err == nil && (expr.Count() == 1 || expr.Count() <= 10 && !manySides().MatchString(text)) {
			odds, _ = expr.Odds()
		}
		known[text] = odds
	}
	return odds
}

var manySides = lazy.Regexp(`d(?:\d{4}|[2-9]\d\d)|!`)

// Fit is how some keys lie on some dice.
type Fit struct {
	// missed and doubled count totals; Beyond counts keys that reach past the dice.
	totals, missed, doubled, Beyond int
	// Starts and ends say that the keys do so where the dice do.
	Starts, ends bool
}

// Covers reports whether each total has one key.
func (f Fit) Covers() bool { return f.totals > 0 && f.missed == 0 && f.doubled == 0 }

// Exact is Covers, with no key beyond the dice.
func (f Fit) Exact() bool { return f.Covers() && f.Beyond == 0 }

// Near reports whether the keys are meant for these dice, though they have faults.
func (f Fit) Near() bool {
	return f.totals > 0 && f.Beyond == 0 && f.missed*2 <= f.totals && (f.Starts || f.ends)
}

// Fit lays keys on dice.
func (known Totals) Fit(text string, ks Keys) Fit {
	odds := known.Of(text)
	if odds == nil {
		return Fit{}
	}
	f := Fit{totals: len(odds.Totals), missed: len(odds.Totals)}
	reached := 0
	for _, span := range ks.Spans() {
		from, to := odds.Index(span)
		if from == to || span.Low != dice.NoLow && span.Low < odds.Min() || span.High != dice.NoHigh && span.High > odds.Max() {
			f.Beyond++
		}
		if from == to {
			continue
		}
		f.doubled += max(0, min(to, reached)-from)
		f.missed -= max(0, to-max(from, reached))
		f.Starts = f.Starts || from == 0
		reached = max(reached, to)
	}
	f.ends = reached == f.totals
	return f
}

// CommonSides are those of the dice that tables are written for.
var CommonSides = []int{2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 200, 300, 1000}

// Inferred returns the common dice whose least and greatest totals are those of
// the keys, or "".
func (known Totals) Inferred(ks Keys) string {
	low, high := ks.Ends()
	var text string
	switch {
	case low == 11 && high == 66:
		text = "d66"
	case low == 111 && high == 666:
		text = "d666"
	case low == 0 && (high == 9 || high == 99):
		text = fmt.Sprintf("d%d-1", high+1)
	case low == 0 && high == 100:
		text = "d100"
	case low == 1 && slices.Contains(CommonSides, high):
		text = fmt.Sprintf("d%d", high)
	case low > 1 && low <= 4 && high%low == 0 && high/low > 3 && slices.Contains(CommonSides, high/low):
		text = fmt.Sprintf("%dd%d", low, high/low)
	}
	return text
}

// DieInTitle matches "(d20)", "Roll 1d6:" at the end or "1d20" at the start.
var DieInTitle = lazy.Regexp(`(?i)\s*[(（\[](?:roll )?\pN*[dｄwк](?:\pN+|%)[)）\]]|[\s,:–—-]*(?:\broll (?:an? )?|[:–—-] )\d*[dwк](?:\d+|%)$|^(?:dice: *)?\d*[dwк](?:\d+|%)(?:[\s:：–—-]+|$)`)
