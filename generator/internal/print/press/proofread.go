package press

import (
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/layout"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// Proofread reports what no font can print in the book's screens and booklets,
// without laying anything out. The book may have loaded with errors.
func (p *Press) Proofread() {
	read := func(theme book.Named, items []book.Item) {
		s := p.setter(theme)
		shape := func(text doc.Text) { s.Shape(text, layout.Style{Size: nominal}) }
		shape(p.book.Title)
		shape(p.credit())
		for _, item := range items {
			if t := item.Table; t != nil {
				s.Table(printed(t, &s.Theme.Words), nominal)
			} else if item.Page != nil {
				blocks := item.Page.Doc.Blocks
				if item.Section != "" {
					_, blocks = item.Page.Doc.Section(item.Section)
				}
				doc.Walk(blocks, func(block doc.Block) {
					for _, text := range doc.Texts(block) {
						shape(text)
					}
				})
			}
		}
	}
	for _, screen := range p.book.Screens {
		var items []book.Item
		for _, exhibit := range screen.Show {
			items = append(items, exhibit.Item)
		}
		read(screen.Theme, items)
	}
	for _, booklet := range p.book.Booklets {
		read(booklet.Theme, booklet.Show)
	}
}
