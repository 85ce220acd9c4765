package book

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// placement records where a book's pages and entries show its tables and rows.
type placement struct {
	selections map[*doc.Embed]Selection
	homes      map[*table.Table]*Page
	rowHomes   map[*table.Row]*Page
	// nested holds what each entry embeds, and hosts the first entry that embeds each table whole.
	nested map[*table.Row][]*doc.Embed
	hosts  map[*table.Table]*table.Row
}

func newPlacement() placement {
	return placement{
		selections: map[*doc.Embed]Selection{}, homes: map[*table.Table]*Page{}, rowHomes: map[*table.Row]*Page{},
		nested: map[*table.Row][]*doc.Embed{}, hosts: map[*table.Table]*table.Row{},
	}
}

// Embedded returns what an embed shows. Its Table is nil if the book has none of that name.
func (b *Book) Embedded(e *doc.Embed) Selection {
	if s, ok := b.selections[e]; ok {
		return s
	} else if t := b.Tables.Get(e.Table); t != nil {
		return Whole(t)
	}
	return Selection{}
}

// Home returns the first authored page that shows all of a table, or nil.
func (b *Book) Home(t *table.Table) *Page { return b.homes[t] }

// RowHome returns the first authored page that shows a row, or nil. An entry's is one that shows it as a block.
func (b *Book) RowHome(row *table.Row) *Page {
	if page := b.rowHomes[row]; page != nil {
		return page
	}
	return b.homes[row.Table]
}

// Unplaced returns what no page and no entry shows: whole tables, or the rest of their rows.
func (b *Book) Unplaced() []Item {
	var items []Item
	for _, t := range b.Shown() {
		if b.homes[t] != nil || b.hosts[t] != nil {
			continue
		}
		item, rest := Item{Table: t, Pos: t.Pos}, Whole(t)
		rest.Rows = slices.DeleteFunc(slices.Clone(t.Rows), func(row *table.Row) bool { return b.rowHomes[row] != nil })
		if len(rest.Rows) == 0 {
			continue
		} else if t.Entries && !rest.Complete() {
			item.Chosen = &rest
		}
		items = append(items, item)
	}
	return items
}

// place works out what an embed shows, and reports whether it can be shown.
func (l *loader) place(in holder, e *doc.Embed) bool {
	t := l.shownTable(e.Table, e.Pos)
	if t == nil {
		return false
	}
	s, ok := l.choose(t, choiceOf(e))
	if e.Table, l.selections[e] = t.ID, s; !ok {
		return false
	}
	if in.entry != nil {
		l.nested[in.entry] = append(l.nested[in.entry], e)
	} else if in.page.Generated == Authored {
		l.settle(in.page, e)
	}
	return true
}

// settle makes a page the home of what an embed on it shows, where that has none.
func (l *loader) settle(page *Page, e *doc.Embed) {
	s := l.selections[e]
	// A list of entries as a grid is no home to them: it leaves out their text.
	isHome := s.Entries == s.Table.Entries || !slices.ContainsFunc(s.Table.Columns, func(c table.Column) bool { return c.Prose })
	isHome = isHome && len(s.Hide) == 0
	if isHome && l.homes[s.Table] == nil && s.Complete() && !e.Row.Given() {
		l.homes[s.Table] = page
		return
	}
	for _, row := range s.Rows {
		if l.RowHome(row) != nil || !isHome {
			l.showAgain(row, e.Pos)
		} else {
			l.rowHomes[row] = page
		}
		for _, inner := range l.nested[row] {
			for _, innerRow := range l.selections[inner].Rows {
				l.showAgain(innerRow, e.Pos)
			}
		}
	}
}

// placeNested gives the tables inside entries the homes of those entries, and checks that entries lie only one deep.
func (l *loader) placeNested() {
	for _, t := range l.Shown() {
		for _, row := range t.Rows {
			for _, e := range l.nested[row] {
				l.placeInside(row, e)
			}
		}
	}
}

func (l *loader) placeInside(host *table.Row, e *doc.Embed) {
	s := l.selections[e]
	for _, row := range s.Rows {
		if s.Entries && slices.ContainsFunc(l.nested[row], func(inner *doc.Embed) bool { return l.selections[inner].Entries }) {
			l.d.Errorf(e.Pos, "limit", "%q holds entries of its own, so it cannot stand inside another", row.Name()).
				Hintf("link to it with [words](table:%s#%s)", row.Table.ID, row.ID())
			return
		}
		if l.hosts[s.Table] != nil {
			l.showAgain(row, e.Pos)
		}
	}
	if l.hosts[s.Table] == nil && s.Complete() && s.Table != host.Table {
		l.hosts[s.Table] = host
		if l.homes[s.Table] == nil && l.RowHome(host) != nil {
			l.homes[s.Table] = l.RowHome(host)
		}
	}
}
