package recipe

import (
	"fmt"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
)

const (
	// MaxTries is how often a result is started before a require is given up on.
	MaxTries = 2000
	// MaxRedos is how often a value is worked out before an until is given up on.
	MaxRedos = 1000
)

// Result is one roll of a generator. It is for one goroutine at a time.
type Result struct {
	Generator *Generator
	Seed      uint64
	// Index counts from 1.
	Index int
	// Ruled says, for each of the generator's Rulings, whether its step applied.
	Ruled []bool

	machine *formula.Machine
}

// Work returns the operations that rolling the result took, or filling its sheet if that came last.
func (r *Result) Work() int { return r.machine.Work() }

// Release ends the result's use, which spares the garbage collector where many are rolled. Its sheet stays good.
func (r *Result) Release() {
	r.machine.Release()
	r.machine = nil
}

// run is a result being rolled.
type run struct {
	*Result
	given *Given
	m     *formula.Machine
	// stream is the running step's own.
	stream dice.Stream
	// refusals holds why earlier tries were given up, each once.
	refusals []*refusal
	tries    int

	// example and log are set for a worked example and for an explanation.
	example *example
	log     *log
}

// refusal is a reason to start again.
type refusal struct {
	step *step
	// rule is the formula that did not hold, or nil if a mixed party wanted another value.
	rule  *formula.Formula
	count int
	// fixed is the given value that rule refused, if it was one.
	fixed formula.Value
}

// Roll returns result number index, counted from 1, of a seed. given may be
// nil. The diagnostic is a fault that only running could find.
func (g *Generator) Roll(seed uint64, index int, given *Given) (*Result, *diag.Diagnostic) {
	result, fault := g.start(seed, index, given).finish()
	return result, given.blame(fault)
}

func (g *Generator) start(seed uint64, index int, given *Given) *run {
	m := g.scope.Machine()
	return &run{Result: &Result{Generator: g, Seed: seed, Index: index, Ruled: make([]bool, len(g.Rulings)), machine: m}, given: given, m: m}
}

func (r *run) finish() (*Result, *diag.Diagnostic) {
	if fault := formula.Catch(r.roll); fault != nil {
		return nil, fault
	}
	r.m.Stuck, r.m.Rolled = nil, nil
	return r.Result, nil
}

func (r *run) roll() {
	for _, n := range r.Generator.names {
		if n.input == nil {
			continue
		}
		v, ok := r.given.value(n)
		if !ok {
			v = n.input.standard
		}
		r.m.Set(n.slot, v)
	}
	stream := dice.NewStream(r.Seed).At(r.Index)
	for counted := 0; counted < MaxTries; {
		refused := r.try(stream.At(r.tries))
		if r.tries++; refused == nil {
			return
		}
		if r.record(*refused); r.example.settled(refused) {
			return
		}
		if refused.rule != nil { // a mixed party asks only for values that do come up
			counted++
		}
		r.m.Stuck = r.neverHolds
		r.m.Spend(len(r.Generator.steps), refused.step.anyFormula())
	}
	panic(r.neverHolds())
}

// try runs the steps once, and returns why the result must be started again, if it must.
func (r *run) try(stream dice.Stream) *refusal {
	clear(r.Ruled)
	r.log.restart()
	for _, s := range r.Generator.steps {
		r.stream = r.given.stream(s, stream)
		r.m.Dice = r.log.watch(r.example.script(s, &r.stream))
		refused := r.step(s)
		r.log.note(r, s, refused != nil)
		if refused == nil && r.given.wantsOther(s, r) {
			refused = &refusal{step: s}
		}
		if refused != nil {
			return refused
		}
		r.example.spent()
	}
	return nil
}

func (r *run) step(s *step) *refusal {
	switch {
	case s.set != nil:
		r.m.Set(s.value.slot, r.set(s))
	case s.pick != nil:
		return r.pick(s)
	case r.applies(s) && !s.require.Holds(r.m):
		return &refusal{step: s, rule: s.require}
	}
	return nil
}

// applies tests a step's when, and notes its rulings as used if it holds.
func (r *run) applies(s *step) bool {
	if s.when != nil && !s.when.Holds(r.m) {
		return false
	}
	r.rule(s)
	return true
}

func (r *run) rule(s *step) {
	for _, i := range s.rulings {
		r.Ruled[i] = true
	}
}

// anyFormula returns a formula of the step, to charge work to.
func (s *step) anyFormula() *formula.Formula {
	switch {
	case s.pick != nil:
		return s.pick.from
	case s.set != nil:
		return s.set.to.first()
	}
	return s.require
}

func (r *run) record(refused refusal) {
	for _, earlier := range r.refusals {
		if earlier.step == refused.step && earlier.rule == refused.rule {
			earlier.count++
			return
		}
	}
	refused.count = 1
	r.refusals = append(r.refusals, &refused)
}

// neverHolds blames the last rule that any try reached, since all before it have held at least once.
func (r *run) neverHolds() *diag.Diagnostic {
	var last *refusal
	for _, s := range r.Generator.steps {
		for _, refused := range r.refusals {
			if refused.step == s && (last == nil || last.step != s || refused.count > last.count) {
				last = refused
			}
		}
	}
	tries := fmt.Sprintf("%d tries", r.tries)
	switch s := last.step; {
	case last.rule == nil:
		return formula.Fault(s.pos, "never-holds", "%s did not come out as the mixed party needs in %s", s.id, tries).Hintf("mix by a step whose values are all fairly common")
	case s.pick != nil:
		return formula.Fault(last.rule.Pos(), "never-holds", "%s cannot be %s: this rule refused it in each of %s", s.id, last.fixed.Quote(), tries).
			Hintf("fix another value, or fewer of them")
	case r.example != nil:
		return formula.Fault(r.example.test.Pos, failed, "the rule %q refuses this example", s.id).Hintf("if that is meant, write rejected = %q in place of expect", s.id)
	default:
		fault := formula.Fault(last.rule.Pos(), "never-holds", "the rule %q never held in %s", s.id, tries)
		if r.given != nil && len(r.given.values) > 0 {
			return fault.Hintf("the values that are fixed may rule it out")
		}
		return fault.Hintf("loosen the rule, or change the steps above it")
	}
}
