package book

import (
	"github.com/rulepress/rulepress/generator/internal/doc"
)

// Curl returns text with the quotes of the book's language, unless the book keeps them straight.
// Pages and the blocks of entries are curled already. Cells are not, since rolls and exports read them.
func (b *Book) Curl(text doc.Text) doc.Text {
	if b.quotes == nil {
		return text
	}
	return text.Curled(*b.quotes)
}

// MarkDice gives the style doc.Dice to each run of code that is nothing but dice.
func (b *Book) MarkDice(text doc.Text) {
	for i, run := range text {
		if run.Style&doc.Code == 0 {
			continue
		}
		if found := b.Dice.Find(run.Text); len(found) == 1 && found[0].To-found[0].From == len(run.Text) {
			text[i].Style |= doc.Dice
		}
	}
}

// typeset curls quotes and marks kept dice.
func (l *loader) typeset() {
	inBlock := func(block doc.Block) {
		for _, text := range doc.Texts(block) {
			l.MarkDice(text)
			copy(text, l.Curl(text))
		}
	}
	for _, page := range l.Pages {
		page.Doc.Walk(inBlock)
		if page.Title = l.Curl(page.Title); page.Chapter != nil {
			page.Chapter.Title = l.Curl(page.Chapter.Title)
		}
	}
	for _, t := range l.Tables.All {
		if t.Plain {
			continue
		}
		t.Texts(l.MarkDice)
		for c, column := range t.Columns {
			for i := 0; i < len(t.Rows) && column.Prose; i++ {
				l.MarkDice(t.Rows[i].Cells[c].Text)
				doc.Walk(t.Rows[i].Cells[c].Blocks(), inBlock)
			}
		}
	}
}
