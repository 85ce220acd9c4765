package recipe

import (
	"slices"
	"sync"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
)

// pickStep chooses among rows.
type pickStep struct {
	from, count, budget *formula.Formula
	// tests are worked out for each candidate, and any may be nil.
	tests [testCount]*formula.Formula
	// changing marks the tests that can give another answer after each choice.
	changing         [testCount]bool
	it, picked, left formula.Variable
	leftover         *name
	// single says that the value is one row rather than a list.
	single bool
}

// The tests, in the order in which a candidate meets them.
const (
	where = iota
	limit
	cost
	best
	weight
	testCount
)

var testKeys = [testCount]string{"where", "limit", "cost", "best", "weight"}

// candidate is a row that may be chosen, with the answers to its tests so far.
type candidate struct {
	item    formula.Value
	copies  int
	chance  float64
	answers [testCount]formula.Value
	asked   [testCount]bool
}

// picking is a pick step under way.
type picking struct {
	*run
	*pickStep
	of     *step
	chosen []formula.Value
	// purse is what remains of the budget, and blank if there is none.
	purse   formula.Value
	scratch *scratch
}

// scratch is the room that choosing takes, which is otherwise most of what a character allocates.
type scratch struct {
	candidates []candidate
	tied       []*candidate
	weights    []float64
}

var scratches = sync.Pool{New: func() any { return &scratch{} }}

func (r *run) pick(s *step) *refusal {
	p := picking{run: r, pickStep: s.pick, of: s}
	p.m.Set(p.picked, formula.NewList(nil))
	fixed, isFixed := r.given.value(s.value)
	wanted := fixed.Items()
	if p.single && !fixed.Empty() {
		wanted = []formula.Value{fixed}
	}
	rounds := []formula.Value{{}}
	if s.each != nil {
		rounds = s.each.Many(r.m).Items()
	}
	var refused *refusal
	unspent := formula.Int(0)
	for _, item := range rounds {
		if s.each != nil {
			r.m.Set(s.item, item)
		}
		applies := r.applies(s)
		p.open(applies)
		switch {
		case isFixed:
			wanted, refused = p.admit(wanted, applies)
		case applies:
			p.choose()
		}
		if p.leftover != nil {
			unspent = formula.Add(unspent, p.purse)
		}
	}
	if len(wanted) > 0 {
		if refused == nil {
			refused = &refusal{step: s, rule: p.from, fixed: wanted[0]}
		}
		return refused
	}
	if p.leftover != nil {
		r.m.Set(p.leftover.slot, unspent)
	}
	switch {
	case !p.single:
		r.m.Set(s.value.slot, formula.NewList(p.chosen))
	case len(p.chosen) > 0:
		r.m.Set(s.value.slot, p.chosen[0])
	default:
		r.m.Set(s.value.slot, formula.Value{})
	}
	return nil
}

// open works out the budget, unless the step does not apply and nothing asks what is left.
func (p *picking) open(applies bool) {
	p.purse = formula.Value{}
	if p.budget != nil && (applies || p.leftover != nil) {
		if p.purse = p.budget.NumberOrBlank(p.m); p.purse.Empty() {
			p.purse = formula.Int(0)
		}
	}
	p.m.Set(p.left, p.purse)
}

// most returns how many may be chosen in this round.
func (p *picking) most() int {
	switch {
	case p.count != nil:
		return p.count.Count(p.m)
	case p.budget != nil:
		return formula.MaxItems + 1
	}
	return 1
}

// candidates returns the rows that are worth another look after each choice.
func (p *picking) candidates() []candidate {
	from := p.from.Many(p.m)
	all := p.scratch.candidates[:0]
	for _, item := range from.Items() {
		c := candidate{item: item, chance: 1}
		if !p.changing[where] && !p.ask(&c, where).True() {
			continue
		}
		if from.Kind() == formula.Table {
			c.chance = item.Likelihood()
		}
		c.copies = formula.Times(p.chosen, item)
		all = append(all, c)
	}
	p.m.Spend(len(from.Items())+len(all)*len(p.chosen), p.from)
	p.scratch.candidates = all
	return all
}

func (p *picking) ask(c *candidate, test int) formula.Value {
	f := p.tests[test]
	switch {
	case f == nil && test == where:
		return formula.Truth(true)
	case f == nil:
		return formula.Int(1)
	case c.asked[test] && !p.changing[test]:
		return c.answers[test]
	}
	p.m.Set(p.it, c.item)
	switch test {
	case where:
		c.answers[test] = formula.Truth(f.Holds(p.m))
	case cost, weight:
		c.answers[test] = f.NumberOrBlank(p.m)
	default:
		c.answers[test] = f.Number(p.m)
	}
	c.asked[test] = true
	return c.answers[test]
}

// failed returns the first test that bars a candidate, or -1.
func (p *picking) failed(c *candidate) int {
	if !p.ask(c, where).True() {
		return where
	}
	if formula.Compare(formula.Int(c.copies+1), p.ask(c, limit)) > 0 {
		return limit
	}
	if p.budget != nil {
		if price := p.ask(c, cost); price.Empty() || formula.Compare(price, p.purse) > 0 {
			return cost
		}
	}
	return -1
}

func (p *picking) choose() {
	most := p.most()
	if most == 0 {
		return
	}
	p.scratch, _ = scratches.Get().(*scratch)
	defer scratches.Put(p.scratch)
	all := p.candidates()
	p.scratch.tied, p.scratch.weights = slices.Grow(p.scratch.tied, len(all)), slices.Grow(p.scratch.weights, len(all))
	tied, weights := p.scratch.tied, p.scratch.weights
	for n := range most {
		p.m.Spend(len(all)+1, p.from)
		tied, weights = tied[:0], weights[:0]
		var top formula.Value
		for i := range all {
			c := &all[i]
			if p.failed(c) >= 0 {
				continue
			}
			rank, share := p.ask(c, best), p.share(c)
			if share == 0 || len(tied) > 0 && formula.Compare(rank, top) < 0 {
				continue
			}
			if len(tied) > 0 && formula.Compare(rank, top) > 0 {
				tied, weights = tied[:0], weights[:0]
			}
			top, tied, weights = rank, append(tied, c), append(weights, share)
		}
		if len(tied) == 0 {
			if p.budget == nil {
				panic(p.nothingLeft(n, most))
			}
			return
		}
		p.take(tied[p.draw(weights)], len(tied))
	}
}

func (p *picking) share(c *candidate) float64 {
	if p.tests[weight] == nil {
		return c.chance
	}
	share := p.ask(c, weight)
	if share.Sign() < 0 {
		panic(formula.Fault(p.tests[weight].Pos(), "bad-value", "the weight of %s is %s, which is less than 0", c.item, share).Hintf("write max(0, ...)"))
	}
	return share.Float()
}

func (p *picking) draw(weights []float64) int {
	total := 0.0
	for _, w := range weights {
		total += w
	}
	// The conversion keeps the product from being fused with the subtraction, which only some processors do.
	point := float64(p.stream.Float() * total)
	for i, w := range weights {
		if point -= w; point < 0 {
			return i
		}
	}
	return len(weights) - 1
}

func (p *picking) take(c *candidate, among int) {
	if len(p.chosen) == formula.MaxItems {
		panic(formula.Fault(p.of.pos, "limit", "%s picks more than %d items, the most allowed in a list", p.of.id, formula.MaxItems).Hintf("give it a count, or a lower limit"))
	}
	c.copies++
	p.chosen = append(p.chosen, c.item)
	if slices.Contains(p.changing[:], true) {
		p.m.Spend(len(p.chosen), p.from)
		p.m.Set(p.picked, formula.NewList(p.chosen))
	}
	var price formula.Value
	if p.purse.Kind() == formula.Number {
		if price = formula.Int(1); p.tests[cost] != nil {
			price = c.answers[cost]
		}
		if !price.Empty() {
			p.purse = formula.Subtract(p.purse, price)
		}
		p.m.Set(p.left, p.purse)
	}
	p.log.chose(p, c.item, price, among)
}

func (p *picking) nothingLeft(found, wanted int) *diag.Diagnostic {
	pos := p.from.Pos()
	if p.tests[where] != nil {
		pos = p.tests[where].Pos()
	}
	if found == 0 {
		return formula.Fault(pos, "no-choice", "nothing in %s qualifies for %s", p.from, p.of.id).
			Hintf("loosen where, add a when, or write budget = 1 in place of a count if choosing nothing is fine")
	}
	return formula.Fault(pos, "no-choice", "%s needs %d from %s, and only %d can be chosen", p.of.id, wanted, p.from, found).
		Hintf("raise limit to allow copies, or write budget in place of count to take as many as there are")
}
