package formula

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"
)

// MaxDigits is the most digits that a number, or either half of a fraction, may have.
const MaxDigits = 5000

// small bounds the whole numbers that are kept in a Value itself, so that
// adding two cannot overflow.
const small = 1 << 60

// Fraction returns an exact number, which keeps r.
func Fraction(r *big.Rat) Value {
	if r.IsInt() && r.Num().IsInt64() {
		if n := r.Num().Int64(); -small < n && n < small {
			return Value{kind: Number, n: n}
		}
	}
	return Value{kind: Number, ref: r}
}

// Decimal returns the number that f was typed as: 0.1 is exactly a tenth. It is
// blank for an infinity or NaN.
func Decimal(f float64) Value {
	if n := int32(f); float64(n) == f {
		return Int(int(n))
	}
	r, ok := new(big.Rat).SetString(strconv.FormatFloat(f, 'g', -1, 64))
	if !ok {
		return Value{}
	}
	return Fraction(r)
}

func whole(n int64) Value {
	if -small < n && n < small {
		return Value{kind: Number, n: n}
	}
	return Value{kind: Number, ref: new(big.Rat).SetInt64(n)}
}

func bothWhole(a, b Value) bool { return a.ref == nil && b.ref == nil }

// Compare orders two numbers.
func Compare(a, b Value) int {
	if bothWhole(a, b) {
		return cmp.Compare(a.n, b.n)
	}
	return a.Rat().Cmp(b.Rat())
}

// Sign returns -1, 0 or 1 for a number, and 0 for a blank, a text or a row.
func (v Value) Sign() int {
	if r, ok := v.ref.(*big.Rat); ok {
		return r.Sign()
	}
	return cmp.Compare(v.n, 0)
}

// Float returns the float nearest to a number, and 0 for a blank.
func (v Value) Float() float64 {
	if r, ok := v.ref.(*big.Rat); ok {
		f, _ := r.Float64()
		return f
	}
	return float64(v.n)
}

// Add returns the sum of two numbers.
func Add(a, b Value) Value {
	if bothWhole(a, b) {
		return whole(a.n + b.n)
	}
	return Fraction(new(big.Rat).Add(a.Rat(), b.Rat()))
}

// Subtract returns a - b for two numbers.
func Subtract(a, b Value) Value {
	if bothWhole(a, b) {
		return whole(a.n - b.n)
	}
	return Fraction(new(big.Rat).Sub(a.Rat(), b.Rat()))
}

func multiply(a, b Value) Value {
	if bothWhole(a, b) && a.n == int64(int32(a.n)) && b.n == int64(int32(b.n)) {
		return whole(a.n * b.n)
	}
	return Fraction(new(big.Rat).Mul(a.Rat(), b.Rat()))
}

// divide needs a b that is not 0, as does remainder.
func divide(a, b Value) Value {
	if bothWhole(a, b) && a.n%b.n == 0 {
		return whole(a.n / b.n)
	}
	return Fraction(new(big.Rat).Quo(a.Rat(), b.Rat()))
}

func divideDown(a, b Value) Value {
	if bothWhole(a, b) {
		return whole((a.n - remainder(a, b).n) / b.n)
	}
	return floor(divide(a, b))
}

// remainder goes with floor: -1 % 6 is 5.
func remainder(a, b Value) Value {
	if bothWhole(a, b) {
		return whole((a.n%b.n + b.n) % b.n)
	}
	return Subtract(a, multiply(b, floor(divide(a, b))))
}

func negate(v Value) Value { return Subtract(Int(0), v) }

func abs(v Value) Value {
	if v.Sign() < 0 {
		return negate(v)
	}
	return v
}

func floor(v Value) Value {
	if v.ref == nil {
		return v
	}
	// Euclidean division by a positive denominator rounds down.
	return Fraction(new(big.Rat).SetInt(new(big.Int).Div(v.Rat().Num(), v.Rat().Denom())))
}

func ceil(v Value) Value { return negate(floor(negate(v))) }

// round takes halves away from zero.
func round(v Value, places int) Value {
	if v.ref == nil {
		return v
	}
	r, _ := new(big.Rat).SetString(v.Rat().FloatString(places))
	return Fraction(r)
}

// root returns the square root of a number that is not negative: exact if it
// is a fraction, and otherwise cut off after nine places.
func root(v Value) Value {
	r := v.Rat()
	near := new(big.Rat).SetFrac(new(big.Int).Sqrt(r.Num()), new(big.Int).Sqrt(r.Denom()))
	if new(big.Rat).Mul(near, near).Cmp(r) == 0 {
		return Fraction(near)
	}
	scaled := new(big.Int).Mul(r.Num(), big.NewInt(1e18))
	return Fraction(near.SetFrac(scaled.Sqrt(scaled.Div(scaled, r.Denom())), big.NewInt(1e9)))
}

// formatNumber writes a decimal where nine places are exact, and else a fraction.
func formatNumber(v Value) string {
	if v.ref == nil {
		return strconv.FormatInt(v.n, 10)
	}
	if places, exact := v.Rat().FloatPrec(); exact && places <= 9 {
		return v.Rat().FloatString(places)
	}
	return v.Rat().RatString()
}

func signed(v Value) string {
	if v.Sign() > 0 {
		return "+" + formatNumber(v)
	}
	return formatNumber(v)
}

func commas(v Value) string {
	s := formatNumber(abs(v))
	end := strings.IndexAny(s+".", "./")
	for at := end - 3; at > 0; at -= 3 {
		s = s[:at] + "," + s[at:]
	}
	if v.Sign() < 0 {
		return "-" + s
	}
	return s
}

func ordinal(n int) string {
	suffix, size := "th", max(n, -n)
	if last := size % 10; last >= 1 && last <= 3 && size%100/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + suffix
}
