package formula

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// rows is a table as formulas see it. After its own columns come "id" and "name".
type rows struct {
	source  *table.Table
	all     []Value
	columns []string
	types   []*Type
	byID    map[string]int
	// named gives the index of the row with an id, or noRow if several have it.
	named map[string]int
}

type row struct {
	of    *rows
	index int
	id    string
	name  Value
	cells []Value
	// likelihood is in proportion to the row's chance on its table.
	likelihood float64
	// mixed is set for a roll on an each_column table: the row that each cell came from.
	mixed []int
}

const noColumn, noRow = -1, -1

// convert makes a table's values. Its rows are entered before their cells, which may lead back to them.
func (l *Library) convert(source *table.Table) *rows {
	if t := l.tables[source]; t != nil {
		return t
	}
	t := &rows{source: source, columns: append(source.ColumnIDs(), "id", "name"), byID: map[string]int{}, named: make(map[string]int, len(source.Rows))}
	l.tables[source] = t
	for i, id := range slices.Backward(t.columns) {
		t.byID[id] = i
	}
	for i, from := range source.Rows {
		r := &row{of: t, index: i, likelihood: 1}
		if column := source.NameColumn(); column >= 0 && column < len(from.Cells) && from.Cells[column].Text != nil {
			r.name = styled(from.Name(), from.Cells[column].Text)
		} else {
			r.name = Key(from.Name(), from.Pos)
		}
		r.id = r.name.text().id
		if chance := from.Chance(); chance != nil {
			r.likelihood, _ = chance.Float64()
		}
		if _, again := t.named[r.id]; again {
			t.named[r.id] = noRow
		} else {
			t.named[r.id] = i
		}
		t.all = append(t.all, Value{kind: Row, ref: r})
	}
	for i, from := range source.Rows {
		r := t.all[i].row()
		r.cells = make([]Value, 0, len(t.columns))
		for column := range from.Cells {
			r.cells = append(r.cells, l.cell(&from.Cells[column], column == source.NameColumn() && t.columns[column] == "name"))
		}
		r.cells = append(r.cells, Key(r.id, from.Pos), r.name)
	}
	for column := range source.Columns {
		t.listThroughout(column)
	}
	for column := range t.columns {
		t.types = append(t.types, l.columnType(t, column))
	}
	return t
}

// listThroughout makes a list of each single item in a column that has plain lists, so that one formula suits every row.
func (t *rows) listThroughout(column int) {
	if !slices.ContainsFunc(t.source.Rows, func(r *table.Row) bool { return r.Cells[column].Kind == table.IsTexts }) {
		return
	}
	for _, r := range t.all {
		if cell := &r.row().cells[column]; cell.kind != List && cell.kind != Blank {
			*cell = NewList([]Value{*cell})
		}
	}
}

func (l *Library) cell(c *table.Cell, isName bool) Value {
	named := func(r *table.Row) Value { return l.convert(r.Table).all[r.Index] }
	switch c.Kind {
	case table.IsEmpty:
		return Value{}
	case table.IsNumber, table.IsMoney:
		if !isName {
			return Decimal(c.Number)
		}
	case table.IsBool:
		return Truth(c.Number != 0)
	case table.IsRange:
		if span := c.Range(); span.Low() == span.High() {
			return Int(span.Low())
		}
	case table.IsRow:
		return named(c.Rows()[0])
	case table.IsList:
		var items []Value
		for _, r := range c.Rows() {
			items = append(items, named(r))
		}
		return NewList(items)
	case table.IsTexts:
		items := make([]Value, len(c.Items()))
		for i := range items {
			items[i] = l.cell(&c.Items()[i], false)
		}
		return NewList(items)
	case table.IsText, table.IsDice:
	}
	return styled(c.Text.Plain(), c.Text)
}

func (l *Library) columnType(t *rows, column int) *Type {
	typ := &Type{origin: t.columns[column] + " in " + t.source.ID}
	if column < len(t.source.Columns) {
		switch c := t.source.Columns[column]; {
		case c.Type == table.RowOf && c.Of != nil:
			return &Type{Kinds: Row, tables: []*rows{l.convert(c.Of)}}
		case c.Type == table.ListOf && c.Of != nil:
			return ListOf(&Type{Kinds: Row, tables: []*rows{l.convert(c.Of)}})
		case c.Type == table.Money:
			return moneyType
		case c.Type == table.RowOf || c.Type == table.ListOf || !t.source.Whole:
			return AnyType
		}
	}
	var cells, items []Value
	for _, r := range t.all {
		cell := r.row().cells[column]
		cells, items = append(cells, cell), append(items, cell.Items()...)
	}
	if len(items) > 0 {
		return ListOf(typ.holding(items))
	}
	return typ.holding(cells)
}

// holding widens t to take in the values, and returns it.
func (t *Type) holding(values []Value) *Type {
	for _, v := range values {
		if t.Kinds |= v.kind; v.kind == Text {
			t.texts = append(t.texts, v.String())
		}
	}
	if t.texts = distinct(t.texts); len(t.texts) > mostTexts {
		t.texts = nil
	}
	return t
}

// columnFor returns the column that a text, a row or a number names, or noColumn.
func (t *rows) columnFor(name Value) int {
	if n, ok := name.Whole(); ok && t.source.Role == table.Matrix {
		if column := t.source.Across(n); column >= 0 {
			return column
		}
	}
	if column, ok := t.byID[name.ID()]; ok && name.Sign() >= 0 {
		return column
	}
	return noColumn
}

// unambiguous raises a fault if another column has this one's id.
func (t *rows) unambiguous(column int, key *code) {
	if own := len(t.source.Columns); key.constant != nil && key.constant.kind == Text && column < own && slices.Contains(t.columns[column+1:own], t.columns[column]) {
		panic(key.fault("duplicate", "the table %q has two columns called %q", t.source.ID, t.columns[column]).Hintf("give the columns different names"))
	}
}

// rowBy returns the row that holds a number, or that has a name.
func (t *rows) rowBy(name Value, key *code) Value {
	if name.kind == Number && t.source.Keyed() && t.source.Role != table.Weighted {
		n := key.whole(name)
		if r := t.source.At(n); r != nil {
			return t.all[r.Index]
		}
		panic(key.fault("no-row", "no row of %s holds %d", t.source.ID, n).Hintf("add a row for it, or keep the number within the table with min and max"))
	}
	if r := name.row(); r != nil && r.of == t {
		return name
	}
	if i, ok := t.named[name.ID()]; ok && i != noRow {
		return t.all[i]
	}
	if name.kind == Number && !t.source.Keyed() {
		panic(key.fault("no-row", "%s is a plain list, and no row of it is called %s", t.source.ID, name).
			Hintf(`to find its rows by number, give the table a line such as lookup = "3-18"`))
	}
	var faults diag.List
	t.source.Row(name.String(), key.pos(), &faults)
	for _, fault := range faults.Sorted() {
		panic(&fault)
	}
	panic(key.fault("unknown-row", "the table %q has no row %q", t.source.ID, name.String()))
}

// typed returns a cell's value in the form in which the author typed it: +2, or 25sp.
func (r *row) typed(column int, v Value) Value {
	if v.kind != Number || column == noColumn || column >= len(r.of.source.Columns) {
		return v
	}
	index := r.index
	if r.mixed != nil {
		index = r.mixed[column]
	}
	shown := r.of.source.Rows[index].Cells[column].Text
	return Value{kind: Text, ref: &text{plain: shown.Plain(), styled: shown}}
}

// Likelihood returns a number in proportion to a row's chance on its table.
// All rows of a table with no dice or weights have the same.
func (v Value) Likelihood() float64 { return v.row().likelihood }
