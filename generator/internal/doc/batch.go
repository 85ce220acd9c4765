package doc

import (
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

// Batch makes many short texts, such as the cells of a table or a sheet. Most are one plain run, and it
// allocates those several at a time. The zero Batch is ready, and is for one goroutine.
type Batch struct{ spare Text }

// Expect makes room for so many texts.
func (b *Batch) Expect(texts int) { b.spare = make(Text, texts) }

// Literal is the function of that name.
func (b *Batch) Literal(s string, pos diag.Pos) Text {
	const several = 16
	if s == "" || strings.IndexByte(s, '\n') >= 0 {
		return Literal(s, pos)
	}
	if len(b.spare) == 0 {
		b.Expect(several)
	}
	text := b.spare[:1:1]
	text[0], b.spare = Run{Text: s, Pos: pos}, b.spare[1:]
	return text
}

// ParseInline is the function of that name.
func (b *Batch) ParseInline(markdown string, pos diag.Pos, d *diag.List) Text {
	if isPlain(markdown) {
		return b.Literal(tidy(strings.Trim(markdown, blanks)), pos)
	}
	return ParseInline(markdown, pos, d)
}
