package packing

import "math"

const (
	// unit is a panel's height, with one gutter, in the integers that curves hold.
	unit = 8192
	// ceiling is the height past which a layout is of no interest.
	ceiling = unit * 6 / 5
	// longestRun is the most boxes between two cuts that cross the whole panel.
	// It keeps the work on a huge panel linear in its boxes.
	longestRun = 18
	// mostCurves bounds the memory of a solver.
	mostCurves = 1 << 14
)

// curve is the least height of some boxes at each width of the grid.
type curve struct {
	first   int // the least width at which they are under the ceiling
	heights []int16
}

// solver finds the lowest layout of boxes in order, at one scale. Sizes include
// one gutter. It remembers each run of boxes, since a search sees most of them again.
type solver struct {
	job    *Job
	scale  float64
	grid   int     // how many steps of width a panel has
	tall   float64 // the height that unit stands for
	single []curve // of each box, and last of spare room
	areas  []float64

	known map[uint64]curve
	arena []int16
	runs  []curve // of the order last solved, by start and length
	stack []int   // of the order last solved, the least height of each prefix at full width
	work  int
}

// Spare room is worth ruling only from this size up.
const spareWidth, spareHeight = 110, 56

func newSolver(job *Job, grid int) *solver {
	return &solver{job: job, grid: grid, tall: job.Height + job.Gutter, known: map[uint64]curve{}}
}

// spare returns the number that stands for spare room in an order.
func (s *solver) spare() int { return len(s.job.Boxes) }

func (s *solver) setScale(scale float64) {
	job := s.job
	s.scale, s.single, s.areas = scale, make([]curve, len(job.Boxes)+1), make([]float64, len(job.Boxes)+1)
	s.forget()
	spare := Box{Forms: []Form{{Steps: []Step{{spareWidth / scale, spareHeight / scale}}}}}
	heights := make([]int16, len(s.single)*(s.grid+1))
	for b := range s.single {
		box := &spare
		if b != s.spare() {
			box, s.areas[b] = &job.Boxes[b], job.Area(b, scale)
		}
		c := curve{s.grid + 1, heights[b*(s.grid+1):][:s.grid+1]}
		for w := s.grid; w > 0; w-- {
			height := (box.Height((s.width(w)-job.Gutter)/scale)*scale + job.Gutter) / s.tall * unit
			if height > ceiling {
				break
			}
			c.first, c.heights[w] = w, int16(math.Ceil(height))
		}
		s.single[b] = c
	}
	s.work += len(s.single) * s.grid * 8
}

func (s *solver) forget() {
	clear(s.known)
	s.arena = s.arena[:0]
}

func (s *solver) width(steps int) float64 {
	return (s.job.Width + s.job.Gutter) * float64(steps) / float64(s.grid)
}

// units returns a panel's height in the units of curves.
func (s *solver) units(height float64) int {
	return max(1, int((height+s.job.Gutter)/s.tall*unit))
}

func (s *solver) run(start, length int) *curve { return &s.runs[start*longestRun+length-1] }

// solve returns the least height of boxes in order on a panel, or more than the ceiling.
func (s *solver) solve(order []int) int {
	if len(s.known) > mostCurves {
		s.forget()
	}
	if need := len(order) * longestRun; len(s.runs) < need {
		s.runs = make([]curve, need)
	}
	for start := len(order) - 1; start >= 0; start-- {
		key := uint64(0)
		for length := 1; length <= min(longestRun, len(order)-start); length++ {
			box := order[start+length-1]
			key = (key ^ key>>29 + uint64(box) + 1) * 0x9E3779B97F4A7C15
			c, ok := s.single[box], length == 1
			if !ok {
				c, ok = s.known[key]
			}
			if !ok {
				c = s.combine(start, length)
				s.known[key] = c
			}
			*s.run(start, length) = c
			s.work += 16
		}
	}
	s.stack = append(s.stack[:0], 0)
	for end := 1; end <= len(order); end++ {
		least := ceiling + 1
		for length := 1; length <= min(longestRun, end); length++ {
			if c := s.run(end-length, length); c.first <= s.grid {
				least = min(least, s.stack[end-length]+int(c.heights[s.grid]))
			}
		}
		s.stack = append(s.stack, least)
	}
	return s.stack[len(order)]
}

// combine tries every cut of a run, across and down.
func (s *solver) combine(start, length int) curve {
	grid := s.grid
	if s.run(start, length-1).first > grid || s.run(start+1, length-1).first > grid {
		return curve{first: grid + 1}
	}
	if len(s.arena)+grid+1 > cap(s.arena) {
		s.arena = make([]int16, 0, max(2*cap(s.arena), 1<<14))
	}
	out := s.arena[len(s.arena):][: grid+1 : grid+1]
	s.arena = s.arena[:len(s.arena)+grid+1]
	for w := range out {
		out[w] = ceiling + 1
	}
	for cut := 1; cut < length; cut++ {
		a, b := s.run(start, cut), s.run(start+cut, length-cut)
		first := max(a.first, b.first)
		if first > grid {
			continue
		}
		ha, hb := a.heights[:grid+1], b.heights[:grid+1]
		for w := first; w < len(out); w++ {
			out[w] = min(out[w], ha[w]+hb[w])
		}
		// Side by side, each step of width goes to whichever is taller.
		for wa, wb := a.first, b.first; wa+wb <= grid; {
			if ha[wa] >= hb[wb] {
				out[wa+wb] = min(out[wa+wb], ha[wa])
				wa++
			} else {
				out[wa+wb] = min(out[wa+wb], hb[wb])
				wb++
			}
		}
		s.work += 8 + grid - first + max(0, grid-a.first-b.first)
	}
	first := grid + 1
	for first > 1 && out[first-1] <= ceiling {
		first--
	}
	return curve{first, out}
}
