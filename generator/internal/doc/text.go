// Package doc is Markdown as a small closed tree of blocks and runs, which the
// site and the press both walk.
package doc

import (
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

// Style is a set of ways to set a run.
type Style uint8

// The styles combine.
const (
	Bold Style = 1 << iota
	Italic
	Code
	Strike
	// Dice goes with Code, on dice that a roll leaves as they are. They are set in ordinary type.
	Dice
	// Secret is for the referee alone.
	Secret
	// Changed marks the words that house rules alter.
	Changed
)

// Monospaced reports whether the style is that of code, and not of dice.
func (s Style) Monospaced() bool { return s&(Code|Dice) == Code }

// Run is a stretch of text in one style. Its text is final: escapes and
// entities are resolved, and it is never parsed again.
type Run struct {
	// Text is "\n" alone for a line break, and holds no newline otherwise.
	Text string
	// Link is shared by the runs of one link.
	Link *Link
	Pos  diag.Pos
	// Footnote, counted from 1, makes the run that note's mark; Text is then the number.
	Footnote int32
	Style    Style
}

// IsBreak reports whether the run is a line break.
func (r Run) IsBreak() bool { return r.Text == "\n" }

// Text is a line of styled runs: a cell, a heading or a paragraph.
type Text []Run

// Literal returns s as unstyled text that is not read as Markdown.
func Literal(s string, pos diag.Pos) Text {
	if s != "" && !strings.Contains(s, "\n") {
		return Text{{Text: s, Pos: pos}}
	}
	var text Text
	for i, line := range strings.Split(s, "\n") {
		if i > 0 {
			text = append(text, Run{Text: "\n", Pos: pos})
		}
		if line != "" {
			text = append(text, Run{Text: line, Pos: pos})
		}
	}
	return text
}

// Join puts a separator between those texts that are not empty.
func Join(separator string, texts ...Text) Text {
	var joined Text
	for _, text := range texts {
		if len(joined) > 0 && len(text) > 0 {
			joined = append(joined, Literal(separator, diag.Pos{})...)
		}
		joined = append(joined, text...)
	}
	return joined
}

// Plain returns the words alone, with line breaks as spaces and no footnote marks.
func (t Text) Plain() string {
	if len(t) == 1 && !t[0].IsBreak() && t[0].Footnote == 0 {
		return t[0].Text
	}
	var plain strings.Builder
	for _, run := range t {
		if run.IsBreak() {
			plain.WriteByte(' ')
		} else if run.Footnote == 0 {
			plain.WriteString(run.Text)
		}
	}
	return plain.String()
}

// With returns a copy of t with style added to every run.
func (t Text) With(style Style) Text {
	styled := make(Text, len(t))
	for i, run := range t {
		run.Style |= style
		styled[i] = run
	}
	return styled
}

// Links returns each link in t once, in order.
func (t Text) Links() []*Link {
	var links []*Link
	for i, run := range t {
		if run.Link != nil && (i == 0 || t[i-1].Link != run.Link) {
			links = append(links, run.Link)
		}
	}
	return links
}

// LinkKind says what a link leads to.
type LinkKind uint8

// The kinds of link, with how each is typed.
const (
	ToURL   LinkKind = iota // a safe scheme, such as https:
	ToPage                  // page:combat/healing#rest, healing.md#rest or #rest
	ToTable                 // table:reactions, or table:beasts#bog_hound for one row
	ToRoll                  // roll:tricks*2
	ToSay                   // say:beasts, whose result takes the link's place
)

// Link leads out of a text. Parsing leaves Target and Section as typed;
// loading a book resolves them, so that in a loaded book Target is the exact id
// of a page or table and Section the exact Anchor of a heading or id of a row.
type Link struct {
	Kind LinkKind
	// Target is an address, a page id or a table id.
	Target  string
	Section string
	// Relative marks a page named by a file path, or by "#section" alone,
	// which starts from the page that holds the link.
	Relative bool
	// Generator marks a ToRoll or ToSay link whose Target is a generator's id.
	Generator bool
	// Times is how often a ToRoll or ToSay link rolls, at least 1.
	Times int
	Pos   diag.Pos
}
