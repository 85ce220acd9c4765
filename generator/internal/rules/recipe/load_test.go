package recipe_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/rules/recipe"
)

const tables = `
[book]
title = "Test"

[money]
cp = 1
sp = 10

[table.stats]
columns = ["Stat"]
rows = [["Might"], ["Wits"]]

[table.jobs]
columns = ["Job", "Least", "Prime"]
types = { prime = "stats" }
rows = [["Guard", 3, "Might"], ["Hedge-Witch", 3, "Wits"], ["Champion", 16, "Might"]]

[table.shop]
columns = ["Item", "Kind", "Price", "Needs"]
types = { price = "money", needs = "list of shop" }
rows = [["Bow", "Weapon", "3sp", []], ["Arrows", "Gear", "5cp", ["Bow"]], ["Torch", "Gear", "1cp", []], ["Rope, 50'", "Gear", "1sp", []], ["Crown", "Gear", "-", []]]
`

// load reads a book of the tables above and one more file, over any bases.
func load(text string, bases fstest.MapFS) (*book.Book, string) {
	files := fstest.MapFS{"book.toml": {Data: []byte(tables)}, "g.toml": {Data: []byte(text)}}
	if bases != nil {
		files["book.toml"].Data = []byte("[book]\ntitle = 'House'\nbase = 'core'")
	}
	var d diag.List
	b := book.Load(book.Folder{Name: "test", FS: files}, bases, &d)
	var lines []string
	for _, found := range d.Sorted() {
		lines = append(lines, describe(&found))
	}
	return b, strings.Join(lines, "\n")
}

// describe writes a diagnostic with the text that it points at.
func describe(d *diag.Diagnostic) string {
	if d == nil {
		return ""
	}
	return strings.TrimSuffix(fmt.Sprintf("%s at <%s>: %s; %s", d.Code, d.Pos.Raw(), d.Message, d.Hint), "; ")
}

// generator reads one generator, which must have no fault.
func generator(t *testing.T, steps string) *recipe.Generator {
	t.Helper()
	b, faults := load("[generator]\nid = 'character'\n"+steps, nil)
	if faults != "" {
		t.Fatal(faults)
	}
	return b.Generators[0]
}

func fix(t *testing.T, g *recipe.Generator, settings ...string) *recipe.Given {
	t.Helper()
	var all []recipe.Setting
	for _, s := range settings {
		name, value, _ := strings.Cut(s, "=")
		all = append(all, recipe.NewSetting(name, value))
	}
	var d diag.List
	given := g.Fix(all, &d)
	for _, found := range d.Sorted() {
		t.Fatal(describe(&found))
	}
	return given
}

func roll(t *testing.T, g *recipe.Generator, index int, given *recipe.Given) *recipe.Result {
	t.Helper()
	result, fault := g.Roll(1, index, given)
	if fault != nil {
		t.Fatal(describe(fault))
	}
	return result
}
