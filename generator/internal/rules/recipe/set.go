package recipe

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
)

// setStep works out a value.
type setStep struct {
	to, otherwise *expression
	until         *formula.Formula
	// result is the value, as until sees it.
	result formula.Variable
	// keyed says that each goes through rows, and so makes a record.
	keyed bool
}

// expression is a formula, a text with formulas in it, or a record of expressions.
type expression struct {
	formula  *formula.Formula
	template *formula.Template
	keys     []formula.Value
	fields   []*expression
	typ      *formula.Type
}

func (e *expression) eval(m *formula.Machine) formula.Value {
	switch {
	case e == nil:
		return formula.Value{}
	case e.template != nil:
		return e.template.Value(m)
	case e.fields == nil:
		return e.formula.Eval(m)
	}
	values := make([]formula.Value, len(e.fields))
	for i, field := range e.fields {
		values[i] = field.eval(m)
	}
	return m.Bound(formula.NewRecord(e.keys, values), e.first())
}

// first returns a formula that stands where e does. A template has one for this alone.
func (e *expression) first() *formula.Formula {
	if e.fields != nil {
		return e.fields[0].first()
	}
	return e.formula
}

func (r *run) set(s *step) formula.Value {
	fixed, ok := r.given.value(s.value)
	partly := ok && fixed.Kind() == formula.Record && (s.set.keyed || len(fixed.Keys()) < len(s.value.typ.Keys()))
	if ok && !partly {
		return fixed
	}
	if s.each == nil {
		return amend(r.work(s), fixed)
	}
	items := s.each.Many(r.m).Items()
	values := make([]formula.Value, len(items))
	for i, item := range items {
		if partly {
			if at := fixed.Find(item.ID()); at >= 0 {
				values[i] = fixed.Items()[at]
				continue
			}
		}
		r.m.Set(s.item, item)
		values[i] = r.work(s)
	}
	if s.set.keyed {
		return r.m.Bound(formula.NewRecord(items, values), s.each)
	}
	return r.m.Bound(formula.NewList(values), s.each)
}

// amend returns a record with the values of those in changes, which may be blank.
func amend(record, changes formula.Value) formula.Value {
	if changes.Kind() != formula.Record {
		return record
	}
	if record.Kind() != formula.Record {
		return changes
	}
	keys, values := slices.Clone(record.Keys()), slices.Clone(record.Items())
	for i, key := range changes.Keys() {
		if at := record.Find(key.ID()); at >= 0 {
			values[at] = amendField(values[at], changes.Items()[i])
		} else {
			keys, values = append(keys, key), append(values, changes.Items()[i])
		}
	}
	return formula.NewRecord(keys, values)
}

func amendField(old, change formula.Value) formula.Value {
	if change.Kind() == formula.Record {
		return amend(old, change)
	}
	return change
}

// work works out the step's value, or that of the present item.
func (r *run) work(s *step) formula.Value {
	e := s.set.to
	if !r.applies(s) {
		if e = s.set.otherwise; e == nil {
			return formula.Value{}
		}
		r.rule(s)
	}
	if s.set.until == nil {
		return e.eval(r.m)
	}
	redos, outer := 0, r.m.Stuck
	giveUp := func() *diag.Diagnostic {
		return formula.Fault(s.set.until.Pos(), "never-holds", "the until of %q never held in %d tries", s.id, redos).
			Hintf("the last value was %s", r.m.Get(s.set.result).Quote())
	}
	for ; redos < MaxRedos; redos++ {
		v := e.eval(r.m)
		if r.m.Set(s.set.result, v); s.set.until.Holds(r.m) {
			r.m.Stuck = outer
			return v
		}
		r.log.redo()
		if outer == nil {
			r.m.Stuck = giveUp
		}
	}
	panic(giveUp())
}
