package site

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

const (
	// linksPerPage is how long a list may be before it runs on to another page.
	linksPerPage = 200
	// linksOnFront is how many pages the front page lists.
	linksOnFront = 60
)

// group is a list of links under a heading. Its addresses start from the site's top folder.
type group struct {
	// anchor is made from the title if it is empty.
	title, anchor string
	// chapter, if set, is where the heading leads.
	chapter *page
	links   links
}

// split cuts groups into parts of at most size links. A group that is cut keeps its heading in each part.
func split(groups []group, size int) [][]group {
	parts, room := [][]group{nil}, size
	for _, g := range groups {
		for rest := g.links; len(rest) > 0; {
			if room == 0 || room < len(rest) && len(rest) <= size/4 {
				parts, room = append(parts, nil), size
			}
			taken := min(room, len(rest))
			g.links, rest, room = rest[:taken], rest[taken:], room-taken
			parts[len(parts)-1] = append(parts[len(parts)-1], g)
		}
	}
	return parts
}

// list makes first a list of groups, with further pages under it if they need them.
func (s *site) list(first *page, groups []group) {
	previous := first
	for n, part := range split(groups, linksPerPage) {
		p := first
		if n > 0 {
			p = s.runOn(first, previous, n)
		}
		previous = p
		p.write = func(w *writer, _ *pageView) { w.groups(part) }
	}
}

func (w *writer) groups(groups []group) {
	for _, g := range groups {
		view := groupView{Title: g.title, URL: w.href(g.chapter, ""), Links: slices.Clone(g.links)}
		for n := range view.Links {
			view.Links[n].URL = w.root + view.Links[n].URL
		}
		if g.title != "" {
			view.Anchor = w.once(cmp.Or(g.anchor, "list_"+ident.From(g.title)))
			w.contents.add(g.title, view.Anchor, false)
		}
		w.execute("links.html", &view)
	}
}

func linksTo(pages []*page) links {
	listed := make(links, len(pages))
	for n, p := range pages {
		listed[n] = link{Title: p.title, URL: p.address}
	}
	return listed
}

// pagesUnder lists the pages under a chapter: its own first, then a group for each chapter in it.
func pagesUnder(chapter *page, title string) []group {
	groups := []group{{title: title}}
	if chapter.parent != nil && title != "" {
		groups[0].chapter = chapter
	}
	for _, child := range chapter.children {
		if len(child.children) <= max(len(child.parts)-1, 0) { // it is no chapter, though it may have parts
			groups[0].links = append(groups[0].links, link{Title: child.title, URL: child.address})
		} else if groups[0].chapter == nil {
			groups = append(groups, pagesUnder(child, child.title)...)
		} else {
			groups = append(groups, pagesUnder(child, title+" › "+child.title)...)
		}
	}
	return groups
}

// tablesByTag lists each table under each of its tags, and last those that have none.
func (s *site) tablesByTag() []group {
	tagged := map[string]links{}
	for _, t := range s.book.Tables.All {
		home := s.homes[t.ID]
		if home == nil {
			continue
		}
		item := link{Title: s.book.Curl(t.Title).Plain(), URL: home.address + "#" + address(tableAnchor(t.ID)), Note: diceNote(t)}
		for _, tag := range t.Tags {
			tagged[tag] = append(tagged[tag], item)
		}
		if len(t.Tags) == 0 {
			tagged[""] = append(tagged[""], item)
		}
	}
	tags := slices.SortedFunc(maps.Keys(tagged), s.edition.Words.Compare)
	if len(tags) > 0 && tags[0] == "" {
		tags = append(tags[1:], "")
	}
	groups := make([]group, len(tags))
	for n, tag := range tags {
		if groups[n].links = s.sortedByTitle(tagged[tag]); tag != "" || n > 0 {
			groups[n].title = cmp.Or(s.edition.Words.Title(tag), s.say("site.other_tables"))
		}
	}
	return groups
}

// sortedByTitle keeps the order of links with the same title.
func (s *site) sortedByTitle(list links) links {
	keys, order := make([]string, len(list)), make([]int, len(list))
	parallel.For(len(list), func(n int) { keys[n], order[n] = s.edition.Words.SortKey(list[n].Title), n })
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(strings.Compare(keys[a], keys[b]), a-b) })
	sorted := make(links, len(list))
	for n, from := range order {
		sorted[n] = list[from]
	}
	return sorted
}

func diceNote(t *table.Table) string {
	if t.Roll == nil {
		return ""
	}
	return t.Roll.String()
}
