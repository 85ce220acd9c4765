package recipe

import (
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
	// Roster holds the result's cell under each of its generator's RosterHead.
	Roster []doc.Text
	// Seed and Index roll the result again. Index counts from 1, and is 0 on a blank sheet.
	Seed  uint64
	Index int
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
