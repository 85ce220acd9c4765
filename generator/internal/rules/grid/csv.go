package grid

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

var (
	colourCode    = lazy.Regexp("\x1b\\[[0-9;]*m")
	separatorLine = lazy.Regexp(`^(?i)"?sep=([,;|\t:])"?[,;]*\n`)
	fence         = lazy.Regexp("^\\s*```[a-zA-Z]*[ \t]*\n")
)

// Split cuts a text into rows at whichever separator it uses, as Scan does.
func Split(file *diag.File, d *diag.List) [][]Cell {
	// encoding/csv either refuses a stray quote or lets it swallow the rest of
	// the file, and people type 10" poles and "quoted" speech.
	s := scanner{file: file, text: file.Text}
	if open := fence().FindString(s.text); open != "" {
		s.at = len(open)
		s.text = strings.TrimSuffix(strings.TrimRight(s.text, " \t\n"), "```")
	}
	if m := separatorLine().FindStringSubmatch(s.text[min(s.at, len(s.text)):]); m != nil {
		s.at += len(m[0])
		s.separator = m[1][0]
	} else {
		s.separator = s.sniff()
	}
	s.d = d
	var sheet collector
	var row []Cell
	for s.at < len(s.text) {
		start := s.at
		row = s.row(row[:0])
		if limit, of := sheet.add(row); limit > 0 {
			overLimit(file.At(start, start+1), limit, of, d)
			return nil
		}
	}
	if s.separator == ';' {
		warnOfThousands(sheet.rows, d)
	}
	return sheet.rows
}

var splitNumber = lazy.Regexp(`^[-+−]?([1-9]\d{0,2}|0)([.,])(\d+)$`)

// warnOfThousands names the first number that a book may read a thousand times too large or small. Spreadsheets
// save with semicolons where the comma marks decimals and the point thousands, and a book has them the other way round.
func warnOfThousands(rows [][]Cell, d *diag.List) {
	doubtful, marksDecimals := map[string]Cell{}, map[string]bool{}
	for _, row := range rows {
		for _, cell := range row {
			if !strings.ContainsAny(cell.Text, ".,") {
				continue
			}
			switch m := splitNumber().FindStringSubmatch(cell.Text); {
			case m == nil:
			case m[1] == "0" || len(m[3]) != 3:
				marksDecimals[m[2]] = true
			case doubtful[m[2]].Text == "":
				doubtful[m[2]] = cell
			}
		}
	}
	if cell, ok := doubtful["."]; ok && !marksDecimals["."] {
		d.Warnf(cell.Pos, "bad-value", "the point in %s is read as a decimal point, though this file may use it for thousands", cell.Text).
			Hintf("if it marks thousands, write %s; if not, save the file as .xlsx or with commas", strings.Replace(cell.Text, ".", "", 1))
	}
	if cell, ok := doubtful[","]; ok && marksDecimals[","] {
		d.Warnf(cell.Pos, "bad-value", "the comma in %s is read as marking thousands, though this file uses it for decimals too", cell.Text).
			Hintf("write %s, or else %s", strings.Replace(cell.Text, ",", ".", 1)+"0", strings.Replace(cell.Text, ",", "", 1))
	}
}

type scanner struct {
	file      *diag.File
	text      string
	at        int
	separator byte
	d         *diag.List // nil during a trial
}

// sniff returns the separator that cuts the first lines most evenly, or a line
// end for a file of one column. Commas lose a tie, since prose has them too.
func (s scanner) sniff() byte {
	const sample = 200
	best, bestScore := byte('\n'), 0
	for _, separator := range []byte("\t;|,") {
		trial := s
		trial.separator = separator
		widths := map[int]int{}
		lines, cut, tight, commonest := 0, 0, 0, 0
		// Under a heading of one cell, commas that are each followed by a space and a small letter are punctuation too.
		prose := separator == ','
		var row []Cell
		for n := 0; n < sample*10 && lines < sample && trial.at < len(s.text); n++ {
			row = trial.row(row[:0])
			if len(row) == 1 && row[0].Text == "" {
				continue
			}
			lines++
			if len(row) == 1 {
				continue
			}
			cut++
			widths[len(row)]++
			commonest = max(commonest, widths[len(row)])
			if at := int(row[1].Pos.Start); at == 0 || s.text[at-1] != ' ' {
				tight++
			}
			if first, _ := utf8.DecodeRuneInString(row[1].Text); lines == 1 || tight > 0 || cut == 1 && !unicode.IsLower(first) {
				prose = false
			}
		}
		// "Rope, 50 ft" on some lines of a plain list is punctuation.
		if score := cut + commonest; score > bestScore && (tight*3 >= lines || cut*5 >= lines*3) && !prose {
			best, bestScore = separator, score
		}
	}
	return best
}

// row appends the cells of the next line. Past MaxColumns it keeps only the
// first with text, which is enough to show that the line is too wide.
func (s *scanner) row(row []Cell) []Cell {
	for {
		cell := s.cell()
		if len(row) < MaxColumns || len(row) == MaxColumns && cell.Text != "" {
			row = append(row, cell)
		}
		s.at++
		if s.at > len(s.text) || s.text[s.at-1] == '\n' {
			return row
		}
	}
}

// cell reads up to the next separator or line end.
func (s *scanner) cell() Cell {
	start := s.skipSpaces(s.at)
	if start < len(s.text) && s.text[start] == '"' {
		end := closingQuote(s.text, start+1)
		if end >= 0 && s.ends(s.skipSpaces(end+1)) {
			s.at = s.skipSpaces(end + 1)
			return Cell{Text: unguard(clean(strings.ReplaceAll(s.text[start+1:end], `""`, `"`))), Pos: s.file.At(start+1, end)}
		}
		if s.d != nil && (end < 0 || strings.Contains(s.text[start:end], "\n")) {
			s.d.Warnf(s.file.At(start, start+1), "syntax", "this quotation mark is never closed, so it is read as part of the text")
		}
	}
	for s.at = start; !s.ends(s.at); {
		s.at++
	}
	raw := strings.TrimRight(s.text[start:s.at], " ")
	return Cell{Text: unguard(clean(raw)), Pos: s.file.At(start, start+len(raw))}
}

func (s *scanner) ends(at int) bool {
	return at >= len(s.text) || s.text[at] == s.separator || s.text[at] == '\n'
}

func (s *scanner) skipSpaces(at int) int {
	for at < len(s.text) && s.text[at] == ' ' {
		at++
	}
	return at
}

// closingQuote returns the first quote from at on that is not doubled, or -1.
func closingQuote(text string, at int) int {
	for {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		at += next
		if !strings.HasPrefix(text[at+1:], `"`) {
			return at
		}
		at += 2
	}
}
