package recipe

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
)

// mostDetails is how many lines an explanation gives to one step's dice and choices.
const mostDetails = 60

// log gathers the explanation of a try. A nil log gathers nothing.
type log struct {
	text    strings.Builder
	source  dice.Source
	faces   []string
	details []string
}

// Explain is Roll, and also returns each step with its dice, as lines of text.
// After a fault they go as far as the last try did.
func (g *Generator) Explain(seed uint64, index int, given *Given) (*Result, string, *diag.Diagnostic) {
	r := g.start(seed, index, given)
	r.log = &log{}
	r.m.Rolled = r.log.rolled
	result, fault := r.finish()
	var head strings.Builder
	for _, refused := range r.refusals {
		why := fmt.Sprintf("the rule %q", refused.step.id)
		if refused.step.value != nil {
			why = "the value fixed for " + refused.step.id
		}
		fmt.Fprintf(&head, "Started again %s, for %s.\n", diag.Count(refused.count, "time"), why)
	}
	for _, n := range g.names {
		if n.input != nil {
			fmt.Fprintf(&head, "%s = %s  (input)\n", n.id, r.m.Get(n.slot).Quote())
		}
	}
	return result, head.String() + r.log.text.String(), given.blame(fault)
}

func (l *log) restart() {
	if l != nil {
		l.text.Reset()
	}
}

// watch returns a source that is source, overheard.
func (l *log) watch(source dice.Source) dice.Source {
	if l == nil {
		return source
	}
	l.source = source
	return l
}

// Die rolls from the watched source, and keeps the face.
func (l *log) Die(sides int) int {
	face := l.source.Die(sides)
	if len(l.faces) <= dice.MaxDice {
		l.faces = append(l.faces, strconv.Itoa(face))
	}
	return face
}

func (l *log) add(format string, args ...any) {
	if len(l.details) < mostDetails {
		l.details = append(l.details, fmt.Sprintf(format, args...))
	} else if len(l.details) == mostDetails {
		l.details = append(l.details, "and more")
	}
}

func (l *log) rolled(what string, result formula.Value) {
	if len(l.faces) > 0 {
		l.add("%s: %s → %s", what, strings.Join(l.faces, " "), result)
	}
	l.faces = l.faces[:0]
}

func (l *log) redo() {
	if l != nil {
		l.add("until does not hold, so again")
	}
}

func (l *log) chose(p *picking, item, price formula.Value, among int) {
	if l == nil || among == 0 {
		return
	}
	line := fmt.Sprintf("%s, from %s", item, diag.Count(among, "choice"))
	if !price.Empty() {
		show := func(v formula.Value) string { return p.Generator.library.Show(v, p.budget.Type(), diag.Pos{}).Plain() }
		line += fmt.Sprintf(", for %s, leaving %s", show(price), show(p.purse))
	}
	l.add("%s", line)
}

// note writes down the step that has just run.
func (l *log) note(r *run, s *step, refused bool) {
	if l == nil {
		return
	}
	value := func(n *name) string {
		v := r.m.Get(n.slot)
		if v.Empty() {
			return n.id + " = nothing"
		}
		if v.Kind() == formula.List && n.typ.Item().Kinds == formula.Row && len(v.Items()) <= MaxBoxRows {
			v = formula.NewList(new(formula.Machine).Tally(v, n.pos))
		}
		return n.id + " = " + r.Generator.library.Show(v, n.typ, diag.Pos{}).Plain()
	}
	switch _, fixed := r.given.value(s.value); {
	case refused && s.value == nil:
		l.text.WriteString(s.id + " does not hold\n")
	case refused:
		l.text.WriteString(s.id + " cannot be as it is fixed\n")
	case s.value == nil:
		l.text.WriteString(s.id + " holds\n")
	case fixed:
		l.text.WriteString(value(s.value) + "  (fixed)\n")
	default:
		l.text.WriteString(value(s.value) + "\n")
	}
	for _, i := range s.rulings {
		if r.Ruled[i] {
			l.details = append(l.details, "Ruling: "+r.Generator.Rulings[i].Text.Plain())
		}
	}
	for _, detail := range l.details {
		l.text.WriteString("    " + detail + "\n")
	}
	if s.pick != nil && s.pick.leftover != nil && !refused {
		l.text.WriteString(value(s.pick.leftover) + "\n")
	}
	l.details = l.details[:0]
}
