package entry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/ident"
)

// areEntries reports whether the members are entries, and not sections of rules that happen to start alike.
func (f *family) areEntries(siblings map[place][]*candidate) bool {
	const longestBody, longestFact = 5000, 160
	if slices.ContainsFunc(f.members, func(c *candidate) bool { return c.stats != nil }) {
		return true
	}
	n, common := len(f.members), f.common()
	if n < 2 || 5*len(f.names) < 3*n {
		return false
	}
	m := f.measure(common)
	switch {
	case median(m.bodies) > longestBody || median(m.values) > longestFact || 3*m.dialogues >= n:
		return false
	case len(common) == 0:
		return f.hasKinds(siblings)
	case n < fewest:
		return len(common) >= fewest && (m.figures >= fewest*n || m.kinds == n)
	case 2*m.kinds > n:
		return m.varies || len(common) >= 2
	case len(common) == 2:
		return m.varies && 2*m.sentences <= len(m.values)
	}
	return len(common) > 2
}

// measures is what tells a family of entries from one of prose.
type measures struct {
	// bodies holds the length of each member, and values that of each common fact.
	bodies, values []int
	// kinds counts the members with an italic line, and dialogues those that say a label twice.
	kinds, dialogues int
	// figures counts the common facts that are in a grid or a run-in line, and sentences those that read as prose.
	figures, sentences int
	varies             bool
}

func (f *family) measure(common []string) measures {
	var m measures
	first := map[string]string{}
	for _, c := range f.members {
		size, said, twice := 0, map[string]bool{}, 0
		for _, b := range c.blocks {
			size += len(b.Text)
		}
		for fact := range c.allFacts() {
			if !slices.Contains(common, fact.id) {
				continue
			}
			if said[fact.id] && fact.role == labelled {
				twice = 1
			}
			if isSentence(fact.value) {
				m.sentences++
			} else if fact.role == runIn || fact.role == figure {
				m.figures++
			}
			said[fact.id], first[fact.id] = true, cmp.Or(first[fact.id], fact.value)
			m.values, m.varies = append(m.values, len(fact.value)), m.varies || first[fact.id] != fact.value
		}
		m.bodies, m.kinds, m.dialogues = append(m.bodies, size), m.kinds+min(1, len(c.value(kindLine))), m.dialogues+twice
	}
	return m
}

func median(numbers []int) int {
	if len(numbers) == 0 {
		return 0
	}
	slices.Sort(numbers)
	return numbers[len(numbers)/2]
}

// hasKinds judges a family that has only its italic lines in common. Those of entries
// stand under most names of a section, and repeat some words but not all, as "Ring, rare" does.
func (f *family) hasKinds(siblings map[place][]*candidate) bool {
	shaped := map[place]int{}
	for _, c := range f.members {
		shaped[c.place()]++
	}
	var kept []*candidate
	kinds, said, mostSaid := map[string]bool{}, map[string]int{}, 0
	for _, c := range f.members {
		if c.family = nil; 2*shaped[c.place()] < len(siblings[c.place()]) {
			continue
		}
		kind := ident.From(c.value(kindLine))
		c.family, kept, kinds[kind] = f, append(kept, c), true
		for _, word := range slices.Compact(slices.Sorted(strings.SplitSeq(kind, "_"))) {
			if said[word]++; len(word) > 3 {
				mostSaid = max(mostSaid, said[word])
			}
		}
	}
	f.members = kept
	return len(kept) > fewest && len(kinds) > 1 && mostSaid > 1 && 5*mostSaid >= len(kept)
}

// adopt takes in the odd ones among its members' siblings: a spell that lacks its lines, an item with one more.
func (f *family) adopt(siblings map[place][]*candidate) {
	here, kinds := map[place]int{}, 0
	for _, c := range f.members {
		here[c.place()]++
		kinds += min(1, len(c.value(kindLine)))
	}
	var odd []*candidate
	for at, n := range here {
		for _, c := range siblings[at] {
			own := c.family != nil && (c.family.accepted || len(c.family.members) >= fewest && len(c.family.common()) >= fewest)
			if !own && c.isNamed() && 2*n >= len(siblings[at]) && (f.shares(c.labels) > 0 || 2*kinds > len(f.members) && c.value(kindLine) != "") {
				odd = append(odd, c)
			}
		}
	}
	for _, c := range odd {
		if c.family != nil {
			c.family.members = slices.DeleteFunc(c.family.members, func(member *candidate) bool { return member == c })
		}
	}
	f.add(odd...)
}
