package ingest

import (
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

var footnoteMark = lazy.Regexp(`\[\^[^\[\]]+\]`)

// moveFootnotes moves the footnotes that a table mentions to its note, and writes those of an entry in place.
func moveFootnotes(text string, at spot) string {
	s, in := at.source, at.table
	if in == nil && at.entry == nil || len(s.Footnotes) == 0 {
		return text
	}
	return footnoteMark().ReplaceAllStringFunc(text, func(typed string) string {
		label := typed[len("[^") : len(typed)-len("]")]
		i := slices.IndexFunc(s.Footnotes, func(note raw.Footnote) bool { return strings.EqualFold(note.Label, label) })
		if i < 0 {
			return typed
		}
		s.movedFootnotes[strings.ToLower(label)] = true
		words := strings.Join(strings.Fields(s.Footnotes[i].Text), " ")
		if in == nil || inline.HoldsSecret(text) || in.SecretColumns != nil {
			return "^[" + words + "]"
		}
		mark := "(" + doc.Escape(label) + ")"
		if !strings.Contains(in.Note, mark+" "+words) {
			in.AddNote(mark + " " + words)
		}
		return " " + mark
	})
}
