package cards

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/print/text"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// imposition returns how the cards lie on a sheet. It reports false if not even one does.
func (d *deck) imposition() (frame.Imposition, bool) {
	sheet, width, what := d.PaperFor(d.Paper), d.Size.Width, "a card"
	if d.Back == book.FoldOver {
		width, what = 2*width, "an unfolded card"
	}
	im, ok := frame.Impose(width, d.Size.Height, d.bleed, sheet.Width, sheet.Height)
	if ok && d.Bleed {
		// Bleed that reaches the rim of a sheet, which a printer leaves blank, is no use.
		const rim = 14
		fit := func(count int, room, size float64) int { return max(1, min(count, int((room-2*rim)/(size+2*d.bleed)))) }
		im.Columns, im.Rows = fit(im.Columns, im.SheetW, im.W), fit(im.Rows, im.SheetH, im.H)
	}
	if !ok {
		if d.Bleed {
			what += " with bleed"
		}
		d.Diags.Errorf(d.SizePos, "no-fit", "%s is larger than its sheet: the card is %s and the paper is %s", what, d.Size, sheet).
			Hintf("use a smaller size or larger paper")
	}
	return im, ok
}

// mirrored returns a sheet's pieces as they lie when it is turned over from left to right.
func mirrored(pieces []*frame.Frame, im frame.Imposition) []*frame.Frame {
	backs := make([]*frame.Frame, im.PerSheet())
	copy(backs, pieces)
	for row := range slices.Chunk(backs, im.Columns) {
		slices.Reverse(row)
	}
	return backs
}

// impose sets the cards on sheets, each followed by its backs if they are printed in duplex.
func (d *deck) impose(im frame.Imposition, cards []card) *press.Document {
	margin := d.marginNote(im)
	if credit := d.Credit(); margin == nil && len(credit) > 0 {
		blocks := []doc.Block{&doc.Heading{Text: d.bookTitle}, &doc.Paragraph{Text: credit}}
		small := *d
		small.size = max(d.MinSize, 0.8*d.size)
		for _, last := range small.faces(d.cardFlow(press.NoPage), blocks, nil, d.Pos) {
			cards = append(cards, card{face: last.face})
		}
	}
	sheets, sides := slices.Collect(slices.Chunk(cards, im.PerSheet())), 1
	if d.Back == book.Duplex {
		sides = 2
	}
	return &press.Document{Count: sides * len(sheets), Info: d.Info(d.Title), Page: func(n int) *frame.Frame {
		var pieces []*frame.Frame
		if n%sides == 1 {
			for _, c := range sheets[n/sides] {
				pieces = append(pieces, c.back)
			}
			return im.Sheet(mirrored(pieces, im))
		}
		for _, c := range sheets[n/sides] {
			pieces = append(pieces, d.piece(c))
		}
		sheet := im.Sheet(pieces)
		if margin != nil {
			sheet.Add(*margin)
		}
		return sheet
	}}
}

// piece returns a card's face, beside its back if that folds over, with guides for the knife and the fold.
func (d *deck) piece(c card) *frame.Frame {
	face, look := c.face(), d.setter.Theme
	piece, guides := frame.New(face.W, face.H), frame.New(face.W, face.H)
	if d.Back == book.FoldOver {
		piece.W += d.Size.Width
		guides.W = piece.W
		fold := d.bleed + d.Size.Width
		// The band's bleed stops at the fold.
		for i := range face.Shapes {
			face.Shapes[i].W = min(face.Shapes[i].W, fold-face.Shapes[i].X)
		}
		guides.Shapes = append(guides.Shapes, frame.Shape{Kind: frame.Line, Rect: frame.Rect{X: fold, H: piece.H}, Stroke: look.Hairline, Dash: 3, Color: look.Faint})
	}
	if !d.Bleed {
		guides.Shapes = append(guides.Shapes, frame.Shape{Rect: frame.Rect{W: piece.W, H: piece.H}, Stroke: look.Hairline / 2, Color: look.Faint})
	}
	piece.Place(0, 0, face)
	if d.Back == book.FoldOver && c.back != nil {
		piece.Place(d.Size.Width, 0, c.back)
	}
	piece.Place(0, 0, guides) // last, or tinted paper would cover them
	return piece
}

// marginNote sets the credit, and how to print the backs, in the wider margin of
// a sheet, clear of the crop marks. It is nil if there is no room.
func (d *deck) marginNote(im frame.Imposition) *frame.Child {
	const marks, rim, size = 16.0, 12.5, 6.0
	note := d.Credit()
	if d.Back == book.Duplex {
		edge := "screen.long_edge"
		if im.SheetW > im.SheetH {
			edge = "screen.short_edge"
		}
		note = doc.Join(" ", d.setter.Theme.Words.Text(edge).With(doc.Bold), note)
	}
	shaped := d.setter.Shape(note, text.Style{Size: size, Color: d.setter.Theme.Muted})
	first := im.Slot(0).Inset(-im.Bleed)
	x, y := max(rim, first.X), max(rim, first.Y)
	length, depth, below := im.SheetH-2*y, first.X, first.Y >= first.X
	if below {
		length, depth = im.SheetW-2*x, first.Y
	}
	f := frame.New(length, 0)
	if f.H = shaped.Draw(f, 0, 0, length, text.Leading*size, doc.AlignLeft); f.H > depth-marks-rim {
		return nil
	}
	if below {
		return &frame.Child{X: x, Y: im.SheetH - depth + marks, Frame: f}
	}
	return &frame.Child{X: im.SheetW - depth + marks, Y: y, Frame: f, Turns: 3}
}
