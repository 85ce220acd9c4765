package text

import (
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

const (
	// longestRow is how many lines a row, or the text between a header and its first row, may take.
	longestRow = 30
	// foresight is how many keys ahead a rival for a row's start is looked for.
	foresight = 4
)

// stretch is the lines in which one table's rows lie.
type stretch struct {
	// header is the line that names the die, and heading its words up to any first row.
	header  int
	heading string
	die     string
	// first is the first row's start.
	first clue.RowStart
	end   int
}

// headerAt reports whether line i names a die and has rows after it.
func (r *reader) headerAt(i int) (stretch, bool) {
	text := r.lines[i].Text
	first, _, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(text[:min(len(text), 40)], "\t", " ")), " ")
	if first == "" || r.keyed(i) {
		return stretch{}, false
	}
	named := slices.DeleteFunc(clue.Mentions(first), func(m clue.Mention) bool { return !m.Leads })
	if len(named) == 0 && (!clue.RollWords.Is(first) || len(text) > 30 && len(fields(text)) < 2 || inline.EndsSentence(text) || strings.HasSuffix(text, ":")) {
		return stretch{}, false
	}
	found := stretch{header: i, heading: text}
	if len(named) == 0 {
		named = clue.Mentions(text[:min(len(text), 20)])
	}
	if len(named) > 0 {
		found.die = named[0].Dice
	}
	opensTable := func(e clue.RowStart) bool {
		odds := r.Totals.Of(found.die)
		return e.Strength > -2 && (e.Opens() || odds != nil && e.Low <= odds.Min())
	}
	var below clue.RowStart
	for n, passed := r.following(i), 0; n < len(r.lines) && passed < 4; n, passed = r.following(n), passed+1 {
		if r.keyed(n) && (r.keys[n].Strength > 0 || passed == 0 || r.keys[n].To == len(r.lines[n].Text)) {
			below = r.keys[n]
			break
		}
	}
	for _, e := range clue.RowStartsIn(text, i) {
		if opensTable(e) && e.Strength > 0 && (below.Spans == nil || e.Low < below.Low || e.Low == below.Low && below.Line > r.following(i)) {
			found.first, found.heading = e, text[:e.From]
			return found, true
		}
	}
	found.first = below
	return found, below.Spans != nil && opensTable(below)
}

// keyedTable reads rows that start with numbers, if they or their header start on line i.
func (r *reader) keyedTable(i int) int {
	found, headed := r.headerAt(i)
	if !headed {
		if next := r.following(i); r.keyed(next) && len(fields(r.lines[i].Text)) > 1 && !r.keyed(i) {
			found = stretch{header: i, heading: r.lines[i].Text, first: r.keys[next]}
		} else {
			found = stretch{header: -1, first: r.keys[i]}
		}
		if found.first.Spans == nil || !found.first.Opens() || found.first.Strength < 0 || i < r.searchedTo {
			return i
		}
	}
	starts := r.pickInOrder(&found)
	inOrder := true
	if !r.Totals.Fit(found.die, clue.KeysAt(starts)).Exact() && (headed || found.first.Strength > 0 || len(starts) > 1) {
		if all := r.pickAnywhere(found, starts); all != nil {
			starts, inOrder = all, false
		}
	}
	ks := clue.KeysAt(starts)
	if !headed && (!ks.Counts() || len(ks) < 3 && ks.Single() || !r.compact(starts)) || len(ks) < 2 && !r.Totals.Fit(found.die, ks).Exact() {
		if found.end > i+2*longestRow {
			r.searchedTo = found.end - longestRow
		}
		return i
	}
	t := &raw.Table{Pos: r.Pos(r.typed[i]), SurelyTable: true}
	if !inOrder {
		t.Guessf("rows that shared lines are parted and put in order")
	}
	end := r.fillRows(t, found, starts)
	r.flush(i)
	b := r.AddTable(t)
	if found.header < 0 && ks.Single() && starts[0].Punctuated && len(t.Rows[0]) == 2 && strings.Contains(r.lines[i].Text[:starts[0].To], ".") {
		b.Kind, t.SurelyTable = raw.List, false
		items := make([]string, len(t.Rows))
		for n, row := range t.Rows {
			items[n] = row[0] + ". " + row[1]
		}
		b.Text = strings.Join(items, "\n")
	}
	return end
}

// compact reports whether some starts stand as close together as rows do, and have
// results. With no header to go by, page numbers would otherwise make a table.
func (r *reader) compact(starts []clue.RowStart) bool {
	const longest = 600
	first, last, worded := starts[0].Line, starts[0].Line, 0
	for _, e := range starts {
		first, last = min(first, e.Line), max(last, e.Line)
		if next := r.following(e.Line); e.To < len(r.lines[e.Line].Text) || e.Low != e.High && next < len(r.lines) && !r.keyed(next) {
			worded++
		}
	}
	return worded*4 >= len(starts)*3 && r.lines[last].At-r.lines[first].At < longest*(len(starts)-1)
}

// repeats reports whether line i is a table's header once more.
func (r *reader) repeats(found stretch, i int) bool {
	return found.header >= 0 && len(r.lines[i].Text) < 4*len(found.heading) && slices.Equal(strings.Fields(r.lines[i].Text), strings.Fields(found.heading))
}

// pickInOrder takes the lines that start rows, and sets where the stretch ends.
func (r *reader) pickInOrder(found *stretch) []clue.RowStart {
	top := dice.NoHigh
	if odds := r.Totals.Of(found.die); odds != nil {
		top = odds.Max()
	}
	picked := []clue.RowStart{found.first}
	idle, apart := 0, false
	for found.end = found.first.Line + 1; found.end < len(r.lines) && idle < longestRow; found.end++ {
		i, last := found.end, picked[len(picked)-1]
		if r.lines[i].Blank() {
			apart = true
			continue
		}
		if !r.keyed(i) {
			if _, next := r.headerAt(i); next || textMark().MatchString(r.lines[i].Text) {
				return picked
			}
			idle++
			continue
		}
		e := r.keys[i]
		follows := e.Follows(last.Key)
		switch {
		case e.Strength > 0 && e.Low <= found.first.Low && (len(picked) > 1 || apart) && !follows:
			return picked
		case last.High >= top && e.Strength <= 0, e.Low <= last.High && r.isInset(e, last):
			idle++
		case last.High >= top && idle > 0:
			return picked
		case follows && !r.hasRival(e, last),
			!follows && e.Strength > 0 && e.Low >= last.Low && (idle == 0 || !apart) && (e.Low <= top || top == dice.NoHigh) && !r.hasRival(e, last):
			picked, idle, apart = append(picked, e), 0, false
		default:
			idle++
		}
	}
	return picked
}

// isInset reports whether e stands under the result of the row above, as the parts of a row do.
func (r *reader) isInset(e, above clue.RowStart) bool {
	l := r.lines[e.Line]
	return l.Indent() > r.lines[above.Line].Indent() && (l.Text[0] == '\t' || e.From >= above.From+len(above.Typed))
}

// hasRival reports whether a line soon after e has a better claim to follow last.
func (r *reader) hasRival(e, last clue.RowStart) bool {
	follows := e.Follows(last.Key)
	for i, seen := e.Line+1, 0; i < min(len(r.lines), e.Line+longestRow) && seen < foresight; i++ {
		if !r.keyed(i) {
			continue
		}
		seen++
		rival := r.keys[i]
		if rival.Follows(last.Key) {
			return !follows && rival.Strength >= 0 || follows && rival.Strength > e.Strength
		}
		if rival.Strength > 0 && (rival.Follows(e.Key) || rival.Low < e.Low) {
			return false
		}
	}
	return follows && e.Strength < -1 && !inline.EndsSentence(r.lines[e.Line-1].Text) && last.Strength > 0 && last.Line < e.Line && !r.startsNext(e)
}

// startsNext reports whether the next key after e follows it.
func (r *reader) startsNext(e clue.RowStart) bool {
	for i := e.Line + 1; i < min(len(r.lines), e.Line+longestRow); i++ {
		if r.keyed(i) {
			return r.keys[i].Follows(e.Key)
		}
	}
	return false
}

// pickAnywhere looks for rows in the middle of lines too, as when two columns
// are interleaved. It returns nil unless that makes a whole table.
func (r *reader) pickAnywhere(found stretch, inOrder []clue.RowStart) []clue.RowStart {
	byLow := map[int][]clue.RowStart{}
	for i := found.first.Line; i < found.end; i++ {
		for _, e := range clue.RowStartsIn(r.lines[i].Text, i) {
			if !e.Before(found.first) && e.Strength >= 0 && (e.Strength > 0 || e.From == 0 || found.first.Strength <= 0) {
				byLow[e.Low] = append(byLow[e.Low], e)
			}
		}
	}
	picked := []clue.RowStart{found.first}
	odds := r.Totals.Of(found.die)
	for last := found.first; last.High != dice.NoHigh && (odds == nil || last.High < odds.Max()); picked = append(picked, last) {
		next := last.High + 1
		if odds != nil {
			from, _ := odds.Index(dice.Span{Low: next, High: dice.NoHigh})
			next = odds.Totals[from]
		}
		if len(byLow[next]) == 0 {
			break
		}
		merit := func(e clue.RowStart) int {
			n := e.Strength
			if last.Before(e) {
				n += 3
			}
			if e.From == r.keys[e.Line].From && r.keyed(e.Line) {
				n++
			}
			return n
		}
		last = slices.MaxFunc(byLow[next], func(a, b clue.RowStart) int { return merit(a) - merit(b) })
	}
	ks := clue.KeysAt(picked)
	die := found.die
	if die == "" {
		die = r.Totals.Inferred(ks)
	}
	plain := clue.KeysAt(inOrder)
	wholeAlready := found.die == "" && r.Totals.Fit(r.Totals.Inferred(plain), plain).Exact()
	if !r.Totals.Fit(die, ks).Exact() || len(picked) <= len(inOrder) || wholeAlready && len(picked) < len(inOrder)*3/2 {
		return nil
	}
	return picked
}
