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
	// Secrets shows what is for the referee alone.
	Secrets bool
}

// publication reads the keys that every publication has. The caller reads the rest and calls Done.
func (l *loader) publication(item *overlay.Item, what string) (Publication, *source.Section) {
	s := source.Read(item.Entry, l.d).Section(what)
	p := Publication{ID: item.ID, Pos: item.Changed.Or(item.Pos), Title: s.Key("title").Literal(), Paper: l.paper(s.Key("paper")), Theme: l.Theme}
	p.Secrets = s.Key("secrets").Bool(false)
	if theme := s.Key("theme"); theme.Given() {
		p.Theme = l.named(theme)
	}
	return p, s
}

// Item is one thing that a publication shows: a table, or a page or one section of it.
type Item struct {
	Table *table.Table
	// Chosen is set where not all of Table is shown, or not in its own way.
	Chosen *Selection
	Page   *Page
	// Section is the anchor of a heading of Page, or "" for all of it.
	Section string
	// Tag is the tag that brought the table in, if one did.
	Tag string
	Pos diag.Pos
}

// Selection returns what an item that is a table shows of it.
func (i Item) Selection() Selection {
	if i.Chosen != nil {
		return *i.Chosen
	}
	return Whole(i.Table)
}

// show reads a list of things to show. What is named twice stands where it is first named.
func (l *loader) show(f source.Field) []Item {
	var items []Item
	seen := map[Item]bool{}
	names := []source.Field{f}
	if !f.Is(source.String) {
		names = f.List()
	}
	for _, name := range names {
		for _, item := range l.items(name) {
			if key := (Item{Table: item.Table, Chosen: item.Chosen, Page: item.Page, Section: item.Section}); !seen[key] {
				seen[key], items = true, append(items, item)
			}
		}
	}
	return items
}

// items reads one name: "reactions", "table:reactions", "beasts#bog_hound", "tag:combat",
// "page:healing", "page:healing#rest" or "page:FOLDER"; or { table = "beasts", where = ... }.
// It gives nothing, and no error, for what a base names and house rules have removed.
func (l *loader) items(f source.Field) []Item {
	if f.Is(source.Table) {
		s := f.Section("a choice of rows")
		defer s.Done()
		return l.chosenItem(s)
	} else if !f.Want(source.String) {
		return nil
	}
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
		} else if id, row, hasRow := strings.Cut(rest, "#"); hasRow {
			return l.tableItem(id, pos, choice{row: doc.Attribute{Key: "row", Value: row, Pos: pos}})
		} else {
			return l.tableItem(rest, pos, choice{})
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
	if len(items) == 0 && !l.partial && !l.public && pos.File.Layer == 0 {
		slices.Sort(tags)
		l.d.Errorf(pos, "unknown-tag", "no table has the tag %q", tag).Suggest(tag, slices.Compact(tags))
	}
	return items
}

func (l *loader) pageItems(name string, pos diag.Pos) []Item {
	id, section, _ := strings.Cut(name, "#")
	if within := l.within(id); section == "" && len(within) > 0 && withoutExtension(id) == id {
		// A page that has the name of a folder opens that chapter.
		if page := l.Page(id); page != nil {
			within = append([]*Page{page}, within...)
		}
		items := make([]Item, len(within))
		for i, page := range within {
			items[i] = Item{Page: page, Pos: pos}
		}
		return items
	} else if l.Page(id) == nil && l.wasRemoved("page", pageKey(id), pos) {
		return nil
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
