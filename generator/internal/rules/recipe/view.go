package recipe

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
)

// Sheet is a result laid into its generator's sheet: plain text in boxes, with
// every formula worked out. The press and the site both draw it. Texts may be
// shared between sheets, so nothing may change them.
type Sheet struct {
	// Title is empty on a blank sheet, where it is room for a name.
	Title, Subtitle doc.Text
	// TitleLabel and SubtitleLabel say, on a blank sheet, what to write there.
	TitleLabel, SubtitleLabel doc.Text
	// BadgeLabel is empty if the sheet has no badge.
	BadgeLabel, Badge doc.Text
	// Grid is the number of columns that boxes are placed on.
	Grid int
	// Boxes are in reading order.
	Boxes []Box
	// Places are values at fixed places on the printed page.
	Places []Place
	// Roster holds the result's cell under each of its generator's RosterHead.
	Roster []doc.Text
	// Seed and Index roll the result again. Index counts from 1, and is 0 on a blank sheet.
	Seed  uint64
	Index int

	room *sheetRoom
}

// Style says how a box's rows are drawn and what their cells mean.
type Style string

// The styles. Every row of a box has the same number of cells, and any cell may be empty.
const (
	Fields Style = "fields" // label, value: the value on a line with the label under it
	Tiles  Style = "tiles"  // label, big number, small number, caption
	Stats  Style = "stats"  // label, big number: cells that share one frame
	Pips   Style = "pips"   // label, value: a die face; see PipCount
	Table  Style = "table"  // any cells, as Box.Columns describes them
	List   Style = "list"   // text, small aside: ruled lines
	// Picture has no rows: see Box.Picture.
	Picture Style = "picture"
)

// Marker is what stands before each line of a list, spare lines included.
type Marker string

// The markers; the zero Marker is none.
const (
	Numbered Marker = "number"
	TickBox  Marker = "box"
)

// Box is one box of a sheet. From top to bottom it holds a heading, Rows,
// Paragraphs, Ticks and Lines; any of them may be absent.
type Box struct {
	// Column and Row, counted from 0, place the box on the grid, where it covers
	// Width columns and Down rows. No two boxes overlap.
	Column, Row, Width, Down int
	// Pos is its heading in the book, and nowhere on the plain sheet.
	Pos diag.Pos

	// Title is the heading, and Note small text at its right.
	Title, Note doc.Text
	// Band asks for a dark band and a border in place of a ruled heading.
	Band bool

	Style Style
	Rows  [][]doc.Text
	// Columns describes the cells of a Table.
	Columns []Column
	// Across is how many rows stand side by side; 0 is as many as fit, or one for a List.
	Across int
	// Widths, if set, holds the share of the width of each of the Across fields or stats.
	Widths []int
	// Shade tints that one of the stats, counted from 1.
	Shade  int
	Marker Marker
	// Split says that tiles have a place for a small number, even where that is empty.
	Split bool

	Paragraphs []doc.Text
	// Ticks is a number of tick boxes, drawn in fives.
	Ticks int
	// Lines is the least number of spare lines, and Label is small text on the first.
	Lines int
	Label doc.Text
	// Counted says that Lines is a rule of the game, such as inventory slots, so that none may be dropped.
	Counted bool

	// Picture is the path in the book of a Picture box's picture, or "" for room to draw in.
	Picture string
	// Height is the least height of a Picture box's picture in points, or 0.
	Height float64
	// NewPage says whether the box starts the sheet's second printed page.
	NewPage NewPage

	// askedWidth and askedDown are Width and Down before the box was fitted to its neighbours.
	askedWidth, askedDown int
}

// NewPage says when a box starts a printed page.
type NewPage uint8

// A page that is IfNeeded is taken before the type is made smaller.
const (
	Never NewPage = iota
	IfNeeded
	Always
)

// Place is a value at a fixed place on a printed page. Its measures are in points.
type Place struct {
	// X and Y are the top left corner of the text, from the page's, and Page counts from 1.
	X, Y float64
	Page int
	// Width is the room that the text is aligned in and shrinks to, or 0 for all up to the page's edge.
	Width float64
	// Height, if not 0, lets the text wrap to so much room.
	Height float64
	Size   float64
	Align  doc.Align
	Text   doc.Text
	// QR puts the code of the sheet's address here, Width wide, in place of a text.
	QR  bool
	Pos diag.Pos
}

// Background is one page of a publisher's own sheet.
type Background struct {
	// File is a picture or a PDF, as typed at Pos, and Page the PDF's page, from 1.
	File string
	Page int
	Pos  diag.Pos
}

// Split returns the sheet as two: the boxes before one, and the rest, each placed afresh.
func (s *Sheet) Split(at int) (front, back *Sheet) {
	part := func(boxes []Box) *Sheet {
		part := *s
		part.Boxes = slices.Clone(boxes)
		for i := range part.Boxes {
			b := &part.Boxes[i]
			b.Width, b.Down = b.askedWidth, b.askedDown
		}
		place(part.Boxes, part.Grid)
		return &part
	}
	return part(s.Boxes[:at]), part(s.Boxes[at:])
}

// Column is a column of a Table box.
type Column struct {
	// Head is empty in every column of a table without heads.
	Head doc.Text
	// Figures marks a column of numbers and dice, which is set bold and not flush left.
	Figures bool
}

// HasHeads reports whether a Table box has a row of column heads.
func (b *Box) HasHeads() bool {
	for _, column := range b.Columns {
		if len(column.Head) > 0 {
			return true
		}
	}
	return false
}

// PipCount returns how many of a die face's six pips are solid. If ok is false
// the value is no such number, and is printed in the face instead.
func PipCount(value doc.Text) (n int, ok bool) {
	switch plain := value.Plain(); {
	case plain == "":
		return 0, true
	case len(plain) == 1 && plain[0] >= '0' && plain[0] <= '6':
		return int(plain[0] - '0'), true
	}
	return 0, false
}
