package book

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// resolveLinks gives every link, embedded table and picture its exact target.
func (l *loader) resolveLinks() {
	l.confined(func() {
		for _, t := range l.Tables.All {
			if !t.Plain {
				t.Texts(l.resolve)
			}
			l.resolveEntries(t)
		}
		for _, credit := range l.Credits {
			l.resolve(credit)
		}
		for _, g := range l.Generators {
			l.resolve(g.Note)
		}
	})
	l.Tables.CheckChains(l.d)
	l.confined(func() {
		for _, page := range l.Pages {
			page.Doc.Rewrite(func(block doc.Block) ([]doc.Block, bool) { return l.resolveBlock(holder{page: page}, block) })
		}
	})
	l.placeNested()
}

// holder is the page or the entry that holds a text. The zero holder is neither.
type holder struct {
	page  *Page
	entry *table.Row
}

func (l *loader) resolveEntries(t *table.Table) {
	for c, column := range t.Columns {
		for i := 0; i < len(t.Rows) && (column.Prose || c == t.Look.Picture); i++ {
			row := t.Rows[i]
			resolve := func(block doc.Block) ([]doc.Block, bool) { return l.resolveBlock(holder{entry: row}, block) }
			if cell := &row.Cells[c]; cell.Blocks() != nil {
				cell.SetBlocks(doc.Rewrite(cell.Blocks(), resolve))
			} else if !column.Prose && cell.Kind == table.IsText {
				picture := &doc.Image{Path: cell.Typed, Alt: row.Name(), Pos: cell.Pos}
				if _, failed := resolve(picture); !failed {
					l.pictures[row] = picture
				}
			}
		}
	}
}

// resolveBlock resolves what one block refers to. It returns true, with what is to
// stand in its place, for a generator's results and for what cannot be shown.
func (l *loader) resolveBlock(in holder, block doc.Block) ([]doc.Block, bool) {
	for _, text := range doc.Texts(block) {
		l.resolveIn(in, text)
	}
	if embed, ok := block.(*doc.Embed); ok {
		// What house rules remove or hide goes from the base's pages with it.
		if l.withdrawn(embed.Table, embed.Pos) {
			return nil, true
		}
		return l.unless(l.place(in, embed), embed.Pos)
	}
	if results, ok := block.(*doc.Generated); ok {
		return l.results(results), true
	}
	picture, ok := block.(*doc.Image)
	if !ok {
		return nil, false
	}
	if picture.Link != nil && !l.resolveLink(in, picture.Link) {
		picture.Link = nil
	}
	if picture.Path, ok = l.image(picture.Path, picture.Pos); ok && !l.shown[picture.Path] {
		l.Images, l.shown[picture.Path] = append(l.Images, picture.Path), true
	}
	return l.unless(ok, picture.Pos)
}

// withdrawn reports whether house rules removed or hid a table that their base shows at pos, or it is kept from players.
func (l *loader) withdrawn(name string, pos diag.Pos) bool {
	if t := l.Tables.Seen(name, pos); t != nil {
		return t.Hidden && diag.Later(pos, t.Changed) != pos
	}
	return l.withheld[ident.From(name)] || l.wasRemoved("table", ident.From(name), pos)
}

// shownTable finds a table that is to be printed or linked to.
func (l *loader) shownTable(name string, pos diag.Pos) *table.Table {
	t := l.Tables.Find(name, pos, l.d)
	if t != nil && t.Hidden {
		l.d.Errorf(pos, "broken-link", "the table %q is hidden, so it cannot be shown", t.ID).Hintf("remove hide = true from it")
		return nil
	}
	return t
}

// resolve resolves the links in a text that is on no page.
func (l *loader) resolve(text doc.Text) { l.resolveIn(holder{}, text) }

func (l *loader) resolveIn(in holder, text doc.Text) {
	for _, link := range text.Links() {
		if before := l.d.Errors(); !l.resolveLink(in, link) {
			l.unlink(text, link, l.d.Errors() > before)
		}
	}
}

// resolveLink reports whether the link leads anywhere. One that does not is an
// error, unless it is a base's and house rules took away what it led to.
func (l *loader) resolveLink(in holder, link *doc.Link) bool {
	switch link.Kind {
	case doc.ToPage:
		return l.resolvePageLink(in, link)
	case doc.ToRoll, doc.ToSay:
		return l.resolveRollLink(link)
	case doc.ToTable:
		return l.resolveTableLink(link)
	case doc.ToURL:
	}
	return true
}

func (l *loader) resolveTableLink(link *doc.Link) bool {
	if l.withdrawn(link.Target, link.Pos) {
		return false
	}
	t := l.shownTable(link.Target, link.Pos)
	if t == nil {
		return false
	}
	if link.Target = t.ID; link.Section == "" {
		return true
	}
	row := l.row(t, link.Section, link.Pos)
	if row != nil {
		link.Section = row.ID()
	}
	return row != nil
}

func (l *loader) resolvePageLink(in holder, link *doc.Link) bool {
	id := link.Target
	switch {
	case link.Relative && id == "" && in.entry != nil:
		*link = doc.Link{Kind: doc.ToTable, Target: in.entry.Table.ID, Section: in.entry.ID(), Pos: link.Pos}
		return !in.entry.Table.Hidden
	case link.Relative && id == "" && in.page != nil:
		id = in.page.ID
	case link.Relative && l.isFile(l.Resolve(id, link.Pos)), link.Relative && !l.isFile(id):
		id = l.Resolve(id, link.Pos)
	}
	if l.Page(id) == nil {
		if l.wasRemoved("page", pageKey(id), link.Pos) {
			return false
		}
		if pages := l.within(id); len(pages) > 0 {
			id = pages[0].ID
		} else if file, ok := l.entryFiles[pageKey(id)]; ok {
			*link = doc.Link{Kind: doc.ToTable, Target: file.table, Section: file.name, Pos: link.Pos}
			return l.resolveTableLink(link)
		}
	}
	page := l.findPage(id, link.Pos)
	if page == nil {
		return false
	}
	link.Target, link.Relative = page.ID, false
	if link.Section != "" {
		var ok bool
		link.Section, ok = l.anchor(page, link.Section, link.Pos)
		return ok
	}
	return true
}

// isFile reports whether an id is that of a page, or of a file that holds an entry.
func (l *loader) isFile(id string) bool {
	_, isEntry := l.entryFiles[pageKey(id)]
	return isEntry || l.Page(id) != nil
}

// anchor returns the exact anchor of a section named at pos. If house rules replaced
// the page with one that lacks it, the anchor is "", for the whole page.
func (l *loader) anchor(page *Page, section string, pos diag.Pos) (string, bool) {
	anchors := l.anchors[page]
	if anchors == nil {
		anchors = map[string]string{}
		page.Doc.Walk(func(block doc.Block) {
			if heading, ok := block.(*doc.Heading); ok {
				id := ident.From(heading.Anchor)
				anchors[id] = cmp.Or(anchors[id], heading.Anchor)
				anchors[heading.Anchor] = heading.Anchor
			}
		})
		l.anchors[page] = anchors
	}
	if anchor := cmp.Or(anchors[section], anchors[ident.From(section)]); anchor != "" {
		return anchor, true
	}
	if diag.Later(pos, page.Pos) != pos {
		return "", true
	}
	if found := l.d.Errorf(pos, "broken-link", "the page %q has no section %q", page.ID, section); l.d.Hinting() {
		found.Suggest(section, slices.Compact(slices.Sorted(maps.Values(anchors))))
	}
	return "", false
}
