package book

import (
	"bytes"
	"cmp"
	"image"
	_ "image/gif" // the kinds of picture that a book may hold
	_ "image/jpeg"
	_ "image/png"
	"maps"
	"path"
	"slices"

	_ "golang.org/x/image/webp" // one more

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// resolveLinks gives every link, embedded table and picture its exact target.
func (l *loader) resolveLinks() {
	for _, page := range l.Pages {
		l.resolvePage(page)
	}
	for _, t := range l.Tables.All {
		t.Texts(l.resolve)
	}
	for _, credit := range l.Credits {
		l.resolve(credit)
	}
	for _, g := range l.Generators {
		l.resolve(g.Note)
	}
	l.Tables.CheckChains(l.d)
}

func (l *loader) resolvePage(page *Page) {
	// What house rules remove or hide goes from the base's pages with it.
	gone := func(block doc.Block) bool {
		embed, ok := block.(*doc.Embed)
		return ok && l.withdrawn(embed.Table, embed.Pos)
	}
	page.Doc.Blocks = slices.DeleteFunc(page.Doc.Blocks, gone)
	page.Doc.Walk(func(block doc.Block) {
		switch b := block.(type) {
		case *doc.Embed:
			if t := l.shownTable(b.Table, b.Pos); t != nil {
				switch b.Table = t.ID; {
				case page.Generated != Authored:
				case l.homes[t] == nil:
					l.homes[t] = page
				default:
					l.showAgain(t, b.Pos)
				}
			}
		case *doc.Image:
			if name, ok := l.image(b.Path, b.Pos); ok {
				if b.Path = name; !l.shown[name] {
					l.Images, l.shown[name] = append(l.Images, name), true
				}
			}
		}
		for _, text := range doc.Texts(block) {
			l.resolveFrom(page, text)
		}
	})
}

// withdrawn reports whether house rules removed or hid a table that their base shows at pos.
func (l *loader) withdrawn(name string, pos diag.Pos) bool {
	if t := l.Tables.Get(name); t != nil {
		return t.Hidden && diag.Later(pos, t.Changed) != pos
	}
	return l.wasRemoved("table", ident.From(name), pos)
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
func (l *loader) resolve(text doc.Text) { l.resolveFrom(nil, text) }

func (l *loader) resolveFrom(page *Page, text doc.Text) {
	for _, link := range text.Links() {
		if l.resolveLink(page, link) {
			continue
		}
		// The words stay, and lead nowhere.
		for i := range text {
			if text[i].Link == link {
				text[i].Link = nil
			}
		}
	}
}

// resolveLink reports whether the link leads anywhere. One that does not is an
// error, unless it is a base's and house rules took away what it led to.
func (l *loader) resolveLink(from *Page, link *doc.Link) bool {
	var t *table.Table
	switch link.Kind {
	case doc.ToURL:
		return true
	case doc.ToPage:
		return l.resolvePageLink(from, link)
	case doc.ToRoll:
		if t = l.Tables.Find(link.Target, link.Pos, l.d); t != nil && t.Keyed() && !t.Rollable() || t != nil && t.Role == table.Chances {
			l.d.Errorf(diag.Later(link.Pos, t.Changed), "broken-link", "the table %q has no dice of its own to roll", t.ID).
				Hintf(`give it "roll", or link to it as table:%s`, t.ID)
			return false
		}
	case doc.ToTable:
		if !l.withdrawn(link.Target, link.Pos) {
			t = l.shownTable(link.Target, link.Pos)
		}
	}
	if t != nil {
		link.Target = t.ID
	}
	return t != nil
}

func (l *loader) resolvePageLink(from *Page, link *doc.Link) bool {
	id := link.Target
	switch {
	case link.Relative && id == "" && from != nil:
		id = from.ID
	case link.Relative && l.Page(l.Resolve(id, link.Pos)) != nil, link.Relative && l.Page(id) == nil:
		id = l.Resolve(id, link.Pos)
	}
	if l.Page(id) == nil {
		if l.wasRemoved("page", pageKey(id), link.Pos) {
			return false
		}
		if pages := l.within(id); len(pages) > 0 {
			id = pages[0].ID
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

// image checks a picture named at pos, and returns its path in the book.
func (l *loader) image(typed string, pos diag.Pos) (string, bool) {
	if name := l.Resolve(typed, pos); l.shown[name] {
		return name, true
	}
	name, data, ok := l.readNear(typed, pos)
	if !ok {
		return "", false
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		l.d.Errorf(pos, "bad-image", "%s is not a PNG, JPEG, GIF or WebP picture", path.Base(name)).Hintf("save it again as a PNG or a JPEG")
		return "", false
	}
	if !CheckPixels(name, size, pos, l.d) {
		return "", false
	}
	if _, _, err := image.Decode(bytes.NewReader(data)); err != nil {
		l.d.Errorf(pos, "bad-image", "the picture %s is damaged or cut off", path.Base(name)).Hintf("copy or save it again")
		return "", false
	}
	return name, true
}
