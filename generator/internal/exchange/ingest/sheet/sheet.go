// Package sheet reads the tables of CSV files and workbooks.
package sheet

import (
	"path"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/exchange/carry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/lazy"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/grid"
)

var defaultTabName = lazy.Regexp(`^(?i)(?:sheet|tabelle|feuil|feuille|hoja|foglio|planilha|blad|лист|シート) ?\d*$`)

// Read adds the tables of a CSV file or a workbook. carried holds the keys of exported files, by name.
func Read(s *raw.Source, data []byte, carried map[string]carry.Keys) {
	Add(s, grid.Scan(s.Name, data, s.D), carried)
}

// Add adds the tables of sheets that have been scanned.
func Add(s *raw.Source, sheets []grid.Sheet, carried map[string]carry.Keys) {
	for _, sheet := range sheets {
		if sheet.Name != "" && !defaultTabName().MatchString(sheet.Name) {
			s.Add(&raw.Block{Kind: raw.Heading, Level: 2, Text: sheet.Name})
		} else if len(sheets) > 1 {
			s.Add(&raw.Block{Kind: raw.Heading, Level: 2})
		}
		var stale *raw.Table
		if keys, ok := carried[path.Base(s.Path)]; ok {
			stale = &raw.Table{Pos: sheet.Rows[0][0].Pos, Rows: texts(sheet.Rows, asTyped)}
			if stale.Restore(keys) {
				s.AddTable(stale)
				continue
			}
		}
		for _, rows := range sections(sheet.Rows) {
			t := fromSheet(grid.Sheet{Rows: rows}.Tidy())
			if stale != nil {
				t.ID, t.Title, t.Guesses, stale = stale.ID, stale.Title, append(stale.Guesses, t.Guesses...), nil
			}
			if t.Secret = sheet.Hidden; t.Secret {
				t.Guessf("the sheet is hidden, so the table is a secret, for the referee alone")
			}
			s.AddTable(t)
		}
	}
}

func asTyped(cell grid.Cell, _ int) string { return cell.Text }

func texts(rows [][]grid.Cell, convert func(cell grid.Cell, column int) string) [][]string {
	out := make([][]string, len(rows))
	for n, row := range rows {
		out[n] = make([]string, len(row))
		for i, cell := range row {
			out[n][i] = convert(cell, i)
		}
	}
	return out
}

// cellMarkdown reads a spreadsheet's cell as `from` does: as Markdown. A hidden one is a secret, unless it is a row's roll.
func cellMarkdown(cell grid.Cell, column int) string {
	text := cell.Text
	if strings.Contains(text, "\n") {
		text = inline.JoinFilled(strings.Split(text, "\n"), "<br>")
	}
	if strings.Contains(text, "<") {
		text = inline.Rewrite(text)
	}
	if cell.Hidden && (column > 0 || !clue.IsKey(text) && !clue.NamesDie(text)) {
		return inline.Secret(text)
	}
	return text
}

func fromSheet(sheet grid.Sheet) *raw.Table {
	t := &raw.Table{Headed: sheet.Header != nil}
	rows := sheet.Rows
	if t.Headed {
		rows = slices.Insert(rows, 0, sheet.Header)
	}
	t.Rows = texts(rows, cellMarkdown)
	if len(rows) > 0 {
		t.Pos = grid.Line(rows[0]).Pos
	}
	if len(sheet.Rows) == 0 {
		return &raw.Table{Pos: t.Pos}
	}
	if t.Title = cellMarkdown(grid.Cell{Text: sheet.Title}, 0); t.Title != "" {
		t.Guessf("the line above the table is taken as its title")
	}
	for _, note := range sheet.Notes {
		t.AddNote(cellMarkdown(note, 1))
		t.Guessf("lines above or below the table are kept as its note")
	}
	switch top := t.Rows[0]; {
	case !t.Headed && !clue.IsKey(top[0]) && !dice.IsDate(top[0]):
		t.Guessf("the first row has figures like the rest, so it is not taken as a header")
	case len(top) == 1 && !clue.NamesDie(top[0]) && len(t.Rows) > 3 && slices.Contains(clue.CommonSides, len(t.Rows)) && !headsList(top[0]):
		t.Headed = false
		t.Guessf("the first line is taken as an entry, not a header")
	case t.Headed && len(top) == 1 && !clue.NamesDie(top[0]):
		t.Guessf("the first line, %q, is taken as the header", inline.Brief(top[0]))
	}
	t.SurelyTable = len(t.Rows[0]) == 1
	for _, row := range sheet.Rows {
		if sheet.Header != nil && len(row) > len(sheet.Header) {
			line, _ := row[0].Pos.LineColumn()
			t.Guessf("line %d has more cells than the header, and gets a column with no name; if the separator is part of its text, put that text in quotes", line)
		}
	}
	return t
}

var listWords = clue.Words("name names items title entries")

func headsList(cell string) bool {
	return clue.GenericWords.Is(cell) || clue.NumberWords.Is(cell) || listWords.In(cell)
}

// sections cuts a sheet at each empty row that has another table under it.
func sections(rows [][]grid.Cell) [][][]grid.Cell {
	var found [][][]grid.Cell
	start, wide := 0, 0
	for i, row := range rows {
		if grid.Filled(row) > 1 {
			wide++
		}
		if len(row) == 0 && wide > 1 && startsTable(rows[i+1:min(len(rows), i+6)], rows[i-1]) && !isDetails(rows[start:i]) {
			found, start, wide = append(found, rows[start:i]), i+1, 0
		}
	}
	return append(found, rows[start:])
}

// isDetails reports whether rows are such lines as "Exported:, 3 May" above a table.
func isDetails(rows [][]grid.Cell) bool {
	return len(rows) < 6 && !slices.ContainsFunc(rows, func(row []grid.Cell) bool {
		return len(row) > 2 || len(row) == 2 && (clue.IsKey(row[0].Text) || clue.IsKey(row[1].Text) && !strings.HasSuffix(row[0].Text, ":"))
	})
}

// startsTable reports whether rows open with a title or a header, and are not just more entries.
func startsTable(cells [][]grid.Cell, before []grid.Cell) bool {
	rows := slices.DeleteFunc(texts(append([][]grid.Cell{before}, cells...), asTyped), func(row []string) bool { return len(row) == 0 })
	for i, row := range rows {
		rows[i] = row[slices.IndexFunc(row, func(cell string) bool { return cell != "" }):]
	}
	last, keyed := clue.ReadKey(rows[0][0])
	rows = rows[1:]
	titled := len(rows) > 2 && len(rows[0]) == 1 && !clue.IsKey(rows[0][0])
	if titled {
		rows = rows[1:]
	}
	if len(rows) < 2 || len(rows[0]) < 2 || len(rows[1]) < 2 {
		return false
	}
	top, next := rows[0], rows[1]
	if first, ok := clue.ReadKey(top[0]); ok {
		return first.Opens() && (!keyed || first.Low < last.Low) && (titled || first.Low == 1 && last.High > 3)
	}
	if k, ok := clue.ReadKey(next[0]); ok {
		return !dice.IsDate(top[0]) && (!keyed || !k.Follows(last))
	}
	named := false
	for i, cell := range top {
		if strings.ContainsAny(cell, "0123456789") {
			return false
		}
		named = named || i < len(next) && clue.IsKey(next[i]) && !inline.IsDash(cell) && cell != ""
	}
	return named && (titled || len(top) != len(before))
}
