package grid

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/lazy"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

var (
	numeric = lazy.Regexp(`(?i)^[-+−<>≤≥=$]* ?\p{Nd}[\p{Nd},.]*(?: ?(?:[\p{Pd}−\x{ad}~〜～]|to) ?[-−]?\p{Nd}+)? ?(?:[+%]|[csgp]p|or (?:more|less))?$`)
	digits  = lazy.Regexp(`\d+`)
	// detail matches a line about the file, such as "# Saved: 2024-05-03".
	detail   = lazy.Regexp(`^#|: .*\d{4}|^(?i)(?:source|author|exported|created|generated|note)s?\b.*:`)
	totalRow = lazy.Regexp(`^(?i)(?:(?:grand )?totals?|sum|summe|gesamt|итого|合計):?$`)
	headWord = lazy.Regexp(`(?i)^(?:name|item|level|lvl|class|hd|ac|roll|die|dice|type|score|range|size|rank)s?\b|[/\\]`)
)

// Tidy finds the title, header, entries and notes among the rows that Scan gave.
func (s Sheet) Tidy() Sheet {
	rows := dropEmptyColumns(s.Rows)
	width := usualWidth(rows)
	first := start(rows, width)
	for _, row := range rows[:first] {
		switch line := Line(row); {
		case line.Text == "":
		case s.Title == "" && Filled(row) == 1 && !detail().MatchString(line.Text) && !line.Hidden:
			s.Title = line.Text
		default:
			s.Notes = append(s.Notes, line)
		}
	}
	last := first + end(rows[first:], width)
	for _, row := range rows[last:] {
		if len(row) > 0 {
			s.Notes = append(s.Notes, Line(row))
		}
	}
	rows = dropEmptyColumns(slices.DeleteFunc(slices.Clone(rows[first:last]), func(row []Cell) bool { return len(row) == 0 }))
	pad(rows)
	if groupsNames(rows) {
		s.Notes, rows = append(s.Notes, Line(rows[0])), rows[1:]
		pad(rows) // the names may reach further than their groups
	}
	if s.Rows = rows; hasHeader(rows) {
		s.Header, s.Rows = rows[0], rows[1:]
		s.takeUnitsAndTotals()
	}
	return s
}

// pad adds empty cells to each row that is shorter than the first, or than most.
func pad(rows [][]Cell) {
	if len(rows) == 0 {
		return
	}
	width := max(usualWidth(rows), len(rows[0]))
	for i, row := range rows {
		for len(row) < width {
			at := row[len(row)-1].Pos
			at.Start = at.End
			row = append(row[:len(row):len(row)], Cell{Pos: at})
		}
		rows[i] = row
	}
}

func isFigure(cell Cell) bool { return numeric().MatchString(cell.Text) }

// groupsNames reports whether the first row only names groups of the columns that the second names.
func groupsNames(rows [][]Cell) bool {
	if len(rows) < 3 || Filled(rows[0]) == len(rows[0]) || Filled(rows[1]) < len(rows[0]) || dieHeader().MatchString(rows[0][0].Text) {
		return false
	}
	return !slices.ContainsFunc(rows[0], isFigure) && !slices.ContainsFunc(rows[1], isFigure) && slices.ContainsFunc(rows[min(3, len(rows)-1)], isFigure)
}

// takeUnitsAndTotals makes notes of a row of units under the header, and of a row of totals at the foot.
func (s *Sheet) takeUnitsAndTotals() {
	if n := len(s.Rows); n > 2 && totalRow().MatchString(s.Rows[n-1][0].Text) && addsUp(s.Rows[:n-1], s.Rows[n-1]) {
		s.Notes, s.Rows = append(s.Notes, Line(s.Rows[n-1])), s.Rows[:n-1]
	}
	if len(s.Rows) < 2 || s.Rows[0][0].Text != "" || len(s.Rows[0]) > len(s.Header) {
		return
	}
	const longest = 10
	units := slices.Clone(s.Rows[0])
	for i, cell := range units {
		if cell.Text == "" {
			continue
		}
		if len(cell.Text) > longest || digits().MatchString(cell.Text) || !isFigure(s.Rows[1][i]) {
			return
		}
		units[i].Text = s.Header[i].Text + ": " + cell.Text
	}
	s.Notes, s.Rows = append(s.Notes, Line(units)), s.Rows[1:]
}

var amount = lazy.Regexp(`^([^\d\pL-]*)(-?\d[\d,.]*) ?([\pL%.]*)$`)

// addsUp reports whether a row is the total of those above it. It is if one of its figures is their sum. It
// is given the benefit of the doubt if it has no figures and no words, or only sums of several coins or units.
func addsUp(rows [][]Cell, total []Cell) bool {
	doubtful := Filled(total) == 1
	for column := 1; column < len(total); column++ {
		want, unit, ok := readAmount(total[column].Text)
		if !ok {
			doubtful = doubtful || len(digits().FindAllString(total[column].Text, -1)) > 1 && len(total[column].Text) < 16
			continue
		}
		sum := 0.0
		for _, row := range rows {
			if column >= len(row) {
				continue
			}
			n, other, counted := readAmount(row[column].Text)
			sum, doubtful = sum+n, doubtful || counted && other != unit && other != "" && unit != ""
		}
		const rounding = 0.005
		if math.Abs(sum-want) <= rounding*max(1, math.Abs(want)) {
			return true
		}
	}
	return doubtful
}

var thousands = lazy.Regexp(`^-?[1-9]\d{0,2}(?:[,.]\d{3})+(?:[,.]\d\d?)?$`)

// readAmount reads a number with any sign or unit, whichever of comma and point groups its thousands.
func readAmount(text string) (n float64, unit string, ok bool) {
	m := amount().FindStringSubmatch(text)
	if m == nil {
		return 0, "", false
	}
	number := m[2]
	if thousands().MatchString(number) {
		at := strings.IndexAny(number, ",.")
		number = strings.ReplaceAll(number, number[at:at+1], "")
	}
	n, err := strconv.ParseFloat(strings.ReplaceAll(number, ",", "."), 64)
	return n, strings.ToLower(m[3]), err == nil
}

// Line returns a row's texts as one, for a row that is a title or a note.
func Line(row []Cell) Cell {
	var line Cell
	var texts []string
	for _, cell := range row {
		if cell.Text != "" {
			line.Pos, line.Hidden = line.Pos.Or(cell.Pos), line.Hidden || cell.Hidden
			texts = append(texts, cell.Text)
		}
	}
	line.Text = strings.Join(texts, ", ")
	return line
}

// Filled counts the cells of a row that have text.
func Filled(row []Cell) int {
	n := 0
	for _, cell := range row {
		n += min(1, len(cell.Text))
	}
	return n
}

func dropEmptyColumns(rows [][]Cell) [][]Cell {
	var used []bool
	for _, row := range rows {
		for i, cell := range row {
			if i == len(used) {
				used = append(used, false)
			}
			used[i] = used[i] || cell.Text != ""
		}
	}
	if !slices.Contains(used, false) {
		return rows
	}
	kept := make([][]Cell, len(rows))
	for n, row := range rows {
		for i, cell := range row {
			if used[i] {
				kept[n] = append(kept[n], cell)
			}
		}
	}
	return kept
}

// usualWidth is the commonest length of a row. Rows of one cell count only in a
// sheet that has hardly any others.
func usualWidth(rows [][]Cell) int {
	counts := map[int]int{}
	width, wide := 0, 0
	for _, row := range rows {
		n := len(row)
		counts[n]++
		if n > 1 {
			wide++
			if width == 0 || counts[n] > counts[width] || counts[n] == counts[width] && n > width {
				width = n
			}
		}
	}
	if wide == 0 || wide*10 < counts[1] {
		return 1
	}
	return width
}

// start returns the first row of the table proper, after any title and details.
func start(rows [][]Cell, width int) int {
	const mostLines = 12
	for i, row := range rows[:min(len(rows), mostLines)] {
		switch filled := Filled(row); {
		case filled == 0:
		case numeric().MatchString(row[0].Text):
			return i
		case width == 1:
			if i+2 >= len(rows) || len(rows[i+1]) > 0 {
				return i
			}
		case filled == 1 && (row[0].Text != "" || width > 2):
		case filled < width-1 && narrowUntilBlank(rows[i:], width):
		case strings.HasSuffix(row[0].Text, ":") && narrowUntilBlank(rows[i:], width+1):
		default:
			return i
		}
	}
	return 0
}

// narrowUntilBlank reports whether rows open with a few narrow ones that an
// empty row parts from a table.
func narrowUntilBlank(rows [][]Cell, width int) bool {
	for i, row := range rows[:min(len(rows), 8)] {
		if len(row) == 0 {
			return i+2 < len(rows)
		}
		if Filled(row) >= width {
			break
		}
	}
	return false
}

// end returns where the notes start: one-cell lines after an empty row at the foot.
func end(rows [][]Cell, width int) int {
	last := len(rows)
	for i := len(rows) - 1; width > 1 && i > 1 && Filled(rows[i]) <= 1; i-- {
		if len(rows[i]) == 0 {
			last = i
		} else if numeric().MatchString(rows[i][0].Text) {
			break
		}
	}
	return last
}

// hasHeader reports whether the first row names the columns. It does unless it
// has figures where the entries have them, and those are not a matrix's scale.
func hasHeader(rows [][]Cell) bool {
	if len(rows) == 0 {
		return false
	}
	top := rows[0]
	if numeric().MatchString(top[0].Text) || dice.IsDate(top[0].Text) {
		return false
	}
	if top[0].Text == "" || headWord().MatchString(top[0].Text) || dieHeader().MatchString(top[0].Text) || len(rows) == 1 {
		return true
	}
	var figures []string
	for i, cell := range top {
		below := i < len(rows[1]) && numeric().MatchString(rows[1][i].Text)
		switch figure := numeric().MatchString(cell.Text); {
		case figure && below:
			figures = append(figures, cell.Text)
		case below && cell.Text != "":
			return true
		}
	}
	return len(figures) == 0 || isScale(figures)
}

// isScale reports whether figures count up or down without a step missed.
func isScale(figures []string) bool {
	for i := 1; i < len(figures); i++ {
		before, after := digits().FindAllString(figures[i-1], -1), digits().FindString(figures[i])
		if len(before) == 0 {
			return false
		}
		a, _ := strconv.Atoi(before[len(before)-1])
		b, _ := strconv.Atoi(after)
		if a-b != 1 && b-a != 1 {
			return false
		}
	}
	return len(figures) > 1
}
