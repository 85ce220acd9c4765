package formula

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

func init() {
	const key = Number | Text | Row
	define(
		&function{usage: "lookup(table, key) or lookup(table, key, column)", params: []Kind{Table, key, key}, optional: 1, gives: lookupType, run: lookup},
		&function{usage: "column(rows, 'cost')", params: []Kind{Many | Row, Text | Row}, gives: columnType, run: column},
		&function{usage: "outcome(table), outcome(row) or outcome(text)", params: []Kind{Table | Row | Text | List, Number}, optional: 1, blankStays: true, random: true, gives: outcomeType, run: outcome},
		&function{usage: "title(table)", params: []Kind{Table}, late: true, blankStays: true, gives: always(TextType), run: func(_ *Machine, _ *call, args []Value) Value {
			return fromRuns(args[0].rows().source.Title)
		}},
	)
}

func lookupType(c *compiler, args []*code) *Type {
	rowType := &Type{Kinds: Row, tables: args[0].typ.tables}
	if key := args[1].constant; key != nil && key.kind != Blank && len(rowType.tables) == 1 {
		rowType.tables[0].rowBy(*key, args[1])
	}
	if len(args) == 2 {
		return rowType
	}
	return c.columnType(rowType, args[2])
}

func lookup(m *Machine, at *call, args []Value) Value {
	found := args[0].rows().rowBy(args[1], at.parts[1])
	if len(args) == 2 {
		return found
	}
	m.work += len(found.row().cells)
	return found.row().get(args[2], at.parts[0].typ, at.last())
}

func columnType(c *compiler, args []*code) *Type {
	switch item := args[0].typ.flat(); {
	case item.Kinds == Row:
		return ListOf(c.columnType(item, args[1]))
	case item.Kinds == Record:
		return ListOf(item.recordField(args[0], args[1]))
	case item.Kinds != Blank && item.Kinds&(Row|Record) == 0:
		panic(args[0].fault("wrong-type", "each item of %s is %s, which has no columns", args[0].span, item.Kinds))
	}
	return ListOf(AnyType)
}

func column(m *Machine, at *call, args []Value) Value {
	items := args[0].Items()
	if args[0].kind == Row {
		items = args[:1]
	}
	owner := code{span: at.parts[0].span, typ: at.parts[0].typ}
	if item := owner.typ.item; item != nil {
		owner.typ = item
	}
	values := make([]Value, len(items))
	for i, item := range items {
		values[i] = get(m, item, args[1], &owner, at.last())
	}
	return at.made(m, NewList(values))
}

func (at *call) modifier(args []Value) int {
	if len(args) < 2 {
		return 0
	}
	if t := args[0].rows(); t == nil || t.source.Roll == nil {
		panic(at.last().fault("bad-value", "%s has no dice to add a modifier to", at.parts[0].span))
	}
	return max(-dice.MaxTotal, min(at.last().whole(args[1]), dice.MaxTotal))
}

// rollTable gives one row, the first if rows overlap. With each_column it is made of several.
func rollTable(m *Machine, at *call, args []Value) Value {
	t, modifier := args[0].rows(), at.modifier(args)
	draw := func() *row {
		m.spend(len(t.all), &at.span)
		_, found := t.source.Draw(m, modifier)
		if len(found) == 0 {
			panic(at.fault("no-row", "the roll on %s gives no row", t.source.ID))
		}
		return t.all[found[0].Index].row()
	}
	r := draw()
	if !t.source.EachColumn {
		return m.rolled(t.source.ID, Value{kind: Row, ref: r})
	}
	if results := t.source.Results(); len(results) > 1 {
		mixed := *r
		mixed.cells, mixed.mixed = slices.Clone(r.cells), slices.Repeat([]int{r.index}, len(r.cells))
		for _, column := range results[1:] {
			from := draw()
			mixed.cells[column], mixed.mixed[column] = from.cells[column], from.index
		}
		if r = &mixed; m.Rolled != nil {
			m.Rolled(t.source.ID, NewList(r.cells[results[0]:results[len(results)-1]+1]))
			return Value{kind: Row, ref: r}
		}
	}
	return m.rolled(t.source.ID, Value{kind: Row, ref: r})
}

func outcomeType(c *compiler, args []*code) *Type {
	c.scope.uses.AnyTable = true // its rows may lead on to any other
	switch kinds := args[0].typ.Kinds; {
	case kinds == List:
		return ListOf(TextType)
	case kinds&List != 0:
		return Either(TextType, ListOf(TextType))
	}
	return TextType
}

func outcome(m *Machine, at *call, args []Value) Value {
	what, modifier := args[0], at.modifier(args)
	switch {
	case what.kind == Text && !slices.ContainsFunc(what.Runs(), isSaid):
		return at.made(m, String(m.rollIn(what.String(), at)))
	case what.kind != List:
		return at.outcome(m, what, modifier)
	}
	items := make([]Value, len(what.Items()))
	for i, item := range what.Items() {
		items[i] = at.outcome(m, at.parts[0].check(item, Table|Row|Text|Number), 0)
	}
	return at.made(m, NewList(items))
}

func isSaid(run doc.Run) bool { return run.Link != nil && run.Link.Kind == doc.ToSay }

// outcome rolls a table, or reads a row or a text as the cell of one.
func (at *call) outcome(m *Machine, what Value, modifier int) Value {
	roller, result := at.library.roller(m), &table.Result{}
	var err error
	switch what.kind {
	case Table:
		result, err = roller.Roll(what.rows().source, modifier)
	case Row:
		result, err = roller.Read(what.Row())
	default:
		result.Styled, err = roller.Expand(what.Runs())
	}
	if err != nil {
		panic(at.fault("limit", "%s", err))
	}
	v := fromRuns(result.Styled)
	m.spend(50+len(v.String()), &at.span)
	if at.made(m, v); m.Rolled == nil {
		return v
	}
	if result.Table != nil {
		return m.rolled(result.Table.ID, v)
	}
	return m.rolled(at.parts[0].String(), v)
}

// rollIn replaces the dice in a text by what they give.
func (m *Machine) rollIn(text string, at *call) string {
	var out strings.Builder
	done := 0
	m.spend(4*len(text), &at.span)
	for _, match := range at.library.Dice.Find(text) {
		out.WriteString(text[done:match.From] + strconv.FormatInt(m.roll(match.Expr, &at.span).n, 10))
		done = match.To
	}
	return out.String() + text[done:]
}
