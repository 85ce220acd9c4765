package recipe

import (
	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
)

// failed is the code of every failure of a test.
const failed = "test-failed"

// script is what the dice of one step show in a worked example.
type script struct {
	name   string
	pos    diag.Pos
	faces  []int
	places []diag.Pos
}

// example is a worked example under way. A nil example changes nothing.
type example struct {
	test *Test
	// playing is the running step's script, of which used faces have been shown.
	playing *script
	used    int
	// rejected is set once the require that the test names has refused.
	rejected bool
}

// script returns the dice for a step: its script if it has one, and otherwise stream.
func (e *example) script(s *step, stream dice.Source) dice.Source {
	if e == nil {
		return stream
	}
	if e.playing, e.used = e.test.scripts[s], 0; e.playing == nil {
		return stream
	}
	return e
}

// Die shows the next scripted face.
func (e *example) Die(sides int) int {
	s := e.playing
	if e.used == len(s.faces) {
		panic(formula.Fault(s.pos, failed, "%s rolls more than the %d dice listed here; the next is a d%d", s.name, len(s.faces), sides))
	}
	face := s.faces[e.used]
	if face > sides {
		panic(formula.Fault(s.places[e.used], failed, "this die is a d%d, which cannot show %d", sides, face).Hintf("list each die, not their total"))
	}
	e.used++
	return face
}

// spent raises a fault if the step that has just run left scripted dice unused.
func (e *example) spent() {
	if e != nil && e.playing != nil && e.used < len(e.playing.faces) {
		s := e.playing
		panic(formula.Fault(s.places[e.used], failed, "%s rolls only %d of the %d dice listed here", s.name, e.used, len(s.faces)).
			Hintf("a step that is given, or whose when is false, rolls none; a pick is fixed with given"))
	}
}

// settled reports whether a refusal is the one that the example is about.
func (e *example) settled(refused *refusal) bool {
	if e == nil {
		return false
	}
	e.rejected = refused.step == e.test.rejected
	return e.rejected
}
