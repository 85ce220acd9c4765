package book

import (
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/rules/overlay"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// Publication is what screens, packs, booklets and decks have in common.
type Publication struct {
	// ID names the file: screen-ID.pdf.
	ID string
	// Pos is its heading, or where house rules last changed it.
	Pos diag.Pos
	// Title is nil, and Paper not Given, where the author left them out.
	Title doc.Text
	Paper paper.Size
	// Theme is its own, or else the book's.
	Theme Named
}

// publication reads the keys that every publication has. The caller reads the rest and calls Done.
func (l *loader) publication(item *overlay.Item, what string) (Publication, *source.Section) {
	s := source.Read(item.Entry, l.d).Section(what)
	p := Publication{ID: item.ID, Pos: item.Changed.Or(item.Pos), Title: s.Key("title").Literal(), Paper: l.paper(s.Key("paper")), Theme: l.Theme}
	if theme := s.Key("theme"); theme.Given() {
		p.Theme = l.named(theme)
	}
	return p, s
}

// Item is one thing that a publication shows: a table, or a page or one section of it.
type Item struct {
	Table *table.Table
	Page  *Page
	// Section is the anchor of a heading of Page, or "" for all of it.
	Section string
	// Tag is the tag that brought the table in, if one did.
	Tag string
	Pos diag.Pos
}

// Same reports whether two items are the same thing, however they were named.
func (i Item) Same(other Item) bool {
	return i.Table == other.Table && i.Page == other.Page && i.Section == other.Section
}

// show reads a list of things to show. What is named twice stands where it is first named.
func (l *loader) show(f source.Field) []Item {
	var items []Item
	seen := map[Item]bool{}
	for _, name := range f.Strings() {
		for _, item := range l.items(name) {
			if key := (Item{Table: item.Table, Page: item.Page, Section: item.Section}); !seen[key] {
				seen[key], items = true, append(items, item)
			}
		}
	}
	return items
}

// items reads one name: "reactions", "table:reactions", "tag:combat", "page:healing",
// "page:healing#rest" or "page:FOLDER". It gives nothing, and no error, for what
// a base names and house rules have removed.
func (l *loader) items(f source.Field) []Item {
	name, pos := f.String(), f.Pos()
	kind, rest, prefixed := strings.Cut(name, ":")
	if !prefixed {
		kind, rest = "table", name
	}
	switch rest = strings.TrimSpace(rest); kind {
	case "tag":
		return l.tagged(ident.From(rest), pos)
	case "page":
		return l.pageItems(rest, pos)
	case "table":
		if l.Tables.Get(rest) == nil && !prefixed && l.Page(rest) != nil {
			f.Errorf("unknown-table", "there is no table called %q", rest).Hintf("did you mean %q?", "page:"+rest)
		} else if !l.withdrawn(rest, pos) {
			if t := l.shownTable(rest, pos); t != nil {
				return []Item{{Table: t, Pos: pos}}
			}
		}
	default:
		f.Errorf("bad-value", "%q is not something that can be shown", name).Hintf(`name a table, or write "tag:NAME" or "page:NAME"`)
	}
	return nil
}

func (l *loader) tagged(tag string, pos diag.Pos) []Item {
	var items []Item
	var tags []string
	for _, t := range l.Shown() {
		if tags = append(tags, t.Tags...); slices.Contains(t.Tags, tag) {
			items = append(items, Item{Table: t, Tag: tag, Pos: pos})
		}
	}
	// House rules may remove every table of a tag that their base shows.
	if len(items) == 0 && !l.partial && pos.File.Layer == 0 {
		slices.Sort(tags)
		l.d.Errorf(pos, "unknown-tag", "no table has the tag %q", tag).Suggest(tag, slices.Compact(tags))
	}
	return items
}

func (l *loader) pageItems(name string, pos diag.Pos) []Item {
	id, section, _ := strings.Cut(name, "#")
	if l.Page(id) == nil {
		var items []Item
		for _, page := range l.within(id) {
			items = append(items, Item{Page: page, Pos: pos})
		}
		if len(items) > 0 && section == "" || l.wasRemoved("page", pageKey(id), pos) {
			return items
		}
	}
	page := l.findPage(id, pos)
	ok := page != nil
	if ok && section != "" {
		section, ok = l.anchor(page, section, pos)
	}
	if !ok {
		return nil
	}
	return []Item{{Page: page, Section: section, Pos: pos}}
}
