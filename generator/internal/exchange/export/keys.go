package export

import (
	"strings"

	"github.com/rulepress/rulepress/generator/internal/exchange/carry"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// keys returns all that a table has besides its rows and its columns' types.
func keys(t *table.Table) carry.Keys {
	k := carry.Keys{
		ID: t.ID, Title: t.Title.Plain(), Label: t.Label.Plain(), Ref: t.Ref.Plain(), Note: markdown(t.Note), Source: markdown(t.Source),
		Tags: t.Tags, Weights: t.Role == table.Weighted, Modified: t.Modified, EachColumn: t.EachColumn, Odds: t.ShowOdds, Hidden: t.Hidden,
		Secret: t.Secret, Entries: look(t),
	}
	for _, ruling := range t.Rulings {
		k.Rulings = append(k.Rulings, markdown(ruling))
	}
	var across []dice.Range
	for _, column := range t.Columns {
		k.Columns = append(k.Columns, markdown(column.Head))
		if across = append(across, column.Key); column.KeyRow != nil {
			k.Across = column.KeyRow.Table.ID
		}
		if column.Secret && !column.Hidden {
			k.SecretColumns = append(k.SecretColumns, column.ID)
		}
		if column.Hidden {
			k.Hide = append(k.Hide, column.ID)
		}
		if t.Role == table.Chances && column.Type == table.Dice {
			k.Chances = column.ID
		}
	}
	if t.Group >= 0 {
		k.Group = t.Columns[t.Group].ID
	}
	if t.AllowGap {
		k.Allow = append(k.Allow, "gap")
	}
	if t.AllowOverlap {
		k.Allow = append(k.Allow, "overlap")
	}
	own := t.Roll
	switch t.Role {
	case table.List, table.Weighted:
	case table.Rolled:
		k.Roll = notation(t, own)
	case table.Chances:
		if k.Chances == "" {
			own = t.Rows[0].Dice
			k.Chances = notation(t, own)
		}
	case table.Lookup, table.Matrix:
		var down []dice.Range
		for _, row := range t.Rows {
			down = append(down, row.Range)
		}
		if k.Lookup = covered(down); k.Across == "" {
			k.Across = covered(across)
		}
	}
	if own != nil && k.Label == own.String() {
		k.Label = ""
	}
	return k
}

// look returns how a table's entries are laid out, or nil if its rows are not entries.
func look(t *table.Table) *carry.Look {
	if !t.Entries {
		return nil
	}
	ids := func(columns []int) (named []string) {
		for _, c := range columns {
			named = append(named, t.Columns[c].ID)
		}
		return named
	}
	l := &carry.Look{Kind: t.Look.Kind.Markdown(t), Line: t.Look.Line.Markdown(t), Filters: ids(t.Look.Filters)}
	for _, row := range t.Look.Strip {
		l.Strip = append(l.Strip, carry.StripRow{Label: row.Label.Plain(), Columns: ids(row.Columns)})
	}
	for _, column := range t.Columns {
		if column.Prose {
			l.Prose = append(l.Prose, column.ID)
		}
	}
	return l
}

// covered returns the numbers that some ranges hold between them, as one range.
func covered(ranges []dice.Range) string {
	var spans []dice.Span
	for _, r := range ranges {
		spans = append(spans, r.Spans...)
	}
	for i, span := range spans {
		if span.Low == dice.NoLow {
			spans[i].Low = span.High
		}
	}
	merged := dice.Merge(spans)
	parts := make([]string, len(merged))
	for i, span := range merged {
		parts[i] = span.String()
	}
	return strings.Join(parts, ", ")
}
