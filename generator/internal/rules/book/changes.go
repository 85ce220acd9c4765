package book

import (
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/overlay"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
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
	// newTables, removed and backstage are gathered for the lists at the end.
	newTables          []*overlay.Item
	removed, backstage []doc.Text
}

// changesPage sets each change that the house rules make beside what it replaces
// in their base. It also returns the pages that they add.
func (l *loader) changesPage() (*writer, []*Page) {
	c := changeLog{loader: l, writer: newWriter("What Differs at My Table")}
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
	for _, change := range l.rules.Changes {
		c.itemChange(change)
	}
	c.settingChanges()
	c.addedTables(added)
	c.list(words("Not in Use"), c.removed)
	c.stepChanges()
	c.list(words("For the Referee"), c.backstage)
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
			c.backstage = append(c.backstage, join("", words("A front page of its own: "), toSection(page, nil)))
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
		c.backstage = append(c.backstage, join("", words("A new "+kind+": "), name))
	default:
		c.backstage = append(c.backstage, join("", words("A changed "+kind+": "), name))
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

// typed returns a short value as the author typed it, or nil for one that is missing.
func typed(v *source.Value) doc.Text {
	switch {
	case v == nil:
		return nil
	case v.Kind == source.Table:
		var entries []doc.Text
		for _, e := range v.Entries {
			entries = append(entries, join(": ", doc.Literal(e.Key, e.Pos), typed(e.Value)))
		}
		return join("\n", entries...)
	case v.Kind == source.Array:
		var items []doc.Text
		for _, item := range v.Items {
			items = append(items, typed(item))
		}
		return join(", ", items...)
	}
	return doc.Literal(strings.Join(strings.Fields(v.Text), " "), v.Pos)
}

// keyChanges returns a row for each of some keys whose value differs between two sections.
func keyChanges(before, after *source.Value, keys []string, label func(key string) doc.Text) (rows [][]doc.Text) {
	for _, key := range keys {
		if was, is := typed(before.Get(key)), typed(after.Get(key)); was.Plain() != is.Plain() {
			rows = append(rows, []doc.Text{label(key), was, is})
		}
	}
	return rows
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

// stepChanges shows how formulas and the steps of generators have changed. A
// long formula would tell a player nothing, so its step is only named.
func (c *changeLog) stepChanges() {
	const readable = 50
	for _, change := range c.rules.Changes {
		if change.Before == nil || change.After == nil || change.Kind != overlay.Generator && change.Kind != "formula" {
			continue
		}
		before, after := stepsOf(change.Before), stepsOf(change.After)
		var rows [][]doc.Text
		var added, reworked, dropped []doc.Text
		for _, e := range after.Entries {
			name, old := doc.Literal(ident.Title(e.Key), e.Pos), before.Get(e.Key)
			if old == nil {
				added = append(added, name)
				continue
			}
			keys := slices.DeleteFunc(e.Value.Keys(), func(key string) bool { return key == "ruling" })
			changed := keyChanges(old, e.Value, keys, func(key string) doc.Text {
				if key == "to" || key == "is" {
					return name
				}
				return join("", name, words(" ("+key+")"))
			})
			if slices.ContainsFunc(changed, func(row []doc.Text) bool { return max(len(row[1].Plain()), len(row[2].Plain())) > readable }) {
				reworked = append(reworked, name)
				continue
			}
			for _, row := range changed {
				rows = append(rows, []doc.Text{row[0], row[1].With(doc.Code), row[2].With(doc.Code)})
			}
		}
		for _, e := range before.Entries {
			if after.Get(e.Key) == nil {
				dropped = append(dropped, doc.Literal(ident.Title(e.Key), e.Pos))
			}
		}
		if len(rows)+len(added)+len(reworked)+len(dropped) == 0 {
			continue
		}
		c.heading(2, doc.Literal("Working Out: "+ident.Title(change.ID), change.After.Pos))
		if len(rows) > 0 {
			c.grid(rows, words("Step"), words(beforeHead), words(afterHead))
		}
		for i, names := range [][]doc.Text{added, reworked, dropped} {
			if len(names) > 0 {
				c.paragraph(words([]string{"New steps: ", "Worked out differently: ", "Left out: "}[i]).With(doc.Bold), join(", ", names...), words("."))
			}
		}
	}
}

// stepsOf returns a generator's named steps as a table; a formula is its own one step.
func stepsOf(item *overlay.Item) *source.Value {
	steps := &source.Value{Kind: source.Table}
	if item.Kind != overlay.Generator {
		return steps.With(item.Entry)
	}
	if list := item.Value.Get("step"); list != nil {
		for _, step := range list.Items {
			if name := overlay.NameOf(step); name != "" {
				steps.Entries = append(steps.Entries, source.Entry{Key: name, Pos: step.Pos, Value: step})
			}
		}
	}
	return steps
}
