package table

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// Deck draws without repeats. What is left keeps its relative odds, as if a
// repeat were rolled again, but the rarest result takes no longer to reach.
type Deck struct{ cards []card }

// card is one result: the totals that give it, each with its chance, and its rows.
type card struct {
	totals  []int
	chances []float64
	chance  float64
	rows    []*Row
}

func (c *card) add(total int, chance float64) {
	c.totals, c.chances, c.chance = append(c.totals, total), append(c.chances, chance), c.chance+chance
}

func chanceOf(odds *dice.Odds, total int) float64 {
	chance, _ := odds.P(total).Float64()
	return chance
}

// DeckOfTotals has a card for each total of some dice.
func DeckOfTotals(odds *dice.Odds) *Deck {
	cards := make([]card, len(odds.Totals))
	for i, total := range odds.Totals {
		cards[i].add(total, chanceOf(odds, total))
	}
	return &Deck{cards}
}

// Deck has a card for each row that can come up with a modifier. Rows that
// overlap come up together, and count as the last of them.
func (t *Table) Deck(modifier int) *Deck {
	cards := make([]card, len(t.Rows))
	if t.Roll == nil {
		for i, row := range t.Rows {
			cards[i].rows = t.Rows[i : i+1]
			cards[i].add(i+1, float64(max(1, row.Weight)))
		}
		return &Deck{cards}
	}
	odds, _ := t.Roll.Odds() // checked when the table was read
	for _, total := range odds.Totals {
		if rows := t.Landing(total + modifier); len(rows) > 0 {
			if c := &cards[rows[len(rows)-1].Index]; c.rows == nil || slices.Equal(c.rows, rows) {
				c.rows = rows
				c.add(total+modifier, chanceOf(odds, total))
			}
		}
	}
	return &Deck{slices.DeleteFunc(cards, func(c card) bool { return c.rows == nil })}
}

// Left returns how many cards there are to draw.
func (d *Deck) Left() int { return len(d.cards) }

// Draw takes a card from a deck that has one left.
func (d *Deck) Draw(stream *dice.Stream) (total int, rows []*Row) {
	i := choose(stream, len(d.cards), func(i int) float64 { return d.cards[i].chance })
	c := d.cards[i]
	d.cards = slices.Delete(d.cards, i, i+1)
	return c.totals[choose(stream, len(c.totals), func(i int) float64 { return c.chances[i] })], c.rows
}

func choose(stream *dice.Stream, n int, weight func(int) float64) int {
	sum := 0.0
	for i := range n {
		sum += weight(i)
	}
	// The conversion keeps some processors from fusing this with the subtraction, which would round differently.
	left := float64(stream.Float() * sum)
	for i := range n - 1 {
		if left -= weight(i); left < 0 {
			return i
		}
	}
	return n - 1
}
