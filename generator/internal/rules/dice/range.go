package dice

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Scale says how the ranges of some dice are written.
type Scale uint8

// On Percentile dice "00" is 100; on ThreeDigits (d666) a comma never groups thousands.
const (
	Plain Scale = iota
	Percentile
	ThreeDigits
)

// NoLow and NoHigh are the ends of a span that is open below or above.
const (
	NoLow  = math.MinInt32
	NoHigh = math.MaxInt32
)

// Span is the whole numbers from Low to High.
type Span struct{ Low, High int }

// String writes the span as an author would type it: "7", "3-5", "19+", "8 or less".
func (s Span) String() string {
	low, high := strconv.Itoa(s.Low), strconv.Itoa(s.High)
	switch {
	case s.Low == s.High:
		return low
	case s.High == NoHigh:
		return low + "+"
	case s.Low == NoLow:
		return high + " or less"
	case s.Low < 0:
		return low + " to " + high
	}
	return low + "-" + high
}

// Range is the totals that a row answers to. The zero Range holds none.
type Range struct {
	// Spans are in rising order, and neither overlap nor touch.
	Spans []Span
	text  string
}

// String returns the range for print: as typed, but with an en dash, a true
// minus, and two digits on percentile dice.
func (r Range) String() string { return r.text }

// Contains reports whether total is in the range.
func (r Range) Contains(total int) bool {
	return slices.ContainsFunc(r.Spans, func(s Span) bool { return s.Low <= total && total <= s.High })
}

// Low returns the range's least number, or NoLow. The range must not be empty.
func (r Range) Low() int { return r.Spans[0].Low }

// High returns the range's greatest number, or NoHigh. The range must not be empty.
func (r Range) High() int { return r.Spans[len(r.Spans)-1].High }

// ParseRange reads a range such as "7", "01–05", "19+", "8 or less" or "13,15".
// The error is an *Error.
func ParseRange(text string, scale Scale) (Range, error) {
	p := rangeParser{parser: parser{text: text}, scale: scale}
	var r Range
	for more := true; more; {
		span, printed, err := p.span()
		if err != nil {
			return Range{}, err
		}
		r.Spans, r.text = append(r.Spans, span), r.text+printed
		p.space()
		if more = p.take(",") || p.take("、") || p.take("or "); more {
			r.text += ", "
		}
		if len(r.Spans) > MaxLength {
			return Range{}, limit("a range may have %d parts at most", MaxLength)
		}
	}
	if p.at < len(text) {
		return Range{}, p.unreadable()
	}
	r.Spans = Merge(r.Spans)
	return r, nil
}

// Merge sorts spans and joins those that overlap or touch, in place.
func Merge(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Low, b.Low) })
	merged := spans[:min(1, len(spans))]
	for _, s := range spans[len(merged):] {
		if last := &merged[len(merged)-1]; s.Low == NoLow || s.Low-1 <= last.High {
			last.High = max(last.High, s.High)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

type rangeParser struct {
	parser
	scale Scale
}

func (p *rangeParser) fault(hint, format string, args ...any) *Error {
	return &Error{Code: "bad-range", Message: fmt.Sprintf(format, args...), Hint: hint}
}

func (p *rangeParser) unreadable() *Error {
	return p.fault(`ranges look like "7", "2-3", "19+", "8 or less" or "13,15"`, "cannot read %q as a range", p.text)
}

// end is one end of a span, with its printed form.
type end struct {
	number  int
	printed string
	hundred bool // typed as "00"
}

var (
	wordsAbove = []string{"or more", "or higher", "or greater", "or above", "or over", "and up", "and above", "and over"}
	wordsBelow = []string{"or less", "or lower", "or fewer", "or below", "or under", "and below", "and under"}
	prefixes   = []struct {
		typed, printed string
		below          bool
		step           int
	}{
		{"<=", "≤", true, 0}, {"≤", "≤", true, 0}, {"<", "<", true, -1}, {"up to ", "up to ", true, 0},
		{">=", "≥", false, 0}, {"≥", "≥", false, 0}, {">", ">", false, 1},
	}
)

func (p *rangeParser) span() (Span, string, *Error) {
	p.space()
	for _, prefix := range prefixes {
		if p.take(prefix.typed) {
			e, err := p.end(false)
			if prefix.below {
				return Span{NoLow, e.number + prefix.step}, prefix.printed + e.printed, err
			}
			return Span{e.number + prefix.step, NoHigh}, prefix.printed + e.printed, err
		}
	}
	low, err := p.end(true)
	if err != nil {
		return Span{}, "", err
	}
	p.space()
	if p.take("+") {
		return Span{low.number, NoHigh}, low.printed + "+", nil
	}
	if i := slices.IndexFunc(wordsAbove, p.take); i >= 0 {
		return Span{low.number, NoHigh}, low.printed + " " + wordsAbove[i], nil
	}
	if i := slices.IndexFunc(wordsBelow, p.take); i >= 0 {
		return Span{NoLow, low.number}, low.printed + " " + wordsBelow[i], nil
	}
	if !p.take("-") && !p.take("to") && !p.take("..") && !p.take("~") {
		return Span{low.number, low.number}, low.printed, nil
	}
	high, err := p.end(true)
	if err != nil {
		return Span{}, "", err
	}
	if low.hundred && high.number < 100 {
		low.number = 0 // a table numbered from 00 to 99
	}
	if high.number < low.number {
		hint := fmt.Sprintf("did you mean %q?", Span{high.number, low.number})
		if p.scale == Percentile && high.number == 0 {
			hint = fmt.Sprintf(`did you mean "%d-00"?`, low.number)
		}
		return Span{}, "", p.fault(hint, "the range %q runs backwards", p.text)
	}
	dash := "–"
	if strings.ContainsAny(low.printed+high.printed, "−+") {
		dash = " to "
	}
	return Span{low.number, high.number}, low.printed + dash + high.printed, nil
}

// end parses one number; pad gives it two digits on percentile dice.
func (p *rangeParser) end(pad bool) (end, *Error) {
	p.space()
	sign := ""
	if p.take("-") {
		sign = "−"
	} else if p.take("+") {
		sign = "+"
	}
	start := p.at
	read := p.grouped
	if p.scale == ThreeDigits {
		read = p.digits
	}
	number, length := read()
	e := end{number: number, printed: strings.Map(fold, p.text[start:p.at]), hundred: number == 0 && length == 2}
	switch {
	case length == 0:
		return e, p.unreadable()
	case number > MaxTotal:
		return e, tooLarge()
	case e.hundred && p.scale != Percentile:
		return e, p.fault("write the number in full", `"00" means 100 only on a d100 table`)
	case e.hundred:
		e.number = 100
	case sign == "−":
		e.number = -number
	case pad && p.scale == Percentile && length == 1 && number > 0 && sign == "":
		e.printed = "0" + e.printed
	}
	e.printed = sign + e.printed
	for _, suffix := range []string{"%", "st", "nd", "rd", "th"} {
		if p.take(suffix) {
			e.printed += suffix
			break
		}
	}
	return e, nil
}
