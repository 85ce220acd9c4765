package theme

import (
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
)

// Words are what screens, booklets and cards print of their own. The default theme's file explains each.
type Words struct {
	Contents, Index, RefIndex, RefNote, Tables, Other doc.Text
	Notes, Continued, Odds, Ruling, Source, Note      doc.Text
	Page, Panel, PlayersPanel, Card                   Numbered
}

// Numbered is words with a place for a number, {n}, and perhaps for a {count}.
type Numbered doc.Text

// Fill returns the words with their numbers.
func (w Numbered) Fill(n string, count int) doc.Text {
	return doc.Literal(strings.NewReplacer("{n}", n, "{count}", strconv.Itoa(count)).Replace(doc.Text(w).Plain()), w[0].Pos)
}

// Callout returns the name of a kind of callout.
func (w *Words) Callout(kind doc.Callout) doc.Text {
	return map[doc.Callout]doc.Text{doc.Ruling: w.Ruling, doc.Source: w.Source, doc.Note: w.Note}[kind]
}

func (w *Words) read(s *source.Section) {
	defer s.Done()
	plain := func(key string, into *doc.Text) {
		switch f := s.Key(key); {
		case !f.Want(source.String):
		case strings.TrimSpace(f.String()) == "":
			f.Errorf("bad-value", "%q cannot be empty", key).Hintf("leave it out to keep the English")
		default:
			*into = f.Literal()
		}
	}
	numbered := func(key string, into *Numbered, places ...string) {
		var text doc.Text
		if plain(key, &text); text == nil {
			return
		}
		rest := text.Plain()
		for _, place := range places {
			rest = strings.ReplaceAll(rest, place, "")
		}
		if !strings.Contains(text.Plain(), "{n}") || strings.ContainsAny(rest, "{}") {
			s.Key(key).Errorf("bad-value", "%q needs {n} where its number goes, and may have no braces but %s", key, strings.Join(places, " and ")).
				Hintf("write it like %q", doc.Text(*into).Plain())
			return
		}
		*into = Numbered(text)
	}
	plain("contents", &w.Contents)
	plain("index", &w.Index)
	plain("ref_index", &w.RefIndex)
	plain("ref_note", &w.RefNote)
	plain("tables", &w.Tables)
	plain("other", &w.Other)
	plain("notes", &w.Notes)
	plain("continued", &w.Continued)
	plain("odds", &w.Odds)
	plain("ruling", &w.Ruling)
	plain("source", &w.Source)
	plain("note", &w.Note)
	numbered("page", &w.Page, "{n}")
	numbered("panel", &w.Panel, "{n}", "{count}")
	numbered("players_panel", &w.PlayersPanel, "{n}", "{count}")
	numbered("card", &w.Card, "{n}", "{count}")
}
