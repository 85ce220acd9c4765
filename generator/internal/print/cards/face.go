package cards

import (
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/flow"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/print/text"
)

// bandInset is how far a band that does not bleed stays from a card's edge.
const bandInset = 7.0

// cardBand is the name at the top of a card, and how far down it reaches.
type cardBand struct {
	words  *frame.Frame
	height float64
}

// band sets a card's name on one line if it can shrink to that, and else on as few as it can.
func (d *deck) band(title doc.Text, heading *doc.Heading) cardBand {
	// In ems: the name's size and what it shrinks to before it takes a second line, and the key's.
	const nameSize, twoLineSize, keySize, keyGap, leastHeight = 1.4, 1.1, 0.9, 0.5, 1.7
	const leading, step = 1.1, 0.5
	look, width := d.setter.Theme, d.Size.Width-2*cardMargin
	words := frame.New(d.Size.Width, d.Size.Height)
	if len(title) == 0 && heading.Ref == "" {
		return cardBand{words: words}
	}
	ink := look.Accent
	if look.Bands {
		ink = look.BandInk
	}
	key := d.setter.Label(heading.Ref, heading.Pos, text.Style{Size: keySize * d.size, Emphasis: doc.Bold, Color: ink})
	keyRoom := min(key.Width(), width/3)
	if !key.Empty() {
		width -= keyRoom + keyGap*d.size
	}
	var name *text.Text
	for size := nameSize * d.size; ; size -= step {
		style := flow.TitleStyle(look, size)
		style.Color = ink
		name = d.setter.Shape(title, style)
		if lines := name.Count(width); lines <= 1 || size <= twoLineSize*d.size && lines <= 2 && name.MinWidth() <= width || size <= d.MinSize {
			break
		}
	}
	line := leading * name.Size()
	nameHeight, keyHeight := line*float64(name.Count(width)), text.Leading*key.Size()*float64(key.Count(keyRoom))
	top := cardMargin - 1
	height := max(nameHeight, keyHeight, leastHeight*d.size)
	name.Draw(words, cardMargin, top+(height-nameHeight)/2, width, line, doc.AlignLeft)
	key.Draw(words, d.Size.Width-cardMargin-keyRoom, top+(height-keyHeight)/2, keyRoom, text.Leading*key.Size(), doc.AlignRight)
	return cardBand{words, top + height + top - bandInset}
}

// The foot's height, and that of its rule above its baseline, in ems of its own type.
const footHeight, footRule = 1.6, 1.3

func (d *deck) footSize() float64 {
	const smallest, share = 5.5, 0.66
	return max(smallest, share*d.size)
}

// foot names the deck, and the book too if there is room. part, such as "1 of 2", may be nil.
func (d *deck) foot(part doc.Text) *frame.Frame {
	f, look := frame.New(d.Size.Width, d.Size.Height), d.setter.Theme
	style := text.Style{Size: d.footSize(), Color: look.Muted}
	baseline, room := f.H-cardMargin, f.W-2*cardMargin
	f.Rule(cardMargin, baseline-footRule*style.Size, room, look.Rule, look.Accent)
	right := d.setter.Shape(press.Listed(d.bookTitle), style)
	style.Emphasis, style.Caps, style.Track = doc.Bold, true, 0.05
	left := d.setter.Shape(press.Listed(d.title), style)
	if part != nil {
		right = press.Shortened(d.setter, part, text.Style{Size: style.Size, Emphasis: doc.Bold, Color: look.Ink}, room*2/3)
	}
	if both := left.Width()+style.Size+right.Width() <= room; both || part != nil {
		right.Put(f, f.W-cardMargin, baseline, doc.AlignRight)
		room -= right.Width() + style.Size
	}
	press.Shortened(d.setter, d.title, style, room).Put(f, cardMargin, baseline, doc.AlignLeft)
	return f
}

// withBleed puts a card's words on its artwork: a band of the given depth, which may be 0.
func (d *deck) withBleed(inner *frame.Frame, band float64) *frame.Frame {
	look := d.setter.Theme
	f := frame.New(inner.W+2*d.bleed, inner.H+2*d.bleed)
	box := frame.Rect{X: bandInset, Y: bandInset, W: inner.W - 2*bandInset, H: band - bandInset}
	if d.Bleed {
		box = frame.Rect{W: f.W, H: d.bleed + band}
	}
	if look.Paper != frame.White {
		f.Fill(frame.Rect{W: f.W, H: f.H}, look.Paper)
	}
	if band > 0 && look.Bands {
		f.Fill(box, look.Band)
	} else if band > 0 {
		f.Rule(d.bleed+cardMargin, box.Bottom()-look.Heavy, inner.W-2*cardMargin, look.Heavy, look.Accent)
	}
	f.Place(d.bleed, d.bleed, inner)
	return f
}

// drawBack reports false after an error.
func (d *deck) drawBack(fl *flow.Flow, view CardView, g press.Glossary, hint string) (*frame.Frame, bool) {
	blocks, ok := d.back.Run(view, g, hint)
	if !ok {
		return nil, false
	}
	face, fits := fl.Cover(blocks, d.Size.Width-2*cardMargin, d.Size.Height-2*cardMargin, d.Book.Dice.Die)
	if !fits {
		d.Diags.Errorf(d.Pos, "no-fit", "the back has more words than a card of %s can hold", d.Size).Hintf("shorten the deck's title, or use a larger size")
	}
	inner := frame.New(d.Size.Width, d.Size.Height)
	inner.Place(cardMargin, cardMargin, face)
	back := frame.New(inner.W+2*d.bleed, inner.H+2*d.bleed)
	back.Place(d.bleed, d.bleed, inner)
	return press.OnPaper(d.setter.Theme, back, d.bleed), fits
}
