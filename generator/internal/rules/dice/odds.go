package dice

import (
	"math"
	"math/big"
	"sort"
	"strconv"
)

// Odds is the exact distribution of some dice. It never changes.
type Odds struct {
	// Totals holds every total that the dice can give, in rising order.
	Totals []int
	// running[i] is the weight of all totals before Totals[i]; its last entry is that of all.
	running []big.Int
}

// Odds returns the exact distribution, working it out on the first call. Its
// only error is a limit *Error, for dice whose odds would take too long.
func (e *Expr) Odds() (*Odds, error) {
	e.once.Do(func() {
		var c calculator
		w := c.node(e.root)
		if e.work = min(c.work, MaxWork); c.exhausted() {
			err := limit("the odds of %s are too much work to count exactly", e.text)
			err.Hint = "use fewer dice, or dice with fewer sides"
			e.err = err
			return
		}
		e.odds = &Odds{Totals: make([]int, len(w)), running: make([]big.Int, len(w)+1)}
		for i, o := range w {
			e.odds.Totals[i] = o.total
			e.odds.running[i+1].Add(&e.odds.running[i], o.weight)
		}
	})
	return e.odds, e.err
}

// Min returns the least total.
func (o *Odds) Min() int { return o.Totals[0] }

// Max returns the greatest total.
func (o *Odds) Max() int { return o.Totals[len(o.Totals)-1] }

// Index returns which totals lie in a span: Totals[from:to].
func (o *Odds) Index(s Span) (from, to int) {
	from = sort.SearchInts(o.Totals, s.Low)
	return from, max(from, sort.Search(len(o.Totals), func(i int) bool { return o.Totals[i] > s.High }))
}

// P returns the chance of one total.
func (o *Odds) P(total int) *big.Rat { return o.Chance(Span{total, total}) }

// Chance returns the chance of a total in any of the spans, which must not overlap.
func (o *Odds) Chance(spans ...Span) *big.Rat {
	var weight big.Int
	for _, span := range spans {
		from, to := o.Index(span)
		weight.Add(&weight, &o.running[to]).Sub(&weight, &o.running[from])
	}
	return new(big.Rat).SetFrac(&weight, o.whole())
}

func (o *Odds) whole() *big.Int { return &o.running[len(o.Totals)] }

// Mean returns the average total.
func (o *Odds) Mean() *big.Rat {
	var sum, term big.Int
	for i, total := range o.Totals {
		term.Sub(&o.running[i+1], &o.running[i])
		sum.Add(&sum, term.Mul(&term, big.NewInt(int64(total))))
	}
	return new(big.Rat).SetFrac(&sum, o.whole())
}

// Running returns, for each total, the weight of it and all below it. The last
// is the weight of all, so a number drawn evenly below that picks a total exactly.
// The caller must not change them.
func (o *Odds) Running() []big.Int { return o.running[1:] }

// Percent writes a chance for people: "5%", "2.8%", "<0.1%". It shows 0% and
// 100% only for the impossible and the certain.
func Percent(chance *big.Rat) string {
	p, _ := chance.Float64()
	switch tenths := math.Round(p * 1000); {
	case tenths == 0 && chance.Sign() > 0:
		return "<0.1%"
	case tenths == 1000 && !chance.IsInt():
		return ">99.9%"
	default:
		return strconv.FormatFloat(tenths/10, 'f', -1, 64) + "%"
	}
}
