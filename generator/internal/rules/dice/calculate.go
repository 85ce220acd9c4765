package dice

import (
	"cmp"
	"math/big"
	"slices"
)

const (
	// MaxOutcomes is how many different totals dice may have for their odds to be counted.
	MaxOutcomes = 100_000
	// MaxWork bounds the counting of one expression's odds, in multiplications of
	// machine words. It is about half a second, and several times what 100d100 takes.
	MaxWork = 200_000_000
)

// outcome is a total and the number of equally likely ways to get it.
type outcome struct {
	total  int
	weight *big.Int
}

// weights is a distribution. One that comes from a tally is in rising order, with
// no weight of zero. Its numbers are shared, and never changed.
type weights []outcome

var one = big.NewInt(1)

// words is the size of the largest weight.
func (w weights) words() (most int64) {
	for _, o := range w {
		most = max(most, int64(len(o.weight.Bits())))
	}
	return most
}

func (w weights) sum() *big.Int {
	sum := new(big.Int)
	for _, o := range w {
		sum.Add(sum, o.weight)
	}
	return sum
}

// tally adds up weights by total.
type tally struct {
	byTotal map[int]*big.Int
	product big.Int
}

func (t *tally) add(total int, a, b *big.Int) {
	if t.byTotal == nil {
		t.byTotal = map[int]*big.Int{}
	}
	if sum := t.byTotal[total]; sum != nil {
		sum.Add(sum, t.product.Mul(a, b))
	} else if a.Sign() != 0 && b.Sign() != 0 {
		t.byTotal[total] = new(big.Int).Mul(a, b)
	}
}

func (t *tally) weights() weights {
	w := make(weights, 0, len(t.byTotal))
	for total, weight := range t.byTotal {
		w = append(w, outcome{total, weight})
	}
	slices.SortFunc(w, func(a, b outcome) int { return cmp.Compare(a.total, b.total) })
	return w
}

// calculator counts odds within MaxWork. Once that is spent, every step returns at once.
type calculator struct{ work int64 }

func (c *calculator) exhausted() bool { return c.work > MaxWork }

// afford pays in advance for some multiplications of numbers of the given sizes.
func (c *calculator) afford(steps int, words, otherWords int64) bool {
	const overhead = 30
	c.work += int64(steps) * (overhead + words*otherWords)
	return !c.exhausted()
}

func (c *calculator) node(n *node) weights {
	switch n.op {
	case 0:
		return weights{{n.number, one}}
	case 'd':
		return c.pool(n.pool)
	case 'n':
		return c.combine('-', weights{{0, one}}, c.node(n.left))
	}
	return c.combine(n.op, c.node(n.left), c.node(n.right))
}

func (c *calculator) combine(op byte, a, b weights) weights {
	if !c.afford(len(a)*len(b), a.words(), b.words()) {
		return nil
	}
	var t tally
	for _, x := range a {
		for _, y := range b {
			t.add(apply(op, x.total, y.total), x.weight, y.weight)
		}
		if len(t.byTotal) > MaxOutcomes {
			c.work = MaxWork + 1
			return nil
		}
	}
	return t.weights()
}

func (c *calculator) pool(p *pool) weights {
	if p.keep == p.count {
		return c.repeat(c.die(p, p.score), p.count)
	}
	return c.keep(c.die(p, func(face int) int { return face }), p)
}

// die is the distribution of one die of a pool, each throw worth its score.
func (c *calculator) die(p *pool, score func(face int) int) weights {
	faces := p.faces()
	rerolled := 0
	for _, face := range faces {
		if p.reroll.holds(face) {
			rerolled++
		}
	}
	// A face comes up at once, unless it is rerolled; or after a single reroll.
	var settled tally
	for _, face := range faces {
		ways := 0
		if !p.reroll.holds(face) {
			ways = 1
		}
		if p.rerollOnce {
			ways = ways*len(faces) + rerolled
		}
		settled.add(p.raise(face), big.NewInt(int64(ways)), one)
	}
	throw := settled.weights()
	_, greatest := p.ends()
	explosions := 0
	if p.explode {
		explosions = MaxExplosions
	}
	// Work back from the last throw allowed: later is what an explosion adds.
	later := weights{{0, one}}
	for range explosions + 1 {
		var t tally
		whole := later.sum()
		for _, o := range throw {
			if o.total != greatest {
				t.add(score(o.total), o.weight, whole)
				continue
			}
			for _, l := range later {
				t.add(score(o.total)+l.total, o.weight, l.weight)
			}
		}
		later = t.weights()
		if c.afford(len(later), 100, 1); len(later) > MaxOutcomes {
			c.work = MaxWork + 1
		}
		if c.exhausted() {
			return nil
		}
	}
	return later
}

// repeat is the sum of n like dice. It raises the die's polynomial to the nth
// power by J. C. P. Miller's recurrence, which gets each weight from those before it.
func (c *calculator) repeat(die weights, n int) weights {
	if n == 1 || c.exhausted() {
		return die
	}
	least := die[0]
	span := n * (die[len(die)-1].total - least.total)
	if span >= MaxOutcomes {
		c.work = MaxWork + 1
	}
	if !c.afford(span*len(die), int64(n*die.sum().BitLen()/64+1), die.words()+1) {
		return nil
	}
	power := make([]big.Int, span+1)
	power[0].Exp(least.weight, big.NewInt(int64(n)), nil)
	sum := weights{{n * least.total, &power[0]}}
	var small, factor, term big.Int
	for k := 1; k <= span; k++ {
		for _, o := range die[1:] {
			j := o.total - least.total
			if j > k {
				break
			}
			factor.Mul(o.weight, small.SetInt64(int64(j*(n+1)-k)))
			power[k].Add(&power[k], term.Mul(&factor, &power[k-j]))
		}
		if power[k].Quo(&power[k], factor.Mul(least.weight, small.SetInt64(int64(k)))).Sign() > 0 {
			sum = append(sum, outcome{n*least.total + k, &power[k]})
		}
	}
	return sum
}

// keep is the score of the kept dice of a pool. It goes through each value that
// the worst kept die can have, and each number of dice that beat it.
func (c *calculator) keep(die weights, p *pool) weights {
	if !p.keepLow {
		die = slices.Clone(die)
		slices.Reverse(die)
	}
	var result tally
	worse := die.sum()
	for i, edge := range die {
		worse = new(big.Int).Sub(worse, edge.weight)
		better := make(weights, i)
		for b, o := range die[:i] {
			better[b] = outcome{p.score(o.total) - p.score(edge.total), o.weight}
		}
		// Horner's rule sums better^beat, times the ways for the other dice to fall.
		var sum weights
		for _, ways := range slices.Backward(c.waysToBeat(p, edge.weight, worse)) {
			sum = append(c.combine('+', sum, better), outcome{0, ways})
			c.afford(len(sum), 100, 1)
		}
		if c.exhausted() {
			return nil
		}
		for _, o := range sum {
			result.add(o.total+p.keep*p.score(edge.total), o.weight, one)
		}
	}
	return result.weights()
}

// waysToBeat gives, for each number of dice below p.keep that beat the edge, the
// ways to choose them and for enough of the rest to tie with it, the others being worse.
func (c *calculator) waysToBeat(p *pool, tie, worse *big.Int) []*big.Int {
	size := int64(p.count*(max(tie.BitLen(), worse.BitLen())+1)/64 + 1)
	if !c.afford(4*p.keep*p.keep+p.count, size, size/4+1) {
		return nil
	}
	raise := func(base *big.Int, n int) *big.Int { return new(big.Int).Exp(base, big.NewInt(int64(n)), nil) }
	either := new(big.Int).Add(tie, worse)
	ties, worses := make([]*big.Int, p.keep), make([]*big.Int, p.keep)
	for n := range ties {
		ties[n], worses[n] = raise(tie, n), raise(worse, p.count-n)
	}
	ways := make([]*big.Int, p.keep)
	for beat := range ways {
		rest := p.count - beat
		// All the ways for the rest to fall, less those with too few ties.
		all, choices := raise(either, rest), big.NewInt(1)
		for tied := range p.keep - beat {
			term := new(big.Int).Mul(choices, ties[tied])
			all.Sub(all, term.Mul(term, worses[beat+tied]))
			choices.Mul(choices, big.NewInt(int64(rest-tied))).Quo(choices, big.NewInt(int64(tied+1)))
		}
		ways[beat] = all.Mul(all, new(big.Int).Binomial(int64(p.count), int64(beat)))
	}
	return ways
}
