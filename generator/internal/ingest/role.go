package ingest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/grid"
)

// assignRole decides whether a table is rolled, weighted, looked up or only listed.
func (known totals) assignRole(t *table) {
	if known.chanceGrid(t) {
		return
	}
	ks, keyed := keysOf(t.rows, 0)
	header := t.header(0)
	dated := slices.ContainsFunc(t.rows, func(row []string) bool { return grid.IsDate(row[0]) })
	switch {
	case len(t.rows[0]) == 1 || !keyed && (!dated || len(mentions(header)) == 0):
		known.number(t)
	case len(ks) == len(t.rows) && isWeighted(header, ks, t.Columns == nil && len(t.rows[0]) == 2 && !dated && len(t.context()) == 0):
		t.Weights = true
		t.guessf("the first column is read as weights, not rolls")
		for i, row := range t.rows {
			row[0] = strconv.Itoa(ks[i].low)
		}
	case t.nested():
	default:
		typed := t.respellKeys()
		ks, _ = keysOf(t.rows, 0)
		if !known.chooseDie(t, ks) && !t.lookUp(ks) {
			typed()
		}
	}
}

func (t *table) header(column int) string {
	if column >= len(t.Columns) {
		return ""
	}
	return t.Columns[column]
}

func isWeighted(header string, ks keys, unexplained bool) bool {
	low, _ := ks.ends()
	if !ks.single() || low < 1 || len(ks) < 2 {
		return false
	}
	if header == "%" || weightWords.is(header) {
		return low > 1 || !ks.unbroken()
	}
	rising := slices.IsSortedFunc(ks, func(a, b key) int { return cmp.Compare(a.low, b.low+1) })
	return unexplained && !ks.counts() && !rising
}

// respellKeys writes the first column as a book spells ranges, and returns a
// function that puts it back as typed.
func (t *table) respellKeys() (undo func()) {
	guesses := len(t.guesses)
	typed := make([]string, len(t.rows))
	var before key
	for i, row := range t.rows {
		typed[i] = row[0]
		k, ok := readKey(row[0])
		if ok && k.high == 0 && k.low == 0 && i > 0 && k.follows(before) {
			k.text, k.mended = strings.Replace(strconv.Itoa(before.high+1), "100", "00", 1), true
			if before.high == 999 {
				k.text = "1000"
			}
		}
		if isDash(row[0]) {
			row[0] = "-"
		} else if ok {
			if k.mended {
				t.guessf("%q is read as %s", plain(row[0]), k.text)
			}
			row[0], before = k.text, k
		}
	}
	return func() {
		for i, row := range t.rows {
			row[0] = typed[i]
		}
		t.guesses = t.guesses[:guesses]
	}
}

// clue is dice named near a table, with where.
type clue struct {
	mention
	where string
	// own says that the words are about this table and no other.
	own bool
}

// context returns the dice named around a table, the likeliest first.
func (t *table) context() []clue {
	var clues []clue
	add := func(text, where string, own bool) {
		found := mentions(text)
		slices.Reverse(found)
		for _, m := range found {
			clues = append(clues, clue{m, where, own})
		}
	}
	add(t.Title, "the title", !t.part)
	for i, heading := range slices.Backward(t.headings) {
		if i == len(t.headings)-1 {
			add(heading.text, "the heading", t.sibling == 0 && !t.part)
			add(t.above, "the text above", false)
		} else {
			add(heading.text, "a heading above", false)
		}
	}
	if len(t.headings) == 0 {
		add(t.above, "the text above", false)
	}
	add(t.Note, "the note", false)
	return clues
}

var ordinal = regexp.MustCompile(`\d(?:st|nd|rd|th)`)

// chooseDie reports whether the table is rolled, or has been labelled with a roll.
func (known totals) chooseDie(t *table, ks keys) bool {
	header := t.header(0)
	if stated := mentions(header); len(stated) > 0 {
		known.useHeader(t, ks, stated)
		return true
	}
	rolled := rollWords.in(header) && !strings.Contains(header, " of ") && !lookupWords.in(header) || strings.HasPrefix(header, "%")
	if len(ks) < 2 || !rolled && (lookupWords.in(header) || ordinal.MatchString(ks[0].text) || !ks.counts() && !ks.sorted().counts()) {
		return false
	}
	unnamed := rolled || header == "" || header == "#" || numberWords.is(header)
	clues := t.context()
	take := func(wanted func(clue, fit) bool) bool {
		for _, c := range clues {
			if f := known.fit(c.dice, ks); wanted(c, f) {
				t.Roll = c.dice
				t.guessf("%s is taken from %s", c.dice, c.where)
				t.allowModifiers(f, c.variable || ks.open())
				return true
			}
		}
		return false
	}
	if take(func(_ clue, f fit) bool { return f.exact() }) ||
		take(func(c clue, f fit) bool { return f.covers() && (c.variable || ks.open() && (unnamed || c.own)) }) ||
		take(func(c clue, f fit) bool { return c.own && !c.variable && unnamed && f.starts && f.near() }) {
		return true
	}
	inferred := known.inferred(ks)
	f := known.fit(inferred, ks)
	if !f.exact() && unnamed && take(func(c clue, f fit) bool { return !c.variable && f.near() }) {
		return true
	}
	low, high := ks.ends()
	switch {
	case ks.open():
		return false
	case f.exact() && (unnamed || ks.unbroken() && (low == 1 && high > 3 || low > 10) && !strings.Contains(header, " of ")), unnamed && (f.near() || low == 0 && f.covers()):
		t.Roll = inferred
	case unnamed && low == 1 && high <= dice.MaxSides && high != 66 && high != 666 && (rolled || ks.sorted().unbroken()):
		t.Roll = fmt.Sprintf("d%d", high)
	default:
		return false
	}
	if len(clues) > 0 && clues[0].where != "the text above" {
		t.guessf("%s is inferred from the rows, though %s says %s", t.Roll, clues[0].where, clues[0].dice)
	} else {
		t.guessf("%s is inferred from the rows", t.Roll)
	}
	return true
}

// useHeader takes the dice that the header states, even where the rows disagree:
// that is the source's fault to show.
func (known totals) useHeader(t *table, ks keys, stated []mention) {
	m := stated[0]
	if i := slices.IndexFunc(stated, func(m mention) bool { return known.fit(m.dice, ks).exact() }); i >= 0 {
		m = stated[i]
	}
	t.Roll = m.dice
	f := known.fit(m.dice, ks)
	switch inferred := known.inferred(ks); {
	case m.variable && !f.covers():
		t.Roll, t.Label = "", plain(t.Columns[0])
		t.guessf("%q adds something that varies, so the table is looked up, not rolled", t.Label)
		t.lookUp(ks)
		return
	case !f.exact() && (inferred == m.dice+"-1" || strings.HasPrefix(inferred, "d66") && strings.HasSuffix(m.dice, "d6")) && known.fit(inferred, ks).exact():
		t.Roll = inferred
		t.guessf("the rows run from %s to %s, so %s is read as %s", ks[0].text, ks[len(ks)-1].text, m.dice, inferred)
		return
	case len(stated) > 1:
		t.guessf("of the dice in %q, %s is used", plain(t.Columns[0]), m.dice)
	}
	for _, c := range t.context() {
		if strings.Contains(c.dice, "k") && c.where == "the text above" && known.fit(c.dice, ks).exact() {
			t.Roll = c.dice
			t.guessf("the header says %s, but the text above keeps one of several dice: %s", m.dice, c.dice)
			return
		}
		m.variable = m.variable || c.variable && c.dice == m.dice
	}
	t.allowModifiers(f, m.variable || ks.open())
}

func (t *table) allowModifiers(f fit, likely bool) {
	if f.beyond > 0 && likely {
		t.Modified = true
		t.guessf("rows beyond the dice are taken to be for modified rolls")
	}
}

// lookUp makes a lookup of a table whose keys leave no doubt.
func (t *table) lookUp(ks keys) bool {
	spans := ks.spans()
	if len(ks) < 2 || len(ks) < len(t.rows) || slices.ContainsFunc(ks, func(k key) bool { return k.mended || strings.HasSuffix("-"+k.text, "-00") }) {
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
	if t.Label == "" && namesDie(t.header(0)) {
		t.guessf("no die is named and none fits the rows, so the table is looked up; add roll = \"…\" in place of lookup")
	}
	return true
}

// nested labels a table in which one die picks a group and a second a row of it.
func (t *table) nested() bool {
	outer, inner := mentions(t.header(0)), mentions(t.header(1))
	if _, keyed := keysOf(t.rows, 1); !keyed || len(outer) == 0 || !namesDie(t.header(1)) || len(inner) == 0 || len(t.Columns) < 3 {
		return false
	}
	repeats := false
	for i, row := range t.rows[1:] {
		row[0] = cmp.Or(row[0], t.rows[i][0])
		repeats = repeats || row[0] == t.rows[i][0]
	}
	if repeats {
		t.Label = outer[0].dice + ", then " + inner[0].dice
		t.guessf("one die picks a group and another a row; it is kept as a list, with the group's number on every row")
	}
	return repeats
}

// number gives rolls to a list that has as many entries as the die above it has sides.
func (known totals) number(t *table) {
	clues := t.context()
	if len(t.rows[0]) == 1 {
		for _, m := range mentions(t.header(0)) {
			clues = slices.Insert(clues, 0, clue{m, "the header", true})
		}
	}
	for _, c := range clues {
		odds := known.of(c.dice)
		if odds == nil || len(odds.Totals) != len(t.rows) || c.dice[0] != 'd' || !c.own && (len(t.rows[0]) > 1 || !rollWords.in(t.above)) {
			continue
		}
		t.Roll = c.dice
		t.guessf("the rows are numbered for the %s in %s", c.dice, c.where)
		for i, row := range t.rows {
			t.rows[i] = slices.Insert(row, 0, strconv.Itoa(odds.Totals[i]))
		}
		if t.Columns != nil {
			t.Columns = slices.Insert(t.Columns, 0, c.dice)
		}
		return
	}
}

// chanceGrid recognises a table in which each row's cells share out one die.
func (known totals) chanceGrid(t *table) bool {
	if len(t.Columns) < 3 || len(t.rows) < 2 {
		return false
	}
	die := ""
	for _, row := range t.rows {
		var ks keys
		for _, cell := range row[1:] {
			if k, ok := readKey(cell); ok && !k.mended && k.text == cell {
				ks = append(ks, k)
			} else if cell != "" && !isDash(cell) {
				return false
			}
		}
		if die == "" && !ks.single() {
			die = known.inferred(ks)
		}
		if !known.fit(die, ks).exact() {
			return false
		}
	}
	t.Chances = die
	t.guessf("each row is read as its own %s roll", die)
	for _, row := range t.rows {
		for i, cell := range row[1:] {
			if cell == "" || isDash(cell) {
				row[i+1] = "-"
			}
		}
	}
	return true
}
