package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

var columnGap = lazy.Regexp(` *\t *| {2,}| \| `)

// columnAt returns the column in which the byte at an offset stands. Past any
// width that a page could have, it no longer counts.
func columnAt(text string, offset int) int {
	const widest = 2000
	return utf8.RuneCountInString(text[:min(offset, widest)])
}

// fields cuts text at tabs and at runs of spaces; each piece's At is its column.
func fields(text string) []raw.Line {
	start := len(text) - len(strings.TrimLeft(text, " \t"))
	var found []raw.Line
	if strings.ContainsAny(text[start:], "\t|") || strings.Contains(text[start:], "  ") {
		indent := start
		for _, gap := range columnGap().FindAllStringIndex(strings.TrimRight(text[indent:], " \t"), -1) {
			found = append(found, raw.Line{Text: text[start : indent+gap[0]], At: columnAt(text, start)})
			start = indent + gap[1]
		}
	}
	return append(found, raw.Line{Text: strings.TrimSpace(text[start:]), At: columnAt(text, start)})
}

// splitColumns makes cells of each row's lines. Where most rows have gaps in
// them those part columns, and a wrapped piece goes to the column above it.
func splitColumns(t *raw.Table, rows [][]raw.Line) [][]string {
	counts := map[int]int{}
	var starts []int
	model := map[int][]raw.Line{}
	width := 1
	for _, lines := range rows {
		if len(lines) == 0 {
			continue
		}
		cut := fields(lines[0].Text)
		for i := range cut {
			cut[i].At += lines[0].At
		}
		// Two spaces after a full stop are only a typist's habit.
		if len(cut) > 1 && (strings.Contains(lines[0].Text, "\t") || !inline.EndsSentence(cut[0].Text) || strings.Contains(lines[0].Text, "   ")) {
			n := len(cut)
			counts[n]++
			if model[n] = cut; counts[n]*2 > len(rows) {
				width = n
			}
		}
	}
	for _, f := range model[width] {
		starts = append(starts, f.At)
	}
	cells := make([][]string, len(rows))
	for n, lines := range rows {
		parts := make([][]string, width)
		for i, l := range lines {
			cut := fields(l.Text)
			for k, f := range cut {
				column := min(k, width-1)
				if tabbed := strings.Contains(l.Text, "\t"); i > 0 && l.At+cut[0].At == 0 && len(cut) == 1 {
					column = width - 1
				} else if width > 1 && len(cut) < width && !tabbed {
					column = nearest(starts, l.At+f.At)
				}
				if f.Text != "" {
					parts[column] = append(parts[column], f.Text)
				}
			}
		}
		for _, wrapped := range parts {
			text, mended := unwrap(wrapped)
			for _, word := range mended {
				t.Guessf("%q is joined across a line's end", word)
			}
			cells[n] = append(cells[n], doc.Escape(text))
		}
	}
	return cells
}

func nearest(starts []int, at int) int {
	i, _ := slices.BinarySearch(starts, at)
	if i == len(starts) || i > 0 && at-starts[i-1] < starts[i]-at {
		return i - 1
	}
	return i
}

var weightedLine = lazy.Regexp(`^\s*(\d{1,6}%?)[,;] *(\D.*)$`)

// columnTable reads lines from i on whose cells are parted by tabs or lined up
// with spaces, or that each give a weight, and returns the line after them.
func (r *reader) columnTable(i int) int {
	const fewest = 3
	t := &raw.Table{Pos: r.Pos(r.typed[i])}
	end := i
	for ; end < len(r.lines); end++ {
		m := weightedLine().FindStringSubmatch(r.lines[end].Text)
		if m == nil {
			break
		}
		t.Rows = append(t.Rows, []string{m[1], doc.Escape(m[2])})
	}
	if len(t.Rows) < fewest {
		top := fields(r.lines[i].Text)
		if len(top) < 2 {
			return i
		}
		var rows [][]raw.Line
		for end = i; end < len(r.lines); end++ {
			l := r.lines[end]
			cut := fields(l.Text)
			if end == i+1 && l.Blank() && !r.typed[end].Blank() {
				continue // the rule under a header
			} else if !l.Blank() && len(rows) > 0 && cut[0].At > top[0].At+1 && cut[0].At+2 >= top[1].At {
				rows[len(rows)-1] = append(rows[len(rows)-1], raw.Line{Text: l.Text})
			} else if len(cut) > 1 && (!inline.EndsSentence(cut[0].Text) || strings.Contains(l.Text, "\t")) {
				rows = append(rows, []raw.Line{{Text: l.Text}})
			} else {
				break
			}
		}
		if len(rows) < fewest {
			return i
		}
		if t.Rows = splitColumns(t, rows); len(t.Rows[0]) < 2 {
			t.Rows = nil
			for _, lines := range rows {
				var row []string
				for _, l := range lines {
					for _, f := range fields(l.Text) {
						row = append(row, doc.Escape(f.Text))
					}
				}
				t.Rows = append(t.Rows, row)
			}
		}
		t.Headed = !slices.ContainsFunc(t.Rows[0], func(cell string) bool { return strings.ContainsAny(cell, "0123456789") })
	}
	r.flush(i)
	r.AddTable(t)
	return end
}
