package sheet

import (
	"cmp"
	"math"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/table"
	"github.com/rulepress/rulepress/generator/internal/print/text"
	"github.com/rulepress/rulepress/generator/internal/rules/recipe"
)

// layers are the two frames that a box is drawn in. The form holds what is
// much the same on every sheet, so that a pack can store it once; the ink holds the rest.
type layers struct{ form, ink *frame.Frame }

// strip is a part of a box that runs its whole width and is never split.
type strip struct {
	height float64
	// give is how much taller it may be drawn.
	give float64
	// keep holds it on the page of the strip after it.
	keep bool
	draw func(to layers, r frame.Rect)
}

// box is a box, measured at its width.
type box struct {
	*recipe.Box
	pen      *pen
	x, width float64
	// head is repeated wherever the box continues.
	head, body []strip
	// spare is the least number of lines to write on.
	spare int
	// earlier is how many items of a list stand on earlier pages, and listed how many lines come before the spare ones.
	earlier, listed int
	// table holds the columns of a Table box.
	table *table.Fitted
	// drawings is shared by the copies of a box that comes again, and is nil for any other.
	drawings *[]drawing
}

// The least width of one field, tile, stat and die face, where the author does not say how many stand across.
const fieldWidth, tileWidth, statWidth, faceWidth = 66, 52, 38, 40

func (p *pen) box(from *recipe.Box, x, width float64, mostSpare, earlier int) *box {
	from = withSlots(from)
	b := &box{Box: from, pen: p, x: x, width: width, earlier: earlier}
	b.limitSpare(mostSpare)
	if len(b.Title) > 0 || len(b.Note) > 0 {
		b.head = append(b.head, b.heading(b.Note))
	}
	if from.Style == recipe.Table || from.Style == recipe.List {
		b.body = make([]strip, 0, len(from.Rows)+len(from.Paragraphs))
	}
	switch b.Style {
	case recipe.Fields:
		b.figures(b.fields, fieldWidth)
	case recipe.Tiles:
		b.figures(b.tiles, tileWidth)
	case recipe.Stats:
		b.figures(b.stats, statWidth)
	case recipe.Pips:
		b.figures(b.pips, faceWidth)
	case recipe.Table:
		b.tableRows()
	case recipe.List:
		b.list()
	case recipe.Picture:
		b.picture()
	}
	b.paragraphs()
	b.ticks()
	return b
}

// withSlots returns a list's counted lines as empty items, so that there are just so many, however many stand across.
func withSlots(from *recipe.Box) *recipe.Box {
	if !from.Counted || from.Style != recipe.List || from.Lines == 0 || len(from.Paragraphs)+from.Ticks+len(from.Label) > 0 {
		return from
	}
	slots := *from
	slots.Rows, slots.Lines = slices.Concat(from.Rows, slices.Repeat([][]doc.Text{{nil, nil}}, from.Lines)), 0
	return &slots
}

// limitSpare gives the box the spare lines that it asks for, up to a number. One with nothing else in it gets twice that.
func (b *box) limitSpare(most int) {
	switch b.spare = b.Lines; {
	case b.Counted:
	case len(b.Rows) > 0 || len(b.Paragraphs) > 0 || b.Ticks > 0:
		b.spare = min(b.spare, most)
	default:
		b.spare = min(b.spare, max(2, 2*most))
	}
	if len(b.Label) > 0 {
		b.spare = max(b.spare, 1)
	}
}

// margin is the room inside a box's sides.
func (b *box) margin() float64 {
	if b.Band {
		return inset
	}
	return 0
}

// heading is the title, with a note at its right that takes half of the width at most.
func (b *box) heading(noteText doc.Text) strip {
	const ruleWeight = 0.75 // of the theme's heavy one
	p, room := b.pen, b.width-2*b.margin()
	titleRole, noteRole, size, least := asHeading, asNote, headingSize, b.pen.pitch
	if b.Band {
		titleRole, noteRole, size, least = asBandTitle, asBandNote, bandTitleSize, bandHeight
	}
	note := p.set(noteText, noteRole, p.noteSize())
	mostForTitle := max(room/2, room-note.Width()-apart-2)
	title := p.fit(b.Title, titleRole, size, p.small(), mostForTitle)
	titleRoom := min(title.Width()+hair, room)
	if !note.Empty() {
		titleRoom = min(titleRoom, mostForTitle)
	}
	noteRoom := max(1, room-titleRoom-apart)
	note = p.fit(noteText, noteRole, note.Size(), p.noteSize()-1, noteRoom)
	tall := max(wrappedHeight(title, titleRoom), wrappedHeight(note, noteRoom))
	return strip{height: max(least, tall+bandPadding), keep: true, draw: func(to layers, r frame.Rect) {
		if b.Band {
			p.band(to.form, r)
		} else {
			weight := ruleWeight * p.Theme.Heavy
			to.form.Rule(r.X, r.Bottom()-weight/2, r.W, weight, p.Theme.Accent)
			r.Y, r.H = r.Bottom()-tall-bandPadding, tall+bandPadding/2
		}
		centre(to.form, title, frame.Rect{X: b.margin(), Y: r.Y, W: titleRoom, H: r.H}, doc.AlignLeft)
		centre(to.ink, note, frame.Rect{X: r.W - b.margin() - noteRoom, Y: r.Y, W: noteRoom, H: r.H}, doc.AlignRight)
	}}
}

func (b *box) paragraphs() {
	const line, air, between = 1.22 * paragraphSize, 3.5, 2.5
	p := b.pen
	for i, paragraph := range b.Paragraphs {
		lines := p.set(paragraph, asBody, paragraphSize).Wrap(max(1, b.width-2*b.margin()))
		for n := range lines {
			above, below := 0.0, 0.0
			if n == 0 && i == 0 {
				above = air
			} else if n == 0 {
				above = between
			}
			if n == len(lines)-1 && i == len(b.Paragraphs)-1 {
				below = air
			}
			divides := n == 0 && i == 0 && b.Band && len(b.body) > 0
			b.body = append(b.body, strip{height: above + line + below, draw: func(to layers, r frame.Rect) {
				if divides {
					p.hairline(to.form, 0, r.Y, r.W)
				}
				lines[n].Draw(to.ink, b.margin(), r.Y+above+text.Baseline(paragraphSize, line))
			}})
		}
	}
}

// picture is a portrait or a logo, or a frame to draw one in. It grows to the height of its neighbours.
func (b *box) picture() {
	const usualHeight, endless = 96.0, 1000.0
	p, height, above := b.pen, b.Height, b.margin()
	if len(b.head) > 0 {
		above = inset
	}
	var image *frame.Image
	if b.Picture != "" {
		image = p.image(b.Picture, b.Pos)
	}
	if height == 0 && image != nil {
		height = image.Fit(frame.Rect{W: b.width - 2*b.margin(), H: usualHeight}).H
	}
	b.body = append(b.body, strip{height: above + cmp.Or(height, usualHeight) + b.margin(), give: endless, draw: func(to layers, r frame.Rect) {
		room := frame.Rect{X: b.margin(), Y: r.Y + above, W: r.W - 2*b.margin(), H: r.H - above - b.margin()}
		if image != nil {
			fitted := image.Fit(room)
			fitted.Y = room.Y
			to.ink.Picture(fitted, image)
		} else if !b.Band {
			to.form.Outline(room, p.hairlineWeight(), p.Theme.Faint)
		}
	}})
}

// tickSteps are the distances from one tick box to the next, of which the largest that suits is taken.
var tickSteps = []float64{15, 13.75, usualTickStep, 10.25, 8}

const usualTickStep = 12.5

// ticks adds rows of tick boxes in fives. Very many are drawn smaller.
func (b *box) ticks() {
	// In steps: a box's side, the gap after a five, and so the width of a five with that gap and without.
	const side, fiveGap, five, lastFive = 0.8, 0.5, 5 + 0.5, 4 + 0.8
	const tallest, indent = 42, 2
	if b.Ticks == 0 {
		return
	}
	p, left := b.pen, b.margin()+indent
	room := b.width - 2*left
	across := func(step float64) int { return 5 * max(1, int((room+(five-lastFive)*step)/(five*step))) }
	rows := func(step float64) int { return (b.Ticks + across(step) - 1) / across(step) }
	var step float64
	for _, step = range tickSteps {
		if rows(step) <= rows(usualTickStep) && float64(rows(step))*step <= tallest {
			break
		}
	}
	step = max(hair, min(step, room/lastFive))
	perRow, divides := across(step), b.Band && len(b.body) > 0
	for done := 0; done < b.Ticks; done += perRow {
		above, below := 0.0, 0.0
		if done == 0 {
			above = inset
		}
		if done+perRow >= b.Ticks {
			below = inset - (1-side)*step
		}
		b.body = append(b.body, strip{height: above + step + below, draw: func(to layers, r frame.Rect) {
			if divides && done == 0 {
				p.hairline(to.form, 0, r.Y, r.W)
			}
			for i := range min(perRow, b.Ticks-done) {
				p.tickBox(to, left+step*(float64(i)+fiveGap*float64(i/5)), r.Y+above, side*step, b.Title)
			}
		}})
	}
}

func totalHeight(strips []strip) float64 {
	height := 0.0
	for i := range strips {
		height += strips[i].height
	}
	return height
}

func (b *box) height() float64 {
	return totalHeight(b.head) + totalHeight(b.body) + float64(b.spare)*b.pen.pitch
}

// linesFollowRows reports whether nothing stands between a box's rows and its spare lines.
func (b *box) linesFollowRows() bool { return len(b.Paragraphs) == 0 && b.Ticks == 0 }

// ruled reports whether room that the box does not need becomes lines to write on.
func (b *box) ruled() bool {
	return b.Lines > 0 || b.Style == recipe.List && b.linesFollowRows() || b.Style == recipe.Table && (!b.Band || b.HasHeads())
}

// inkTexts guesses how many texts the box writes in ink.
func (b *box) inkTexts() int {
	perRow := max(1, len(b.Columns))
	if b.Style == recipe.Tiles {
		perRow = 2
	}
	if b.Style == recipe.Pips {
		perRow = 0
	}
	return perRow*len(b.Rows) + len(b.Columns) + 2*len(b.Paragraphs) + 1
}

// draw returns the box's layers at a height of at least its own.
func (b *box) draw(height float64) layers {
	to := layers{b.pen.scratch(b.width, height), frame.New(b.width, height)}
	to.ink.Texts = make([]frame.Text, 0, b.inkTexts())
	extra, give := height-b.height(), 0.0
	for i := range b.body {
		give += b.body[i].give
	}
	lines := b.spare
	if b.ruled() && (b.Style != recipe.Stats || extra > give) {
		more := math.Floor(extra/b.pen.pitch + hair)
		lines, extra = lines+int(more), max(0, extra-more*b.pen.pitch)
	}
	stretch := 0.0
	if give > 0 {
		stretch = min(1, extra/give)
	}
	y := 0.0
	for _, strips := range [][]strip{b.head, b.body} {
		for _, s := range strips {
			h := s.height + stretch*s.give
			s.draw(to, frame.Rect{Y: y, W: b.width, H: h})
			y += h
		}
	}
	if !b.Band && len(b.Paragraphs) > 0 { // counted up from the foot, its lines are level with its neighbours'
		y = max(y, height-float64(lines)*b.pen.pitch)
	}
	b.spareLines(to, y, height, lines)
	if b.Band {
		b.pen.border(to.form, frame.Rect{W: b.width, H: height})
	}
	return to
}
