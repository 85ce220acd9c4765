// Package shape finds what the tables of a source mean: their headers, their dice
// and their rows.
package shape

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/lazy"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/grid"
)

// Analyse turns what the reader found into finished tables, each in its place among the prose.
func Analyse(s *raw.Source) {
	alone := len(s.Blocks) < 4 || len(s.Blocks) == 4 && s.Blocks[0].Added
	var headings []*raw.Block
	if name := s.FileTitle(); len(clue.Mentions(name)) > 0 {
		headings = []*raw.Block{{Text: name}} // as in "d20 Rumours.md"
	}
	var under []*raw.Table
	var before *raw.Block
	above := ""
	earlier := map[string]bool{}
	endSection := func() {
		for _, t := range under {
			t.Siblings = len(under)
		}
		under, above = nil, ""
	}
	for _, b := range s.Blocks {
		if b.Added {
			continue
		}
		if before != nil && before.Box != b.Box {
			before = nil
		}
		if n := len(headings) - 1; n >= 0 && !b.Within(headings[n].Box) {
			headings = slices.DeleteFunc(slices.Clone(headings), func(h *raw.Block) bool { return !b.Within(h.Box) })
		}
		for _, t := range b.Tables {
			t.Headings, t.Above, t.Sibling = headings, above, len(under)
		}
		if b.Kind == raw.List {
			t := b.Tables[0]
			if t.Title = caption(before); isRolled(s.Totals, t, earlier, alone) {
				b.Kind = raw.Tables
				t.Guessf("a list is read as a table")
			} else {
				b.Kind, b.Tables = raw.Prose, nil
			}
		}
		switch b.Kind {
		case raw.Heading:
			endSection()
			headings = slices.DeleteFunc(slices.Clone(headings), func(h *raw.Block) bool {
				return h.Level >= b.Level && h.Box == b.Box
			})
			headings = append(headings, b)
		case raw.Tables:
			b.Tables = finish(s, b.Tables[0], before, len(under)) // a reader gives a block one table
			for _, t := range b.Tables {
				if s.Tables = append(s.Tables, t); t.Title == "" || t.Part {
					under = append(under, t)
				}
			}
			above = ""
		case raw.Code, raw.List:
		case raw.Prose:
			const enough = 1500
			above = strings.ToValidUTF8(above[max(0, len(above)-enough):], "") + "\n\n" + b.Text
			if b.Text == "" {
				above = strings.TrimSpace(above)
				continue
			}
			if len(b.Text) < enough && strings.Contains(b.Text, "oll") {
				for _, m := range clue.Mentions(b.Text) {
					earlier[m.Dice] = true
				}
			}
		}
		before = b
	}
	endSection()
	s.HasPage = s.HasProse && slices.ContainsFunc(s.Blocks, func(b *raw.Block) bool {
		if s.Exported() && (b.Kind == raw.Heading || inline.Plain(b.Text) == inline.Plain(s.Tables[0].Note)) {
			return false
		}
		return b.Text != "" && b.Kind != raw.Tables && !b.Added && s.Entry == nil
	})
}

var tableLabel = lazy.Regexp(`^(?i)table\s*(?:[\d.-]*\d\w?)?\s*[-–—:.]\s*\S`)

// caption returns a paragraph's text if it is only the name of what follows.
func caption(b *raw.Block) string {
	const longest = 70
	if b == nil || b.Kind != raw.Prose || len(b.Text) > 3*longest || strings.Contains(b.Text, "\n") {
		return ""
	}
	text := strings.TrimRight(b.Text, ": ")
	inner := inline.Unstyled(text)
	// A sentence is no name, but a lead-in such as "d8 The inn is known for..." is.
	sentence := strings.HasSuffix(inner, ".") && !strings.HasSuffix(inner, "...")
	if (inline.IsBold(text) || tableLabel().MatchString(inner)) && len([]rune(inner)) <= longest && !sentence && !inline.HoldsSecret(inner) {
		return inner
	}
	return ""
}

// finish shapes one table as typed, and gives each table that comes of it its role.
func finish(s *raw.Source, t *raw.Table, before *raw.Block, siblings int) []*raw.Table {
	tables := []*raw.Table{t}
	title := caption(before)
	if t.Settled {
		t.Square()
	} else {
		t.Title = cmp.Or(t.Title, title)
		typed := cellsOf(t)
		tables = reshape(t)
		keepLost(typed, tables)
	}
	if len(tables) == 0 || len(tables[0].Rows) == 0 {
		s.D.Warnf(t.Pos, "unused", "this table has no rows, so it is left out")
		return nil
	}
	if len(tables) == 1 && title != "" && tables[0].Title == title && !t.Settled {
		before.Text = "" // the table shows it
	}
	for i, t := range tables {
		if t.Sibling = siblings + i; !t.Settled {
			if t.Roll == "" {
				assignRole(s.Totals, t)
			}
			nameColumns(s, t)
			linkRollTwice(t)
			rollEachColumn(t)
		}
		gatherSecrets(t)
		warnOfDates(s, t)
	}
	return tables
}

// nameColumns heads a table that has no header, and takes other programs' marks out of one that has.
func nameColumns(s *raw.Source, t *raw.Table) {
	if t.Columns == nil {
		t.Columns = make([]string, len(t.Rows[0]))
	}
	if !t.Rollable() {
		return
	}
	if t.Columns[0] == "" || strings.HasPrefix(strings.ToLower(t.Columns[0]), "dice:") {
		t.Columns[0] = cmp.Or(doc.Escape(t.Roll), "Weight")
	}
	if len(t.Columns) == 2 && t.Columns[1] == "" && isEnglish(s) {
		t.Columns[1] = "Result"
	}
}

// isEnglish reports whether words of our own would not look out of place.
func isEnglish(s *raw.Source) bool {
	if s.Language != "" || s.File == nil {
		return s.Language == "" || strings.HasPrefix(s.Language, "en")
	}
	sample := s.File.Text[:min(len(s.File.Text), 4000)]
	return strings.Count(sample, " the ") > 2 || !strings.ContainsFunc(sample, func(r rune) bool { return r >= 0xc0 && r < 0x2000 || r >= 0x3000 && r < 0xe000 })
}

var rollTwice = lazy.Regexp(`^(?i)(?:roll (?:again )?twice(?: more| again)?(?: on this table)?)(\.?$|[,;.(]| and )`)

func linkRollTwice(t *raw.Table) {
	if t.Roll == "" || len(t.Columns) != 2 || len(t.Rows) < 4 {
		return
	}
	for _, row := range t.Rows {
		if len(row[1]) < 10 || !strings.EqualFold(row[1][:5], "roll ") {
			continue
		}
		if m := rollTwice().FindStringSubmatchIndex(row[1]); m != nil {
			t.Guessf("%q is made a link that rolls twice on this table", row[1][:m[2]])
			row[1] = "[" + row[1][:m[2]] + "](" + inline.SelfMark + ")" + row[1][m[2]:]
		}
	}
}

func warnOfDates(s *raw.Source, t *raw.Table) {
	if t.Roll == "" && t.Lookup == "" {
		if _, keyed := clue.KeysOf(t.Rows, 0); !keyed && !clue.NamesDie(t.Head(0)) {
			return
		}
	}
	cells := make([][]grid.Cell, len(t.Rows))
	for i, row := range t.Rows {
		cells[i] = []grid.Cell{{Text: row[0]}}
	}
	pos := t.Pos
	for i, cell := range grid.Dates([]grid.Cell{{Text: cmp.Or(t.Roll, t.Head(0))}}, cells) {
		if pos.File != nil && i < 100 {
			pos = diag.Pos{File: pos.File, Start: pos.Start, End: int32(len(pos.File.Text))}.Find(cell.Text)
			s.D.Warnf(pos, "bad-range", dice.DateMessage, cell.Text).Hintf(dice.DateHint)
		}
	}
}
