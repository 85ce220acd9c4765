package site

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// A page that would pass wholePageBytes is cut into parts of partBytes, which keeps each under 400 KB.
// One that Rulepress writes grows with the book, and is cut sooner.
const (
	wholePageBytes = 300_000
	partBytes      = 200_000
	digestBytes    = 60_000
)

// slice is some of the rows of an embed that is too long for one page.
type slice struct {
	book.Selection
	of *doc.Embed
}

// selectionIn returns what an embed shows in one edition's book.
func (s *site) selectionIn(b *book.Book, embed *doc.Embed) book.Selection {
	if part, ok := s.slices[embed]; ok {
		return part.Selection
	}
	return b.Embedded(embed)
}

// isWhole reports whether an embed, or the one that it was cut from, shows all of an ordinary table.
func (s *site) isWhole(b *book.Book, embed *doc.Embed) bool {
	if part, ok := s.slices[embed]; ok {
		embed = part.of
	}
	rows := b.Embedded(embed)
	return rows.Table != nil && !rows.Table.Hidden && !rows.Table.Entries && rows.Complete() && len(rows.Hide) == 0
}

// cutter shares blocks among parts.
type cutter struct {
	scale
	room  int
	parts [][]doc.Block
	// used is the size of the last part.
	used int
}

// weighPages estimates the size of each of the book's pages, on every core.
func (s *site) weighPages() {
	pages := s.book.Pages
	sizes := make([]int, len(pages))
	parallel.For(len(pages), func(n int) { sizes[n] = s.weigh(pages[n]) })
	s.sizes = make(map[*book.Page]int, len(pages))
	for n, page := range pages {
		s.sizes[page] = sizes[n]
	}
}

func (s *site) weigh(page *book.Page) int { return scale{s, page.Doc.Footnotes}.blocks(body(page)) }

// body returns a page's blocks without the heading that is its title.
func body(page *book.Page) []doc.Block {
	if page.Heading != nil {
		return page.Doc.Blocks[1:]
	}
	return page.Doc.Blocks
}

// cut returns the blocks of each part of a page.
func (s *site) cut(page *book.Page, digest bool) [][]doc.Block {
	c := cutter{scale: scale{s, page.Doc.Footnotes}, room: partBytes, parts: [][]doc.Block{nil}}
	total, weighed := s.sizes[page]
	if !weighed {
		total = s.weigh(page)
	}
	blocks, most := body(page), wholePageBytes
	if digest {
		c.room, most = digestBytes, digestBytes
	}
	if total <= most {
		return [][]doc.Block{blocks}
	}
	for _, block := range blocks {
		c.pour(block)
	}
	return c.parts
}

// pour adds a block, in pieces if it is too long for a part of its own.
func (c *cutter) pour(block doc.Block) {
	if size := c.blocks([]doc.Block{block}); size <= c.room {
		c.add(block, size)
		return
	}
	switch b := block.(type) {
	case *doc.Grid:
		pourRuns(c, b.Rows, c.cells, func(from, to int) doc.Block {
			piece := *b
			if piece.Rows = b.Rows[from:to]; b.Changes != nil {
				piece.Changes = b.Changes[from:to]
			}
			return &piece
		})
	case *doc.List:
		pourRuns(c, b.Items, func(item doc.Item) int { return c.blocks(item.Blocks) }, func(from, to int) doc.Block {
			return &doc.List{Ordered: b.Ordered, Start: b.Start + from, Items: b.Items[from:to]}
		})
	case *doc.Quote:
		pourRuns(c, b.Blocks, func(inner doc.Block) int { return c.blocks([]doc.Block{inner}) }, func(from, to int) doc.Block {
			return &doc.Quote{Callout: b.Callout, Title: b.Title, Blocks: b.Blocks[from:to]}
		})
	case *doc.Embed:
		c.pourRows(b)
	case *doc.Heading, *doc.Paragraph, *doc.Verbatim, *doc.Image, *doc.Rule, *doc.Break, *doc.Generated:
		c.add(block, c.room)
	}
}

func (c *cutter) pourRows(embed *doc.Embed) {
	all := c.book.Embedded(embed)
	if all.Table.Group >= 0 {
		all.Rows = slices.Concat(all.Table.Groups(all.Rows)...)
	}
	pourRuns(c, all.Rows, func(row *table.Row) int { return c.row(all, row) }, func(from, to int) doc.Block {
		piece, rows := *embed, all
		rows.Rows = all.Rows[from:to]
		c.slices[&piece] = slice{rows, embed}
		return &piece
	})
}

// pourRuns fills parts with runs of a block's items. piece makes a block of one run.
func pourRuns[T any](c *cutter, items []T, size func(T) int, piece func(from, to int) doc.Block) {
	from, run, room := 0, 0, c.room-c.used
	for n, item := range items {
		more := size(item)
		if n > from && run+more > room {
			c.add(piece(from, n), run)
			from, run, room = n, 0, c.room
		}
		run += more
	}
	c.add(piece(from, len(items)), run)
}

// add starts a new part where the last is full. A new section is the best place for one, and straight after its heading the worst.
func (c *cutter) add(block doc.Block, size int) {
	last := len(c.parts) - 1
	if c.used+size > c.room || isHeading(block) && c.used > c.room*3/4 {
		end := len(c.parts[last])
		for end > 0 && isHeading(c.parts[last][end-1]) {
			end--
		}
		if headings := slices.Clone(c.parts[last][end:]); end > 0 {
			c.parts[last] = c.parts[last][:end]
			c.parts, c.used = append(c.parts, headings), c.blocks(headings)
			last++
		} else if c.used > c.room {
			c.parts, c.used = append(c.parts, nil), 0
			last++
		}
	}
	c.parts[last] = append(c.parts[last], block)
	c.used += size
}

func isHeading(block doc.Block) bool {
	_, ok := block.(*doc.Heading)
	return ok
}

// runOn adds part n, counted from 0, of what starts on first. It follows previous in the reading order.
func (s *site) runOn(first, previous *page, n int) *page {
	name := strings.TrimSuffix(first.path, ".html") + "-" + strconv.Itoa(n+1)
	kind := first.kind
	if kind == frontPage {
		kind = prosePage
	}
	p := s.add(first, name, s.say("site.part", "title", first.title, "number", n+1), kind)
	p.whole, p.digest, p.unsearched = first, first.digest, first.unsearched
	p.previous, previous.next = previous, p
	if s.last == previous {
		s.last = p
	}
	return p
}

// reach names what a part starts and ends with: "Aboleth – Bandit". It is "" if the part has no names.
func (s *site) reach(blocks []doc.Block) string {
	var headings [deepestHeading + 1][]string
	var entries []string
	for _, block := range blocks {
		if heading, ok := block.(*doc.Heading); ok {
			headings[heading.Level] = append(headings[heading.Level], heading.Text.Plain())
		} else if embed, ok := block.(*doc.Embed); ok {
			if rows := s.selectionIn(s.book, embed); rows.Entries && len(rows.Rows) > 0 {
				entries = append(entries, rows.Rows[0].Name(), rows.Rows[len(rows.Rows)-1].Name())
			}
		}
	}
	names := entries
	if level := slices.IndexFunc(headings[:], func(titles []string) bool { return len(titles) > 1 }); level >= 0 {
		names = headings[level]
	}
	if len(names) == 0 {
		return ""
	}
	return strings.Join(slices.Compact([]string{names[0], names[len(names)-1]}), " – ")
}

// partLinks writes the way to each part of the page, if it has several.
func (w *writer) partLinks() {
	first := w.page
	if first.whole != nil {
		first = first.whole
	}
	if len(first.parts) < 2 || len(first.parts) > menuReach {
		return
	}
	list := make(links, len(first.parts))
	for n, part := range first.parts {
		list[n] = link{Title: part.label, URL: w.href(part, ""), Current: part == w.page}
	}
	w.raw(`<nav class="parts"`)
	w.attribute("aria-label", w.say("site.parts"))
	w.raw(">")
	list.write(&w.markup)
	w.raw("</nav>\n")
}
