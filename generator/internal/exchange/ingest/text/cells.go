package text

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
)

// fillRows gives the table its header and the text of each row, and returns the line after it.
func (r *reader) fillRows(t *raw.Table, found stretch, starts []clue.RowStart) int {
	byPlace := slices.Clone(starts)
	slices.SortFunc(byPlace, func(a, b clue.RowStart) int { return cmp.Or(a.Line-b.Line, a.From-b.From) })
	pieces := make(map[[2]int][]raw.Line, len(starts))
	finished := 0
	end := 0
	for n, e := range byPlace {
		stop := clue.RowStart{Line: r.lastRowEnd(e, found, finished*2 > n)}
		if n+1 < len(byPlace) {
			stop = byPlace[n+1]
		}
		end = stop.Line
		var lines []raw.Line // At is the column in which each starts
		for i := e.Line; i < len(r.lines) && (i < stop.Line || i == stop.Line && stop.From > 0); i++ {
			from, text := 0, r.lines[i].Text
			if i == stop.Line {
				text = strings.TrimRight(text[:stop.From], "*")
			}
			if i == e.Line {
				from = min(e.To, len(text))
			} else if r.repeats(found, i) {
				t.Guessf("a repeated header is left out")
				continue
			} else if r.keyed(i) && r.keys[i].To == len(text) && r.keys[i].Low == r.keys[i].High && r.lines[i-1].Blank() {
				t.Guessf("the line %q is taken for a page number, and left out", strings.TrimSpace(text))
				continue
			}
			if strings.TrimSpace(text[from:]) != "" {
				lines = append(lines, raw.Line{Text: text[from:], At: columnAt(text, from)})
			}
		}
		if len(lines) > 0 && inline.EndsSentence(lines[len(lines)-1].Text) {
			finished++
		}
		pieces[[2]int{e.Line, e.From}] = lines
	}
	cells := make([][]raw.Line, len(starts))
	for i, e := range starts {
		cells[i] = pieces[[2]int{e.Line, e.From}]
	}
	for i, row := range splitColumns(t, cells) {
		t.Rows = append(t.Rows, slices.Insert(row, 0, starts[i].Typed))
	}
	if found.header >= 0 {
		r.fillHeader(t, found)
	}
	return end
}

// lastRowEnd returns the line after the last row, whose end nothing marks. With
// sentences, the other rows end in a full stop.
func (r *reader) lastRowEnd(e clue.RowStart, found stretch, sentences bool) int {
	i := e.Line + 1
	if e.To >= len(r.lines[e.Line].Text) { // each cell has a line of its own
		i = min(r.following(e.Line)+1, found.end)
	}
	for ; i < min(found.end, e.Line+longestRow) && !r.lines[i].Blank(); i++ {
		above, l := r.lines[i-1].Text, r.lines[i]
		text := strings.TrimSpace(l.Text)
		carriesOn := inline.StartsLower(text) || l.Indent() > r.lines[e.Line].Indent() || strings.ContainsAny(above[len(above)-1:], "-,;")
		if !carriesOn && (inline.EndsSentence(above) || !sentences && !r.keyed(i)) {
			break
		}
	}
	return max(i, e.Line+1)
}

// fillHeader reads the column names, and takes what stands between them and the rows as a note.
func (r *reader) fillHeader(t *raw.Table, found stretch) {
	var names []string
	for _, f := range fields(found.heading) {
		names = append(names, f.Text)
	}
	if len(names) == 1 {
		if words := strings.Fields(names[0]); len(words) > 2 && slices.Equal(words[:len(words)/2], words[len(words)/2:]) {
			names[0] = strings.Join(words[:len(words)/2], " ") // the header of two groups of columns
		}
		die, rest, _ := strings.Cut(names[0], " ")
		if at := strings.IndexAny(die, ":："); at > 0 {
			die, rest = die[:at], strings.TrimLeft(names[0][at:], ":：")
		} else if word, after, _ := strings.Cut(rest, " "); after != "" && clue.RollWords.Is(word) || clue.RollWords.Is(die) && len(clue.Mentions(word)) > 0 {
			die, rest = die+" "+word, after
		}
		names = []string{die, strings.TrimLeft(rest, "-–—: ")}
		if words := strings.Fields(rest); len(words) > 1 && (len(words) == len(t.Rows[0])-1 || splitWords(t, words)) {
			names = append(names[:1], words...)
		}
	}
	for i := found.header + 1; i < found.first.Line; i++ {
		switch text := strings.TrimSpace(r.lines[i].Text); {
		case text == "" || r.repeats(found, i):
		case len(names) == 2 && names[1] == "" && isTitle(text):
			names[1] = text
		default:
			for part := range strings.SplitSeq(textMark().ReplaceAllString(text, ""), `\n`) {
				t.AddNote(doc.Escape(strings.TrimSpace(part)))
			}
		}
	}
	if width := len(t.Rows[0]); len(names) > width && len(names)%width == 0 && names[width] == names[0] {
		names = names[:width] // the header of a second group of columns
	}
	for i, name := range names {
		names[i] = doc.Escape(name)
	}
	t.Rows, t.Headed = slices.Insert(t.Rows, 0, names), true
}

// splitWords makes a column of each word where every result has one for each
// of the names, as in a table of names that has lost its spacing.
func splitWords(t *raw.Table, names []string) bool {
	const fewest = 6
	uneven := func(row []string) bool {
		words := strings.Fields(row[1])
		return len(row) != 2 || len(words) != len(names) || slices.ContainsFunc(words, inline.StartsLower)
	}
	if len(t.Rows) < fewest || slices.ContainsFunc(names, inline.StartsLower) || slices.ContainsFunc(t.Rows, uneven) {
		return false
	}
	for i, row := range t.Rows {
		t.Rows[i] = append(row[:1], strings.Fields(row[1])...)
	}
	t.Guessf("each word is read as a column")
	return true
}
