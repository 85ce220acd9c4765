package generator

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// notDice explains a text that could not be read as dice, where there is no book to look in.
func notDice(text string, err error) error {
	if looksLikeDice(text) {
		return diceProblem(err)
	}
	return problem(CodeBadDice, fmt.Sprintf("%q is not dice, and there is no book here to find it in", text), "to roll a table or a generator, name its book with --book")
}

// looksLikeDice reports whether a text that is not dice was meant to be.
func looksLikeDice(text string) bool {
	text = strings.TrimLeft(text, "(+- ")
	return text == "" || strings.ContainsAny(text[:1], "0123456789") || len(text) > 1 && strings.ContainsAny(text[:1], "dD") && strings.ContainsAny(text[1:2], "0123456789%")
}

func diceRoller(e *dice.Expr, o RollOptions) (roller, error) {
	if len(o.Set) > 0 {
		return nil, problem(CodeUsage, "dice have nothing to set", "")
	}
	var deck *table.Deck
	if o.Unique {
		odds, err := e.Odds()
		if err != nil {
			return nil, diceProblem(err)
		}
		if deck = table.DeckOfTotals(odds); deck.Left() < o.Count {
			return nil, problem(CodeTooFew, fmt.Sprintf("%s has only %s, so it cannot give %d different ones", e, diag.Count(deck.Left(), "total"), o.Count), "")
		}
	}
	return func(index int) (Roll, error) {
		stream := dice.NewStream(o.Seed).At(index)
		var total int
		var faces []int
		if deck != nil {
			total, _ = deck.Draw(&stream)
		} else {
			total, faces = e.Faces(&stream)
		}
		total += o.Modifier
		roll := Roll{Total: &total, readable: plainLine("", strconv.Itoa(total))}
		if o.Explain {
			line := e.String() + modifierText(o.Modifier)
			if len(faces) > 0 {
				line += fmt.Sprint(" ", faces)
			}
			roll.Explanation = []string{fmt.Sprintf("%s = %d", line, total)}
		}
		return roll, nil
	}, nil
}

func modifierText(modifier int) string {
	if modifier == 0 {
		return ""
	}
	return table.FormatSigned(float64(modifier))
}
