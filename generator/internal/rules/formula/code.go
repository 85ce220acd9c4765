package formula

import (
	"github.com/rulepress/rulepress/generator/internal/diag"
)

// code is a checked part of a formula.
type code struct {
	span
	typ *Type
	run func(*Machine) Value
	// constant is set where the value is known at load.
	constant *Value
	// parts are the operands of a comparison or the arguments of a call, and
	// with both set, the halves of an "and". Why goes through them.
	parts []*code
	both  bool
	// typed, for a column of a row, gives the cell as the author typed it.
	typed func(*Machine) Value
	// floored, for a division, gives it rounded down without making a fraction first.
	floored func(*Machine) Value
}

func constant(v Value, t *Type) *code {
	return &code{typ: t, constant: &v, run: func(*Machine) Value { return v }}
}

// need raises a fault if c can give none of the kinds.
func (c *code) need(kinds Kind) *code {
	if have := c.typ.Kinds; have != Blank && have&kinds == 0 {
		panic(c.wrongKind(have, kinds, ""))
	}
	return c
}

func (c *code) wrongKind(have, want Kind, value string) *diag.Diagnostic {
	fault := c.fault("wrong-kind", "%s is %s%s, where %s is needed", c.span, have, value, want)
	switch {
	case have == Blank:
		fault.Hintf("test for it with blank(%s), or give it a value: (%s ?? 0)", c.span, c.span)
	case have == Row && want&Number != 0:
		fault.Hintf("name one of its columns, as in %s.%s", c.span, c.typ.aColumn())
	case have&Many != 0 && want&Number != 0:
		fault.Hintf("take one of its items, or total(%s)", c.span)
	case have == Text && want&Number != 0:
		fault.Hintf("if it holds dice, write roll(%s)", c.span)
	case want == Bool:
		fault.Hintf("compare it with something, or test it with blank(%s)", c.span)
	case want == Text:
		fault.Hintf("write text(%s)", c.span)
	}
	return fault
}

// check returns v, which c gave, if it is of one of the kinds.
func (c *code) check(v Value, kinds Kind) Value {
	if v.kind&kinds == 0 {
		c.refuse(v, kinds)
	}
	return v
}

func (c *code) checkOrBlank(v Value, kinds Kind) Value {
	if v.kind&kinds == 0 && v.kind != Blank {
		c.refuse(v, kinds)
	}
	return v
}

func (c *code) refuse(v Value, kinds Kind) {
	if v.kind == Blank {
		panic(c.wrongKind(Blank, kinds, ""))
	}
	panic(c.wrongKind(v.kind, kinds, " ("+v.Quote()+")"))
}

func (c *code) truth(m *Machine) bool { return c.checkOrBlank(c.run(m), Bool).n != 0 }

func (c *code) whole(v Value) int {
	n, ok := c.check(v, Number).Whole()
	if !ok {
		panic(c.fault("wrong-kind", "%s is %s, where a whole number is needed", c.span, v.Quote()).Hintf("round it with floor, ceil or round"))
	}
	return n
}

func (c *code) count(v Value) int {
	if v.kind == Blank {
		return 0
	}
	n := c.whole(v)
	if n < 0 {
		panic(c.fault("bad-value", "%s is %d, where a count of 0 or more is needed", c.span, n).Hintf("write max(0, %s)", c.span))
	}
	return n
}
