package script

import (
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// needs is what a program can read of the book's tables, so far as is known.
type needs struct {
	tables map[*table.Table]*tableNeeds
	// ofAny is what may be read of whichever tables the program has.
	ofAny tableNeeds
	// followsLinks is set if the program rolls text, and so needs what rollLinks lead to.
	followsLinks bool
	rollLinks    []*doc.Link
	// grown is set when something is added that an earlier pass over the tables may have missed.
	grown bool
}

// tableNeeds is what may be read of one table, besides the names of its rows.
type tableNeeds struct {
	// keys name columns. With numbered, so may any number, and with all, anything.
	keys          []formula.Value
	numbered, all bool
	// rolled is set if its results are read out whole, and said if only as a sentence has them.
	rolled, said bool
}

func (c *compiler) needTable(t *table.Table) *tableNeeds {
	if c.tables[t] == nil {
		c.tables[t], c.grown = &tableNeeds{}, true
	}
	return c.tables[t]
}

// needsOf returns the needs of each table that a value of a type may be, or be a row of.
func (c *compiler) needsOf(t *formula.Type) []*tableNeeds {
	if t.Kinds&(formula.Row|formula.Table) != 0 && t.Tables() == nil {
		return []*tableNeeds{&c.ofAny}
	}
	var all []*tableNeeds
	for _, of := range t.Tables() {
		all = append(all, c.needTable(of))
	}
	return all
}

// needColumn notes that key is looked up in a row of the type owner.
func (c *compiler) needColumn(owner *formula.Type, key *formula.Node) {
	for _, need := range c.needsOf(owner) {
		switch names := key.Type.Names(); {
		case key.Op == formula.OpConstant:
			need.keys = append(need.keys, key.Value)
		case names != nil:
			for _, name := range names {
				need.keys = append(need.keys, formula.String(name))
			}
		case key.Type.Kinds == formula.Number:
			need.numbered = true
		default:
			need.all = true
		}
	}
}

// needOutcome notes that a value of a type, or each item of one, is rolled as a table's text is.
func (c *compiler) needOutcome(t *formula.Type) {
	c.followsLinks = true
	needs := c.needsOf(t)
	if t.Kinds&formula.List != 0 {
		needs = append(needs, c.needsOf(t.Item())...)
	}
	for _, need := range needs {
		need.rolled = true
	}
}

func (c *compiler) needTargets() {
	for i := 0; c.followsLinks && i < len(c.rollLinks); i++ {
		c.needTarget(c.rollLinks[i])
	}
}

func (c *compiler) needTarget(link *doc.Link) {
	if link.Generator {
		c.needGenerator(link.Target)
		return
	}
	t := c.book.Tables.Get(link.Target)
	if t == nil {
		return // a draft's broken link
	}
	need := c.needTable(t)
	flag := &need.rolled
	if link.Kind == doc.ToSay || t.Entries {
		flag = &need.said
	}
	*flag, c.grown = true, c.grown || !*flag
}

// columns returns the columns of a table that the program can read, in order, and those of them that it rolls.
func (c *compiler) columns(t *table.Table) (read, rolled []int) {
	for _, need := range []*tableNeeds{c.tables[t], &c.ofAny} {
		for _, key := range need.keys {
			read = append(read, c.book.Formulas.Column(t, key))
		}
		for i, column := range t.Columns {
			if need.all || need.numbered && (column.Key.Spans != nil || strings.Trim(column.ID, "0123456789_") == "") {
				read = append(read, i)
			}
		}
		for _, draw := range t.Draws() {
			if need.rolled {
				rolled = append(rolled, draw...)
			} else if need.said {
				rolled = append(rolled, draw[:min(1, len(draw))]...)
			}
		}
	}
	read = slices.DeleteFunc(append(read, rolled...), func(i int) bool { return i < 0 || i >= len(t.Columns) })
	slices.Sort(read)
	return slices.Compact(read), rolled
}
