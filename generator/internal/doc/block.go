package doc

import "github.com/rulepress/rulepress/generator/internal/diag"

// Document is one parsed Markdown file.
type Document struct {
	Blocks []Block
	// Footnotes holds note n at n-1, in the order of first mention.
	Footnotes [][]Block
}

// Block is one of *Heading, *Paragraph, *List, *Quote, *Verbatim, *Rule, *Break,
// *Grid, *Embed and *Image. A *Generated is gone once a book is loaded.
//
//sumtype:decl
type Block interface{ block() }

// Change marks something that house rules add or alter.
type Change struct {
	// Was is what the base has in its place, and is empty for something new.
	Was Text
	// Link leads to the change on the page of changes.
	Link *Link
}

// Heading starts a section.
type Heading struct {
	Level int
	Text  Text
	// Anchor is unique within the document.
	Anchor string
	// Ref is where the game's own book has the rule: "p. 10".
	Ref string
	// Change is set on a heading that house rules add or alter.
	Change *Change
	Pos    diag.Pos
}

// Paragraph is running text.
type Paragraph struct {
	Text Text
	// Change is set on a paragraph that house rules add or alter.
	Change *Change
	Pos    diag.Pos
}

// List is a bulleted, numbered or tick-box list.
type List struct {
	Ordered bool
	Start   int
	Items   []Item
	Pos     diag.Pos
}

// Item is one entry of a list.
type Item struct {
	// Box gives the item a tick box, which Ticked fills.
	Box, Ticked bool
	Blocks      []Block
}

// Callout is the kind of a marked quote.
type Callout string

// The callouts, typed as [!RULING] and so on. Any other name is a Note with that name as its title.
const (
	Ruling Callout = "ruling"
	Source Callout = "source"
	Note   Callout = "note"
	// ReadAloud is text for the referee to read to the players.
	ReadAloud Callout = "read"
	// SecretNote is for the referee alone.
	SecretNote Callout = "secret"
)

// Quote is a block quote, or a callout if Callout is set.
type Quote struct {
	Callout Callout
	// Title is the author's own, or else nil.
	Title  Text
	Blocks []Block
	Pos    diag.Pos
}

// Verbatim is a code block.
type Verbatim struct {
	Text string
	Pos  diag.Pos
}

// Rule is a thematic break.
type Rule struct{ Pos diag.Pos }

// Break ends a printed page, or with Column only a column.
type Break struct {
	Column bool
	Pos    diag.Pos
}

// Span is how much of a printed page a picture or table takes.
type Span uint8

// The spans.
const (
	SpanColumn Span = iota
	SpanPage        // across the columns
	SpanBleed       // a whole page, to its edges
)

// Float is the side of its column that a picture keeps to, with text running round it.
type Float uint8

// The floats.
const (
	NoFloat Float = iota
	FloatLeft
	FloatRight
)

// Width is a length in Points, or else a Share of the column from 0 to 1. The zero Width was not given.
type Width struct{ Points, Share float64 }

// Align is a column's alignment as typed.
type Align uint8

// AlignAuto leaves the choice to whatever draws the column.
const (
	AlignAuto Align = iota
	AlignLeft
	AlignCenter
	AlignRight
)

// Grid is a pipe table. Every row is as long as Head.
type Grid struct {
	Head  []Text
	Align []Align
	Rows  [][]Text
	// Changes, if house rules alter the table, has an item for each row: nil for one that they leave.
	Changes []*Change
	Span    Span
	Pos     diag.Pos
}

// Embed places one of the book's tables, or some of its rows. In a loaded book Table is its exact id.
type Embed struct {
	Table string
	// Row, Where, Sort, As and Hide choose what is shown and how, as typed.
	Row, Where, Sort, As, Hide Attribute
	Span                       Span
	Pos                        diag.Pos
}

// Generated places results of one of the book's generators.
type Generated struct {
	Generator string
	// Inputs are all of its attributes, seed and count among them.
	Inputs []Attribute
	Pos    diag.Pos
}

// Image is a picture. In a loaded book Path starts from the book's folder.
type Image struct {
	Path    string
	Alt     string
	Caption string
	Width   Width
	Float   Float
	Span    Span
	// Link is where the picture leads, if anywhere.
	Link *Link
	Pos  diag.Pos
}

func (*Heading) block()   {}
func (*Paragraph) block() {}
func (*List) block()      {}
func (*Quote) block()     {}
func (*Verbatim) block()  {}
func (*Rule) block()      {}
func (*Break) block()     {}
func (*Generated) block() {}
func (*Grid) block()      {}
func (*Embed) block()     {}
func (*Image) block()     {}
