package booklet

import (
	"cmp"

	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// leaf is one page of the booklet.
type leaf struct {
	kind leafKind
	setPage
	head runningHead
	// unmarked leaves out its anchors and bookmarks.
	unmarked bool
}

type leafKind uint8

const (
	textLeaf leafKind = iota
	frontLeaf
	backLeaf
	blankLeaf
	notesLeaf
)

// collate puts the pages in order, and notes where each anchor lies. The cover
// counts, so that printed numbers are those that a PDF reader shows.
func (b *booklet) collate() {
	b.leaves, b.folios.page = b.leaves[:0], make(map[string]int, len(b.folios.page))
	if b.Front != nil {
		b.leaves = append(b.leaves, leaf{kind: frontLeaf})
	}
	for _, r := range b.runs {
		if r.chapter && b.Chapters == book.RightPage && len(b.leaves)%2 == 1 {
			b.leaves = append(b.leaves, leaf{kind: blankLeaf})
		}
		for _, page := range r.pages {
			b.leaves = append(b.leaves, leaf{setPage: page})
			for _, mark := range page.marks {
				b.folios.page[mark.Anchor] = cmp.Or(b.folios.page[mark.Anchor], len(b.leaves))
			}
		}
	}
	if b.Back == nil && !b.Wrap {
		return
	}
	// The back is the last side of the last leaf, or of the last folded sheet.
	var back []leaf
	if !b.Wrap {
		back = []leaf{{kind: backLeaf}}
	}
	for count := len(b.leaves) + len(back); count%2 != 0 || b.Fold && count%sheetPages != 0; count++ {
		b.leaves = append(b.leaves, leaf{kind: notesLeaf})
	}
	b.leaves = append(b.leaves, back...)
}

// drawer returns a function that draws a page with some bleed.
func (b *booklet) drawer(bleed float64) func(number int, l leaf) *frame.Frame {
	whole := frame.Rect{W: b.sheet.Width + 2*bleed, H: b.sheet.Height + 2*bleed}
	trim := whole.Inset(bleed)
	ground := press.Ground(b.set.Theme, whole.W, whole.H, bleed)
	if ground != nil {
		ground.Shared = true
	}
	return func(number int, l leaf) *frame.Frame {
		page := frame.New(whole.W, whole.H)
		if bleed > 0 {
			page.Trim = trim
		}
		art, words := b.contentOf(number, l)
		if art != nil {
			page.Cover(whole, art)
		} else if ground != nil {
			page.Place(0, 0, ground)
		}
		page.Place(trim.X, trim.Y, words)
		return page
	}
}

// contentOf returns any picture that fills a page, and what stands on it.
func (b *booklet) contentOf(number int, l leaf) (*frame.Image, *frame.Frame) {
	page, room := frame.New(b.sheet.Width, b.sheet.Height), b.text
	if number%2 == 0 {
		room.X = page.W - room.Right()
	}
	switch l.kind {
	case frontLeaf:
		return b.first.art, b.first.words
	case backLeaf:
		return b.back.art, b.back.words
	case notesLeaf:
		b.drawHead(page, room, number, b.notesHead)
		press.RuleForNotes(page, room, notesPitch, b.set)
	case textLeaf:
		if l.plate == nil {
			b.drawHead(page, room, number, l.head)
		}
		text := l.text.Frame()
		if l.unmarked {
			text.Marks = nil
		}
		page.Place(room.X, room.Y, text)
		return l.plate, page
	case blankLeaf:
	}
	return nil, page
}

// notesPitch is the distance between lines to write on.
const notesPitch = 18
