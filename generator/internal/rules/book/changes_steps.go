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

// stepChanges shows how a formula or a generator's steps have changed, and reports
// whether any has. A long formula would tell a player nothing, so its step is only named.
func (c *changeLog) stepChanges(change overlay.Change) bool {
	const readable = 50
	before, after := stepsOf(change.Before), stepsOf(change.After)
	var rows [][]doc.Text
	var added, reworked, dropped []doc.Text
	for _, e := range after.Entries {
		name, old := doc.Literal(ident.Title(e.Key), e.Pos), before.Get(e.Key)
		if old == nil {
			added = append(added, name)
			continue
		}
		keys := slices.DeleteFunc(e.Value.Keys(), func(key string) bool { return key == "ruling" })
		changed := keyChanges(old, e.Value, keys, func(key string) doc.Text {
			if key == "to" || key == "is" {
				return name
			}
			return join("", name, words(" ("+key+")"))
		})
		if slices.ContainsFunc(changed, func(row []doc.Text) bool { return max(len(row[1].Plain()), len(row[2].Plain())) > readable }) {
			reworked = append(reworked, name)
			continue
		}
		for _, row := range changed {
			rows = append(rows, []doc.Text{row[0], row[1].With(doc.Code), row[2].With(doc.Code)})
		}
	}
	for _, e := range before.Entries {
		if after.Get(e.Key) == nil {
			dropped = append(dropped, doc.Literal(ident.Title(e.Key), e.Pos))
		}
	}
	if len(rows)+len(added)+len(reworked)+len(dropped) == 0 {
		return false
	}
	c.heading(2, doc.Literal("Working Out: "+ident.Title(change.ID), change.After.Pos))
	if len(rows) > 0 {
		c.grid(rows, words("Step"), words(beforeHead), words(afterHead))
	}
	for i, names := range [][]doc.Text{added, reworked, dropped} {
		if len(names) > 0 {
			c.paragraph(words([]string{"New steps: ", "Worked out differently: ", "Left out: "}[i]).With(doc.Bold), join(", ", names...), words("."))
		}
	}
	return true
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
