package packing

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

const (
	// searchEffort is the work, in steps of the solver, that a search may spend on each panel.
	searchEffort = 2_200_000
	// patience is the work after which a search that has come no nearer gives up a size.
	patience = 6_000_000
	// gridStep is about how finely widths are told apart while searching, at scale 1.
	gridStep = 12.0
	// temperature is about how much worse a move may be, as a share of a panel's height, and still be taken.
	temperature = 0.004
	// scatterWorth is how much larger the scale must be, as a share, for topics to spread one panel further.
	scatterWorth = 0.05
	// orderWeight is what one step back in the reading order costs, in the same measure.
	orderWeight = 0.005
)

// The shares of the panels that a search fills at once, is likely to, and hopes to.
const easyFill, LikelyFill, hopedFill = 0.8, 0.88, 0.9

// Plan says which boxes share each panel, and at what scale.
type Plan struct {
	Scale  float64
	job    *Job
	grid   int
	orders [][]int
	// strips is how many of the job's panels stand for one, if more than one does.
	strips int
}

// Fit returns a plan at the largest scale that it can find, or nil if it finds
// none even at the least.
func (j *Job) Fit() *Plan {
	if plan := j.fitStrips(); plan != nil {
		return plan
	}
	return j.fitPanels()
}

func (j *Job) fitPanels() *Plan {
	top := j.largestSize()
	if top < 0 {
		return nil
	}
	hoped := min(j.ScaleFor(LikelyFill), j.scale(top))
	var best *Plan
	// Topics are scattered only where keeping them together costs much.
	for i, reach := range []int{0, 1, j.Panels} {
		worth := 1 + scatterWorth*float64(min(reach, 2))
		if best != nil && (j.Titled || best.Scale*worth > hoped) || reach > 0 && j.Tidy || i == 2 && reach <= 2 {
			break
		}
		if plan := j.race(top, reach); plan != nil && (best == nil || plan.Scale >= best.Scale*worth) {
			best = plan
		}
	}
	return best
}

// largestSize returns the highest size that is not plainly hopeless, or -1.
func (j *Job) largestSize() int {
	top := j.sizeOf(j.ScaleFor(1))
	for b := range j.Boxes {
		for top >= 0 && j.Boxes[b].Height(j.Width/j.scale(top))*j.scale(top) > j.Height {
			top--
		}
	}
	if j.Fill(j.MinScale) > 1 {
		return -1
	}
	return top
}

// race runs two searches side by side and returns the better plan.
func (j *Job) race(top, reach int) *Plan {
	var plans [2]*Plan
	var wait sync.WaitGroup
	for i := range plans {
		wait.Go(func() { plans[i] = newSearch(j, top, reach, uint64(i)).climb(top) })
	}
	wait.Wait()
	if plans[0] == nil || plans[1] != nil && plans[1].Scale > plans[0].Scale {
		return plans[1]
	}
	return plans[0]
}

type search struct {
	*solver
	random   *rand.Rand
	bundleOf []*bundle
	orders   [][]int
	costs    []float64
	over     []bool
}

// gridAt returns how many steps of width a panel has at a scale.
func (j *Job) gridAt(scale float64) int {
	const dozen = 12 // so that it can be cut in halves, thirds and quarters
	return dozen * max(2, min(int(math.Round(j.Width/(gridStep*scale)/dozen)), mostGrid/dozen))
}

func newSearch(j *Job, top, reach int, seed uint64) *search {
	likely := min(j.ScaleFor(hopedFill), j.scale(top))
	panels := j.Panels
	s := &search{
		solver: newSolver(j, j.gridAt(likely)), random: rand.New(rand.NewPCG(seed, 1)), bundleOf: make([]*bundle, len(j.Boxes)),
		orders: make([][]int, panels), costs: make([]float64, panels), over: make([]bool, panels),
	}
	for _, p := range j.assign(likely) {
		if !p.fixed() {
			p.from, p.to = max(0, p.from-reach), min(panels-1, p.to+reach)
		}
		s.orders[p.home] = append(s.orders[p.home], p.boxes...)
		for _, b := range p.boxes {
			s.bundleOf[b] = p
		}
	}
	return s
}

// climb finds a size that fits, and then goes up until its work is spent.
func (s *search) climb(top int) *Plan {
	job := s.job
	budget := searchEffort * max(2, min(job.Panels, 4+job.Panels/2))
	size := min(job.sizeOf(job.ScaleFor(easyFill)), top)
	for drop := 4; !s.settle(size, s.work+budget/4); drop *= 2 {
		if size == 0 {
			if s.anneal(s.work + budget) {
				break
			}
			return nil
		}
		size = max(0, size-drop)
	}
	budget += s.work / 2
	for {
		plan := &Plan{Scale: s.scale, job: job, grid: s.grid, orders: slices.Clone(s.orders)}
		if size++; size > top {
			return plan
		}
		// Widths fall on the grid differently at each scale, so the size after a hard one may be easy.
		for tries := 1; !s.settle(size, min(budget, s.work+budget/4)); tries++ {
			if tries == 4 || s.work >= budget {
				return plan
			}
			size = min(job.sizeOf(plan.Scale)+1+tries%2, top)
		}
	}
}

// settle moves to a size and searches until every panel fits or the work reaches limit.
func (s *search) settle(size, limit int) bool {
	s.setScale(s.job.scale(size))
	for p, order := range s.orders {
		s.costs[p], s.over[p] = s.cost(p, order)
	}
	return s.anneal(limit)
}

func (s *search) anneal(limit int) bool {
	var crowded []int
	nearest, since := math.Inf(1), s.work
	for {
		crowded = crowded[:0]
		excess := 0.0
		for p, over := range s.over {
			if over {
				crowded, excess = append(crowded, p), excess+s.costs[p]
			}
		}
		if excess < nearest-1e-3 {
			nearest, since = excess, s.work
		}
		if len(crowded) == 0 || s.work >= limit || s.work-since > patience {
			return len(crowded) == 0
		}
		s.work += 200 + len(s.over)
		p := crowded[s.random.IntN(len(crowded))]
		switch kind := s.random.IntN(10); {
		case kind < 4:
			s.try(p, shuffled(s.orders[p], s.random), p, nil)
		case kind < 5: // a neighbour that makes room can take a box later
			q := max(0, min(p+2*s.random.IntN(2)-1, len(s.orders)-1))
			s.trade(q, s.random.IntN(2) == 0)
		default:
			s.trade(p, kind < 8)
		}
	}
}

// trade sends a bundle from panel p to another, and if swap is set takes one back.
func (s *search) trade(p int, swap bool) {
	if len(s.orders[p]) == 0 {
		return
	}
	at := s.random.IntN(len(s.orders[p]))
	sent := s.bundleOf[s.orders[p][at]]
	from, to := max(sent.from, p-3), min(sent.to, p+3)
	if from >= to {
		s.try(p, shuffled(s.orders[p], s.random), p, nil)
		return
	}
	q := from + s.random.IntN(to-from)
	if q >= p {
		q++
	}
	here, there := s.without(s.orders[p], sent), slices.Clone(s.orders[q])
	to = s.random.IntN(len(there) + 1)
	for range 4 {
		if !swap || len(there) == 0 {
			break
		}
		to = s.random.IntN(len(there))
		if taken := s.bundleOf[there[to]]; taken.from <= p && p <= taken.to {
			there = s.without(there, taken)
			here = slices.Insert(here, min(at, len(here)), taken.boxes...)
			break
		}
	}
	if len(here) > 0 {
		s.try(p, here, q, slices.Insert(there, min(to, len(there)), sent.boxes...))
	}
}

func (s *search) without(order []int, p *bundle) []int {
	return slices.DeleteFunc(slices.Clone(order), func(b int) bool { return s.bundleOf[b] == p })
}

// try gives panel p, and q if it is another, a new order, unless that is much worse.
func (s *search) try(p int, here []int, q int, there []int) {
	allowed := s.costs[p] + temperature*s.random.ExpFloat64()
	costThere, overThere := 0.0, false
	if q != p {
		if allowed += s.costs[q]; s.fill(there) > max(1, s.fill(s.orders[q])) && s.fill(there) > s.fill(s.orders[p]) {
			return
		}
		if costThere, overThere = s.cost(q, there); costThere > allowed {
			return
		}
	}
	if cost, over := s.cost(p, here); cost+costThere <= allowed {
		s.orders[p], s.costs[p], s.over[p] = here, cost, over
		if q != p {
			s.orders[q], s.costs[q], s.over[q] = there, costThere, overThere
		}
	}
}

// cost says how far a panel is from fitting, with a little for disorder.
func (s *search) cost(panel int, order []int) (cost float64, over bool) {
	const tallest = float64(ceiling) / unit
	least, limit, fill := s.solve(order), s.units(s.job.height(panel, order)), s.fill(order)
	height := float64(least) / float64(limit)
	if least > ceiling {
		height = max(height, tallest) + fill/2
	}
	// Running over counts most. Being tall or full counts too, which leads the search to even the panels out.
	const overWeight, tallWeight, fullWeight = 0.7, 0.15, 0.15
	full := min(fill, tallest) * min(fill, tallest)
	cost = overWeight*max(0, height-1) + tallWeight*height*height + fullWeight*full*full + orderWeight*s.job.disorder(order)
	return cost, least > limit
}

func (s *solver) fill(order []int) float64 {
	area := 0.0
	for _, b := range order {
		area += s.areas[b]
	}
	return area / s.job.room()
}

// Panels returns the panel that each box is on, counted from 0.
func (p *Plan) Panels() []int {
	panels := make([]int, len(p.job.Boxes))
	for panel, order := range p.orders {
		for _, b := range order {
			panels[b] = panel / max(1, p.strips)
		}
	}
	return panels
}
