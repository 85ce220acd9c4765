package doc

import "github.com/rulepress/rulepress/generator/internal/diag"

// Document is one parsed Markdown file.
type Document struct {
	Blocks []Block
	// Footnotes holds note n at n-1, in the order of first mention.
	Footnotes [][]Block
}

// Block is one of *Heading, *Paragraph, *List, *Quote, *Verbatim, *Rule,
// *Grid, *Embed and *Image.
type Block interface{ block() }

// Heading starts a section.
type Heading struct {
	Level int
	Text  Text
	// Anchor is unique within the document.
	Anchor string
	// Ref is where the game's own book has the rule: "p. 10".
	Ref string
	Pos diag.Pos
}

// Paragraph is running text.
type Paragraph struct {
	Text Text
	Pos  diag.Pos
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

// The callouts, typed as [!RULING], [!SOURCE] and [!NOTE].
const (
	Ruling Callout = "ruling"
	Source Callout = "source"
	Note   Callout = "note"
)

// Label returns the word that heads a callout, or "" for a plain quote.
func (c Callout) Label() string {
	return map[Callout]string{Ruling: "Ruling", Source: "Source", Note: "Note"}[c]
}

// Quote is a block quote, or a callout if Callout is set.
type Quote struct {
	Callout Callout
	Blocks  []Block
	Pos     diag.Pos
}

// Verbatim is a code block.
type Verbatim struct {
	Text string
	Pos  diag.Pos
}

// Rule is a thematic break.
type Rule struct{ Pos diag.Pos }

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
	Pos   diag.Pos
}

// Embed places one of the book's tables. In a loaded book Table is its exact id.
type Embed struct {
	Table string
	Pos   diag.Pos
}

// Image is a picture. In a loaded book Path starts from the book's folder.
type Image struct {
	Path    string
	Alt     string
	Caption string
	Pos     diag.Pos
}

func (*Heading) block()   {}
func (*Paragraph) block() {}
func (*List) block()      {}
func (*Quote) block()     {}
func (*Verbatim) block()  {}
func (*Rule) block()      {}
func (*Grid) block()      {}
func (*Embed) block()     {}
func (*Image) block()     {}

// Walk visits blocks in reading order, each before those inside it.
func Walk(blocks []Block, visit func(Block)) {
	for _, block := range blocks {
		visit(block)
		switch b := block.(type) {
		case *List:
			for _, item := range b.Items {
				Walk(item.Blocks, visit)
			}
		case *Quote:
			Walk(b.Blocks, visit)
		}
	}
}

// Walk visits every block of the document, then those of its footnotes.
func (d *Document) Walk(visit func(Block)) {
	Walk(d.Blocks, visit)
	for _, note := range d.Footnotes {
		Walk(note, visit)
	}
}

// Texts returns the texts that a block holds itself, without those of blocks inside it.
func Texts(block Block) []Text {
	switch b := block.(type) {
	case *Heading:
		return []Text{b.Text}
	case *Paragraph:
		return []Text{b.Text}
	case *Grid:
		texts := append([]Text(nil), b.Head...)
		for _, row := range b.Rows {
			texts = append(texts, row...)
		}
		return texts
	}
	return nil
}

// Section returns the heading with the given anchor and the blocks under it, up
// to the next heading of its level or above. The heading is nil if there is none.
func (d *Document) Section(anchor string) (*Heading, []Block) {
	for i, block := range d.Blocks {
		heading, ok := block.(*Heading)
		if !ok || heading.Anchor != anchor {
			continue
		}
		body := d.Blocks[i+1:]
		for n, next := range body {
			if h, ok := next.(*Heading); ok && h.Level <= heading.Level {
				return heading, body[:n]
			}
		}
		return heading, body
	}
	return nil, nil
}
