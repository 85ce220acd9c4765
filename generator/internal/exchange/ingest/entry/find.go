// Package entry finds monsters, spells and items among the blocks of sources, and
// makes them the rows of tables. It knows no game: an entry is a section or a
// file that has the same shape as others, with the same labelled lines, the
// same grid or an italic line under its name.
package entry

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/words"
)

// Find returns a table for each kind of entry. The blocks that an entry was
// made of stay in their source, marked as its own and with its facts cut out.
func Find(sources []*raw.Source, language *words.Language) []*raw.Table {
	all := candidates(sources)
	families := sortIntoFamilies(all)
	slices.SortStableFunc(families, func(a, b *family) int { return len(b.members) - len(a.members) })
	siblings := map[place][]*candidate{}
	for _, c := range all {
		siblings[c.place()] = append(siblings[c.place()], c)
	}
	for _, f := range families {
		if f.accepted = f.areEntries(siblings); f.accepted {
			f.adopt(siblings)
		}
	}
	unnest(all)
	// Members are listed again, so that they and the families are in reading order.
	var found []*family
	for _, f := range families {
		f.members = nil
	}
	for _, c := range all {
		if c.isEntry() {
			if c.family.members == nil {
				found = append(found, c.family)
			}
			c.family.members = append(c.family.members, c)
		}
	}
	var tables []*raw.Table
	for _, f := range found {
		if len(f.members) > 1 || f.members[0].stats != nil {
			tables = append(tables, f.table(language))
		}
	}
	return tables
}

func (c *candidate) isEntry() bool { return c.family != nil && c.family.accepted }

// candidates returns those of all sources, with their facts and labels.
func candidates(sources []*raw.Source) []*candidate {
	const often = 3
	each := make([][]*candidate, len(sources))
	parallel.For(len(sources), func(i int) { each[i] = candidatesIn(sources[i]) })
	all := slices.Concat(each...)
	names, stock := map[string]int{}, map[string]bool{}
	for _, c := range all {
		names[c.name]++
		stock[c.name] = names[c.name] >= often
	}
	parallel.For(len(all), func(i int) { all[i].readFacts(stock) })
	all = shareOut(all)
	uses := map[string]int{}
	for _, c := range all {
		for _, l := range c.lines {
			for _, f := range l.facts {
				if f.label != "" && len(f.value) < 2*longestValue && !slices.Contains(c.labels, f.id) {
					c.labels = append(c.labels, f.id)
				}
			}
		}
		if c.whole && len(c.labels) < 2 {
			for _, f := range c.properties() {
				c.labels = append(c.labels, f.id)
			}
		}
		for _, id := range c.labels {
			uses[id]++
		}
	}
	for _, c := range all {
		if c.stats == nil {
			c.labels = slices.DeleteFunc(c.labels, func(id string) bool { return uses[id] < 2 })
		}
	}
	return all
}

// shareOut settles whose the facts are where a section has read on into one inside it. They are its own if the inner
// one is only their heading, or a line right under its name that no other follows. Otherwise it is a list of entries.
func shareOut(all []*candidate) []*candidate {
	holds := map[*candidate]int{}
	for _, c := range all {
		holds[c.outer] += min(1, countFacts(c.lines)/2)
	}
	return slices.DeleteFunc(all, func(c *candidate) bool {
		outer := c.outer
		if outer == nil || c.stats != nil {
			return false
		}
		shared := slices.IndexFunc(outer.lines, func(l line) bool { return slices.Contains(c.blocks[:min(len(c.blocks), 2)], l.block) })
		if shared < 0 {
			return false
		}
		isName := c.blocks[0].Kind != raw.Heading && countFacts(c.lines) > 1 && (holds[outer] > 1 || c.blocks[0] != outer.blocks[1] || len(c.lines[0].facts) > 0)
		if isName {
			outer.lines = outer.lines[:shared]
		}
		return !isName
	})
}

// unnest leaves no entry inside another. A section that holds many is a chapter, and one that
// holds its own kind ends where that starts. Otherwise the inner one is part of the outer's text.
func unnest(all []*candidate) {
	const many = 3
	holds := map[*candidate]int{}
	for _, c := range all {
		for outer := c.outer; outer != nil && c.isEntry(); outer = outer.outer {
			if outer.family != c.family || outer.whole {
				holds[outer]++
			} else if at := slices.Index(outer.blocks, c.blocks[0]); at > 0 {
				outer.endAt(at)
			}
		}
	}
	for _, c := range all {
		if holds[c] >= many && c.stats == nil {
			c.family = nil
		}
		for outer := c.outer; outer != nil && c.isEntry(); outer = outer.outer {
			if outer.isEntry() && slices.Contains(outer.blocks, c.blocks[0]) {
				c.family = nil
			}
		}
	}
}

func (c *candidate) endAt(n int) {
	c.blocks, c.closing = c.blocks[:n], nil
	c.lines = slices.DeleteFunc(c.lines, func(l line) bool { return !slices.Contains(c.blocks, l.block) })
}
