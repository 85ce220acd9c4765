package recipe

import (
	"cmp"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
)

// samples is how many results are rolled to learn which values a step takes.
const samples = 300

// Mix deals out the values of one step, so that each comes once before any comes twice.
type Mix struct {
	given  *Given
	step   *step
	values []formula.Value
}

// CheckMix reports whether a party with the given values fixed can be mixed by the named step.
func (g *Generator) CheckMix(stepName string, pos diag.Pos, given *Given, d *diag.List) bool {
	n := g.name(ident.From(stepName))
	switch _, fixed := given.value(n); {
	case n != nil && n.step == nil:
		d.Errorf(pos, "bad-value", "%s is not rolled by a step of its own, so a party cannot be mixed by it", n.id).Hintf("mix by a step that picks a row, such as a class")
	case n == nil:
		d.Errorf(pos, "unknown-name", "the generator %q has no step called %q to mix by", g.ID, stepName).Suggest(stepName, g.nameIDs())
	case n.typ.Kinds&(formula.Row|formula.Text|formula.Bool) == 0:
		d.Errorf(pos, "wrong-type", "a party is mixed by a row or a text, and %s is %s", n.id, n.typ.Kinds)
	case fixed:
		d.Errorf(pos, "bad-value", "%s is fixed, so it cannot be mixed", n.id)
	default:
		return true
	}
	return false
}

// Mix returns a mix by a step that has passed CheckMix. It holds the values that
// the generator really gives, so no rule is bent for it.
func (g *Generator) Mix(stepName string, given *Given) (*Mix, *diag.Diagnostic) {
	n := g.name(ident.From(stepName))
	mix, possible := &Mix{given: given, step: n.step}, len(n.typ.Rows())
	for i := 1; i <= samples && (possible == 0 || len(mix.values) < possible); i++ {
		result, fault := g.Roll(0, i, given)
		if fault != nil {
			return nil, fault
		}
		if v := result.machine.Get(n.slot); formula.Times(mix.values, v) == 0 {
			mix.values = append(mix.values, v)
		}
	}
	slices.SortStableFunc(mix.values, func(a, b formula.Value) int { return cmp.Compare(a.String(), b.String()) })
	return mix, nil
}

// For returns what to roll result number index of a seed with. It depends on no other result.
func (m *Mix) For(seed uint64, index int) *Given {
	round, place := (index-1)/len(m.values), (index-1)%len(m.values)
	stream, deck := dice.NewStream(seed).For("[mix]").At(round), slices.Clone(m.values)
	for i := 0; i <= place; i++ {
		j := i + stream.Die(len(deck)-i) - 1
		deck[i], deck[j] = deck[j], deck[i]
	}
	given := m.given.clone()
	given.mixed, given.wanted = m.step, deck[place]
	return given
}
