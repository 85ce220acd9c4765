// Package paper reads paper sizes and lengths as people write them.
package paper

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Inch and Millimetre are in points, the unit of every length.
const (
	Inch       = 72.0
	Millimetre = Inch / 25.4
)

// MinSide and MaxSide bound each side of a sheet.
const (
	MinSide = 1 * Inch
	MaxSide = 200 * Inch
)

// Size is a sheet of paper. The zero Size is one that was not given.
type Size struct {
	Width, Height float64
	// Turned is set when the author said which way up, by a word or by giving
	// both sides. Otherwise the size is upright, and a publication may turn it.
	Turned bool
}

// Letter is the paper of a book that names none.
var Letter = Size{Width: 8.5 * Inch, Height: 11 * Inch}

var named = []struct {
	name          string
	width, height float64
}{
	{"letter", Letter.Width, Letter.Height},
	{"half-letter", 5.5 * Inch, 8.5 * Inch},
	{"legal", 8.5 * Inch, 14 * Inch},
	{"tabloid", 11 * Inch, 17 * Inch},
	{"a3", 297 * Millimetre, 420 * Millimetre},
	{"a4", 210 * Millimetre, 297 * Millimetre},
	{"a5", 148 * Millimetre, 210 * Millimetre},
	{"a6", 105 * Millimetre, 148 * Millimetre},
}

// Forms says what Parse accepts, for hints.
const Forms = `use letter, half-letter, legal, tabloid, a3 to a6, or a size such as "4x6in" or "120x180mm"; add "landscape" or "portrait" to turn it`

const number, unit = `(\d+(?:\.\d+)?|\.\d+) ?`, `(mm|cm|in|inch|inches|pt|")`

var (
	bothSides = regexp.MustCompile(`^` + number + unit + `? ?[x×] ?` + number + unit + `$`)
	oneLength = regexp.MustCompile(`^` + number + unit + `$`)
	units     = map[string]float64{"mm": Millimetre, "cm": 10 * Millimetre, "in": Inch, "inch": Inch, "inches": Inch, `"`: Inch, "pt": 1}
)

// Parse reads a size such as "a4", "letter landscape" or "120x180mm".
func Parse(text string) (Size, error) {
	var words []string
	turn := func(s Size) Size { return s }
	for _, word := range strings.Fields(strings.ToLower(text)) {
		switch word {
		case "landscape":
			turn = Size.Landscape
		case "portrait":
			turn = Size.Portrait
		default:
			words = append(words, word)
		}
	}
	for _, n := range named {
		if n.name == strings.Join(words, "-") {
			return turn(Size{Width: n.width, Height: n.height}), nil
		}
	}
	m := bothSides.FindStringSubmatch(strings.Join(words, " "))
	if m == nil {
		return Size{}, fmt.Errorf("%q is not a paper size", text)
	}
	if m[2] == "" {
		m[2] = m[4]
	}
	size := Size{Width: points(m[1], m[2]), Height: points(m[3], m[4]), Turned: true}
	if min(size.Width, size.Height) < MinSide || max(size.Width, size.Height) > MaxSide {
		return Size{}, fmt.Errorf("each side of the paper %q must be from %g to %g inches", text, MinSide/Inch, MaxSide/Inch)
	}
	return turn(size), nil
}

// ParseLength reads a length such as "3mm" or "0.125in".
func ParseLength(text string) (float64, error) {
	m := oneLength.FindStringSubmatch(strings.Join(strings.Fields(strings.ToLower(text)), " "))
	if m == nil || points(m[1], m[2]) > MaxSide {
		return 0, fmt.Errorf(`%q is not a length such as "3mm" or "0.125in"`, text)
	}
	return points(m[1], m[2]), nil
}

func points(number, unit string) float64 {
	n, _ := strconv.ParseFloat(number, 64) // the patterns admit only numbers
	return n * units[unit]
}

// Given reports whether s is a size at all.
func (s Size) Given() bool { return s.Width > 0 }

// Landscape returns s with its long side across.
func (s Size) Landscape() Size {
	return Size{Width: max(s.Width, s.Height), Height: min(s.Width, s.Height), Turned: true}
}

// Portrait returns s with its long side upright.
func (s Size) Portrait() Size {
	return Size{Width: min(s.Width, s.Height), Height: max(s.Width, s.Height), Turned: true}
}

// Swap returns other in place of s, as --paper asks: the same way up as s,
// unless other says which way. Where other was not given, s stands.
func (s Size) Swap(other Size) Size {
	switch {
	case !other.Given():
		return s
	case other.Turned || !s.Turned:
		return other
	case s.Width > s.Height:
		return other.Landscape()
	}
	return other.Portrait()
}

// String names the size for a message.
func (s Size) String() string {
	upright := s.Portrait()
	for _, n := range named {
		if n.width == upright.Width && n.height == upright.Height {
			if s.Width > s.Height {
				return n.name + " landscape"
			}
			return n.name
		}
	}
	return fmt.Sprintf("%.0fx%.0fmm", s.Width/Millimetre, s.Height/Millimetre)
}
