// Package script compiles checked generators to JavaScript, and holds the runtime that
// runs them. Go does all the checking. For any seed, the script gives what Go gives.
//
// A program holds only what its generators can read: no other table, and no other column.
package script

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
	"github.com/rulepress/rulepress/generator/internal/words"
)

// Site says where things are on the site that a program is for, from its top folder.
type Site struct {
	// Href returns where a link leads, or "".
	Href func(*doc.Link) string
	// Picture returns the address of a picture, given its path in the book.
	Picture func(path string) string
}

// compiler gathers one program.
type compiler struct {
	book *book.Book
	site Site
	needs
	// plans holds the JavaScript of each generator, by id.
	plans map[string]code
	// constants and links are written once, and referred to by their places.
	constants, links pool
	linkPlaces       map[*doc.Link]int
}

// pool is a list of JavaScript values.
type pool []code

// code is JavaScript that has been written already.
type code string

// program is the runtime's Program.
type program struct {
	Generators []code
	Tables     []tableData
	Constants  pool
	Coins      table.Coins
	Notation   notation
	Quotes     *words.Quotes
	NoAndYes   []string
	Series     string
	English    bool
}

type notation struct {
	Die    int
	Letter string
}

// Generator returns the program of the generator with an id, as a JavaScript expression.
func Generator(b *book.Book, id string, site Site) string {
	c := newCompiler(b, site)
	c.needGenerator(id)
	return c.finish()
}

// Table returns the program that follows say: links to the table with an id.
func Table(b *book.Book, id string, site Site) string {
	c := newCompiler(b, site)
	c.followsLinks = true
	c.needTarget(&doc.Link{Kind: doc.ToSay, Target: id})
	return c.finish()
}

func newCompiler(b *book.Book, site Site) *compiler {
	return &compiler{
		book: b, site: site, plans: map[string]code{}, linkPlaces: map[*doc.Link]int{},
		needs: needs{tables: map[*table.Table]*tableNeeds{}},
	}
}

func (c *compiler) needGenerator(id string) {
	if _, done := c.plans[id]; done {
		return
	}
	c.plans[id], c.grown = "", true
	plan := c.book.Generator(id).Plan()
	for i, picture := range plan.Sheet.Pictures {
		plan.Sheet.Pictures[i].Path = c.site.Picture(picture.Path)
	}
	c.plans[id] = code(c.write(plan))
}

// finish writes the tables. Their cells may name more tables and generators, so it goes on until none are added.
func (c *compiler) finish() string {
	b := c.book
	p := program{Coins: b.Coins, Notation: notation{Die: b.Dice.Die}, Series: b.Words.Series([]string{"{first}", "{last}"}), English: b.Words.Code() == "en"}
	p.NoAndYes = []string{formula.YesOrNo(b.Words, false), formula.YesOrNo(b.Words, true)}
	if quoted := doc.Literal(`"a"`, b.Pos); b.Curl(quoted).Plain() != quoted.Plain() {
		p.Quotes = new(b.Words.Quotes())
	}
	if b.Dice.Letter != 0 {
		p.Notation.Letter = strings.ToLower(string(b.Dice.Letter))
	}
	for c.grown = true; c.grown; {
		c.grown, p.Tables = false, nil
		for _, t := range b.Tables.All {
			if c.tables[t] != nil {
				p.Tables = append(p.Tables, c.tableData(t))
			}
		}
		c.needTargets()
	}
	for _, id := range slices.Sorted(maps.Keys(c.plans)) {
		p.Generators = append(p.Generators, c.plans[id])
	}
	p.Constants = c.constants
	return "((links) => (" + c.write(p) + "))(" + c.write(c.links) + ")"
}
