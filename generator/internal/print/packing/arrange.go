package packing

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
)

// arrangeEffort is the work that choosing one panel's layout may take.
const arrangeEffort = 3_000_000

// Places returns the places on each panel, in reading order.
func (p *Plan) Places() [][]Place {
	places := make([][]Place, len(p.orders))
	workers := min(runtime.GOMAXPROCS(0), len(places))
	var wait sync.WaitGroup
	for worker := range workers {
		wait.Go(func() {
			s := newSolver(p.job, p.grid)
			s.setScale(p.Scale)
			for panel := worker; panel < len(places); panel += workers {
				s.forget() // what it remembers saves work, and work steers the search
				a := arranger{solver: s, tallest: p.job.height(panel, p.orders[panel]), random: rand.New(rand.NewPCG(uint64(panel), 2))}
				places[panel] = a.arrange(p.orders[panel])
			}
		})
	}
	wait.Wait()
	return p.joinStrips(places)
}

// arranger looks for the best-looking layout of one panel.
type arranger struct {
	*solver
	tallest float64 // the panel's room
	random  *rand.Rand
	order   []int
	draft   *draft
}

func (a *arranger) arrange(order []int) []Place {
	if len(order) == 0 {
		return []Place{{Box: Spare, W: a.job.Width, H: a.tallest}}
	}
	if a.fill(order) > 0.75 {
		return a.improve(order, arrangeEffort).places()
	}
	best := a.improve(order, arrangeEffort/2)
	if roomy := a.improve(append(slices.Clone(order), a.spare()), arrangeEffort/2); roomy != nil && roomy.cost < best.cost {
		best = roomy
	}
	return best.places()
}

// improve tries orders near the given one, and returns the best draft, or nil if none fits.
func (a *arranger) improve(order []int, budget int) *draft {
	limit := a.work + budget
	best := a.sketch(order, math.Inf(1))
	current := best
	if sorted := slices.Sorted(slices.Values(order)); best == nil || !slices.Equal(sorted, order) {
		if d := a.sketch(sorted, math.Inf(1)); d != nil && (best == nil || d.cost < best.cost) {
			best, current, order = d, d, sorted
		}
	}
	for tries := 0; a.work < limit && tries < 40*len(order)*len(order); tries++ {
		next, allowed := order, math.Inf(1)
		if a.random.IntN(6) > 0 {
			next = shuffled(order, a.random)
		}
		if current != nil {
			allowed = current.cost + 0.05*a.random.ExpFloat64()*float64(limit-a.work)/float64(budget)
		}
		if d := a.sketch(next, allowed); d != nil && d.cost <= allowed {
			if current, order = d, next; best == nil || d.cost < best.cost {
				best = d
			}
		}
	}
	return best
}

// sketch returns a polished layout of boxes in order, or nil if they do not fit
// or have no hope of costing under allowed.
func (a *arranger) sketch(order []int, allowed float64) *draft {
	if order[0] == a.spare() {
		return nil // a panel is read from its top left corner
	}
	disorder := 0.9 * a.job.disorder(order) / float64(len(order))
	if a.work += 200; disorder > allowed || a.solve(order) > a.units(a.tallest) {
		return nil
	}
	a.order = order
	var best *draft
	for range 3 {
		a.draft = newDraft(a.solver, a.tallest, len(order))
		a.shelve(len(order), edges{leftSide, rightSide, topSide, bottomSide}, a.units(a.tallest))
		if a.draft.weigh(); best == nil || a.draft.cost < best.cost {
			best = a.draft
		}
	}
	// Polishing seldom saves more than half.
	if best.cost/2+disorder > allowed {
		return nil
	}
	best.polish()
	best.cost += disorder
	return best
}

// shelve lays out the first end boxes at full width, cutting runs off the
// bottom until the rest is short enough for the solver to know.
func (a *arranger) shelve(end int, e edges, height int) {
	if end <= longestRun && a.height(0, end, a.grid) <= height {
		a.divide(0, end, e, a.grid, height)
		return
	}
	for length := min(longestRun, end); ; length-- {
		if last := a.height(end-length, length, a.grid); a.stack[end-length]+last == a.stack[end] {
			above := a.stack[end-length] * height / a.stack[end]
			upper, lower := a.draft.cutAcross(e, float64(above)*a.tall/unit)
			a.shelve(end-length, upper, above)
			a.divide(end-length, length, lower, a.grid, height-above)
			return
		}
	}
}

func (a *arranger) height(start, length, width int) int {
	if c := a.run(start, length); width >= c.first {
		return int(c.heights[width])
	}
	return ceiling + 1
}

// divide lays out a run in room that is known to hold it, taking one of the lower cuts at random.
func (a *arranger) divide(start, length int, e edges, width, height int) {
	if length == 1 {
		a.draft.add(a.order[start], e)
		return
	}
	var cut, left int // left is 0 for a cut across
	least := math.Inf(1)
	consider := func(c, l, need int) {
		if score := float64(need) + 0.2*float64(height)*a.random.Float64(); need <= height && score < least {
			cut, left, least = c, l, score
		}
	}
	for c := 1; c < length; c++ {
		consider(c, 0, a.height(start, c, width)+a.height(start+c, length-c, width))
		if l := a.widthFor(start, c, length, width, height); l > 0 {
			consider(c, l, max(a.height(start, c, l), a.height(start+c, length-c, width-l)))
		}
		a.work += 40 + width
	}
	if left > 0 {
		first, second := a.draft.cutDown(e, a.width(left))
		a.divide(start, cut, first, left, height)
		a.divide(start+cut, length-cut, second, width-left, height)
		return
	}
	upper, lower := a.height(start, cut, width), a.height(start+cut, length-cut, width)
	above := upper * height / (upper + lower)
	if slices.Contains(a.order[start+cut:start+length], a.spare()) && a.random.IntN(3) > 0 {
		above = min(above, upper*11/10)
	}
	first, second := a.draft.cutAcross(e, float64(above)*a.tall/unit)
	a.divide(start, cut, first, width, above)
	a.divide(start+cut, length-cut, second, width, height-above)
}

// widthFor returns a width for the left of a cut down that lets both sides fit, or 0.
func (a *arranger) widthFor(start, cut, length, width, height int) int {
	from, to := a.run(start, cut).first, width-a.run(start+cut, length-cut).first
	for from <= to && a.height(start, cut, from) > height {
		from++
	}
	for from <= to && a.height(start+cut, length-cut, width-to) > height {
		to--
	}
	if from > to {
		return 0
	}
	if a.random.IntN(2) == 0 {
		return from + a.random.IntN(to-from+1)
	}
	left, both := a.fill(a.order[start:start+cut]), a.fill(a.order[start:start+length])
	return max(from, min(int(math.Round(float64(width)*left/both)), to))
}
