package book

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/overlay"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
)

// typed returns a short value as the author typed it, or nil for one that is missing.
func typed(v *source.Value) doc.Text {
	switch {
	case v == nil:
		return nil
	case v.Kind == source.Table:
		var entries []doc.Text
		for _, e := range v.Entries {
			entries = append(entries, doc.Join(": ", doc.Literal(e.Key, e.Pos), typed(e.Value)))
		}
		return doc.Join("\n", entries...)
	case v.Kind == source.Array:
		var items []doc.Text
		for _, item := range v.Items {
			items = append(items, typed(item))
		}
		return doc.Join(", ", items...)
	}
	return doc.Literal(strings.Join(strings.Fields(v.Text), " "), v.Pos)
}

// label returns what a reader calls a thing with an id: its title, or else the id's
// words, spelled as the heads of the book's tables spell them: "Missile AC".
func (c *changeLog) label(id string, definition *source.Value, pos diag.Pos) doc.Text {
	if title := definition.Get("title"); title != nil {
		return typed(title)
	}
	if c.changes.capitals == nil {
		c.changes.capitals = c.capitals()
	}
	parts := strings.Fields(c.Words.Title(id))
	for i, word := range parts {
		if upper := strings.ToUpper(word); c.changes.capitals[upper] || len(word) <= 3 && !strings.ContainsAny(upper, "AEIOUY") {
			parts[i] = upper
		}
	}
	return doc.Literal(strings.Join(parts, " "), pos)
}

// capitals returns the words that the book's column heads write only in capitals, such as AC.
func (l *loader) capitals() map[string]bool {
	capitals := map[string]bool{}
	for _, t := range l.Tables.All {
		for _, column := range t.Columns {
			for word := range strings.FieldsSeq(column.Head.Plain()) {
				upper := strings.ToUpper(word)
				was, known := capitals[upper]
				capitals[upper] = word == upper && (was || !known)
			}
		}
	}
	return capitals
}

// stepChanges shows what a formula or a generator works out differently, and reports whether there is any such thing.
func (c *changeLog) stepChanges(change overlay.Change) bool {
	before, after := stepsOf(change.Before), stepsOf(change.After)
	var rows [][]doc.Text
	var marks []StepChange
	// A step that cannot be told in a player's words is only named.
	var others []doc.Text
	for _, e := range after.Entries {
		old, name := before.Get(e.Key), c.label(e.Key, e.Value, e.Pos)
		if !worksDifferently(old, e.Value) {
			continue
		}
		was, is := detached(c.told(old), false), c.told(e.Value)
		switch {
		case is != nil && old == nil:
			rows = append(rows, []doc.Text{name.With(doc.Bold), c.say("new").With(doc.Italic), is})
		case is != nil && is.Plain() != was.Plain():
			rows = append(rows, []doc.Text{name.With(doc.Bold), was, is})
		case old == nil:
			continue // one of the workings behind what the other steps say
		default:
			others, was = append(others, name), nil
		}
		marks = append(marks, StepChange{Title: name, Change: &doc.Change{Was: was}})
	}
	for _, e := range before.Entries {
		if after.Get(e.Key) == nil {
			rows = append(rows, []doc.Text{c.label(e.Key, e.Value, e.Pos).With(doc.Bold), detached(c.told(e.Value), false), c.say("removed").With(doc.Italic)})
		}
	}
	if len(rows) == 0 && (len(others) == 0 || change.Kind != overlay.Generator) {
		return false
	}
	link := c.section(c.say("working_out", "name", c.label(change.ID, change.After.Value, change.After.Pos)))
	if len(rows) > 0 {
		c.grid(rows, c.say("step"), c.say("before"), c.say("after"))
	}
	if len(others) > 0 {
		c.paragraph(c.say("worked_out_otherwise", "names", doc.Join(", ", others...)))
	}
	for _, mark := range marks {
		mark.Change.Link = link
	}
	if change.Kind == overlay.Generator {
		c.changes.steps[change.ID] = marks
	}
	return true
}

// worksDifferently reports whether a step is new, or differs from the base's in more than its wording.
func worksDifferently(old, step *source.Value) bool {
	return slices.ContainsFunc(step.Without("ruling", "title", overlay.SaysKey).Keys(), func(key string) bool {
		return typed(old.Get(key)).Plain() != typed(step.Get(key)).Plain()
	})
}

// programming matches what makes a formula a programmer's: a call, a member, a list or a condition.
var programming = regexp.MustCompile(`\w\(|\pL\.\pL|[][{}?_']`)

// told returns a step in a player's words: what it says of itself, or else a formula that is
// short and plain, such as 4d6kh3. It is nil if there are none, or no such step.
func (c *changeLog) told(step *source.Value) doc.Text {
	const readable = 50
	if says := step.Get(overlay.SaysKey); says != nil {
		return source.Read(source.Entry{Key: overlay.SaysKey, Value: says}, c.d).Markdown()
	}
	for _, key := range []string{"to", "is", "require"} {
		formula := typed(step.Get(key))
		if plain := formula.Plain(); len(plain) <= readable && strings.ContainsAny(plain, "0123456789") && !programming.MatchString(plain) {
			return formula
		}
	}
	return nil
}

// stepsOf returns a generator's named steps as a table; a formula is its own one step.
func stepsOf(item *overlay.Item) *source.Value {
	steps := &source.Value{Kind: source.Table}
	if item.Kind != overlay.Generator {
		return steps.With(source.Entry{Key: ident.From(item.Key), Pos: item.Pos, Value: item.Value})
	}
	if list := item.Value.Get("step"); list != nil {
		for _, step := range list.Items {
			if name := overlay.NameOf(step); name != "" {
				steps.Entries = append(steps.Entries, source.Entry{Key: name, Pos: step.Pos, Value: step})
			}
		}
	}
	return steps
}
