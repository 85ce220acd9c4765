package dice

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// odometer is a Source that steps through every way for the dice to fall.
type odometer struct {
	faces, sides []int
	at           int
}

func (o *odometer) Die(sides int) int {
	if o.at == len(o.faces) {
		o.faces, o.sides = append(o.faces, 1), append(o.sides, sides)
	}
	o.at++
	return o.faces[o.at-1]
}

func bruteForce(e *Expr) map[int]*big.Rat {
	chances := map[int]*big.Rat{}
	for o := (&odometer{}); ; o.at = 0 {
		total, chance := e.Roll(o), big.NewRat(1, 1)
		for _, sides := range o.sides {
			chance.Mul(chance, big.NewRat(1, int64(sides)))
		}
		if chances[total] != nil {
			chance.Add(chance, chances[total])
		}
		chances[total] = chance
		n := len(o.faces)
		for n > 0 && o.faces[n-1] == o.sides[n-1] {
			n--
		}
		if n == 0 {
			return chances
		}
		o.faces, o.sides = o.faces[:n], o.sides[:n]
		o.faces[n-1]++
	}
}

func TestOddsEqualBruteForce(t *testing.T) {
	pick := func(t *rapid.T, from ...string) string { return rapid.SampledFrom(from).Draw(t, "") }
	expressions := rapid.Custom(func(t *rapid.T) string {
		count := rapid.IntRange(1, 3).Draw(t, "")
		keep := pick(t, "", "kh", "kl")
		if keep != "" {
			keep += fmt.Sprint(rapid.IntRange(1, count).Draw(t, ""))
		}
		pool := pick(t, "d2", "d3", "d4", "dF") + pick(t, "", "ro1", "ro>=2") + pick(t, "", "min1") + keep + pick(t, "", "", ">=2", "<2")
		if count < 3 && rapid.Bool().Draw(t, "") {
			pool = pick(t, "d2!", "d3!", "d3min2!", "d66") + pick(t, keep, ">=2")
		}
		return fmt.Sprint(pick(t, "", "-", "3-", "d2*"), count, pool, pick(t, "", "+d3", "*2", "-2d2"))
	})
	for seed := range 200 {
		text := expressions.Example(seed)
		e := must(t, text)
		odds, _ := e.Odds()
		want := bruteForce(e)
		if len(odds.Totals) != len(want) {
			t.Fatalf("%s: %d totals, want %d", text, len(odds.Totals), len(want))
		}
		for total, chance := range want {
			if odds.P(total).Cmp(chance) != 0 {
				t.Fatalf("%s: P(%d) = %s, want %s", text, total, odds.P(total), chance)
			}
		}
	}
}

func TestRerollingUntilEqualsASmallerDie(t *testing.T) {
	got, _ := must(t, "4d6rr1kh3").Odds()
	for total, chance := range bruteForce(must(t, "4d5kh3+3")) {
		if got.P(total).Cmp(chance) != 0 {
			t.Errorf("P(%d) = %s, want %s", total, got.P(total), chance)
		}
	}
}

func TestOddsLimit(t *testing.T) {
	for _, text := range []string{"1000d10000", "1000d100kh500", "d10000*d10000", "100d10000!kh2", "999d6+d10000"} {
		var fault *Error
		if _, err := must(t, text).Odds(); !errors.As(err, &fault) || fault.Code != "limit" {
			t.Errorf("%s: got %v", text, err)
		}
	}
	for _, text := range []string{"1000d6", "100d100", "100d20kh50", "1000d10>=8"} {
		if _, err := must(t, text).Odds(); err != nil {
			t.Error(err)
		}
	}
}

func TestPercent(t *testing.T) {
	for want, chance := range map[string]*big.Rat{"5%": big.NewRat(1, 20), "2.8%": big.NewRat(1, 36), "<0.1%": big.NewRat(1, 7776), ">99.9%": big.NewRat(7775, 7776), "100%": big.NewRat(1, 1), "0%": {}} {
		if got := Percent(chance); got != want {
			t.Errorf("%s: got %s, want %s", chance, got, want)
		}
	}
}

func TestStreamIsSplitMix64(t *testing.T) {
	s := Stream{1234567}
	got := []uint64{s.next(), s.next(), s.next()}
	if want := []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func BenchmarkOdds(b *testing.B) {
	for _, text := range []string{"100d20kh10", "100d6"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				if _, err := must(b, text).Odds(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
