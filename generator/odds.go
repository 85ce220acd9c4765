package generator

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// Odds is the exact distribution of dice, or of a table. Its JSON is that of "rulepress odds --json".
type Odds struct {
	// Totals holds each total that can come up, in rising order. For a table
	// with no dice, the totals are the rows' numbers.
	Totals []TotalOdds
	Mean   *big.Rat
	// Rows holds each row of a table, and is nil for dice.
	Rows []RowOdds
}

// TotalOdds is the chance of one total.
type TotalOdds struct {
	Total  int
	Chance *big.Rat
}

// RowOdds is the chance of one row of a table.
type RowOdds struct {
	// Roll is the row's range, or "" in a table with no dice.
	Roll   string   `json:"roll"`
	Text   string   `json:"text"`
	Chance *big.Rat `json:"p"`
}

// DiceOdds returns the exact odds of dice such as "4d6kh3".
func DiceOdds(expression string) (*Odds, error) {
	e, err := dice.Notation{}.Parse(expression)
	if err != nil {
		return nil, notDice(expression, err)
	}
	return diceOdds(e)
}

// Odds returns the exact odds of dice, or of the rows of one of the book's tables as its players see it.
func (b *Book) Odds(what string) (*Odds, error) { return b.odds(what, false) }

// OddsWithSecrets is Odds for the whole book, with its secrets.
func (b *Book) OddsWithSecrets(what string) (*Odds, error) { return b.odds(what, true) }

func (b *Book) odds(what string, secrets bool) (*Odds, error) {
	switch s, err := b.subject(what, secrets); {
	case err != nil:
		return nil, err
	case s.dice != nil:
		return diceOdds(s.dice)
	case s.table != nil:
		return tableOdds(s.table)
	case s.book.Tables.Get(what) != nil:
		return tableOdds(s.book.Tables.Get(what))
	}
	return nil, problem(CodeNoDice, fmt.Sprintf("%q is a generator, and only dice and tables have exact odds", what), "roll it many times instead, with -n and --json")
}

func diceOdds(e *dice.Expr) (*Odds, error) {
	exact, err := e.Odds()
	if err != nil {
		return nil, diceProblem(err)
	}
	odds := &Odds{Mean: exact.Mean(), Totals: make([]TotalOdds, len(exact.Totals))}
	for i, total := range exact.Totals {
		odds.Totals[i] = TotalOdds{total, exact.P(total)}
	}
	return odds, nil
}

func tableOdds(t *table.Table) (*Odds, error) {
	if t.Role != table.List && !t.Rollable() {
		return nil, noDice(t)
	}
	odds := &Odds{Mean: new(big.Rat)}
	if t.Roll != nil {
		odds, _ = diceOdds(t.Roll) // checked when the table was read
	}
	for _, row := range t.Rows {
		var cells []string
		for _, column := range t.Results() {
			if text := row.Cells[column].Text.Plain(); text != "" {
				cells = append(cells, text)
			}
		}
		chance := row.Chance()
		if chance == nil {
			chance = big.NewRat(1, int64(len(t.Rows)))
		}
		odds.Rows = append(odds.Rows, RowOdds{row.Range.String(), strings.Join(cells, "; "), chance})
		if t.Roll == nil {
			odds.Totals = append(odds.Totals, TotalOdds{row.Index + 1, chance})
			odds.Mean.Add(odds.Mean, new(big.Rat).Mul(chance, big.NewRat(int64(row.Index+1), 1)))
		}
	}
	return odds, nil
}

// MarshalJSON writes each chance as an exact fraction, and the totals in order.
func (o Odds) MarshalJSON() ([]byte, error) {
	if len(o.Totals) == 0 {
		return []byte("null"), nil
	}
	text := fmt.Appendf(nil, `{"min":%d,"max":%d,"mean":%q,"p":{`, o.Totals[0].Total, o.Totals[len(o.Totals)-1].Total, o.Mean.RatString())
	for _, t := range o.Totals {
		text = fmt.Appendf(text, `"%d":%q,`, t.Total, t.Chance.RatString())
	}
	text[len(text)-1] = '}'
	if o.Rows != nil {
		rows, err := json.Marshal(o.Rows)
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, `,"rows":%s`, rows)
	}
	return append(text, '}'), nil
}

// String returns the odds as a bar chart, a line for each total or row.
func (o Odds) String() string {
	const barWidth, longestFraction = 30, 15
	lines := o.Rows
	for i := 0; o.Rows == nil && i < len(o.Totals); i++ {
		lines = append(lines, RowOdds{Roll: fmt.Sprint(o.Totals[i].Total), Chance: o.Totals[i].Chance})
	}
	rollWidth, fractionWidth, likeliest := 0, 0, 0.0
	for _, line := range lines {
		p, _ := line.Chance.Float64()
		rollWidth, fractionWidth, likeliest = max(rollWidth, terminalWidth(line.Roll)), max(fractionWidth, len(line.Chance.RatString())), max(likeliest, p)
	}
	var chart strings.Builder
	for _, line := range lines {
		p, _ := line.Chance.Float64()
		text := fmt.Sprintf("%*s  %6s  ", rollWidth, line.Roll, dice.Percent(line.Chance))
		if fractionWidth <= longestFraction {
			text += fmt.Sprintf("%-*s  ", fractionWidth, line.Chance.RatString())
		}
		text += fmt.Sprintf("%-*s  %s", barWidth, strings.Repeat("█", int(p/max(likeliest, 1e-300)*barWidth+0.5)), visible(line.Text))
		chart.WriteString(strings.TrimRight(text, " ") + "\n")
	}
	if o.Rows == nil && o.Mean != nil {
		fmt.Fprintf(&chart, "mean %s\n", strings.TrimSuffix(strings.TrimRight(o.Mean.FloatString(2), "0"), "."))
	}
	return chart.String()
}
