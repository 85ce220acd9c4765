// Package cards lays out a deck of cards.
package cards

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/present"
	"github.com/rulepress/rulepress/generator/internal/print/flow"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/print/text"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// cardMargin keeps words clear of a cut that strays.
const cardMargin = 12.0

// deck is a deck being set.
type deck struct {
	*press.Press
	*book.Deck
	edition          *present.Edition
	title, bookTitle doc.Text
	setter           *text.Setter
	face, back       *press.Template
	// size is that of text which has room, and bleed how far a card's artwork runs past its edge.
	size, bleed float64
}

// card is one piece of card. A long text takes several.
type card struct {
	face func() *frame.Frame
	back *frame.Frame
}

// Lay lays out a deck. It is nil after an error, and for a deck with no cards.
func Lay(ctx context.Context, p *press.Press, declared *book.Deck) *press.Document {
	errors := p.Diags.Errors()
	d := &deck{Press: p, Deck: declared, setter: p.SetterFor(declared.Theme), face: p.LoadTemplate(declared.Template)}
	d.edition = p.Edition.Worded(d.setter.Theme.Words)
	d.title, d.bookTitle = d.edition.Text(d.Title), d.edition.Text(d.Book.Title)
	// The type follows the card's size, to the half point.
	const smallest, largest, sideToSize = 8, 11.5, 21.5
	d.size = max(d.MinSize, math.Round(2*max(smallest, min(largest, math.Sqrt(d.Size.Width*d.Size.Height)/sideToSize)))/2)
	if d.Bleed {
		d.bleed = frame.Bleed
	}
	if d.Back != book.NoBack {
		d.back = p.LoadTemplate(book.Named{Name: "back.md"})
	}
	sheets, ok := d.imposition()
	ok = ok && d.face != nil && (d.back != nil || d.Back == book.NoBack)
	var cards []card
	for n := 0; n < len(d.Cards) && ok && ctx.Err() == nil; n++ {
		var more []card
		more, ok = d.card(n)
		cards = append(cards, more...)
	}
	if len(cards) == 0 {
		return nil
	}
	document := d.impose(sheets, cards)
	if p.Diags.Errors() > errors {
		return nil
	}
	return document
}

// card lays out the nth row, section or result. It reports false after an error that every card would repeat.
func (d *deck) card(n int) ([]card, bool) {
	source, g := d.edition.Card(d.Deck, n), press.Glossary{}
	fl := d.cardFlow(cmp.Or(source.Page, press.NoPage))
	fl.Headless = source.NamesEntry
	view := d.view(source, n, fl, g)
	blocks, ok := d.face.Run(view, g, hint(source))
	var back *frame.Frame
	if ok && d.back != nil {
		back, ok = d.drawBack(fl, view, g, hint(source))
	}
	if !ok {
		return nil, false
	}
	cards := d.faces(fl, blocks, doc.Join(" · ", source.Marks...), source.Pos)
	for i := range cards {
		cards[i].back = back
	}
	return cards, true
}

func (d *deck) cardFlow(page *book.Page) *flow.Flow {
	fl := d.Flow(d.setter, page, d.size)
	fl.Compact, fl.NoSources = true, d.Rulings == book.NoRulings
	return fl
}

// A card's measures, in ems of its type.
const (
	belowBand = 0.7
	// notesPitch is the distance between lines to write on, which are ruled if there is room for leastNotes.
	notesPitch, leastNotes = 1.65, 3
	leastLines             = 3
)

// faces sets blocks on one card in the largest type that holds them, or else on several. marks go at the foot.
func (d *deck) faces(fl *flow.Flow, blocks []doc.Block, marks doc.Text, pos diag.Pos) []card {
	title := &doc.Heading{}
	if len(blocks) > 0 {
		if heading, ok := blocks[0].(*doc.Heading); ok {
			title, blocks = heading, blocks[1:]
		}
	}
	// A story numbers the name's footnotes first, whatever its size.
	band := d.band(flow.NewStory(fl, d.Size.Width, d.Size.Height, 1).Mention(fl, title.Text), title)
	room := frame.Rect{X: cardMargin, Y: max(cardMargin, band.height+belowBand*d.size), W: d.Size.Width - 2*cardMargin}
	room.H = d.Size.Height - cardMargin - footHeight*d.footSize() - room.Y
	var pages []*flow.Page
	if room.H > leastLines*d.MinSize {
		pages = d.pour(fl, title.Text, blocks, room)
	}
	if room.H <= leastLines*d.MinSize || slices.ContainsFunc(pages, overfull) {
		d.Diags.Errorf(pos, "no-fit", "this does not fit on a card of %s, even in parts", d.Size).
			Hintf(`use a larger size, or name the card by a shorter column with name = "COLUMN"`)
		return nil
	}
	cards := make([]card, max(1, len(pages)))
	for i := range cards {
		note := marks
		if len(cards) > 1 {
			note = doc.Join(" · ", marks, d.setter.Theme.Words.Text("print.card", "n", i+1, "count", len(cards)))
		}
		foot := d.foot(note)
		cards[i].face = func() *frame.Frame {
			inner, used := frame.New(d.Size.Width, d.Size.Height), 0.0
			inner.Place(0, 0, band.words)
			if i < len(pages) {
				inner.Place(room.X, room.Y, pages[i].Frame())
				used = pages[i].Used
			}
			if pitch := notesPitch * d.size; room.H-used > leastNotes*pitch && i == len(cards)-1 {
				press.RuleForNotes(inner, frame.Rect{X: room.X, Y: room.Y + used, W: room.W, H: room.H - used - pitch}, pitch, d.setter)
			}
			inner.Place(0, 0, foot)
			return d.withBleed(inner, band.height)
		}
	}
	return cards
}

// pour returns blocks on as few cards as the least type allows, in the largest type that needs no more.
// Words are hyphenated only where that saves a card or buys larger type.
func (d *deck) pour(fl *flow.Flow, name doc.Text, blocks []doc.Block, room frame.Rect) []*flow.Page {
	const step = 0.25 // points
	at := func(steps int, hyphens bool) []*flow.Page {
		sized := *fl
		sized.Size, sized.Hyphenate = max(d.MinSize, d.size-step*float64(steps)), hyphens
		story := flow.NewStory(&sized, room.W, room.H, 1)
		story.Mention(&sized, name)
		story.Add(&sized, blocks)
		return story.Pages()
	}
	within := func(pages []*flow.Page, cards int) bool {
		return len(pages) <= cards && !slices.ContainsFunc(pages, overfull)
	}
	if pages := at(0, false); within(pages, 1) {
		return pages
	}
	tooLarge, fits := -1, int(math.Ceil((d.size-d.MinSize)/step))
	best := at(fits, true)
	for fits-tooLarge > 1 {
		steps := (tooLarge + fits) / 2
		if pages := at(steps, true); within(pages, len(best)) {
			best, fits = pages, steps
		} else {
			tooLarge = steps
		}
	}
	if plain := at(fits, false); within(plain, len(best)) {
		return plain
	}
	return best
}

func overfull(page *flow.Page) bool { return page.Overfull }
