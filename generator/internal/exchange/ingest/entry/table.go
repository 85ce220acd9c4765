package entry

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
	"github.com/rulepress/rulepress/generator/internal/words"
)

// MaxFacts is how many different labels one kind of entry may have as columns. Rarer ones stay in the text.
const MaxFacts = 80

// column is one label of a family, as its first fact has it.
type column struct {
	fact
	// key is its id in the book.
	key string
	// filter says that it is only for finding entries: their blocks did not show it.
	filter bool
	// uses counts its cells, and shared those that were on a run-in line.
	uses, shared int
	// line is the id of the fact that starts its run-in line.
	line string
}

// builder turns a family into a table.
type builder struct {
	*family
	words   *words.Language
	columns []*column
	byID    map[string]*column
	// cells holds each member's values, by the id of their facts.
	cells []map[string]string
}

func (f *family) table(language *words.Language) *raw.Table {
	b := builder{family: f, words: language, byID: map[string]*column{}}
	title, sections := f.titleAndSections()
	if m := f.measure(f.common()); f.scattered && (m.figures > 0 || f.members[0].stats != nil) {
		title = language.Say("import.stat_blocks")
	}
	counts := f.labelCounts()
	t := &raw.Table{Pos: f.members[0].blocks[0].Pos, Settled: true}
	for _, c := range f.members {
		if heading := c.factsHeading(); heading != nil {
			t.Guessf("the heading %q over each one's facts is left out", inline.Plain(heading.Text))
		}
		b.cells = append(b.cells, map[string]string{})
		b.takeLines(c, counts)
	}
	b.constantsLast()
	shown := len(b.columns) > 1 && slices.ContainsFunc(b.columns, func(c *column) bool { return c.label != "" && 2*c.uses >= len(f.members) })
	for n, c := range f.members {
		b.takeFrontMatter(n, c, shown, counts)
		if sections != nil {
			b.put(n, fact{id: sectionID, label: language.Say("import.section"), value: doc.Escape(sections[n]), role: property}, len(b.columns)).filter = true
		}
	}
	t.Title, t.Columns = doc.Escape(title), b.heads()
	t.Entries, t.SecretColumns = b.look(), b.secrets()
	if section := b.byID[sectionID]; section != nil {
		t.SectionID = section.key
	}
	for n, name := range f.rowNames(sections) {
		row := []string{name}
		for _, c := range b.columns {
			row = append(row, b.cells[n][c.id])
		}
		e := f.members[n].entry(t, append(row, ""))
		if sections != nil {
			e.Section = sections[n]
		}
		t.Rows, t.Members = append(t.Rows, e.Cells), append(t.Members, e)
	}
	t.Guessf("%s", b.describe())
	return t
}

const sectionID = ":section"

// labelCounts counts the members that have each fact. Past MaxFacts, the rarest are not counted.
func (f *family) labelCounts() map[string]int {
	counts := map[string]int{}
	for _, c := range f.members {
		for fact := range c.allFacts() {
			counts[fact.id]++
		}
	}
	ids := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	for _, id := range ids[min(len(ids), MaxFacts):] {
		delete(counts, id)
	}
	return counts
}

// takeLines cuts from the latest member the lines whose facts are all fit for columns.
func (b *builder) takeLines(c *candidate, counts map[string]int) {
	n := len(b.cells) - 1
	var taken []line
	at := 0
	for i, l := range slices.Concat(c.lines, c.closing) {
		closing := i >= len(c.lines)
		l.facts = b.foldRare(l.facts, counts)
		// A label with nothing after it heads the list or table that follows.
		heads := i == len(c.lines)-1 && len(l.facts) == 1 && l.facts[0].value == "" && l.block != c.blocks[len(c.blocks)-1]
		seen := map[string]bool{}
		if heads || slices.ContainsFunc(l.facts, func(f fact) bool {
			_, twice := b.cells[n][f.id]
			twice, seen[f.id] = twice || seen[f.id], true
			return twice || !b.isColumn(f, counts[f.id], closing)
		}) {
			continue
		}
		for _, f := range l.facts {
			if closing {
				at = len(b.columns)
			}
			column := b.put(n, f, at)
			if at = slices.Index(b.columns, column) + 1; f.role == remainder || f.role == runIn && (len(l.facts) > 2 || countFacts(c.lines) == 2) {
				column.shared, column.line = column.shared+1, cmp.Or(column.line, l.facts[0].id)
			}
		}
		taken = append(taken, l)
	}
	cut(taken)
}

// foldRare joins a rare label in a run-in line, such as a weapon's name, to the fact before it.
func (b *builder) foldRare(facts []fact, counts map[string]int) []fact {
	var folded []fact
	for _, f := range facts {
		if len(folded) == 0 || f.role != runIn || isFigure(f.value) || counts[f.id] > 1 && 4*counts[f.id] >= len(b.members) || len(b.members) == 1 {
			folded = append(folded, f)
		} else {
			folded[len(folded)-1].value += ", " + f.label + ": " + f.value
		}
	}
	return folded
}

func (b *builder) isColumn(f fact, count int, closing bool) bool {
	switch {
	case count == 0:
		return false
	case closing:
		return 2*count >= len(b.members) && count > 1 && len(inline.Plain(f.value)) <= longestValue
	case f.label == "" || 4*count >= len(b.members) && (count > 1 || f.role == runIn || f.marked && !endsInStop(f.value)):
		return true
	}
	setApart := f.firm || f.role == runIn || f.role == labelled && f.marked && count > 1
	return setApart && len(inline.Plain(f.value)) <= longestValue && !endsInStop(f.value) && len(b.common()) >= 2
}

// constantsLast moves a fact that says the same of many entries, such as their source, out of the way.
func (b *builder) constantsLast() {
	const many = 10
	rank := map[*column]int{}
	for _, c := range b.columns {
		if c.role == labelled && len(b.cells) >= many && !slices.ContainsFunc(b.cells, func(cells map[string]string) bool { return cells[c.id] != c.value }) {
			rank[c] = 1
		}
	}
	slices.SortStableFunc(b.columns, func(x, y *column) int { return rank[x] - rank[y] })
}

// put sets a cell of the nth member. A new column goes to the place given.
func (b *builder) put(n int, f fact, at int) *column {
	c := b.byID[f.id]
	if c == nil {
		c = &column{fact: f}
		b.byID[f.id], b.columns = c, slices.Insert(b.columns, at, c)
	}
	if c.uses++; len(f.label) > len(c.label) {
		c.label = f.label
	}
	b.cells[n][f.id] = f.value
	return c
}

var (
	pictureID    = unlabelled(picture, "").id
	secretLabels = clue.Words("secret secrets gm dm spoiler referee geheim geheimnis secreto")
)

// heads returns the columns' heads, between those of the name and the text, and gives each column a key of its own.
func (b *builder) heads() []string {
	heads := []string{b.words.Say("import.name")}
	taken := map[string]bool{ident.From(heads[0]): true, table.TextColumn: true}
	for _, c := range b.columns {
		name := cmp.Or(c.label, b.words.Say(b.phraseFor(c)))
		head := name
		for n := 2; taken[ident.From(head)]; n++ {
			head = name + " " + strconv.Itoa(n)
		}
		c.key, heads = ident.From(head), append(heads, head)
		taken[c.key] = true
	}
	return append(heads, ident.Title(table.TextColumn))
}

// phraseFor returns the phrase that heads a column which has no label.
func (b *builder) phraseFor(c *column) string {
	switch {
	case c.role == kindLine:
		return "import.kind"
	case c.role == picture:
		return "import.picture"
	case c.role == remainder && slices.ContainsFunc(b.cells, func(cells map[string]string) bool { return len(clue.Mentions(cells[c.id])) > 0 }):
		return "import.attacks"
	}
	return "import.details"
}

// entry marks a candidate's blocks as those of a row.
func (c *candidate) entry(t *raw.Table, cells []string) *raw.Entry {
	e := &raw.Entry{Source: c.source, Table: t, Cells: cells, Body: c.blocks, Box: c.stats, ID: inline.ID(cells[0])}
	if c.blocks[0].Kind == raw.Heading {
		e.Body = c.blocks[1:]
	}
	for _, b := range c.blocks {
		b.Entry = e
	}
	if c.whole {
		c.source.Entry = e
	}
	return e
}

// describe says what shape the entries were found by.
func (b *builder) describe() string {
	const most = 6
	var labels []string
	for _, c := range b.columns {
		if c.label != "" && !c.filter && 2*c.uses >= len(b.members) {
			labels = append(labels, c.label)
		}
	}
	switch {
	case len(labels) == 0:
		return "these are taken as entries, since each has an italic line under its name"
	case len(labels) > most:
		labels = append(labels[:most], "more")
	}
	return "these are taken as entries, since they share " + diag.Join(labels, "and")
}
