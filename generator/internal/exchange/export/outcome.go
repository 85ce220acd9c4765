package export

import (
	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// outcome returns what some rows give as one text: their results, named if they are several.
func outcome(rows ...*table.Row) doc.Text {
	t := rows[0].Table
	columns := t.Shown()
	if t.Rollable() {
		columns = t.Results()
	}
	var joined doc.Text
	for _, row := range rows {
		for n, i := range columns {
			cell := text(&row.Cells[i])
			head := t.Columns[i].Head.Plain()
			if len(cell) > 0 && head != "" && !t.Columns[i].Prose && len(columns) > 1 && (n > 0 || len(columns) > 2 && !t.Entries || !t.Rollable() && !t.Entries) {
				cell = append(doc.Text{{Text: head + ": "}}, cell...)
			}
			if t.Columns[i].Secret {
				cell = cell.With(doc.Secret)
			}
			joined = doc.Join("; ", joined, cell)
		}
	}
	return joined
}

// rolledDice returns the dice in a run that a roll on its table rolls.
func rolledDice(run doc.Run, in *table.Table) []dice.Match {
	if run.Style&doc.Code != 0 || run.Link != nil || in.Entries {
		return nil
	}
	return in.Dice.Find(run.Text)
}

// leadsOn reports whether a link rolls on another table.
func leadsOn(link *doc.Link) bool {
	return link != nil && (link.Kind == doc.ToRoll || link.Kind == doc.ToSay) && !link.Generator
}

// warnOfLosses says what any other program will do differently with a table.
func warnOfLosses(t *table.Table, program string, d *diag.List) {
	if t.EachColumn {
		d.Warnf(t.Pos, "export", "%s rolls %q once for all its columns", program, t.ID)
	}
	t.Texts(func(text doc.Text) {
		for _, link := range text.Links() {
			if link.Generator {
				d.Warnf(link.Pos, "export", "%s has no generators, so there this link is only words", program)
			}
		}
	})
}
