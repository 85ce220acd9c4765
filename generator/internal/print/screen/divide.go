package screen

import (
	"math"
)

// divide returns a piece in up to most parts that each fit on a panel, or the piece alone if there are none such.
// Two are of about equal height. More fill their panels, so that only the last leaves room.
func (f fitter) divide(b box, scale float64, most int) []piece {
	weights := b.weights()
	needed := b.height(f.width/scale) * scale / f.height
	if math.IsInf(needed, 1) || len(weights) < 2 {
		return []piece{b.piece}
	}
	d := division{weights: weights, part: func(from, to int) piece {
		if part := b.part(from, to); f.holds(box{piece: part, marks: b.marks}, scale) {
			return part
		}
		return nil
	}}
	if needed <= 2 && most >= 2 {
		if halves := d.halves(); halves != nil {
			return halves
		}
	}
	if parts := d.full(max(1, int(float64(len(weights))/max(1, needed))), most); parts != nil {
		return parts
	}
	return []piece{b.piece}
}

// division is the rows of a piece that is too long for a panel.
type division struct {
	weights []float64
	// part returns some of the rows, or nil if a panel cannot hold them.
	part func(from, to int) piece
}

// halves returns two parts of about equal weight, or nil if either does not fit.
func (d division) halves() []piece {
	total := 0.0
	for _, weight := range d.weights {
		total += weight
	}
	cut, done := 1, d.weights[0]
	for ; cut < len(d.weights)-1 && done+d.weights[cut]/2 <= total/2; cut++ {
		done += d.weights[cut]
	}
	if first, second := d.part(0, cut), d.part(cut, len(d.weights)); first != nil && second != nil {
		return []piece{first, second}
	}
	return nil
}

// full returns up to most parts that each fill a panel, but for the last, or nil. guess is about how many rows one holds.
func (d division) full(guess, most int) []piece {
	const closeEnough = 16 // a part may fall short by one row in so many
	const fewestLeft = 3
	var parts []piece
	for from := 0; from < len(d.weights); from += guess {
		var best piece
		fits, tooMany := 0, len(d.weights)-from+1
		for rows, stride := min(guess, tooMany-1), 1+guess/closeEnough; tooMany-fits > 1+fits/closeEnough; stride *= 2 {
			if part := d.part(from, from+rows); part != nil {
				best, fits, rows = part, rows, min(rows+stride, (rows+tooMany+1)/2, tooMany-1)
			} else {
				tooMany, rows = rows, max(rows-stride, (fits+rows)/2)
			}
		}
		if best == nil || len(parts) == most {
			return nil
		}
		// A row or two alone on the last panel would look lost.
		if left := len(d.weights) - from - fits; left > 0 && left < fewestLeft && fits > 2*fewestLeft {
			if shorter := d.part(from, len(d.weights)-fewestLeft); shorter != nil {
				best, fits = shorter, fits+left-fewestLeft
			}
		}
		parts, guess = append(parts, best), fits
	}
	return parts
}
