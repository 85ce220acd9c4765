package shape

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/lazy"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// namedDice is dice named near a table, with where.
type namedDice struct {
	clue.Mention
	where string
	// own says that the words are about this table and no other.
	own bool
}

const textAbove = "the text above"

// diceNear returns the dice named around a table, the likeliest first.
func diceNear(t *raw.Table) []namedDice {
	var clues []namedDice
	add := func(text, where string, own bool) {
		found := clue.Mentions(text)
		slices.Reverse(found)
		for _, m := range found {
			clues = append(clues, namedDice{m, where, own})
		}
	}
	add(t.Title, "the title", !t.Part)
	for i, heading := range slices.Backward(t.Headings) {
		if i == len(t.Headings)-1 {
			add(heading.Text, "the heading", t.Sibling == 0 && !t.Part)
			add(t.Above, textAbove, false)
		} else {
			add(heading.Text, "a heading above", false)
		}
	}
	if len(t.Headings) == 0 {
		add(t.Above, textAbove, false)
	}
	add(t.Note, "the note", false)
	return clues
}

var ordinal = lazy.Regexp(`\d(?:st|nd|rd|th)`)

// chooseDie reports whether the table is rolled, or has been labelled with a roll.
func chooseDie(known clue.Totals, t *raw.Table, ks clue.Keys) bool {
	header := t.Head(0)
	if stated := clue.Mentions(header); len(stated) > 0 {
		useHeader(known, t, ks, stated)
		return true
	}
	rolled := clue.RollWords.In(header) && !strings.Contains(header, " of ") && !clue.LookupWords.In(header) || strings.HasPrefix(header, "%")
	if len(ks) < 2 || !rolled && (clue.LookupWords.In(header) || ordinal().MatchString(ks[0].Text) || !ks.Counts() && !ks.Sorted().Counts()) {
		return false
	}
	unnamed := rolled || header == "" || header == "#" || clue.NumberWords.Is(header)
	clues := diceNear(t)
	take := func(wanted func(namedDice, clue.Fit) bool) bool {
		for _, c := range clues {
			if f := known.Fit(c.Dice, ks); wanted(c, f) {
				t.Roll = c.Dice
				t.Guessf("%s is taken from %s", c.Dice, c.where)
				allowModifiers(t, f, c.Variable || ks.Open())
				return true
			}
		}
		return false
	}
	if take(func(_ namedDice, f clue.Fit) bool { return f.Exact() }) ||
		take(func(c namedDice, f clue.Fit) bool {
			return f.Covers() && (c.Variable || ks.Open() && (unnamed || c.own))
		}) ||
		take(func(c namedDice, f clue.Fit) bool { return c.own && !c.Variable && unnamed && f.Starts && f.Near() }) {
		return true
	}
	inferred := known.Inferred(ks)
	f := known.Fit(inferred, ks)
	if !f.Exact() && unnamed && take(func(c namedDice, f clue.Fit) bool { return !c.Variable && f.Near() }) {
		return true
	}
	low, high := ks.Ends()
	switch {
	case ks.Open() && (!rolled || !f.Exact()):
		return false
	case f.Exact() && (unnamed || ks.Unbroken() && (low == 1 && high > 3 || low > 10) && !strings.Contains(header, " of ")), unnamed && (f.Near() || low == 0 && f.Covers()):
		t.Roll = inferred
	case unnamed && low == 1 && high <= dice.MaxSides && high != 66 && high != 666 && (rolled || ks.Sorted().Unbroken()):
		t.Roll = fmt.Sprintf("d%d", high)
	default:
		return false
	}
	if len(clues) > 0 && clues[0].where != textAbove {
		t.Guessf("%s is inferred from the rows, though %s says %s", t.Roll, clues[0].where, clues[0].Dice)
	} else {
		t.Guessf("%s is inferred from the rows", t.Roll)
	}
	return true
}

// useHeader takes the dice that the header states, even where the rows disagree:
// that is the source's fault to show.
func useHeader(known clue.Totals, t *raw.Table, ks clue.Keys, stated []clue.Mention) {
	m := stated[0]
	if i := slices.IndexFunc(stated, func(m clue.Mention) bool { return known.Fit(m.Dice, ks).Exact() }); i >= 0 {
		m = stated[i]
	}
	t.Roll = m.Dice
	f := known.Fit(m.Dice, ks)
	switch inferred := known.Inferred(ks); {
	case m.Variable && !f.Covers():
		t.Roll, t.Label = "", inline.Plain(t.Columns[0])
		t.Guessf("%q adds something that varies, so the table is looked up, not rolled", t.Label)
		lookUp(t, ks)
		return
	case !f.Exact() && (inferred == m.Dice+"-1" || strings.HasPrefix(inferred, "d66") && strings.HasSuffix(m.Dice, "d6")) && known.Fit(inferred, ks).Exact():
		t.Roll = inferred
		t.Guessf("the rows run from %s to %s, so %s is read as %s", ks[0].Text, ks[len(ks)-1].Text, m.Dice, inferred)
		return
	case len(stated) > 1:
		t.Guessf("of the dice in %q, %s is used", inline.Plain(t.Columns[0]), m.Dice)
	}
	for _, c := range diceNear(t) {
		if strings.Contains(c.Dice, "k") && c.where == textAbove && known.Fit(c.Dice, ks).Exact() {
			t.Roll = c.Dice
			t.Guessf("the header says %s, but the text above keeps one of several dice: %s", m.Dice, c.Dice)
			return
		}
		m.Variable = m.Variable || c.Variable && c.Dice == m.Dice
	}
	allowModifiers(t, f, m.Variable || ks.Open())
}

func allowModifiers(t *raw.Table, f clue.Fit, likely bool) {
	if f.Beyond > 0 && likely {
		t.Modified = true
		t.Guessf("rows beyond the dice are taken to be for modified rolls")
	}
}
