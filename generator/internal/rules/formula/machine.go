package formula

import (
	"fmt"
	"math/big"
	"slices"
	"sync"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/words"
)

const (
	// MaxWork is the most operations that one result may take, with all its tries.
	MaxWork = 20_000_000
	// MaxItems is the most values in one list or record, at any depth.
	MaxItems = 10_000
	// MaxText is the most bytes in a text that a formula builds.
	MaxText = 20_000
)

// Machine holds the variables of running formulas. One goroutine uses it at a time.
//
// A formula that fails raises a *diag.Diagnostic as a panic, which spares every
// operation a test for it. So formulas run only inside Catch.
type Machine struct {
	// Dice is where dice come from.
	Dice dice.Source
	// Rolled, if set, hears of each roll once it is made: what was rolled, and what came of it.
	Rolled func(what string, result Value)
	// Stuck, if set, is the fault to raise when the work runs out, in place of
	// blaming whichever formula happens to be running.
	Stuck func() *diag.Diagnostic

	slots []Value
	stack []Value // the arguments of the calls under way
	work  int
	// calls counts the generators called for this result, and depth those that wait for this machine.
	calls, depth int
	texts        doc.Batch
	language     *words.Language
}

// Machine returns a machine for the formulas compiled so far in s and in the scopes that share its root.
func (s *Scope) Machine() *Machine {
	const stack = 8 // enough for the arguments of most calls
	m, _ := idleMachines.Get().(*Machine)
	*m = Machine{language: s.library.Words, slots: slices.Grow(m.slots[:0], s.slots.count)[:s.slots.count], stack: slices.Grow(m.stack[:0], stack)}
	clear(m.slots)
	return m
}

var idleMachines = sync.Pool{New: func() any { return &Machine{} }}

// Release gives up the machine for its room to be used again. The values that it has made stay good.
func (m *Machine) Release() { idleMachines.Put(m) }

// Set gives a variable its value.
func (m *Machine) Set(v Variable, value Value) { m.slots[v] = value }

// Get returns a variable's value.
func (m *Machine) Get(v Variable) Value { return m.slots[v] }

// Catch calls run, and returns the fault that it raised, if any.
func Catch(run func()) (fault *diag.Diagnostic) {
	defer func() {
		if raised := recover(); raised != nil {
			var ok bool
			if fault, ok = raised.(*diag.Diagnostic); !ok {
				panic(raised)
			}
		}
	}()
	run()
	return nil
}

// Fault returns an error to raise inside Catch.
func Fault(pos diag.Pos, code, format string, args ...any) *diag.Diagnostic {
	return &diag.Diagnostic{Pos: pos, Severity: diag.Error, Code: code, Message: fmt.Sprintf(format, args...)}
}

func (s span) fault(code, format string, args ...any) *diag.Diagnostic {
	return Fault(s.pos(), code, format, args...)
}

// Spend counts work that is done for a formula outside it, such as a pass over its rows.
func (m *Machine) Spend(work int, f *Formula) { m.spend(work, &f.code.span) }

// Work returns how much work has been done.
func (m *Machine) Work() int { return m.work }

// Rest forgets the work done so far.
func (m *Machine) Rest() { m.work, m.calls = 0, 0 }

func (m *Machine) spend(work int, at *span) {
	if m.work += work; m.work > MaxWork {
		m.giveUp(at)
	}
}

func (m *Machine) giveUp(at *span) {
	if m.Stuck != nil {
		panic(m.Stuck())
	}
	panic(at.fault("limit", "this takes more than %d operations, the most allowed for one result", MaxWork).
		Hintf("look for a very long list, or a list gone through inside another"))
}

// Bound raises a fault at f if v, a list or record made from f's values, is too large.
func (m *Machine) Bound(v Value, f *Formula) Value { return m.bound(v, &f.code.span) }

// bound charges for a value that has just been made, and refuses one that is too large.
func (m *Machine) bound(v Value, at *span) Value {
	switch ref := v.ref.(type) {
	case *collection:
		at.fits(int(v.n))
		m.spend(4*len(ref.items)+8, at)
	case *text:
		at.fitsText(len(ref.plain))
		m.spend(len(ref.plain)+8, at)
	case *big.Rat:
		bits := max(ref.Num().BitLen(), ref.Denom().BitLen())
		if bits > MaxDigits*10/3 {
			panic(at.fault("limit", "%s gives a number of more than %d digits, the most allowed", at, MaxDigits))
		}
		m.spend(40+bits+bits*bits/4000, at)
	}
	return v
}

func (s *span) fits(items int) {
	if items > MaxItems {
		panic(s.fault("limit", "%s gives more than %d items, the most allowed in a list", s, MaxItems))
	}
}

func (s *span) fitsText(bytes int) {
	if bytes > MaxText {
		panic(s.fault("limit", "%s gives a text of more than %d bytes, the most allowed", s, MaxText))
	}
}

// weight is the work of comparing or printing v.
func (v Value) weight() int {
	switch ref := v.ref.(type) {
	case *collection:
		return 1 + int(v.n)*(1+len(ref.keys)/8)
	case *text:
		if ref.id == "" {
			return 1 + len(ref.plain)/4
		}
	case *big.Rat:
		return 20 + ref.Num().BitLen()/8
	}
	return 1
}
