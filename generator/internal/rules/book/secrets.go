package book

import (
	"slices"
	"sync/atomic"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/overlay"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// A book with secrets is read twice. The second reading cuts them from the text before
// anything is made of it, so no title, anchor, index or roll of the public book can hold one.

// secrecy is what a loader knows of secrets.
type secrecy struct {
	// public is set for the second reading.
	public bool
	// hasSecrets is set by the first, on meeting what may be one.
	hasSecrets atomic.Bool
	// withheld holds the ids of the tables that the public book lacks.
	withheld map[string]bool
	// secretScreens are left out of the public book, but for their players' panels.
	secretScreens []*overlay.Item
}

const secretKey = "secret"

func isTrue(v *source.Value) bool { return v != nil && v.Kind == source.Bool && v.Number != 0 }

func (l *loader) parsePage(file *diag.File, d *diag.List) *doc.Document {
	if l.public {
		return doc.ParsePublic(file, d)
	}
	if doc.MayHoldSecrets(file.Text) {
		l.hasSecrets.Store(true)
	}
	return doc.Parse(file, d)
}

// concealed returns text less its comments, and in the public book less its secrets too.
func (l *loader) concealed(text string, pos diag.Pos, d *diag.List) string {
	if l.public {
		return doc.WithoutSecrets(text, pos, d)
	}
	if doc.MayHoldSecrets(text) {
		l.hasSecrets.Store(true)
	}
	return doc.WithoutComments(text, pos, d)
}

// conceal applies concealed to every text in a value.
func (l *loader) conceal(v *source.Value, d *diag.List) {
	if v.Kind == source.String {
		v.Text = l.concealed(v.Text, v.Pos, d)
	}
	for _, item := range v.Items {
		l.conceal(item, d)
	}
	for _, e := range v.Entries {
		l.conceal(e.Value, d)
	}
}

// withholdItems leaves secret tables and generators out of the public book. It also takes
// from generators and formulas the keys that are for this package, and not for their own reader.
func (l *loader) withholdItems() {
	var kept []*overlay.Item
	for _, item := range l.rules.Items {
		secret := item.Value.Get(secretKey)
		if secret != nil || isTrue(item.Value.Get("secrets")) {
			l.hasSecrets.Store(true)
		}
		if l.public && (item.Kind == "table" && l.withheld[item.ID] || item.Kind == overlay.Generator && isTrue(secret)) {
			l.rules.Changes = slices.DeleteFunc(l.rules.Changes, func(c overlay.Change) bool { return c.After == item })
			continue
		}
		bare := *item
		switch item.Kind {
		case overlay.Generator:
			source.Read(source.Entry{Key: secretKey, Value: secret}, l.d).Bool(false)
			bare.Value = overlay.WithoutMarks(item.Value.Without(secretKey))
		case "formula":
			bare.Value = item.Value.Without(overlay.SaysKey)
		}
		kept = append(kept, &bare)
	}
	if l.rules.Items = kept; l.public {
		l.rules.Tests = nil
	}
}

// publicItems leaves publications with secrets = true out of the public book.
func (l *loader) publicItems(items []*overlay.Item) []*overlay.Item {
	if !l.public {
		return items
	}
	return slices.DeleteFunc(items, func(item *overlay.Item) bool {
		secret := isTrue(item.Value.Get("secrets"))
		if secret && item.Kind == "screen" {
			l.secretScreens = append(l.secretScreens, item)
		}
		return secret
	})
}

// noteWithheld says why a table that a publication names is not in it.
func (l *loader) noteWithheld(name string, pos diag.Pos) {
	if l.withheld[ident.From(name)] {
		l.d.Warnf(pos, secretKey, "the table %q is for the referee alone, so it is left out here", name).
			Hintf("to show it, add secrets = true to this publication; a players' panel never shows secrets")
	}
}

// secretTables marks the tables that are shown only inside secrets, and returns their ids with those that say secret = true.
func (l *loader) secretTables() map[string]bool {
	hidden, open := map[*doc.Embed]bool{}, map[*table.Table]bool{}
	visit := func(block doc.Block) {
		if quote, ok := block.(*doc.Quote); ok && quote.Callout == doc.SecretNote {
			doc.Walk(quote.Blocks, func(inner doc.Block) {
				if e, ok := inner.(*doc.Embed); ok {
					hidden[e] = true
				}
			})
		} else if e, ok := block.(*doc.Embed); ok && !hidden[e] {
			open[l.selections[e].Table] = true
		}
	}
	for _, page := range l.Pages {
		if page.Generated == Authored {
			page.Doc.Walk(visit)
		}
	}
	for row := range l.nested {
		for c := range row.Cells {
			blocks := row.Cells[c].Blocks()
			if row.Table.Secret || row.Table.Columns[c].Secret {
				blocks = []doc.Block{&doc.Quote{Callout: doc.SecretNote, Blocks: blocks}}
			}
			doc.Walk(blocks, visit)
		}
	}
	for e := range hidden {
		if t := l.selections[e].Table; t != nil && !open[t] && !e.Row.Given() && !e.Where.Given() {
			t.Secret = true
		}
	}
	ids := map[string]bool{}
	for _, t := range l.Tables.All {
		if t.Secret {
			ids[t.ID] = true
		}
	}
	return ids
}

// loadPublic reads the book again as players see it, if it has secrets, and reports what goes wrong only without them.
func (l *loader) loadPublic(folder Folder) {
	if !l.hasSecrets.Load() {
		return
	}
	public := newLoader(l.Name, l.builtIn, &diag.List{})
	public.public, public.withheld = true, l.secretTables()
	if l.Public = public.load(folder); l.Public == nil {
		l.d.Errorf(l.Pos, secretKey, "the book changed while it was being read").Hintf("try again")
		l.Public = l.Book
		return
	}
	public.fillPlayersPanels(l.Screens)
	known := map[[2]string]bool{}
	for _, found := range l.d.Sorted() {
		known[[2]string{found.Pos.Name(), found.Message}] = true
	}
	for _, found := range public.d.Sorted() {
		switch {
		case known[[2]string{found.Pos.Name(), found.Message}]:
		case found.Code == secretKey:
			l.d.Add(found)
		case found.Severity == diag.Error:
			found.Message = "without the book's secrets, " + found.Message
			found.Hint = "what players see cannot need a secret: make this one too, with [words](secret:), secret = true or secrets = true"
			l.d.Add(found)
		}
	}
}

// fillPlayersPanels gives the players' panels of screens with secrets the public book's things to show.
func (l *loader) fillPlayersPanels(screens []*Screen) {
	for _, item := range l.secretScreens {
		if i := slices.IndexFunc(screens, func(s *Screen) bool { return s.ID == item.ID }); i >= 0 {
			screens[i].Players = l.exhibits(source.Read(item.Entry, l.d).Section("a screen").Key("players"))
		}
	}
}
