package entry

import (
	"cmp"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/ident"
)

// Borrow gives entries the columns of tables that between them list nearly all, such as an
// index of spells by level and school. They are for finding entries, and not shown in them.
func (x *Index) Borrow(lists []*raw.Table) {
	for _, of := range x.tables {
		var heads []string
		cells := map[string]map[*raw.Entry]string{}
		for _, t := range lists {
			for e, row := range x.listedIn(t, of) {
				for column := 1; column < len(row); column++ {
					head := t.Columns[column]
					if cells[head] == nil {
						cells[head], heads = map[*raw.Entry]string{}, append(heads, head)
					}
					cells[head][e] = cmp.Or(cells[head][e], doc.Escape(inline.Plain(row[column])))
				}
			}
		}
		for _, head := range heads {
			if id := inline.ID(head); id != "" && 10*len(cells[head]) >= 9*len(of.Members) && len(of.Columns) < 2*MaxFacts &&
				!slices.ContainsFunc(of.Columns, func(own string) bool { return ident.From(own) == id }) {
				addFilter(of, head, id, cells[head])
			}
		}
	}
}

// listedIn returns the row of a list for each entry of a table, if its rows are nearly all such.
func (x *Index) listedIn(list, of *raw.Table) map[*raw.Entry][]string {
	const fewest = 10
	if list.Role() != "list" || list.Secret || list.Hidden || list.SecretColumns != nil || list.Hide != nil || len(list.Rows) < fewest {
		return nil
	}
	rows := map[*raw.Entry][]string{}
	for n, row := range list.Rows {
		if e := (mention{entries: x.entries[inline.ID(row[0])]}).in(of); e != nil {
			rows[e] = row
		} else if 5*(n+1-len(rows)) > len(list.Rows) {
			return nil
		}
	}
	return rows
}

// addFilter puts a column before the last, which is the text.
func addFilter(t *raw.Table, head, id string, cells map[*raw.Entry]string) {
	at := len(t.Columns) - 1
	t.Columns, t.Entries.Filters = slices.Insert(t.Columns, at, head), append(t.Entries.Filters, id)
	for n, e := range t.Members {
		e.Cells = slices.Insert(e.Cells, at, cells[e])
		t.Rows[n] = e.Cells
	}
	t.Guessf("the column %q is taken from a table that lists the entries", inline.Plain(head))
}
