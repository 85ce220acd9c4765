package dice

import (
	"math/bits"
	"slices"
)

// Source shows the face of one die at a time.
type Source interface {
	// Die returns a number from 1 to sides.
	Die(sides int) int
}

// Stream is a seeded Source, and a value: a copy rolls the same numbers again.
//
// It is SplitMix64, written out here because a seed must give the same rolls in
// every release, whatever a library later does.
type Stream struct{ state uint64 }

// NewStream returns the stream of a seed.
func NewStream(seed uint64) Stream { return Stream{mix(seed)} }

// At returns a stream of its own for item n of a series. It leaves s as it is.
func (s Stream) At(n int) Stream { return Stream{mix(s.state ^ mix(uint64(n)+golden))} }

// For returns a stream of its own for a name. It leaves s as it is.
func (s Stream) For(name string) Stream {
	hash := uint64(14695981039346656037) // FNV-1a
	for i := range len(name) {
		hash = (hash ^ uint64(name[i])) * 1099511628211
	}
	return Stream{mix(s.state ^ hash)}
}

const golden = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z += golden
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (s *Stream) next() uint64 {
	n := mix(s.state)
	s.state += golden
	return n
}

// Die returns a number from 1 to sides, each exactly as likely.
func (s *Stream) Die(sides int) int {
	n := uint64(sides)
	for {
		if face, rest := bits.Mul64(s.next(), n); rest >= n || rest >= -n%n {
			return int(face) + 1
		}
	}
}

// Float returns a number from 0 up to, but not including, 1.
func (s *Stream) Float() float64 { return float64(s.next()>>11) / (1 << 53) }

// Roll returns a total. Dice are drawn left to right, each with its rerolls and
// explosions before the next.
func (e *Expr) Roll(source Source) int { return e.root.roll(source, nil) }

// Faces rolls, and returns the total with the kept dice in the order rolled.
// An exploded die is one entry, the sum of its throws.
func (e *Expr) Faces(source Source) (total int, faces []int) {
	faces = make([]int, 0, e.root.dice)
	total = e.root.roll(source, &faces)
	return total, faces
}

func (n *node) roll(source Source, faces *[]int) int {
	switch n.op {
	case 0:
		return n.number
	case 'd':
		return n.pool.roll(source, faces)
	case 'n':
		return -n.left.roll(source, faces)
	}
	left := n.left.roll(source, faces)
	return apply(n.op, left, n.right.roll(source, faces))
}

func apply(op byte, a, b int) int {
	switch op {
	case '+':
		return a + b
	case '-':
		return a - b
	}
	return a * b
}

func (p *pool) roll(source Source, faces *[]int) (total int) {
	type die struct{ value, score int }
	var few [8]die
	rolled := few[:0]
	_, greatest := p.ends()
	for range p.count {
		var d die
		for throws := 0; ; throws++ {
			face := p.settle(source)
			d = die{d.value + face, d.score + p.score(face)}
			if !p.explode || face != greatest || throws == MaxExplosions {
				break
			}
		}
		rolled = append(rolled, d)
	}
	for len(rolled) > p.keep {
		worst := 0
		for i, d := range rolled {
			if d.value < rolled[worst].value != p.keepLow {
				worst = i
			}
		}
		rolled = slices.Delete(rolled, worst, worst+1)
	}
	for _, d := range rolled {
		total += d.score
		if faces != nil {
			*faces = append(*faces, d.value)
		}
	}
	return total
}

// settle throws one die, with its rerolls and its floor.
func (p *pool) settle(source Source) int {
	face := p.throw(source)
	for again := true; again && p.reroll.holds(face); again = !p.rerollOnce {
		face = p.throw(source)
	}
	return p.raise(face)
}

func (p *pool) raise(face int) int {
	if p.floor == 0 {
		return face
	}
	return max(face, p.floor)
}

func (p *pool) throw(source Source) (face int) {
	if p.fudge {
		return source.Die(3) - 2
	}
	for range max(1, p.digits) {
		face = face*10 + source.Die(p.sides)
	}
	return face
}
