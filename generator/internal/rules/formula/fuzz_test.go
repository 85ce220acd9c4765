package formula

import (
	"testing"
	"unicode"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

var seeds = []string{
	"3d6 * 10 + 4d6kh3", "'3d6' + \"d20\\\"\" + `2d4`", "a1d6.2d6 − 1..2d6 × 25sp", "0 < d6 < 9 ? {a: [1, nil]}.a[0] : -1.5 ^ 2",
	"all(shop, .price > sp and has(shop, .needs))", "lookup(table[job.id], 2, 'save') ?? twice(1)", "let x = faces('4d6'); reroll(x, 1, job.die)",
	"swap(with({a: 1, b: 2}, 'a', job), 'a', 'b')", "column(concat(jobs, shop), 'name')", "sortBy(tally(repeat(job, 3)), #)", "outcome(roll(finds, 1))",
	"chance('2d6', '>7') / mean(2) % 3", "coins(total(highest(1..5, 2)), 'sp')", "{job.name} is *{signed(d4)}*",
}

// Rewriting moves no character, and masks only words that start with a digit.
func FuzzRewrite(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var rewritten []rune
		if Catch(func() { rewritten = []rune(rewrite(&Source{Text: text})) }) != nil {
			return
		}
		chars, unquoted := []rune(text), map[int]bool{}
		if len(rewritten) != len(chars) {
			t.Fatalf("%q became %q", text, string(rewritten))
		}
		eachUnquoted(chars, func(at int, _ rune) { unquoted[at] = true })
		for at, r := range rewritten {
			switch {
			case r == chars[at]:
			case !unquoted[at]:
				t.Fatalf("%q changed inside quotes: %q", text, string(rewritten))
			case r == mask && (at == 0 || rewritten[at-1] != mask) && !unicode.IsDigit(chars[at]):
				t.Fatalf("%q had a name masked: %q", text, string(rewritten))
			}
		}
	})
}

// Any text gives a value or a located fault, and the same one each time.
func FuzzFormula(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	l := testLibrary(f)
	f.Fuzz(func(t *testing.T, text string) {
		first, fault := outcomeOf(l, text, &counting{})
		if again, _ := outcomeOf(l, text, &counting{}); again != first || fault != nil && !fault.Pos.Known() {
			t.Fatalf("%q gave %s, then %s", text, first, again)
		}
		scope := l.Scope()
		template := scope.Template(sourceOf(text), &diag.List{})
		m := scope.Machine()
		m.Dice = &counting{}
		_ = Catch(func() { template.Fill(m, nil) })
	})
}
