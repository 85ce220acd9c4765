package shape

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
)

// isRolled reports whether a list is a table. earlier holds the dice that the
// page has named so far, and alone says that it has hardly anything else.
func isRolled(known clue.Totals, t *raw.Table, earlier map[string]bool, alone bool) bool {
	count, length := len(t.Rows), 0
	for _, row := range t.Rows {
		length += len(row[len(row)-1])
	}
	die := "d" + strconv.Itoa(count)
	clues := diceNear(t)
	sentence := lastSentence(t.Above)
	if len(t.Rows[0]) == 1 {
		return t.SurelyTable || slices.ContainsFunc(clues, func(c namedDice) bool {
			return c.Dice == die && (c.own || count > 3 && clue.RollWords.In(sentence) && len(clue.Mentions(sentence)) > 0)
		})
	}
	ks, _ := clue.KeysOf(t.Rows, 0)
	if t.SurelyTable || alone && count > 2 && ks.Counts() {
		return true
	}
	for _, c := range clues {
		f := known.Fit(c.Dice, ks)
		if f.Exact() && (count > 3 || c.own || clue.RollWords.In(sentence)) || c.own && f.Starts && f.Near() {
			return true
		}
	}
	inferred := known.Inferred(ks)
	if !known.Fit(inferred, ks).Exact() {
		return false
	}
	// Steps to follow are numbered too, but they are few and long.
	const terse = 80
	invited := clue.RandomWords.In(t.Heading()) || strings.HasSuffix(sentence, ":") && clue.RollWords.In(sentence) && len(clue.Mentions(sentence)) == 0
	return count >= 4 && invited || count >= 20 || length < count*terse && (count >= 10 || count >= 6 && earlier[inferred] && t.Above == "")
}

func lastSentence(text string) string {
	text = strings.TrimRight(text, " *_\n")
	return text[max(strings.LastIndex(text, ". "), strings.LastIndex(text, "\n\n"))+1:]
}
