package book

import (
	"cmp"
	"fmt"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// generatePages adds the pages that Rulepress writes, each only if it has something to say. index may be nil.
func (l *loader) generatePages(index *writer) {
	rulings := l.rulingsPage()
	if len(l.layers) > 1 {
		id := l.freeID("changes")
		changes, added := l.changesPage(id)
		l.Handout = append([]*Page{l.addPage(id, Changes, changes)}, added...)
	}
	if rulings != nil {
		l.addPage(l.freeID("rulings"), Rulings, rulings)
	}
	if index != nil {
		l.addPage(l.freeID("rulebook-index"), RefIndex, index)
	}
}

// freeID returns an id for a generated page, which is another if an author's page or folder has that one.
func (l *loader) freeID(id string) string {
	free := id
	for n := 2; l.Page(free) != nil || len(l.within(free)) > 0; n++ {
		free = fmt.Sprint(id, "-", n)
	}
	return free
}

func (l *loader) addPage(id string, kind Generated, w *writer) *Page {
	page := l.newPage(id, &doc.Document{Blocks: w.blocks}, l.Pos)
	page.Generated = kind
	l.Pages, l.pages[page.key] = append(l.Pages, page), page
	return page
}

// writer puts a generated page together.
type writer struct {
	blocks  []doc.Block
	anchors map[string]bool
}

func titled(title doc.Text) *writer {
	w := &writer{anchors: map[string]bool{}}
	w.heading(1, title)
	return w
}

func (w *writer) add(blocks ...doc.Block) { w.blocks = append(w.blocks, blocks...) }

// heading adds a heading, and returns its anchor.
func (w *writer) heading(level int, text doc.Text) string {
	stem := ident.Anchor(text.Plain())
	anchor := stem
	for n := 1; w.anchors[anchor] || anchor == ""; n++ {
		anchor = fmt.Sprint(stem, "-", n)
	}
	w.anchors[anchor] = true
	w.add(&doc.Heading{Level: level, Text: text, Anchor: anchor})
	return anchor
}

func (w *writer) paragraph(parts ...doc.Text) { w.add(&doc.Paragraph{Text: doc.Join("", parts...)}) }

func (w *writer) grid(rows [][]doc.Text, head ...doc.Text) {
	w.add(&doc.Grid{Head: head, Align: make([]doc.Align, len(head)), Rows: rows})
}

// list adds a section that lists some things, if there are any, and returns its anchor.
func (w *writer) list(title doc.Text, items []doc.Text) string {
	if len(items) == 0 {
		return ""
	}
	list := &doc.List{}
	for _, text := range items {
		list.Items = append(list.Items, doc.Item{Blocks: []doc.Block{&doc.Paragraph{Text: text}}})
	}
	anchor := w.heading(2, title)
	w.add(list)
	return anchor
}

func (l *loader) labelled(label, value doc.Text) doc.Text {
	return l.Words.Text("common.labelled", "label", label, "value", value)
}

func linked(text doc.Text, link doc.Link) doc.Text {
	text = detached(text, false)
	for i := range text {
		text[i].Link = &link
	}
	return text
}

func toTable(t *table.Table) doc.Text {
	return linked(t.Title, doc.Link{Kind: doc.ToTable, Target: t.ID})
}

// toSection links to a heading of a page, or to the page if the heading is nil or is its title.
func toSection(page *Page, heading *doc.Heading) doc.Text {
	if heading == nil || heading == page.Heading {
		return linked(page.Title, doc.Link{Kind: doc.ToPage, Target: page.ID})
	}
	return linked(heading.Text, doc.Link{Kind: doc.ToPage, Target: page.ID, Section: heading.Anchor})
}

// passage is what a heading, a paragraph, a picture or a row of a pipe table says.
type passage struct {
	text  doc.Text
	block doc.Block
	// row is its place in a pipe table, where the head has -1.
	row int
}

// passages returns what some blocks say, in order.
func (l *loader) passages(blocks []doc.Block, links bool) []passage {
	var all []passage
	doc.Walk(blocks, func(block doc.Block) {
		add := func(text doc.Text, row int) { all = append(all, passage{detached(text, links), block, row}) }
		switch b := block.(type) {
		case *doc.Heading:
			add(b.Text.With(doc.Bold), 0)
		case *doc.Paragraph:
			add(b.Text, 0)
		case *doc.Verbatim:
			add(doc.Literal(b.Text, b.Pos).With(doc.Code), 0)
		case *doc.Image:
			add(l.Words.Text("book.picture", "name", b.Path).With(doc.Italic), 0)
		case *doc.Embed:
			add(l.Words.Text("book.table", "name", l.Words.Title(cmp.Or(b.Row.Value, ident.From(b.Table)))).With(doc.Italic), 0)
		case *doc.Grid:
			for i, row := range append([][]doc.Text{b.Head}, b.Rows...) {
				add(doc.Join("; ", row...), i-1)
			}
		case *doc.Quote:
			if b.Title != nil {
				add(b.Title.With(doc.Bold), 0)
			}
		case *doc.List, *doc.Rule, *doc.Break, *doc.Generated:
		}
	})
	return all
}
