package site

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// tablesPerPage is how many tables that no page embeds share a page.
const tablesPerPage = 24

const downloadsAnchor = "_downloads"

// show puts a document on first, and on further pages after it if it is too long for one.
func (s *site) show(first *page, source *book.Page) {
	if source.ID != "" {
		s.byPage[source.ID] = first
	}
	parts, p := s.cut(source, first.digest), first
	for n, part := range parts {
		if n > 0 {
			p = s.runOn(first, p, n)
		}
		s.hold(p, source, part)
		p.write = func(w *writer, view *pageView) { w.document(view, source, part) }
		if len(parts) > 1 {
			s.noteAsPart(p, first, part)
		}
	}
}

func (s *site) noteAsPart(p, first *page, blocks []doc.Block) {
	if first.moved == nil {
		first.moved = map[string]*page{}
	}
	first.parts = append(first.parts, p)
	p.label = cmp.Or(s.reach(blocks), s.say("site.part_alone", "number", len(first.parts)))
	doc.Walk(blocks, func(block doc.Block) {
		if heading, ok := block.(*doc.Heading); ok {
			first.moved[heading.Anchor] = p
		}
	})
}

// hold notes what p shows of a document.
func (s *site) hold(p *page, source *book.Page, blocks []doc.Block) {
	isHome := func(t *table.Table) bool { return source.ID == "" || s.book.Home(t) == source }
	s.holdTables(p, blocks, isHome)
	doc.Walk(blocks, func(block doc.Block) {
		if embed, ok := block.(*doc.Embed); ok && !p.digest {
			s.holdEntries(p, embed)
		}
	})
}

// holdTables notes the tables that blocks show whole on p, and makes it the home of those that have none, if it may be.
func (s *site) holdTables(p *page, blocks []doc.Block, mayBeHome func(*table.Table) bool) {
	doc.Walk(blocks, func(block doc.Block) {
		embed, ok := block.(*doc.Embed)
		if !ok || !s.isWhole(s.book, embed) {
			return
		}
		rows := s.selectionIn(s.book, embed)
		if p.holds == nil {
			p.holds = map[string]bool{}
		}
		if p.holds[rows.Table.ID] = true; !mayBeHome(rows.Table) {
			return
		}
		s.homes[rows.Table.ID] = cmp.Or(s.homes[rows.Table.ID], p)
		if !rows.Complete() {
			for _, row := range rows.Rows {
				s.rowPages[row] = cmp.Or(s.rowPages[row], p)
			}
		}
	})
}

// document writes one part of a Markdown page. The first has its opening heading as the page's own.
func (w *writer) document(view *pageView, source *book.Page, blocks []doc.Block) {
	w.partLinks()
	w.listLinks()
	w.withFootnotes(source.Doc.Footnotes, func() {
		if h := source.Heading; h != nil && w.page.whole == nil {
			view.Heading, view.Anchor, view.Ref = w.labelHTML(w.breakable(h.Text)), h.Anchor, h.Ref
			view.Heading += w.capture(func() { w.changeMark(cmp.Or(source.Change, h.Change)) })
			w.contents.section = h.Text.Plain()
		}
		w.blocks(blocks)
	})
	pages := slices.DeleteFunc(slices.Clone(w.page.children), func(child *page) bool { return child.whole != nil })
	if len(pages) > 0 && w.page != w.front {
		w.groups(split([]group{{title: w.say("site.in_this_chapter"), links: linksTo(pages)}}, linksPerPage)[0])
	}
}

// layFront gives the front page the book's index.md, if it has one, and after that the contents and the downloads.
func (s *site) layFront(downloads []Download) {
	s.front = s.read(s.add(nil, book.FrontPage, s.bookView.Title, frontPage))
	for _, source := range s.book.Pages {
		if source.ID != book.FrontPage {
			s.paths[source] = s.claim(source.ID, ".html")
		}
	}
	s.front.write = func(*writer, *pageView) {}
	if source := s.book.Page(book.FrontPage); source != nil {
		s.show(s.front, source)
	}
	document := s.front.write
	s.front.write = func(w *writer, view *pageView) {
		view.Subtitle = w.labelHTML(w.edition.Text(w.book.Subtitle))
		document(w, view)
		w.frontLists(downloads)
	}
}

func (w *writer) frontLists(downloads []Download) {
	title := w.say("print.contents")
	groups := pagesUnder(w.front, title)
	if w.allPages != nil {
		first := linksTo(w.front.children[:min(len(w.front.children), menuReach)])
		groups = []group{{title: title, links: append(first, link{Title: w.say("site.all_pages"), URL: w.allPages.address})}}
	}
	files := group{title: w.say("site.downloads"), anchor: downloadsAnchor}
	for _, download := range downloads {
		files.links = append(files.links, link{Title: download.Title, Note: download.Note, URL: address(DownloadFolder + download.Name)})
	}
	groups = append(groups, group{title: w.say("site.at_the_table"), links: linksTo(w.tools.children)}, files)
	w.groups(slices.DeleteFunc(groups, func(g group) bool { return len(g.links) == 0 }))
}

// layLooseTables gives a page to the tables that have no home: one for each first tag, or else for each file.
func (s *site) layLooseTables() {
	var titles []string
	loose := map[string][]doc.Block{}
	for _, t := range s.book.Shown() {
		if s.homes[t.ID] != nil {
			continue
		}
		title := s.topicOf(t)
		if loose[title] == nil {
			titles = append(titles, title)
		}
		loose[title] = append(loose[title], &doc.Embed{Table: t.ID})
	}
	chapter := s.front
	if len(s.front.children) > 0 && len(titles) > 1 {
		title := s.say("print.tables")
		if len(s.homes) > 0 {
			title = s.say("site.more_tables")
		}
		chapter = s.read(s.add(s.front, "tables/index", title, listingPage))
		defer func() { s.list(chapter, []group{{links: linksTo(chapter.children)}}) }()
	}
	for _, title := range titles {
		for n, embeds := range slices.Collect(slices.Chunk(loose[title], tablesPerPage)) {
			part := title
			if n > 0 {
				part = s.say("site.part", "title", title, "number", n+1)
			}
			p := s.read(s.add(chapter, "tables/"+fileName(ident.Anchor(part)), part, prosePage))
			s.show(p, &book.Page{Doc: &doc.Document{Blocks: embeds}})
		}
	}
}

func (s *site) topicOf(t *table.Table) string {
	if len(t.Tags) > 0 {
		return s.edition.Words.Title(t.Tags[0])
	}
	if file := path.Base(t.Pos.Name()); file != book.Manifest && t.Pos.Known() {
		return s.folderTitle(strings.TrimSuffix(file, path.Ext(file)))
	}
	return s.say("print.tables")
}
