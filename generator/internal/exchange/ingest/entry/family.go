package entry

import (
	"path"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
)

// place is what siblings share: a heading, or for whole files a folder.
type place struct {
	source *raw.Source
	parent *raw.Block
	folder string
}

func (c *candidate) place() place {
	if c.whole {
		return place{folder: path.Dir(c.source.Name)}
	}
	return place{source: c.source, parent: c.parent}
}

// family is candidates of one shape. One with no labels has only an italic line in common.
type family struct {
	members []*candidate
	uses    map[string]int
	names   map[string]bool
	// scattered marks sections that stand one or two to a heading, such as examples.
	scattered, accepted bool
}

func (f *family) add(members ...*candidate) {
	for _, c := range members {
		c.family, f.members, f.names[c.name] = f, append(f.members, c), true
		for _, id := range c.labels {
			f.uses[id]++
		}
	}
}

// common returns the labels that at least half of the members have.
func (f *family) common() []string {
	var ids []string
	for id, n := range f.uses {
		if 2*n >= len(f.members) {
			ids = append(ids, id)
		}
	}
	return ids
}

// shares counts the labels that are common in the family.
func (f *family) shares(labels []string) int {
	n := 0
	for _, id := range labels {
		if f.uses[id] > 0 && 2*f.uses[id] >= len(f.members) {
			n++
		}
	}
	return n
}

// fewest is how many entries make a kind, unless they are plainly stat blocks.
const fewest = 3

// recent is how many families back a likeness is looked for, which keeps the work linear.
const recent = 60

// sortIntoFamilies sorts candidates into families: first within each file or folder, and then across them.
func sortIntoFamilies(all []*candidate) []*family {
	var local []*family
	byScope := map[place][]*family{}
	for _, c := range all {
		if len(c.labels) == 0 && c.value(kindLine) == "" && c.stats == nil || !c.isNamed() {
			continue
		}
		scope := c.place()
		scope.parent = nil
		near := byScope[scope]
		near = near[max(0, len(near)-recent):]
		i := slices.IndexFunc(near, func(f *family) bool { return f.fits(c) })
		if i < 0 {
			fresh := &family{uses: map[string]int{}, names: map[string]bool{}}
			i, near = 0, []*family{fresh}
			byScope[scope], local = append(byScope[scope], fresh), append(local, fresh)
		}
		near[i].add(c)
	}
	slices.SortStableFunc(local, func(a, b *family) int { return len(b.members) - len(a.members) })
	var families []*family
	for _, f := range local {
		labels := f.common()
		f.scattered = !f.members[0].whole && f.mostTogether() < fewest
		if i := slices.IndexFunc(families[:min(len(families), recent)], func(large *family) bool { return large.continuesIn(f, labels) }); i >= 0 {
			families[i].add(f.members...)
		} else {
			families = append(families, f)
		}
	}
	return families
}

// mostTogether counts the members in the place that has most.
func (f *family) mostTogether() int {
	here, most := map[place]int{}, 0
	for _, c := range f.members {
		here[c.place()]++
		most = max(most, here[c.place()])
	}
	return most
}

func (f *family) fits(c *candidate) bool {
	if len(c.labels) == 0 || len(f.uses) == 0 {
		return len(c.labels) == 0 && len(f.uses) == 0
	}
	shared, common := f.shares(c.labels), len(f.common())
	if min(len(c.labels), common) == 1 {
		return shared == 1 && common == 1 && len(c.labels) == 1
	}
	return shared >= 2 && 2*shared >= max(min(len(c.labels), common), common-1)
}

// continuesIn reports whether another family, with its common labels, is more of this one and not a second edition of it.
func (f *family) continuesIn(other *family, labels []string) bool {
	const manyNames = 10
	shared := f.shares(labels)
	if f.scattered != other.scattered || f.members[0].whole != other.members[0].whole {
		return false
	}
	if shared < 2 || 2*shared < len(labels)+len(f.common())-shared {
		return false
	}
	twice := 0
	for name := range other.names {
		if f.names[name] {
			twice++
		}
	}
	return twice < manyNames || 2*twice < len(other.names)
}
