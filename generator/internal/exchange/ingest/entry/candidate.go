package entry

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

// candidate is a named stretch of a source that may turn out to be an entry.
type candidate struct {
	source *raw.Source
	name   string
	// blocks starts with the one that holds the name.
	blocks []*raw.Block
	// parent is the heading above it, and outer the candidate that it lies in. Either may be nil.
	parent *raw.Block
	outer  *candidate
	// whole says that it is all of its file. stats is the box that calls it a stat block, if any does.
	whole bool
	stats *raw.Box

	// lines are those that state facts, and closing those at its very end.
	lines, closing []line
	// labels holds the ids of the facts that give it its shape.
	labels []string
	family *family
}

// line is some facts, with the place that they would be cut from.
type line struct {
	facts []fact
	block *raw.Block
	// from and to count the block's lines. A table or a heading is cut whole.
	from, to int
}

func (c *candidate) facts() iter.Seq[fact] {
	return func(yield func(fact) bool) {
		for _, l := range slices.Concat(c.lines, c.closing) {
			for _, f := range l.facts {
				if !yield(f) {
					return
				}
			}
		}
	}
}

// value returns the first fact of a role, or "".
func (c *candidate) value(r role) string {
	for f := range c.facts() {
		if f.role == r {
			return f.value
		}
	}
	return ""
}

// candidatesIn returns every section, stat block and named paragraph of a source, outer ones first.
func candidatesIn(s *raw.Source) []*candidate {
	s.Blocks = partNamedLines(s.Blocks)
	var all, open []*candidate
	var starts []int
	// endFrom ends the open candidates from the nth on, before a block.
	endFrom := func(n, end int) {
		for i, c := range open[n:] {
			c.blocks = s.Blocks[starts[n+i]:end]
		}
		open, starts = open[:n], starts[:n]
	}
	var levels []int
	repeats := map[string]int{}
	for _, b := range s.Blocks {
		if b.Kind == raw.Heading {
			repeats[b.Text]++
		}
	}
	for i, b := range s.Blocks {
		c, level, end := startAt(s.Blocks, i)
		if c == nil {
			continue
		}
		if end == 0 {
			n, sibling := slices.BinarySearch(levels, level)
			// "Actions" belongs to the monster before it, even at the same level.
			if sibling && repeats[c.name] >= fewest && repeats[open[n].name] < fewest {
				n, level = n+1, level+1
			}
			endFrom(n, i)
			levels = levels[:n]
		}
		for _, around := range open {
			if c.outer = around; around.blocks[0].Kind == raw.Heading {
				c.parent = around.blocks[0]
			}
		}
		c.source, c.blocks, all = s, []*raw.Block{b}, append(all, c)
		if end > 0 {
			c.blocks = s.Blocks[i:end]
		} else {
			open, starts, levels = append(open, c), append(starts, i), append(levels, level)
		}
	}
	endFrom(0, len(s.Blocks))
	if len(all) > 0 && s.Path != "" {
		all[0].whole = len(all[0].blocks) == len(s.Blocks) && all[0].blocks[0].Kind == raw.Heading
	}
	return joinStats(all)
}

// nameLevel is that of a paragraph that is only a bold name: below any heading.
const nameLevel = 7

// startAt returns the candidate that a block starts, if it does. One with no end runs to the next of its level or higher.
func startAt(blocks []*raw.Block, i int) (c *candidate, level, end int) {
	b := blocks[i]
	switch {
	case b.Box != nil && b.Box.Stats && b.Box.Outer == nil && (i == 0 || !blocks[i-1].Within(b.Box)):
		for end = i; end < len(blocks) && blocks[end].Within(b.Box); {
			end++
		}
		c = &candidate{stats: b.Box}
		if b.Kind == raw.Heading {
			c.name = b.Text
		}
		return c, 0, end
	case b.Box.Secret() && b.Kind == raw.Heading && (i == 0 || !blocks[i-1].Within(b.Box)):
		return &candidate{}, b.Level, 0 // it ends the section before it, but cannot be a row that all may read
	case b.Box != nil:
	case b.Kind == raw.Heading:
		if i+1 < len(blocks) && blocks[i+1].Kind == raw.Prose && strings.HasPrefix(blocks[i+1].Text, "*") {
			blocks[i+1].Text = runOnKind().ReplaceAllString(blocks[i+1].Text, "$1\n$2")
		}
		return &candidate{name: b.Text}, b.Level, 0
	case b.Kind == raw.Prose:
		first, _ := cutLine(b.Text)
		if name, facts := namedLine(first); facts != nil {
			if end = i + 1; end < len(blocks) && blocks[end].Kind == raw.List && blocks[end].Box == nil {
				end++
			}
			return &candidate{name: name, lines: []line{{facts, b, 0, 1}}}, 0, end
		}
		if name := inline.Unstyled(first); inline.IsBold(first) && name != "" && len(name) < 2*longestLabel && !strings.ContainsAny(name[len(name)-1:], ".:") {
			return &candidate{name: name, lines: []line{{nil, b, 0, 1}}}, nameLevel, 0
		}
		if i > 0 && i+1 < len(blocks) && plainName().MatchString(b.Text) && (blocks[i-1].Kind != raw.Heading || blocks[i-1].Level == 1) && readLine(first) == nil {
			if next, _ := cutLine(blocks[i+1].Text); blocks[i+1].Kind == raw.Prose && readLine(next) != nil {
				return &candidate{name: first, lines: []line{{nil, b, 0, 1}}}, nameLevel, 0
			}
		}
	}
	return nil, 0, 0
}

// joinStats makes one candidate of a section and a stat block in it that has the same name, or none.
func joinStats(all []*candidate) []*candidate {
	return slices.DeleteFunc(all, func(c *candidate) bool {
		name := inline.Loose(inline.Plain(c.name))
		for outer := c.outer; c.stats != nil && outer != nil && outer.stats == nil; outer = outer.outer {
			if name == "" || name == inline.Loose(inline.Plain(outer.name)) {
				outer.stats = c.stats
				return true
			}
		}
		return name == "" && c.stats != nil
	})
}

var (
	lineEnd = lazy.Regexp(`\n|<br>`)
	// plainName is a name in plain text, where only the facts after it show that it is one.
	plainName = lazy.Regexp(`^\p{Lu}[\pL' ’,-]{1,40}\pL$`)
	// runOnKind is an italic line whose text starts right after it. A line end between them reads the same.
	runOnKind = lazy.Regexp(`^(\*[^*\n:.]+, [^*\n:.]+\*) (\p{Lu})`)
	boldName  = lazy.Regexp(`^(?:\*\*([^*]{2,60}?)[:.]?\*\*|(\p{Lu}[\pL' ’,()-]{1,40}?)(?::| [–—-]))[ :–—-]+(.*)$`)
)

func cutLine(text string) (first, rest string) {
	first, rest, _ = strings.Cut(text, "\n")
	first, _, _ = strings.Cut(first, "<br>")
	return strings.Trim(first, " \t\\"), rest
}

// namedLine reads a whole creature on one line: "**Wolf**: AC 7, HD 2, ML 6".
func namedLine(text string) (name string, facts []fact) {
	const fewestFacts = 3
	if strings.Count(text, ",")+strings.Count(text, ";")+strings.Count(text, " **") < fewestFacts-1 {
		return "", nil
	}
	m := boldName().FindStringSubmatch(text)
	if m == nil {
		return "", nil
	}
	// In "**Saves:** Dex +5, Con +3, Wis +2" every figure has a sign, and the bold word is a label.
	facts = readRunIn(m[3])
	if len(facts) < fewestFacts || !slices.ContainsFunc(facts, isStatistic) {
		return "", nil
	}
	return m[1] + m[2], facts
}

func isStatistic(f fact) bool {
	return f.role == runIn && (isAbbreviation(f.label) || f.trailing) && unicode.IsDigit(rune(f.value[0]))
}

// partNamedLines makes a paragraph of each line of a block in which every line is a whole creature.
func partNamedLines(blocks []*raw.Block) []*raw.Block {
	var parted []*raw.Block
	for _, b := range blocks {
		var own []*raw.Block
		for text := range strings.Lines(b.Text) {
			text = strings.TrimSpace(clue.WithoutBullet(text))
			if text == "" {
				continue
			}
			if _, facts := namedLine(text); facts == nil || b.Kind != raw.Prose && b.Kind != raw.List || b.Box != nil {
				own = nil
				break
			}
			own = append(own, &raw.Block{Text: text, Pos: b.Pos})
		}
		if len(own) < 2 {
			own = []*raw.Block{b}
		}
		parted = append(parted, own...)
	}
	return parted
}

// allFacts is facts, and then a whole file's front matter.
func (c *candidate) allFacts() iter.Seq[fact] {
	return slices.Values(slices.Concat(slices.Collect(c.facts()), c.properties()))
}

func (c *candidate) properties() []fact {
	var facts []fact
	for _, p := range c.source.Properties {
		if f := newFact(p.Label, p.Value); c.whole && !p.Long && f.id != "" {
			f.role = property
			facts = append(facts, f)
		}
	}
	return facts
}

// isNamed reports whether the candidate's name can be a row's, which has neither secrets nor notes.
func (c *candidate) isNamed() bool {
	return inline.ID(c.name) != "" && !inline.HoldsSecret(c.name) && !strings.Contains(c.name, "[^") && !strings.Contains(c.name, "![")
}
