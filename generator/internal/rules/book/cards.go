package book

import (
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// MaxCards is how many rows and sections one deck may have.
const MaxCards = 10_000

// Back says where a card's back is printed.
type Back string

// The places for a back.
const (
	NoBack   Back = "none"
	Duplex   Back = "duplex" // on the other side of the sheet
	FoldOver Back = "fold"   // beside the face
)

// Deck is a [cards.x] section.
type Deck struct {
	Publication
	Cards []Card
	// Size is that of one card, and SizePos where it was given.
	Size    paper.Size
	SizePos diag.Pos
	Back    Back
	Bleed   bool
	MinSize float64
	// Template is the name of the face's template within templates/print.
	Template Named
}

// Card is a row of a table, or a section of a page.
type Card struct {
	Row     *table.Row
	Columns *CardColumns

	Page    *Page
	Heading *doc.Heading
	Blocks  []doc.Block
	// Within is the heading above Heading, unless that is the page's title.
	Within *doc.Heading
}

// CardColumns says what each column of a table becomes on its cards.
type CardColumns struct {
	Name         int
	Facts, Texts []int
}

var cardSizes = []struct{ name, size string }{
	{"poker", "2.5x3.5in"}, {"bridge", "2.25x3.5in"}, {"tarot", "2.75x4.75in"}, {"mini", "1.75x2.5in"}, {"index", "5x3in"},
}

func (l *loader) readDecks() {
	for _, item := range l.publications("cards") {
		p, s := l.publication(item, "a deck of cards")
		deck := &Deck{
			Publication: p, Size: cardSize(s.Key("size")), SizePos: s.Key("size").Pos().Or(p.Pos),
			Back: NoBack, Bleed: s.Key("bleed").Bool(false), MinSize: s.Key("min_size").Number(5, 24, 7), Template: Named{Name: "card.md"},
		}
		if back := s.Key("back"); back.Given() {
			deck.Back = Back(back.Choice(string(NoBack), string(Duplex), string(FoldOver)))
		}
		if template := s.Key("template"); template.Given() {
			deck.Template = Named{strings.TrimPrefix(template.String(), "templates/print/"), template.Pos()}
		}
		l.readCards(deck, s)
		s.Done()
		l.Decks = append(l.Decks, deck)
	}
}

func cardSize(f source.Field) paper.Size {
	typed, names := "poker", []string(nil)
	if f.Want(source.String) {
		typed = f.String()
	}
	words := strings.Fields(strings.ToLower(typed))
	for _, known := range cardSizes {
		if i := slices.Index(words, known.name); i >= 0 {
			words[i] = known.size
		}
		names = append(names, known.name)
	}
	size, err := paper.Parse(strings.Join(words, " "))
	if err != nil {
		f.Errorf("bad-value", "%q is not a size of card", typed).
			Hintf(`use %s, or a size such as "70x100mm" whose sides are an inch or more`, strings.Join(names, ", "))
	}
	return size
}

func (l *loader) readCards(deck *Deck, s *source.Section) {
	errors := l.d.Errors()
	keys := cardKeys{where: s.Key("where"), name: s.Key("name"), facts: s.Key("facts"), text: s.Key("text")}
	level := s.Key("level")
	var items []Item
	for _, name := range s.Need("from").Strings() {
		// A table that is hidden from everything else may still give cards.
		if t := l.Tables.Get(strings.TrimPrefix(name.String(), "table:")); t != nil {
			items = append(items, Item{Table: t})
		} else {
			items = append(items, l.items(name)...)
		}
		if len(items) > MaxCards {
			name.Errorf("limit", "a deck may come from %d tables and pages at most", MaxCards)
			return
		}
	}
	tables := 0
	for _, item := range items {
		var title doc.Text
		if item.Table != nil {
			title, deck.Cards = item.Table.Title, append(deck.Cards, l.rowCards(item.Table, keys)...)
			tables++
		} else {
			title, deck.Cards = item.Page.Title, append(deck.Cards, sectionCards(item, level.Int(1, 6, 0))...)
		}
		if deck.Title == nil && len(items) == 1 {
			deck.Title = title
		}
		if len(deck.Cards) > MaxCards {
			break
		}
	}
	if deck.Title == nil {
		deck.Title = doc.Literal(ident.Title(deck.ID), deck.Pos)
	}
	for _, key := range []source.Field{keys.where, keys.name, keys.facts, keys.text} {
		if key.Given() && tables == 0 && len(items) > 0 {
			key.Errorf("bad-value", "this applies to the rows of a table, and these cards come from a page").Hintf("remove it")
		}
	}
	if level.Given() && tables == len(items) && tables > 0 {
		level.Errorf("bad-value", "this chooses among a page's headings, and these cards come from a table").Hintf(`choose rows with where = "it.level == 1"`)
	}
	switch {
	case len(deck.Cards) > MaxCards:
		l.d.Errorf(deck.Pos, "limit", "a deck may have %d cards at most", MaxCards).Hintf(`choose some with "where"`)
	case len(deck.Cards) == 0 && l.d.Errors() == errors && !l.partial:
		l.d.Warnf(keys.where.Pos().Or(deck.Pos), "empty", "this deck has no cards, so it is not printed")
	}
}

// cardKeys are the keys that are read once for each table of a deck.
type cardKeys struct{ where, name, facts, text source.Field }

func (l *loader) rowCards(t *table.Table, keys cardKeys) []Card {
	if !t.Whole || len(t.Columns) == 0 {
		return nil
	}
	keep := l.rowFilter(keys.where, t)
	columns := cardColumns(t, keys)
	var cards []Card
	for _, row := range t.Rows {
		if keep(row) {
			cards = append(cards, Card{Row: row, Columns: columns})
		}
	}
	return cards
}

// rowFilter returns the test of a deck's rows, which keeps none once it has failed.
func (l *loader) rowFilter(where source.Field, t *table.Table) func(*table.Row) bool {
	if !where.Given() {
		return func(*table.Row) bool { return true }
	}
	var faults diag.List
	if !where.Want(source.String) || l.partial {
		return func(*table.Row) bool { return false }
	}
	filter := l.Formulas.Filter(where.String(), where.Pos(), t, l.d)
	return func(row *table.Row) bool {
		if filter == nil || faults.Errors() > 0 {
			return false
		}
		defer l.d.Merge(&faults)
		return filter.Keep(row.Index, &faults)
	}
}

func cardColumns(t *table.Table, keys cardKeys) *CardColumns {
	const longestFact = 30 // characters
	var ids []string
	for _, column := range t.Columns {
		ids = append(ids, column.ID)
	}
	find := func(names []source.Field) (found []int) {
		for _, name := range names {
			if i := slices.Index(ids, ident.From(name.String())); i >= 0 {
				found = append(found, i)
			} else {
				name.Errorf("unknown-column", "the table %q has no column %q", t.ID, name.String()).Suggest(ident.From(name.String()), ids)
			}
		}
		return found
	}
	c := &CardColumns{Name: t.NameColumn(), Facts: find(keys.facts.Strings()), Texts: find(keys.text.Strings())}
	if keys.name.Want(source.String) {
		c.Name = append(find([]source.Field{keys.name}), c.Name)[0]
	}
	for _, i := range t.Shown() {
		if i == c.Name || i == 0 && t.Rollable() || slices.Contains(c.Facts, i) || slices.Contains(c.Texts, i) {
			continue
		}
		long := slices.ContainsFunc(t.Rows, func(row *table.Row) bool { return len([]rune(row.Cells[i].Text.Plain())) > longestFact })
		if !keys.facts.Given() && (!long || keys.text.Given()) {
			c.Facts = append(c.Facts, i)
		} else if !keys.text.Given() {
			c.Texts = append(c.Texts, i)
		}
	}
	return c
}

// sectionCards returns a card for each heading of a level within a page or section.
// Level 0 stands for the highest there, or for the whole if it has no headings.
func sectionCards(item Item, level int) []Card {
	page := item.Page
	whole := Card{Page: page, Heading: &doc.Heading{Text: page.Title}, Blocks: page.Doc.Blocks}
	if heading, blocks := page.Doc.Section(item.Section); heading != nil {
		whole.Heading, whole.Blocks = heading, blocks
	} else if page.Heading != nil {
		whole.Heading, whole.Blocks = page.Heading, page.Doc.Blocks[1:]
	}
	if level == 0 {
		for _, block := range whole.Blocks {
			if heading, ok := block.(*doc.Heading); ok && (level == 0 || heading.Level < level) {
				level = heading.Level
			}
		}
	}
	if level == 0 {
		return []Card{whole}
	}
	var cards []Card
	var within *doc.Heading
	open := false
	for _, block := range whole.Blocks {
		switch heading, ok := block.(*doc.Heading); {
		case ok && heading.Level < level:
			within, open = heading, false
		case ok && heading.Level == level:
			cards, open = append(cards, Card{Page: page, Heading: heading, Within: within}), true
		case open:
			cards[len(cards)-1].Blocks = append(cards[len(cards)-1].Blocks, block)
		}
	}
	return cards
}
