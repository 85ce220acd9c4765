package book

import (
	"fmt"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

const beasts = `
[table.beasts]
as = "entries"
[[table.beasts.entry]]
text = """
Hunts by smell.

- Bites for ` + "`d6`" + `
"""
name = "Bog Hound"
hp = 4
haunts = ["fen", "moor"]
[[table.beasts.entry]]
name = "Mire Giant"
hp = 18
"Armor Class" = 3
text = "Throws stumps."
[[table.beasts.entry]]
name = "Wisp"
hp = 1
`

func headsOf(t *table.Table) (heads []string) {
	for _, column := range t.Columns {
		heads = append(heads, column.Head.Plain())
	}
	return heads
}

func namesOf(s Selection) (names []string) {
	for _, row := range s.Rows {
		names = append(names, row.Name())
	}
	return names
}

func TestEntriesAreRows(t *testing.T) {
	beasts := sound(t, "-- t.toml --"+beasts).Tables.Get("beasts")
	expect(t, headsOf(beasts), "[Name HP Haunts Armor Class Text]")
	expect(t, rowsOf(beasts), "Bog Hound|4|fen, moor||Hunts by smell. • Bites for d6; Mire Giant|18||3|Throws stumps.; Wisp|1|||")
	expect(t, len(beasts.Rows[0].Cells[2].Items()), 2)
	bite := beasts.Rows[0].Cells[4].Blocks()[1].(*doc.List).Items[0].Blocks[0].(*doc.Paragraph).Text[1]
	expect(t, bite.Style.Monospaced(), false)
}

func TestAFolderOfEntries(t *testing.T) {
	b := sound(t, `
-- t.toml --
[table.beasts]
from = "bestiary"
-- bestiary/index.md --
# Beasts
See [the hound](hound.md), and [them all](../bestiary/fen).
-- bestiary/hound.md --
---
title: Bog Hound
hp: 4
stats: {str: 12}
tame: false
---
%%a draft%%
# Bog Hound {ref="p. 9"}

Fears the [giant](fen/giant.md).
-- bestiary/fen/giant.md --
No heading here.
`)
	beasts := b.Tables.Get("beasts")
	expect(t, beasts.Entries, true)
	expect(t, headsOf(beasts), "[Name HP Str Tame Ref Text]")
	expect(t, rowsOf(beasts), "Giant|||||No heading here.; Bog Hound|4|12|no|p. 9|Fears the giant.")
	expect(t, pagesOf(b), "bestiary/index")
	var addresses []string
	for _, link := range append(b.Pages[0].Doc.Blocks[1].(*doc.Paragraph).Text.Links(), beasts.Rows[1].Cells[5].Text.Links()...) {
		addresses = append(addresses, link.Address())
	}
	expect(t, addresses, "[table:beasts#bog_hound table:beasts table:beasts#giant]")
}

func TestEntriesFromASpreadsheetKeepTheirLines(t *testing.T) {
	b := sound(t, "-- t.toml --\n[table.spells]\nas = 'entries'\nfrom = 's.csv'\n-- s.csv --\nSpell,Level,Effect\nGlow,1,\"Light:\n- dim\n- brief\"\nHush,2,Quiet\n")
	expect(t, fmt.Sprintf("%T", b.Tables.Get("spells").Rows[0].Cells[2].Blocks()[1]), "*doc.List")
}

func TestChoosingRows(t *testing.T) {
	b := sound(t, "-- t.toml --"+beasts+`
[booklet.b]
show = [{ table = "beasts", where = "it.hp < 10", sort = "hp", as = "table" }, "beasts#mire_giant"]
-- list.md --
![](table:beasts){as=table sort="-hp"}
-- lair.md --
![](table:beasts#Bog%20Hound)
`)
	list := b.Embedded(b.Page("list").Doc.Blocks[0].(*doc.Embed))
	expect(t, fmt.Sprint(namesOf(list), list.Entries), "[Mire Giant Bog Hound Wisp] false")
	expect(t, namesOf(b.Booklets[0].Show[0].Selection()), "[Wisp Bog Hound]")
	expect(t, namesOf(b.Booklets[0].Show[1].Selection()), "[Mire Giant]")
	// A grid leaves out the entries' text, so only the lair is a home to one.
	expect(t, b.RowHome(list.Rows[1]).ID, "lair")
	expect(t, namesOf(b.Unplaced()[0].Selection()), "[Mire Giant Wisp]")
}

func TestHouseRulesChangeOneCell(t *testing.T) {
	b := sound(t, "-- ../core/book.toml --\n[book]"+beasts+`
-- book.toml --
book.base = "core"
[[change.table.beasts.entry]]
name = "bog hound"
hp = 77
[[change.table.beasts.entry]]
name = "Toad"
poison = true
`)
	beasts := b.Tables.Get("beasts")
	expect(t, rowsOf(beasts), "bog hound|77|fen, moor||Hunts by smell. • Bites for d6|; Mire Giant|18||3|Throws stumps.|; Wisp|1||||; Toad|||||yes")
	expect(t, b.RowChange(beasts.Rows[0]).Was.Plain(), "HP: 4")
	expect(t, fmt.Sprint(b.CellChanged(&beasts.Rows[0].Cells[1]), b.CellChanged(&beasts.Rows[0].Cells[2])), "true false")
	expect(t, b.RowChange(beasts.Rows[1]) == nil, true)
	expect(t, b.RowChange(beasts.Rows[3]).Link.Address(), "page:changes#beasts")
}
