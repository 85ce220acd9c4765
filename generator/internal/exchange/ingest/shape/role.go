package shape

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// assignRole decides whether a table is rolled, weighted, looked up or only listed.
func assignRole(known clue.Totals, t *raw.Table) {
	if readChanceGrid(known, t) {
		return
	}
	ks, keyed := clue.KeysOf(t.Rows, 0)
	header := t.Head(0)
	dated := slices.ContainsFunc(t.Rows, func(row []string) bool { return dice.IsDate(row[0]) })
	switch {
	case len(t.Rows[0]) == 1 || !keyed && (!dated || len(clue.Mentions(header)) == 0):
		numberRows(known, t)
	case len(ks) == len(t.Rows) && isWeighted(header, ks, t.Columns == nil && len(t.Rows[0]) == 2 && !dated && len(diceNear(t)) == 0):
		t.Weights = true
		t.Guessf("the first column is read as weights, not rolls")
		for i, row := range t.Rows {
			row[0] = strconv.Itoa(ks[i].Low)
		}
	case labelTwoStepRoll(t):
	default:
		typed := respellKeys(t)
		ks, _ = clue.KeysOf(t.Rows, 0)
		if !chooseDie(known, t, ks) && !lookUp(t, ks) {
			typed()
		}
	}
}

func isWeighted(header string, ks clue.Keys, unexplained bool) bool {
	low, _ := ks.Ends()
	if !ks.Single() || low < 1 || len(ks) < 2 {
		return false
	}
	if header == "%" || clue.WeightWords.Is(header) {
		return low > 1 || !ks.Unbroken()
	}
	rising := slices.IsSortedFunc(ks, func(a, b clue.Key) int { return cmp.Compare(a.Low, b.Low+1) })
	return unexplained && !ks.Counts() && !rising
}

// respellKeys writes the first column as a book spells ranges, and returns a
// function that puts it back as typed.
func respellKeys(t *raw.Table) (undo func()) {
	guesses := len(t.Guesses)
	typed := make([][2]string, len(t.Rows))
	var before clue.Key
	for i, row := range t.Rows {
		typed[i] = [2]string{row[0], row[len(row)-1]}
		k, ok := clue.ReadKey(row[0])
		if ok && k.High == 0 && k.Low == 0 && i > 0 && k.Follows(before) {
			k.Text, k.Mended = strings.Replace(strconv.Itoa(before.High+1), "100", "00", 1), true
			if before.High == 999 {
				k.Text = "1000"
			}
		}
		if inline.IsDash(row[0]) {
			row[0] = "-"
		} else if ok {
			if k.Mended {
				t.Guessf("%q is read as %s", inline.Plain(row[0]), k.Text)
			}
			row[0], before = k.Text, k
			if last := len(row) - 1; k.Mark != "" {
				t.Guessf("the mark after %s is moved to the end of its row", k.Text)
				row[last] += k.Mark
			}
		}
	}
	return func() {
		for i, row := range t.Rows {
			row[0], row[len(row)-1] = typed[i][0], typed[i][1]
		}
		t.Guesses = t.Guesses[:guesses]
	}
}

// lookUp makes a lookup of a table whose keys leave no doubt.
func lookUp(t *raw.Table, ks clue.Keys) bool {
	spans := ks.Spans()
	if len(ks) < 2 || len(ks) < len(t.Rows) || slices.ContainsFunc(ks, func(k clue.Key) bool { return k.Mended || strings.HasSuffix("-"+k.Text, "-00") }) {
		return false
	}
	for i := 1; i < len(spans); i++ {
		if spans[i-1].High == dice.NoHigh || spans[i].Low != spans[i-1].High+1 {
			return false
		}
	}
	whole := dice.Span{Low: spans[0].Low, High: spans[len(spans)-1].High}
	if whole.Low == dice.NoLow {
		whole.Low = spans[0].High
	}
	t.Lookup = whole.String()
	if t.Label == "" && clue.NamesDie(t.Head(0)) {
		t.Guessf("no die is named and none fits the rows, so the table is looked up; add roll = \"…\" in place of lookup")
	}
	return true
}

// labelTwoStepRoll labels a table in which one die picks a group and a second a row of it.
func labelTwoStepRoll(t *raw.Table) bool {
	outer, inner := clue.Mentions(t.Head(0)), clue.Mentions(t.Head(1))
	if _, keyed := clue.KeysOf(t.Rows, 1); !keyed || len(outer) == 0 || !clue.NamesDie(t.Head(1)) || len(inner) == 0 || len(t.Columns) < 3 {
		return false
	}
	repeats := false
	for i, row := range t.Rows[1:] {
		row[0] = cmp.Or(row[0], t.Rows[i][0])
		repeats = repeats || row[0] == t.Rows[i][0]
	}
	if repeats {
		t.Label = outer[0].Dice + ", then " + inner[0].Dice
		t.Guessf("one die picks a group and another a row; it is kept as a list, with the group's number on every row")
	}
	return repeats
}

// numberRows gives rolls to a list that has as many entries as the die above it has sides.
func numberRows(known clue.Totals, t *raw.Table) {
	clues := diceNear(t)
	if len(t.Rows[0]) == 1 {
		for _, m := range clue.Mentions(t.Head(0)) {
			clues = slices.Insert(clues, 0, namedDice{m, "the header", true})
		}
	}
	if len(t.Rows[0]) == 1 && t.SurelyTable && len(t.Rows) > 3 && slices.Contains(clue.CommonSides, len(t.Rows)) {
		clues = append(clues, namedDice{clue.Mention{Dice: "d" + strconv.Itoa(len(t.Rows))}, "their count", true})
	}
	for _, c := range clues {
		odds := known.Of(c.Dice)
		if odds == nil || len(odds.Totals) != len(t.Rows) || c.Dice[0] != 'd' || !c.own && (len(t.Rows[0]) > 1 || !clue.RollWords.In(t.Above)) {
			continue
		}
		t.Roll = c.Dice
		t.Guessf("the rows are numbered for a %s, going by %s", c.Dice, c.where)
		for i, row := range t.Rows {
			t.Rows[i] = slices.Insert(row, 0, strconv.Itoa(odds.Totals[i]))
		}
		if t.Columns != nil {
			t.Columns[0] = clue.DieInTitle().ReplaceAllString(t.Columns[0], "")
			t.Columns = slices.Insert(t.Columns, 0, c.Dice)
		}
		return
	}
}

// readChanceGrid recognises a table in which each row's cells share out one die.
func readChanceGrid(known clue.Totals, t *raw.Table) bool {
	if len(t.Columns) < 3 || len(t.Rows) < 2 {
		return false
	}
	die := ""
	for _, row := range t.Rows {
		var ks clue.Keys
		for _, cell := range row[1:] {
			if k, ok := clue.ReadKey(cell); ok && !k.Mended && k.Text == cell {
				ks = append(ks, k)
			} else if cell != "" && !inline.IsDash(cell) {
				return false
			}
		}
		if die == "" && !ks.Single() {
			die = known.Inferred(ks)
		}
		if !known.Fit(die, ks).Exact() {
			return false
		}
	}
	t.Chances = die
	t.Guessf("each row is read as its own %s roll", die)
	for _, row := range t.Rows {
		for i, cell := range row[1:] {
			if cell == "" || inline.IsDash(cell) {
				row[i+1] = "-"
			}
		}
	}
	return true
}
