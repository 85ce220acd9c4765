package frame

// Bleed is how far artwork runs past a cut: an eighth of an inch.
const Bleed = 9.0

const (
	markGap    = 3.0
	markLength = 12.0
	markStroke = 0.3
	// sheetMargin is the rim of a sheet that a home printer leaves blank.
	sheetMargin = 9.0
)

// Imposition sets pieces of one size, such as panels or cards, on larger sheets.
type Imposition struct {
	SheetW, SheetH float64
	// W and H are a piece's size after cutting.
	W, H float64
	// Bleed is the rim around each piece that is cut away. Pieces without one touch.
	Bleed float64
	// Columns and Rows say how many pieces a sheet holds.
	Columns, Rows int
}

// Impose returns the arrangement that holds most pieces, turning the sheet if
// that holds more. It reports false if not even one piece fits.
func Impose(w, h, bleed, sheetW, sheetH float64) (Imposition, bool) {
	const rounding = 3.0 // two A5 are a millimetre off an A4
	count := func(room, size float64) int {
		// Prefer a margin to print in, unless the pieces tile the sheet exactly.
		if n := int((room + 0.25) / size); room-float64(n)*size < rounding || n == 1 {
			return n
		}
		return max(0, int((room-2*sheetMargin)/size))
	}
	var best Imposition
	for _, sheet := range [][2]float64{{sheetW, sheetH}, {sheetH, sheetW}} {
		im := Imposition{sheet[0], sheet[1], w, h, bleed, count(sheet[0], w+2*bleed), count(sheet[1], h+2*bleed)}
		if im.PerSheet() > best.PerSheet() {
			best = im
		}
	}
	return best, best.PerSheet() > 0
}

// PerSheet returns how many pieces a sheet holds.
func (im Imposition) PerSheet() int { return im.Columns * im.Rows }

// Slot returns where piece n of a sheet lies after cutting, counted in rows from 0.
func (im Imposition) Slot(n int) Rect {
	w, h := im.W+2*im.Bleed, im.H+2*im.Bleed
	left, top := (im.SheetW-w*float64(im.Columns))/2, (im.SheetH-h*float64(im.Rows))/2
	return Rect{left + im.Bleed + w*float64(n%im.Columns), top + im.Bleed + h*float64(n/im.Columns), im.W, im.H}
}

// Sheet returns one sheet with crop marks. Each piece is centred on its slot, so
// it may or may not include its bleed; a nil piece leaves its slot empty.
func (im Imposition) Sheet(pieces []*Frame) *Frame {
	sheet := New(im.SheetW, im.SheetH)
	for n, piece := range pieces {
		if slot := im.Slot(n); piece != nil {
			sheet.Place(slot.X+(slot.W-piece.W)/2, slot.Y+(slot.H-piece.H)/2, piece)
		}
	}
	if im.PerSheet() == 1 {
		sheet.Trim = im.Slot(0)
	}
	marks := New(im.SheetW, im.SheetH)
	first, last := im.Slot(0).Inset(-im.Bleed), im.Slot(im.PerSheet()-1).Inset(-im.Bleed)
	across, down := cuts(im.Columns, im.W, im.Bleed, first.X, im.SheetW), cuts(im.Rows, im.H, im.Bleed, first.Y, im.SheetH)
	for _, span := range markSpans(first.Y, last.Bottom(), im.SheetH) {
		for _, x := range across {
			marks.Line(x, span[0], x, span[1], markStroke, Color{})
		}
	}
	for _, span := range markSpans(first.X, last.Right(), im.SheetW) {
		for _, y := range down {
			marks.Line(span[0], y, span[1], y, markStroke, Color{})
		}
	}
	sheet.Place(0, 0, marks)
	return sheet
}

// Sheets returns as many sheets as the pieces need.
func (im Imposition) Sheets(pieces []*Frame) []*Frame {
	var sheets []*Frame
	for start := 0; start < len(pieces); start += im.PerSheet() {
		sheets = append(sheets, im.Sheet(pieces[start:min(start+im.PerSheet(), len(pieces))]))
	}
	return sheets
}

// cuts returns where the knife goes along one side, leaving out the sheet's own edges.
func cuts(count int, size, bleed, start, sheet float64) []float64 {
	var at []float64
	for n := range count {
		near := start + bleed + float64(n)*(size+2*bleed)
		for _, cut := range []float64{near, near + size} {
			if cut > 2 && cut < sheet-2 && (len(at) == 0 || cut-at[len(at)-1] > 0.01) {
				at = append(at, cut)
			}
		}
	}
	return at
}

// markSpans returns the stretches before and after the pieces that marks cover.
// Where the pieces reach the sheet's edge, marks lie in the pieces' own margin.
func markSpans(from, to, sheet float64) [2][2]float64 {
	if from < markGap+markLength/2 {
		return [2][2]float64{{0, markLength + markGap}, {sheet - markLength - markGap, sheet}}
	}
	return [2][2]float64{{max(0, from-markGap-markLength), from - markGap}, {to + markGap, min(sheet, to+markGap+markLength)}}
}
