package book

import (
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/overlay"
)

// The heads of the two sides of a change.
const (
	beforeHead = "Before"
	afterHead  = "At this table"
)

// changeLog sorts what house rules change into the sections of their page.
type changeLog struct {
	*loader
	*writer
	// newTables and removed are gathered for the lists at the end.
	newTables []*overlay.Item
	removed   []doc.Text
	// backstage names, under each of labels, the changes that no player meets.
	labels    []string
	backstage map[string][]doc.Text
}

// mention names a change in the closing paragraph, under a label such as "New formulas".
func (c *changeLog) mention(label string, name doc.Text) {
	if c.backstage[label] == nil {
		c.labels = append(c.labels, label)
	}
	c.backstage[label] = append(c.backstage[label], name)
}

func (c *changeLog) closing() {
	var sentences []doc.Text
	for _, label := range c.labels {
		sentences = append(sentences, join("", words(label+": ").With(doc.Italic), join(", ", c.backstage[label]...), words(".")))
	}
	if len(sentences) > 0 {
		c.heading(2, words("For the Referee"))
		c.paragraph(join(" ", sentences...))
	}
}

// changesPage sets each change that the house rules make beside what it replaces
// in their base. It also returns the pages that they add.
func (l *loader) changesPage() (*writer, []*Page) {
	c := changeLog{loader: l, writer: newWriter("What Differs at My Table"), backstage: map[string][]doc.Text{}}
	c.paragraph(words("These are the changes to "), detached(l.Base, false).With(doc.Italic), words(". Whatever is not here stays as it is."))
	opening := len(c.blocks)
	added := c.pageChanges()
	var links []doc.Text
	for _, page := range added {
		links = append(links, c.outline(page))
	}
	rewritten := slices.Clone(c.blocks[opening:])
	c.blocks = c.blocks[:opening]
	c.list(words("New Rules"), links)
	c.add(rewritten...)
	var workings []overlay.Change
	for _, change := range l.rules.Changes {
		if change.Before != nil && change.After != nil && (change.Kind == overlay.Generator || change.Kind == "formula") {
			workings = append(workings, change)
		}
		c.itemChange(change)
	}
	c.settingChanges()
	c.addedTables(added)
	c.list(words("Not in Use"), c.removed)
	for _, change := range workings {
		c.stepChanges(change)
	}
	c.closing()
	if len(c.blocks) == opening {
		c.paragraph(words("Nothing differs yet."))
	}
	return c.writer, added
}

// outline links to a page, and names its sections.
func (c *changeLog) outline(page *Page) doc.Text {
	var sections []doc.Text
	for _, block := range page.Doc.Blocks {
		if h, ok := block.(*doc.Heading); ok && h.Level == 2 && h != page.Heading {
			sections = append(sections, detached(h.Text, false))
		}
	}
	return join(": ", toSection(page, nil).With(doc.Bold), join("; ", sections...))
}

// pageChanges compares each replaced page with the base's, and returns the new pages.
func (c *changeLog) pageChanges() (added []*Page) {
	before := map[*Page]*Page{}
	for _, old := range c.basePages {
		if now := c.Page(old.ID); now != nil {
			before[now] = old
		} else {
			c.removed = append(c.removed, join("", words("The page "), old.Title.With(doc.Bold)))
		}
	}
	for _, page := range c.Pages {
		switch old := before[page]; {
		case old == page:
		case page.ID == FrontPage:
			// A front page is about the book, and is no rule.
			c.mention("New front page", toSection(page, nil))
		case old == nil:
			added = append(added, page)
		default:
			if rows := differences(passages(old.Doc.Blocks, false), passages(page.Doc.Blocks, true)); len(rows) > 0 {
				c.heading(2, page.Title)
				c.grid(rows, words(beforeHead), words(afterHead))
			}
		}
	}
	return added
}

// differences pairs the passages that only one of two versions has, between those that both have.
func differences(before, after []doc.Text) (rows [][]doc.Text) {
	place := map[string]int{}
	for i, text := range slices.Backward(before) {
		place[text.Plain()] = i
	}
	var fresh []doc.Text
	from := 0
	flush := func(to int) {
		for gone := before[from:to]; len(gone) > 0 || len(fresh) > 0; {
			row := make([]doc.Text, 2)
			if len(gone) > 0 {
				row[0], gone = gone[0], gone[1:]
			}
			if len(fresh) > 0 {
				row[1], fresh = fresh[0], fresh[1:]
			}
			rows = append(rows, row)
		}
	}
	for _, text := range after {
		if i, ok := place[text.Plain()]; ok && i >= from {
			flush(i)
			from = i + 1
		} else if !ok {
			fresh = append(fresh, text)
		}
	}
	flush(len(before))
	return rows
}

func (c *changeLog) itemChange(change overlay.Change) {
	item := change.After
	if item == nil {
		item = change.Before
	}
	name := doc.Literal(ident.Title(item.ID), item.Pos)
	if title := item.Value.Get("title"); title != nil {
		name = doc.Literal(title.Text, title.Pos)
	}
	kind := strings.Replace(change.Kind, "cards", "deck", 1)
	t := c.Tables.Get(change.ID)
	shown := change.Kind == "table" && t != nil && !t.Hidden
	switch {
	case change.After == nil:
		c.removed = append(c.removed, join("", words("The "+kind+" "), name.With(doc.Bold)))
	case shown && change.Before == nil:
		c.newTables = append(c.newTables, item)
	case shown && c.tableChange(c.decodeTable(change.Before, &diag.List{}), t):
	case change.Before == nil:
		c.mention("New "+kind+"s", name)
	default:
		c.mention("Changed "+kind+"s", name)
	}
}

// addedTables shows the new tables that no new page does.
func (c *changeLog) addedTables(pages []*Page) {
	embedded := map[string]bool{}
	for _, page := range pages {
		page.Doc.Walk(func(block doc.Block) {
			if embed, ok := block.(*doc.Embed); ok {
				embedded[ident.From(embed.Table)] = true
			}
		})
	}
	var links []doc.Text
	var embeds []doc.Block
	for _, item := range c.newTables {
		if embedded[item.ID] {
			links = append(links, toTable(c.Tables.Get(item.ID)))
		} else {
			embeds = append(embeds, &doc.Embed{Table: item.ID, Pos: item.Pos})
		}
	}
	if len(c.newTables) > 0 {
		c.heading(2, words("New Tables"))
	}
	if c.add(embeds...); len(links) > 0 {
		c.paragraph(words("With the new rules: "), join("; ", links...), words("."))
	}
}

func (c *changeLog) settingChanges() {
	rows := keyChanges(c.baseMoney, c.money, c.money.Keys(), func(coin string) doc.Text {
		return doc.Literal("One "+coin+", in the smallest coin", c.money.Get(coin).Pos)
	})
	rows = append(rows, keyChanges(c.baseSettings, c.settings, []string{"die"}, func(string) doc.Text { return words("Sides of the usual die") })...)
	if len(rows) > 0 {
		c.heading(2, words("Money and Dice"))
		c.grid(rows, words("What"), words(beforeHead), words(afterHead))
	}
}
