package table

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/print/text"
)

// HeadSize is that of a column's head, in ems of the body type.
const HeadSize = 0.75

// A table's measures, in ems of its body type.
const (
	bandHeight  = 1.6
	bandTrack   = 0.03
	rowPadding  = 0.28
	cellInset   = 0.5
	columnGap   = 0.7
	matrixGap   = 0.55
	upGap       = 0.5 // between the parts of a table set two-up
	headPadding = 0.34
	noteSize    = 0.85
	noteGap     = 0.2
	headTrack   = 0.02
	// Figures set flush right need so much more before the words beside them.
	afterFigures = 0.25
	// A column of figures or keys that is narrower than this never wraps.
	unwrapped = 9.0
	// A label, a head and a group's heading ask for no more width than this, and then wrap.
	longestLabel, longestHead, longestGroup = 12.0, 12.0, 16.0
	// headLines is about how many lines a long head may take.
	headLines   = 2.4
	longestWord = 20.0 // a longer one, such as a web address, may be broken
)

// Measured is a table whose text is measured, ready to be fitted to any width.
// Goroutines may share it.
type Measured struct {
	setter *text.Setter
	Table  *Table
	Em     float64
	Matrix bool
	gap    float64
	// mirrored is set in a language that is written from right to left.
	mirrored bool

	title, label, ref   *text.Text
	continued           func() *text.Text
	headSize            float64 // of the largest head
	notes, notesWithRef []*text.Text
	columns             []column
	headed              bool
	groups              []*text.Text // of each row; rows of one group share the pointer
	starts              int          // how many groups there are

	once sync.Once
	path []step
	// groupCuts remembers stepCuts, which a search asks for at many widths.
	groupCuts sync.Map
}

type column struct {
	alignment alignment
	head      *text.Text
	cells     []*text.Text
	// hangs is how far each range's dash lies from its left end, and dash how
	// far the column's dashes lie from the left of the block of cells. In a
	// column of decimals they measure to the point.
	hangs []float64
	dash  float64
	block float64 // the width of the cells, unwrapped
	// least breaks no word, snug starves no prose, and full wraps nothing.
	least, snug, full float64
}

// Measure measures a table for body type of the given size.
func Measure(s *text.Setter, t *Table, size float64) *Measured {
	m := &Measured{setter: s, Table: t, Em: size, gap: columnGap * size, mirrored: s.Theme.Words.RightToLeft()}
	if t.Ruled == nil { // which has no band or notes
		m.shapeBand()
		m.shapeNotes()
	} else {
		m.title = t.Ruled.Shape(nil, t.Ruled.Words)
		m.label, m.ref = m.title, m.title
	}
	cells := make([][]doc.Text, len(t.Columns))
	m.columns = make([]column, len(t.Columns))
	for c := range t.Columns {
		cells[c] = make([]doc.Text, len(t.Rows))
		for r, row := range t.Rows {
			if c < len(row.Cells) {
				cells[c][r] = figures(row.Cells[c])
			}
		}
		m.columns[c].alignment = alignmentOf(t.Columns[c], cells[c])
	}
	if m.Matrix = t.Matrix; m.Matrix {
		m.gap = matrixGap * size
		m.alignAlike()
	}
	const worthSharing = 200 // rows
	if shape := func(c int) { m.shapeColumn(c, cells[c]) }; t.Ruled == nil && len(t.Rows) >= worthSharing {
		parallel.For(len(m.columns), shape)
	} else {
		for c := range m.columns {
			shape(c)
		}
	}
	for _, col := range m.columns {
		m.headed, m.headSize = m.headed || !col.head.Empty(), max(m.headSize, col.head.Size())
	}
	m.shapeGroups()
	return m
}

// small returns the size of a head or a note, which is given in ems.
func (m *Measured) small(ems float64) float64 { return max(ems, m.Table.Smallest) * m.Em }

// alignAlike centres every short column of a matrix if any is not of figures, so that they look alike.
func (m *Measured) alignAlike() {
	cells := m.columns[min(1, len(m.columns)):]
	if slices.ContainsFunc(cells, func(c column) bool { return c.alignment == centred }) {
		for c := range cells {
			if cells[c].alignment == flushRight {
				cells[c].alignment = centred
			}
		}
	}
}

// gapBefore returns the least gap before column c. Figures set flush right
// would run into the words beside them without a little more.
func (m *Measured) gapBefore(c int) float64 {
	switch {
	case c == 0:
		return 0
	case c > 1 && m.columns[c-1].alignment == flushRight && m.columns[c].alignment == flushLeft:
		return m.gap + afterFigures*m.Em
	}
	return m.gap
}

func (m *Measured) shapeBand() {
	s, t := m.setter, m.Table
	style := text.Style{Size: m.Em, Emphasis: doc.Bold, Color: s.Theme.BandInk}
	m.label = s.Shape(figures(t.Label), style)
	m.ref = s.Shape(t.Ref, text.Style{Size: m.small(HeadSize), Color: s.Theme.BandInk})
	style.Caps, style.Track = true, bandTrack
	m.title = s.Shape(t.Title, style)
	m.continued = sync.OnceValue(func() *text.Text {
		if len(t.Title) == 0 {
			return m.title
		}
		return s.Shape(s.Continued(t.Title), style)
	})
	if t.Continued {
		m.title = m.continued()
	}
}

func (m *Measured) shapeNotes() {
	style := text.Style{Size: m.small(noteSize), Emphasis: doc.Italic, Color: m.setter.Theme.Muted}
	var last doc.Text
	for _, note := range m.Table.Notes {
		last = figures(note)
		m.notes = append(m.notes, m.setter.Shape(last, style))
	}
	if m.notesWithRef = m.notes; len(m.Table.Ref) > 0 {
		ref := slices.Concat(last, doc.Text{{Text: " ("}}, m.Table.Ref, doc.Text{{Text: ")"}})
		for i := len(last) + 1; i < len(ref); i++ {
			ref[i].Text = strings.Replace(ref[i].Text, ". ", ".\u00A0", 1) // "p. 12" is not broken
		}
		m.notesWithRef = append(slices.Clone(m.notes[:max(0, len(m.notes)-1)]), m.setter.Shape(ref, style))
	}
}

// styles returns how the head and the cells of column c are set.
func (m *Measured) styles(c int) (head, cells text.Style) {
	const longestKey = 7 // bytes, in the head of a matrix
	t, spec, alignment := m.Table, m.Table.Columns[c], m.columns[c].alignment
	if t.Ruled != nil && spec.Bold {
		return t.Ruled.Head, t.Ruled.Figures
	} else if t.Ruled != nil {
		return t.Ruled.Head, t.Ruled.Words
	}
	ink, plain := m.setter.Theme.Ink, spec.Head.Plain()
	cells = text.Style{Size: m.Em, Color: ink, Hyphenate: t.Hyphenate && alignment == flushLeft && !spec.Key}
	head = text.Style{Size: m.small(HeadSize), Emphasis: doc.Bold, Color: ink, Caps: !isFigure(plain), Track: headTrack} // "d6" is not "D6"
	if c > 0 && m.Matrix && alignment != flushLeft && len(plain) <= longestKey || t.keysAcross && spec.Align == doc.AlignCenter {
		head = text.Style{Size: m.Em, Emphasis: doc.Bold, Color: ink}
	}
	leads := c == 0 && !t.keysAcross && len(m.columns) > 1 && (m.Matrix || alignment == onDash || alignment == flushRight)
	if spec.Key || spec.Bold || leads {
		cells.Emphasis = doc.Bold
	}
	return head, cells
}

func (m *Measured) shapeColumn(c int, cells []doc.Text) {
	s, spec, col := m.setter, m.Table.Columns[c], &m.columns[c]
	head, style := m.styles(c)
	shape := s.Shape
	if m.Table.Ruled != nil {
		shape = m.Table.Ruled.Shape
	}
	col.head = shape(figures(spec.Head), head)
	col.cells = make([]*text.Text, len(cells))
	for r, cell := range cells {
		col.cells[r] = shape(cell, style)
		col.block, col.least = max(col.block, col.cells[r].Width()), max(col.least, col.cells[r].MinWidth())
	}
	col.least = min(col.least, longestWord*m.Em)
	switch col.alignment {
	case onDash:
		col.hangOnDashes(s, cells, style)
	case flushRight:
		col.hangOnPoints(s, cells, style)
	case flushLeft, centred:
	}
	col.snug = snugWidth(col.block, col.least, m.Em)
	if col.alignment == onDash || (col.alignment != flushLeft || spec.Key) && col.block < unwrapped*m.Em {
		col.least, col.snug = col.block, col.block
	}
	col.least = max(col.least, min(col.head.MinWidth(), longestWord*m.Em))
	col.snug = max(col.snug, col.least, min(col.head.Width()/headLines, longestHead*m.Em))
	col.full = max(col.block, col.head.Width())
}

// hangOnDashes lines ranges up on their dashes, and centres anything else there.
func (col *column) hangOnDashes(s *text.Setter, cells []doc.Text, style text.Style) {
	col.hangs = make([]float64, len(cells))
	half, right := s.Shape(doc.Text{{Text: "–"}}, style).Width()/2, 0.0
	for r, cell := range cells {
		col.hangs[r] = col.cells[r].Width() / 2
		if before, ok := beforeDash(cell.Plain()); ok {
			col.hangs[r] = s.Shape(doc.Text{{Text: before, Style: cell[0].Style}}, style).Width() + half
		}
		col.dash, right = max(col.dash, col.hangs[r]), max(right, col.cells[r].Width()-col.hangs[r])
	}
	col.block = col.dash + right
}

func (m *Measured) shapeGroups() {
	m.groups = make([]*text.Text, len(m.Table.Rows))
	style := text.Style{Size: m.small(noteSize), Emphasis: doc.Bold, Color: m.setter.Theme.Accent, Caps: true, Track: bandTrack}
	for r, row := range m.Table.Rows {
		switch {
		case len(row.Group) == 0:
		case r > 0 && m.groups[r-1] != nil && row.Group.Plain() == m.Table.Rows[r-1].Group.Plain():
			m.groups[r] = m.groups[r-1]
		default:
			m.groups[r] = m.setter.Shape(row.Group, style)
			m.starts++
		}
	}
}

// Rows returns how many rows the table has.
func (m *Measured) Rows() int { return len(m.Table.Rows) }

// Widths returns the least width at which no word is broken, the least at which
// no prose is starved, and the width at which no cell wraps, all for a table set
// in up parts side by side.
func (m *Measured) Widths(up int) (least, snug, full float64) {
	for _, col := range m.columns {
		least, snug, full = least+col.least, snug+col.snug, full+col.full
	}
	group := 0.0
	for _, text := range m.groups {
		if text != nil {
			group = max(group, min(text.Width(), longestGroup*m.Em)+2*cellInset*m.Em)
		}
	}
	whole := func(cells float64) float64 {
		return max(cells+m.chrome(), group)*float64(up) + upGap*m.Em*float64(up-1)
	}
	// A title takes a second line only if it is long, and then may be folded to a share of its length. In ems:
	const shortTitle, widestTitle, foldedTitle, shortRef = 16, 28, 0.6, 5
	title := m.title.Width()
	band, word := 2*cellInset*m.Em+m.labelRoom(), min(m.title.MinWidth(), longestWord*m.Em)
	if len(m.notes) == 0 && title > 0 && !m.ref.Empty() && m.ref.Width() < shortRef*m.Em {
		title += m.ref.Width() + columnGap*m.Em + text.Tolerance // alone on a line below, it would look lost
	}
	short := max(word, min(title, max(shortTitle*m.Em, foldedTitle*title), widestTitle*m.Em))
	note := 0.0
	for _, text := range m.notes {
		note = max(note, snugWidth(text.Width(), min(text.MinWidth(), longestWord*m.Em), text.Size())+2*cellInset*m.Em)
	}
	return max(whole(least), band+word), max(whole(snug), band+short, note), max(whole(full), band+title, note)
}

// BandWidth returns the least width at which the band holds the title, the ref and the label on one line.
func (m *Measured) BandWidth() float64 {
	return (2*cellInset+columnGap)*m.Em + m.title.Width() + m.ref.Width() + m.labelRoom() + text.Tolerance
}

// snugWidth returns the least width that does not starve prose, given its whole
// width and its longest word's: 7 ems for two words, 16 for a sentence or more.
func snugWidth(whole, word, em float64) float64 {
	const narrowest, widest, growth = 6.5, 16, 2.3
	return min(whole, max(word, em*max(narrowest, min(growth*math.Sqrt(whole/em), widest))))
}

// chrome returns the width of a row's insets and gaps.
func (m *Measured) chrome() float64 {
	width := 2 * cellInset * m.Em
	for c := range m.columns {
		width += m.gapBefore(c)
	}
	return width
}
