// Package present decides what a book shows, and to whom, with no medium in mind.
// Print and the web draw its views, and decide nothing of that again.
package present

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/words"
)

// Edition is a book as one audience sees it. Unless it has Secrets, there is none
// anywhere in its Book, so whatever draws from it cannot leak one.
type Edition struct {
	Book *book.Book
	// Words are the fixed phrases in the book's language.
	Words   *words.Language
	Secrets bool
}

// For returns the edition of a loaded book for the referee, with secrets, or else for everyone.
func For(b *book.Book, secrets bool) *Edition {
	if !secrets {
		b = b.Public
	}
	return &Edition{Book: b, Words: b.Words, Secrets: secrets}
}

// Public returns the edition for everyone, as a players' panel needs it.
func (e *Edition) Public() *Edition { return For(e.Book, false).Worded(e.Words) }

// Worded returns the edition with other phrases, such as a theme's.
func (e *Edition) Worded(phrases *words.Language) *Edition {
	worded := *e
	worded.Words = phrases
	return &worded
}

// Text returns a text that is on no page, such as a title or a sheet's value, as it is to be set.
func (e *Edition) Text(text doc.Text) doc.Text {
	for i := range text {
		if text[i].Style.Monospaced() {
			text = slices.Clone(text)
			e.Book.MarkDice(text)
			break
		}
	}
	return e.Book.Curl(text)
}

// View is a table's rows as they are shown: a *Table or an *Entries.
//
//sumtype:decl
type View interface{ view() }

func (*Table) view()   {}
func (*Entries) view() {}

// View returns the view of some rows.
func (e *Edition) View(s book.Selection) View {
	if s.Entries {
		return e.Entries(s)
	}
	return e.Table(s)
}

// Embedded returns what an embed shows, or nil if the book has no such table to show.
func (e *Edition) Embedded(embed *doc.Embed) View {
	s := e.Book.Embedded(embed)
	if s.Table == nil || s.Table.Hidden {
		return nil
	}
	return e.View(s)
}

// CalloutTitle returns the words that head a callout, or nil for a plain quote and for read-aloud text with no title.
func (e *Edition) CalloutTitle(q *doc.Quote) doc.Text {
	switch q.Callout {
	case doc.SecretNote:
		if len(q.Title) > 0 {
			return e.labelled(e.Words.Text("common.secret"), q.Title)
		}
		return e.Words.Text("common.secret")
	case doc.Ruling, doc.Source, doc.Note:
		if len(q.Title) == 0 {
			return e.Words.Text("print." + string(q.Callout))
		}
	case doc.ReadAloud:
	}
	return q.Title
}

func (e *Edition) labelled(label, value doc.Text) doc.Text {
	return e.Words.Text("common.labelled", "label", label, "value", value)
}
