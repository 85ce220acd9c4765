package export

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// band is a stretch of totals that all give the same rows.
type band struct {
	dice.Span
	rows []*table.Row
}

// evenBands gives each row of a table that has no dice as many numbers as its weight, or else one.
func evenBands(t *table.Table) []band {
	bands, total := make([]band, len(t.Rows)), 0
	for i, row := range t.Rows {
		bands[i] = band{dice.Span{Low: total + 1, High: total + max(1, row.Weight)}, t.Rows[i : i+1]}
		total = bands[i].High
	}
	return bands
}

// rolledBands divides the totals of a table's dice by the rows that they give. A gap is in no band.
func rolledBands(t *table.Table) (bands []band, hasGap bool) {
	odds, _ := t.Roll.Odds() // the book has checked them
	// The rows that a total gives can change only where some row's range starts or ends.
	edges := []int{odds.Min(), odds.Max() + 1}
	for _, row := range t.Rows {
		for _, span := range row.Range.Spans {
			edges = append(edges, min(max(span.Low, odds.Min()), odds.Max()+1), max(min(span.High, odds.Max())+1, odds.Min()))
		}
	}
	slices.Sort(edges)
	edges = slices.Compact(edges)
	for i := 1; i < len(edges); i++ {
		from, to := odds.Index(dice.Span{Low: edges[i-1], High: edges[i] - 1})
		if from == to {
			continue
		}
		next := band{dice.Span{Low: odds.Totals[from], High: odds.Totals[to-1]}, t.Landing(odds.Totals[from])}
		switch last := len(bands) - 1; {
		case len(next.rows) == 0:
			hasGap = true
		case last >= 0 && bands[last].High+1 == next.Low && slices.Equal(bands[last].rows, next.rows):
			bands[last].High = next.High
		default:
			bands = append(bands, next)
		}
	}
	return bands, hasGap
}

// mostSides is the largest die that is written in place of dice that another program cannot roll.
const mostSides = dice.MaxSides

// flattened returns bands on one die that have the odds of those on some dice, and whether those odds are exact.
func flattened(bands []band, e *dice.Expr) ([]band, bool) {
	odds, _ := e.Odds()
	chances, all := make([]*big.Rat, len(bands)), new(big.Rat)
	for i, b := range bands {
		chances[i] = odds.Chance(b.Span)
		all.Add(all, chances[i])
	}
	sides := big.NewInt(1)
	for _, chance := range chances {
		below := chance.Quo(chance, all).Denom()
		sides.Mul(sides, new(big.Int).Div(below, new(big.Int).GCD(nil, nil, sides, below)))
	}
	exact := sides.Cmp(big.NewInt(mostSides)) <= 0
	if !exact {
		sides.SetInt64(mostSides)
	}
	flat, total := make([]band, len(bands)), 0
	for i, chance := range chances {
		share, _ := chance.Mul(chance, new(big.Rat).SetInt(sides)).Float64()
		flat[i] = band{dice.Span{Low: total + 1, High: total + max(1, int(share+0.5))}, bands[i].rows}
		total = flat[i].High
	}
	return flat, exact
}

// oneDie returns the die that ends with the last band.
func oneDie(bands []band) string { return "1d" + strconv.Itoa(bands[len(bands)-1].High) }

// onOneDie moves a table to one die with the same odds, and says so.
func onOneDie(t *table.Table, bands []band, program string, d *diag.List) []band {
	if len(bands) == 0 {
		d.Warnf(t.Pos, "export", "no roll on %q lands on a row, so in %s its rows are equally likely", t.ID, program)
		return evenBands(t)
	}
	flat, exact := flattened(bands, t.Roll)
	odds := "the same odds"
	if !exact {
		odds = "nearly the same odds"
	}
	d.Warnf(t.Pos, "export", "%s cannot roll %q as it stands, so there it uses %s, with %s", program, t.ID, oneDie(flat), odds)
	return flat
}

// unreached returns the rows that are in no band, as those are that only a modifier reaches.
func unreached(t *table.Table, bands []band) []*table.Row {
	reached := make([]bool, len(t.Rows))
	for _, b := range bands {
		for _, row := range b.rows {
			reached[row.Index] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Rows), func(row *table.Row) bool { return reached[row.Index] })
}
