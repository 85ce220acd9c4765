package generator

import (
	"fmt"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

func noDice(t *table.Table) error {
	return problem(CodeNoDice, fmt.Sprintf("%q is a table to look things up in, and has no dice of its own", t.ID), "")
}

func tableRoller(b *book.Book, t *table.Table, o RollOptions) (roller, error) {
	switch {
	case t.Role == table.Chances:
		return chanceGridRoller(t, o)
	case t.Keyed() && !t.Rollable():
		return nil, noDice(t)
	case len(o.Set) > 0:
		return nil, problem(CodeUsage, fmt.Sprintf("%q is a table, and has nothing to set", t.ID), "")
	case o.Modifier != 0 && t.Roll == nil:
		return nil, problem(CodeUsage, fmt.Sprintf("%q has no dice to add a modifier to", t.ID), "")
	}
	var decks []*table.Deck
	for n := 0; o.Unique && n < len(t.Draws()); n++ {
		if decks = append(decks, t.Deck(o.Modifier)); decks[n].Left() < max(1, o.Count) {
			return nil, problem(CodeTooFew, fmt.Sprintf("only %s of %q can come up, so it cannot give %d different ones", diag.Count(decks[n].Left(), "row"), t.ID, o.Count), "ask for fewer, or leave out --unique")
		}
	}
	return func(index int) (Roll, error) {
		stream := dice.NewStream(o.Seed).At(index)
		result, fault := b.Formulas.RollTable(t, &stream, func(n int) (int, []*table.Row) {
			if o.Unique {
				return decks[n].Draw(&stream)
			}
			return t.Draw(&stream, o.Modifier)
		})
		if fault != nil {
			return Roll{}, Diagnostics{diagnostic(*fault)}
		}
		line := oneLine{text: result.Styled}
		if t.Roll != nil && !t.EachColumn {
			line.total = fmt.Sprintf("%d: ", result.Total)
		}
		roll := Roll{Total: &result.Total, Text: new(result.Styled.Plain()), readable: line}
		if o.Explain {
			roll.Explanation = explainResult(result, o.Modifier, "")
		}
		return roll, nil
	}, nil
}

func explainResult(result *table.Result, modifier int, indent string) []string {
	t := result.Table
	if t == nil {
		return []string{fmt.Sprintf("%sfor all of it: rulepress roll %s --seed %d", indent, result.Generator, result.Total)}
	}
	var rows []string
	for _, row := range result.Rows {
		if t.Roll != nil {
			rows = append(rows, row.Range.String())
		} else {
			rows = append(rows, fmt.Sprint(row.Index+1))
		}
	}
	line := indent + t.Title.Plain() + ": "
	if t.Roll != nil && !t.EachColumn {
		line += fmt.Sprintf("%s%s = %d, ", t.Roll, modifierText(modifier), result.Total)
	}
	lines := []string{visible(line + "row " + strings.Join(rows, " and "))}
	for _, thrown := range result.Dice {
		lines = append(lines, fmt.Sprintf("%s  %s = %d", indent, thrown.Expr, thrown.Total))
	}
	for _, next := range result.Then {
		lines = append(lines, explainResult(next, 0, indent+"  ")...)
	}
	return lines
}

// chanceGridRoller rolls along the row of a chance grid that the options set.
func chanceGridRoller(t *table.Table, o RollOptions) (roller, error) {
	key, name := t.Columns[0].ID, ""
	for k, value := range o.Set {
		if ident.From(k) == key {
			name = value
		}
	}
	if name == "" || len(o.Set) > 1 || o.Unique {
		return nil, problem(CodeUsage, fmt.Sprintf("%q is a chance grid, which takes one of its rows to roll along, and no --unique", t.ID),
			fmt.Sprintf("--set %s=%q", key, t.Rows[0].Name()))
	}
	var found diag.List
	row := t.Row(name, diag.Pos{}, &found)
	if row == nil {
		return nil, diagnostics(&found)
	}
	return func(index int) (Roll, error) {
		stream := dice.NewStream(o.Seed).At(index)
		total, column := row.RollAlong(&stream, o.Modifier)
		if column < 0 {
			return Roll{}, problem(CodeLimit, fmt.Sprintf("%d rolls on %q all fell in a gap", table.MaxRedraws, t.ID), "")
		}
		text := t.Columns[column].Head.Plain()
		roll := Roll{Total: &total, Text: &text, readable: plainLine(fmt.Sprintf("%d: ", total), text)}
		if o.Explain {
			roll.Explanation = []string{fmt.Sprintf("%s%s = %d, in %s", row.Dice, modifierText(o.Modifier), total, row.Cells[column].Range())}
		}
		return roll, nil
	}, nil
}
