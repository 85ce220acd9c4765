package foundry

import (
	"cmp"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

var (
	flavour = lazy.Regexp(`\[[^\]]*\]|#.*|\s`)
	// digitDice is how a Foundry formula reads six-sided dice as digits.
	digitDice = lazy.Regexp(`^(\(?1?d6\*100\)?\+)?\(?(?:1?d6\*10|10\*1?d6)\)?\+1?d6$`)
	// diceTerm has the groups count, sides and modifiers; modifier has its name, a comparison and a number.
	diceTerm = lazy.Regexp(`(\d*)d(\d+|f|%)([a-z][a-z\d<>=]*)?`)
	modifier = lazy.Regexp(`^(rr|r|xo|x|kh|kl|k|dh|dl|d|min|cs)([<>]=?|=)?(\d*)`)
)

// evenly gives each total of a die whose name means digits in a book, with the same odds.
var evenly = map[string]string{"66": "(d6*11+d11-11)", "666": "(d6*111+d111-111)"}

// fromFormula returns Foundry's dice in a book's notation, if that has the same odds.
func fromFormula(formula string) (string, bool) {
	text := flavour().ReplaceAllString(strings.ToLower(formula), "")
	if m := digitDice().FindStringSubmatch(text); m != nil && m[1] != "" {
		return "d666", true
	} else if m != nil {
		return "d66", true
	}
	known := true
	own := diceTerm().ReplaceAllStringFunc(text, func(term string) string {
		m := diceTerm().FindStringSubmatch(term)
		if even := evenly[m[2]]; even != "" {
			if known = known && m[3] == "" && (m[1] == "" || m[1] == "1"); term == text {
				return strings.Trim(even, "()")
			}
			return even
		}
		modifiers, ok := fromModifiers(m[3], m[2])
		known = known && ok
		return m[1] + "d" + m[2] + modifiers
	})
	expr, err := clue.UsualNotation.Parse(own)
	if err != nil || !known || !expr.Random() {
		return "", false
	}
	return clue.Spell(expr), true
}

// fromModifiers respells what follows one group of dice. Foundry applies them as typed, and a book in a fixed order.
func fromModifiers(typed, sides string) (own string, ok bool) {
	stage := 0
	for typed != "" {
		m := modifier().FindStringSubmatch(typed)
		if m == nil {
			return "", false
		}
		text, at := fromModifier(m[1], strings.TrimPrefix(m[2], "="), m[3], sides)
		// Foundry keeps among the extra dice of an explosion, where a book counts them as one.
		if text == "" || at <= stage || stage == exploding {
			return "", false
		}
		own, stage, typed = own+text, at, typed[len(m[0]):]
	}
	return own, true
}

// The order in which a book applies modifiers.
const (
	rerolling = iota + 1
	raising
	exploding
	keeping
	counting
)

// fromModifier returns "" for a modifier that a book does not have.
func fromModifier(name, comparison, n, sides string) (own string, stage int) {
	one := cmp.Or(n, "1")
	switch name {
	case "r":
		return "ro" + comparison + one, rerolling
	case "rr":
		return "rr" + comparison + one, rerolling
	case "min":
		return "min" + n, raising
	case "x":
		if n == "" || n == sides && (comparison == "" || comparison == ">=") || comparison == ">" && number(scalar(n))+1 == number(scalar(sides)) {
			return "!", exploding
		}
	case "k", "kh", "kl", "dh", "dl":
		return (name + "h")[:2] + one, keeping
	case "d":
		return "dl" + one, keeping
	case "cs":
		switch {
		case comparison != "":
			return comparison + n, counting
		case n == sides || n == "":
			return ">=" + sides, counting
		case n == "1":
			return "<=1", counting
		}
	}
	return "", 0
}
