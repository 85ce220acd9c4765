package dice

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func must(t testing.TB, text string) *Expr {
	t.Helper()
	e, err := (Notation{Die: 6}).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestNotation(t *testing.T) {
	for _, c := range []struct {
		typed, printed, foundry, mean string
		min, max                      int
	}{
		{"D20", "d20", "1d20", "21/2", 1, 20},
		{"2d%", "2d%", "2d100", "101", 2, 200},
		{"d66", "d66", "1d6*10+1d6", "77/2", 11, 66},
		{"2*d666", "2×d666", "2*(1d6*100+1d6*10+1d6)", "777", 222, 1332},
		{"4dF", "4dF", "4dF", "0", -4, 4},
		{"2d+1", "2d+1", "2d6+1", "8", 3, 13},
		{"(1d4+1) x 1,000", "(1d4+1) × 1,000", "(1d4+1)*1000", "3500", 2000, 5000},
		{"２Ｄ６\u00a0–\u00a0７", "2d6 − 7", "2d6-7", "0", -5, 5},
		{"1d6-(1d4-1d4)", "1d6−(1d4−1d4)", "1d6-(1d4-1d4)", "7/2", -2, 9},
		{"-d4", "−d4", "-1d4", "-5/2", -4, -1},
		{"4d6dl1", "4d6dl1", "4d6kh3", "15869/1296", 3, 18},
		{"2d20kl", "2d20kl", "2d20kl1", "287/40", 1, 20},
		{"d6rr<3", "d6rr<3", "1d6rr<3", "9/2", 3, 6},
		{"d6ro1", "d6ro1", "1d6r1", "47/12", 1, 6},
		{"d6min2", "d6min2", "1d6min2", "11/3", 2, 6},
		{"d1!", "d1!", "1d1x", "11", 11, 11},
		{"5d10>=8", "5d10>=8", "5d10cs>=8", "3/2", 0, 5},
	} {
		e := must(t, c.typed)
		odds, _ := e.Odds()
		foundry, exact := e.Foundry()
		if e.String() != c.printed || foundry != c.foundry || !exact || odds.Mean().RatString() != c.mean || odds.Min() != c.min || odds.Max() != c.max {
			t.Errorf("%s: got %s, %s, mean %s, %d to %d", c.typed, e, foundry, odds.Mean().RatString(), odds.Min(), odds.Max())
		}
	}
}

func TestBadDice(t *testing.T) {
	for typed, want := range map[string]string{
		"4d6r1": "ro1 to reroll a 1 once, or rr1", "4d6k3": "kh3", "2d": "die = 6", "d": "number of sides", "0d6": "at least one die",
		"d0": "at least one side", "2d6kh3": "leaves 3 of 2", "2d6dl2": "leaves 0 of 2", "d6rr<7": "never ends", "d6/2": "cannot be divided",
		"(d6": "not closed", "d6+": "missing at the end", "d6 d6": "not dice notation", "4d6kh3kl1": "contradicts", "d6min9": "1 to 6",
		"1001d6": "limit", "600d6+600d6": "limit", "d10001": "limit", "99999999999999999999": "limit", "d100*100000*100000": "limit",
		strings.Repeat("(", 5000): "limit",
	} {
		_, err := (Notation{}).Parse(typed)
		var fault *Error
		if !errors.As(err, &fault) || !strings.Contains(fault.Code+fault.Message+fault.Hint, want) {
			t.Errorf("%.20s: got %+v, want %q", typed, fault, want)
		}
	}
}

func TestRanges(t *testing.T) {
	for _, c := range []struct {
		typed   string
		scale   Scale
		printed string
		spans   []Span
	}{
		{"7", Plain, "7", []Span{{7, 7}}},
		{"1-5", Percentile, "01–05", []Span{{1, 5}}},
		{"31 - 45", Plain, "31–45", []Span{{31, 45}}},
		{"2 to 12", Plain, "2–12", []Span{{2, 12}}},
		{"96—00", Percentile, "96–00", []Span{{96, 100}}},
		{"00-20", Percentile, "00–20", []Span{{0, 20}}},
		{"19+", Plain, "19+", []Span{{19, NoHigh}}},
		{"13 or more", Plain, "13 or more", []Span{{13, NoHigh}}},
		{"8 or less", Plain, "8 or less", []Span{{NoLow, 8}}},
		{"<=2", Plain, "≤2", []Span{{NoLow, 2}}},
		{"<2", Plain, "<2", []Span{{NoLow, 1}}},
		{"-5--1", Plain, "−5 to −1", []Span{{-5, -1}}},
		{"−3 to −1", Plain, "−3 to −1", []Span{{-3, -1}}},
		{"13,15", Plain, "13, 15", []Span{{13, 13}, {15, 15}}},
		{"14, 13", Plain, "14, 13", []Span{{13, 14}}},
		{"0-20%", Percentile, "0–20%", []Span{{0, 20}}},
		{"1,000-1,999", Plain, "1,000–1,999", []Span{{1000, 1999}}},
		{"111,113", ThreeDigits, "111, 113", []Span{{111, 111}, {113, 113}}},
		{"１\u00a0－\u00a0３", Plain, "1–3", []Span{{1, 3}}},
	} {
		r, err := ParseRange(c.typed, c.scale)
		if err != nil || r.String() != c.printed || !slices.Equal(r.Spans, c.spans) {
			t.Errorf("%s: got %q %v, %v", c.typed, r, r.Spans, err)
		}
	}
	for _, typed := range []string{"", "00", "5-3", "1-", "one", "1-2-3", "3 feet", "1,"} {
		if r, err := ParseRange(typed, Plain); err == nil {
			t.Errorf("%q was read as %v", typed, r.Spans)
		}
	}
}

func TestDiceInProse(t *testing.T) {
	for text, want := range map[string]string{
		"Hostile; 1d4 friends arrive":      "1d4",
		"1d6*10 or 2d6 x 1,000 gp":         "1d6*10|2d6 x 1,000",
		"(1d4+1)×10 coins (2d6)":           "(1d4+1)×10|2d6",
		"180 + 9d6 × 10, or 2d6gp":         "180 + 9d6 × 10|2d6",
		"Level 3 - 1d6 damage — 2 more":    "1d6",
		"heals 1d6+1/level, d8 + 2 per HD": "1d6|d8",
		"Take 1d6! Then 2d6! more":         "1d6|2d6!",
		"1d−2 damage, 3 days, 2dogs":       "1d−2",
		"Ad6, d6s, 0.5d6, R2D2, add 3":     "",
		"ゴブリン1d6体":                         "1d6",
		"d6 -1 to hit":                     "d6",
	} {
		var got []string
		for _, m := range (Notation{Die: 6}).Find(text) {
			got = append(got, text[m.From:m.To])
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: found %q, want %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"4d6rr1kh3+2", "(d4-1)*d66", "3d6!>=5", "-2dFro0", "take 1d6! (2d)x3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range (Notation{Die: 6}).Find(text) {
			must(t, text[m.From:m.To])
		}
		e, err := (Notation{Die: 6}).Parse(text)
		if err != nil || e.Count() > 20 {
			return
		}
		stream := NewStream(1)
		again := stream
		total := e.Roll(&stream)
		if must(t, e.String()).Roll(&again) != total {
			t.Errorf("%q and its printed form %q differ", text, e)
		}
		if odds, err := e.Odds(); err == nil && odds.P(total).Sign() == 0 {
			t.Errorf("%q rolled %d, which has no chance", text, total)
		}
	})
}

func FuzzRange(f *testing.F) {
	for _, seed := range []string{"96-00", "-5--1", "1,000+, 3 or less", "<=2", "1st to 4th"} {
		f.Add(seed, uint8(1))
	}
	f.Fuzz(func(t *testing.T, text string, scale uint8) {
		r, err := ParseRange(text, Scale(scale%3))
		if err != nil {
			return
		}
		if again, err := ParseRange(r.String(), Scale(scale%3)); err != nil || !slices.Equal(again.Spans, r.Spans) {
			t.Errorf("%q prints as %q, which reads as %v, %v", text, r, again.Spans, err)
		}
	})
}
