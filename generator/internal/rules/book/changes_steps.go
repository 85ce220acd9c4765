package book

import (
	"slices"
	"strings"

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
			entries = append(entries, join(": ", doc.Literal(e.Key, e.Pos), typed(e.Value)))
		}
		return join("\n", entries...)
	case v.Kind == source.Array:
		var items []doc.Text
		for _, item := range v.Items {
			items = append(items, typed(item))
		}
		return join(", ", items...)
	}
	return doc.Literal(strings.Join(strings.Fields(v.Text), " "), v.Pos)
}

// keyChanges returns a row for each of some keys whose value differs between two sections.
func keyChanges(before, after *source.Value, keys []string, label func(key string) doc.Text) (rows [][]doc.Text) {
	for _, key := range keys {
		if was, is := typed(before.Get(key)), typed(after.Get(key)); was.Plain() != is.Plain() {
			rows = append(rows, []doc.Text{label(key), was, is})
		}
	}
	return rows
}

// stepChanges shows how a formula or a generator's steps are worked out differently.
// A long formula would tell a player nothing, so its step is only mentioned.
func (c *changeLog) stepChanges(change overlay.Change) {
	const readable = 50
	before, after := stepsOf(change.Before), stepsOf(change.After)
	var rows [][]doc.Text
	for _, e := range after.Entries {
		name, old := doc.Literal(ident.Title(e.Key), e.Pos), before.Get(e.Key)
		if old == nil {
			c.mention("New steps", name)
			continue
		}
		changed := keyChanges(old, e.Value, e.Value.Keys(), words)
		changed = slices.DeleteFunc(changed, func(row []doc.Text) bool { return row[0].Plain() == "ruling" })
		switch {
		case len(changed) == 0:
		case len(changed) == 1 && slices.Contains([]string{"to", "is", "require"}, changed[0][0].Plain()) && max(len(changed[0][1].Plain()), len(changed[0][2].Plain())) <= readable:
			rows = append(rows, []doc.Text{name.With(doc.Bold), changed[0][1].With(doc.Code), changed[0][2].With(doc.Code)})
		case change.Kind == overlay.Generator:
			c.mention("Changed steps", name)
		}
	}
	for _, e := range before.Entries {
		if after.Get(e.Key) == nil {
			c.mention("Steps left out", doc.Literal(ident.Title(e.Key), e.Pos))
		}
	}
	if len(rows) > 0 {
		c.heading(2, doc.Literal("Working Out: "+ident.Title(change.ID), change.After.Pos))
		c.grid(rows, words("Step"), words(beforeHead), words(afterHead))
	}
}

// stepsOf returns a generator's named steps as a table; a formula is its own one step.
func stepsOf(item *overlay.Item) *source.Value {
	steps := &source.Value{Kind: source.Table}
	if item.Kind != overlay.Generator {
		return steps.With(item.Entry)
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
