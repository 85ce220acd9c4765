package formula

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/ident"
)

func (c *compiler) unary(n *ast.UnaryNode) *code {
	x := c.compile(n.Node)
	switch n.Operator {
	case "not", "!":
		if fault := x.misfit(Bool); fault != nil {
			panic(fault.Hintf("not takes only the value right after it: write not (%s == ...), or test it with blank(%[1]s)", x.span))
		}
		result := &code{typ: BoolType, parts: x.parts, run: func(m *Machine) Value { return Truth(!x.truth(m)) }}
		return result.as(OpUnary, "not", x)
	case "+":
		result := &code{typ: x.need(Number).typ.number(), run: func(m *Machine) Value { return x.check(x.run(m), Number) }}
		return result.as(OpUnary, "+", x)
	}
	if x.need(Number).constant != nil {
		return constant(negate(x.check(*x.constant, Number)), x.typ)
	}
	result := &code{typ: x.typ.number(), run: func(m *Machine) Value { return negate(x.check(x.run(m), Number)) }}
	return result.as(OpUnary, "-", x)
}

// number returns the type of a value of type t that has turned out to be a number.
func (t *Type) number() *Type {
	if t.Money {
		return moneyType
	}
	return NumberType
}

func (c *compiler) binary(n *ast.BinaryNode) *code {
	if links := chain(n); links != nil {
		return c.comparison(links)
	}
	a, b := c.compile(n.Left), c.compile(n.Right)
	op := cmp.Or(synonyms[n.Operator], n.Operator)
	result := c.operation(op, a, b, c.at(n))
	return result.as(OpBinary, cmp.Or(result.name, op), a, b)
}

var synonyms = map[string]string{"&&": "and", "||": "or", "**": "^"}

func (c *compiler) operation(op string, a, b *code, at span) *code {
	switch op {
	case "and":
		return &code{typ: BoolType, parts: []*code{a.need(Bool), b.need(Bool)}, both: true, run: func(m *Machine) Value { return Truth(a.truth(m) && b.truth(m)) }}
	case "or":
		parts := slices.Concat(a.need(Bool).parts, b.need(Bool).parts)
		return &code{typ: BoolType, parts: parts, run: func(m *Machine) Value { return Truth(a.truth(m) || b.truth(m)) }}
	case "==", "!=":
		return c.equality(a, b, op == "==")
	case "in":
		c.comparable(a, b.need(Many), b.typ.Item())
		return &code{typ: BoolType, parts: []*code{a, b}, run: func(m *Machine) Value {
			x := a.run(m)
			return Truth(m.times(b.checkOrBlank(b.run(m), Many), x, &b.span) > 0)
		}}
	case "??":
		return &code{typ: Either(a.typ, b.typ), run: func(m *Machine) Value {
			if v := a.run(m); v.kind != Blank {
				return v
			}
			return b.run(m)
		}}
	case "..":
		return numbers(a.need(Number), b.need(Number))
	case "contains", "startsWith", "endsWith":
		return textTest(op, a.need(Text|Row), b.need(Text))
	case "matches":
		panic(at.fault("syntax", "matches is not part of the formula language").Hintf("use == or contains"))
	case "+":
		if a.typ.Kinds&b.typ.Kinds&Text != 0 {
			return joinOrAdd(a, b)
		}
		if a.typ.Kinds == Text && a.constant != nil || b.typ.Kinds == Text && b.constant != nil {
			a.need(Text)
			b.need(Text)
		}
	}
	return arithmetic(op, a.need(Number), b.need(Number))
}

// orders holds, for each comparison, whether it is true of less, equal and greater.
var orders = map[string]*[3]bool{"<": {true, false, false}, "<=": {true, true, false}, ">": {false, false, true}, ">=": {false, true, true}}

// chain returns the comparisons of "a < b" or "a < b < c". expr writes the
// latter as two that share the node b, which must still be worked out only once.
func chain(n *ast.BinaryNode) []*ast.BinaryNode {
	if orders[n.Operator] != nil {
		return []*ast.BinaryNode{n}
	}
	left, _ := n.Left.(*ast.BinaryNode)
	right, _ := n.Right.(*ast.BinaryNode)
	if n.Operator != "&&" || left == nil || right == nil || orders[right.Operator] == nil {
		return nil
	}
	if links := chain(left); links != nil && links[len(links)-1].Right == right.Left {
		return append(links, right)
	}
	return nil
}

func (c *compiler) comparison(links []*ast.BinaryNode) *code {
	parts := []*code{c.compile(links[0].Left).need(Number)}
	var tests []*[3]bool
	var operators []string
	for _, link := range links {
		operators = append(operators, link.Operator)
		parts, tests = append(parts, c.compile(link.Right).need(Number)), append(tests, orders[link.Operator])
	}
	result := &code{typ: BoolType, parts: parts, run: func(m *Machine) Value {
		left := parts[0].check(parts[0].run(m), Number)
		for i, part := range parts[1:] {
			right := part.check(part.run(m), Number)
			if !bothWhole(left, right) {
				m.spend(left.weight()+right.weight(), &part.span)
			}
			if !tests[i][Compare(left, right)+1] {
				return Truth(false)
			}
			left = right
		}
		return Truth(true)
	}}
	return result.as(OpCompare, strings.Join(operators, " "), parts...)
}

func (c *compiler) equality(a, b *code, want bool) *code {
	c.comparable(a, b, b.typ)
	if b.constant != nil && b.constant.kind == Text && a.typ.Kinds == Row { // as in class == 'Elf', the commonest kind
		id := b.constant.ID()
		return &code{typ: BoolType, parts: []*code{a, b}, run: func(m *Machine) Value {
			r := a.run(m).row()
			return Truth((r != nil && r.id == id) == want)
		}}
	}
	return &code{typ: BoolType, parts: []*code{a, b}, run: func(m *Machine) Value {
		x, y := a.run(m), b.run(m)
		if x.kind&(List|Record) != 0 {
			m.spend(x.weight(), &a.span)
		}
		return Truth(Equal(x, y) == want)
	}}
}

// comparable raises a fault if a can never equal b, or the items of b, whose type is other.
func (c *compiler) comparable(a, b *code, other *Type) {
	x, y := a.typ.Kinds, other.Kinds
	if x&(Row|Text) != 0 {
		x |= Row | Text
	}
	if x != Blank && y != Blank && x&y == 0 {
		fault := a.fault("wrong-type", "%s is %s, so it can never equal %s, such as %s", a.span, a.typ.Kinds, other.Kinds, b.span)
		if other != b.typ {
			fault = a.fault("wrong-type", "%s is %s, so it can never equal an item of %s, which is %s", a.span, a.typ.Kinds, b.span, other.Kinds)
		}
		switch {
		case x&Many != 0 && y&Many == 0:
			fault.Hintf("to look for an item, write has(%s, ...)", a.span)
		case x == Number && other.Kinds == Text:
			fault.Hintf("%s", b.textForNumber(other.texts))
		case y == Number:
			fault.Hint = a.wrongKind(a.typ.Kinds, Number, "", a.typ.texts).Hint
		}
		panic(fault)
	}
	c.possible(a, other)
	c.possible(b, a.typ)
}

// possible warns of a quoted name, or a list of them, that no value of type t has.
// It is no error, because house rules may have removed the row.
func (c *compiler) possible(quoted *code, t *Type) {
	if quoted.constant == nil {
		return
	}
	for _, item := range quoted.parts {
		c.possible(item, t)
	}
	known := t.names()
	if quoted.constant.kind != Text || known == nil || len(c.calling) > 0 || t.Kinds == Text && t.origin == "" {
		return
	}
	name, origin := quoted.constant.String(), t.origin
	if t.Kinds == Row {
		name, origin = quoted.constant.ID(), "row of "+tableNames(t.tables)
	}
	if slices.Contains(known, name) {
		return
	}
	warning := c.diags.Warnf(quoted.pos(), "unknown-row", "no %s is %q, so this never matches", origin, name).Suggest(name, known)
	if at := slices.IndexFunc(known, func(s string) bool { return ident.From(s) == ident.From(name) }); at >= 0 {
		warning.Hintf("did you mean %q?", known[at])
	}
}

func tableNames(tables []*rows) string {
	var names []string
	for _, t := range tables {
		names = append(names, t.source.ID)
	}
	return diag.Join(names, "or")
}

// times counts the items of list that equal x.
func (m *Machine) times(list, x Value, at *span) int {
	m.spend(len(list.Items())*x.weight(), at)
	return Times(list.Items(), x)
}

func numbers(from, to *code) *code {
	result := &code{typ: ListOf(NumberType)}
	result.run = func(m *Machine) Value {
		low, high := from.whole(from.run(m)), to.whole(to.run(m))
		result.fits(high - low + 1)
		items := make([]Value, max(0, high-low+1))
		for i := range items {
			items[i] = Int(low + i)
		}
		return m.bound(NewList(items), &result.span)
	}
	return result
}

func textTest(op string, a, b *code) *code {
	test := map[string]func(s, part string) bool{"contains": strings.Contains, "startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix}[op]
	return &code{typ: BoolType, parts: []*code{a, b}, run: func(m *Machine) Value {
		s := a.checkOrBlank(a.run(m), Text|Row).String()
		m.spend(len(s)/16, &a.span)
		return Truth(test(s, b.check(b.run(m), Text).String()))
	}}
}

// joinOrAdd is + between two values that may both be texts.
func joinOrAdd(a, b *code) *code {
	result := &code{name: "join", typ: &Type{Kinds: a.typ.Kinds & b.typ.Kinds & (Text | Number)}}
	if x, y := a.typ.texts, b.typ.texts; len(x)*len(y) <= mostTexts && brief(x) && brief(y) {
		for _, first := range x {
			for _, second := range y {
				result.typ.texts = append(result.typ.texts, first+second)
			}
		}
	}
	result.run = func(m *Machine) Value {
		x, y := a.check(a.run(m), Text|Number), b.run(m)
		if b.check(y, x.kind); x.kind == Number {
			return m.bound(Add(x, y), &result.span)
		}
		return m.bound(String(x.String()+y.String()), &result.span)
	}
	return result
}

// brief reports whether texts could be parts of ids, and so are worth keeping track of.
func brief(texts []string) bool {
	return !slices.ContainsFunc(texts, func(s string) bool { return len(s) > 80 })
}

var operations = map[string]func(a, b Value) Value{"+": Add, "-": Subtract, "*": multiply, "/": divide, "%": remainder}

func arithmetic(op string, a, b *code) *code {
	result := &code{typ: NumberType}
	// Money stays money when it is added to or scaled. What is left after whole coins is a count of the smallest.
	if op == "*" && a.typ.Money != b.typ.Money || op == "/" && a.typ.Money && !b.typ.Money || (op == "+" || op == "-") && (a.typ.Money || b.typ.Money) {
		result.typ = moneyType
	}
	apply, divides := operations[op], op == "/" || op == "%"
	if apply == nil {
		apply = func(x, y Value) Value { return power(x, b.whole(y), result) }
	}
	if divides && b.constant != nil && b.check(*b.constant, Number).Sign() == 0 {
		panic(b.fault("bad-value", "this divides by 0"))
	}
	run := func(apply func(x, y Value) Value) func(*Machine) Value {
		return func(m *Machine) Value {
			x, y := a.check(a.run(m), Number), b.check(b.run(m), Number)
			if divides && y.Sign() == 0 {
				panic(b.fault("bad-value", "this divides by %s, which is 0", b.span))
			}
			v := apply(x, y)
			if v.ref != nil {
				m.bound(v, &result.span)
			}
			return v
		}
	}
	if result.run = run(apply); op == "/" {
		result.floored = run(divideDown)
	}
	return result
}

func power(x Value, n int, at *code) Value {
	r, size := x.Rat(), max(n, -n)
	if size > MaxDigits*4 || size*(max(r.Num().BitLen(), r.Denom().BitLen())-1) > MaxDigits*4 {
		panic(at.fault("limit", "%s gives a number of more than %d digits, the most allowed", at.span, MaxDigits))
	}
	exponent := big.NewInt(int64(size))
	top, bottom := new(big.Int).Exp(r.Num(), exponent, nil), new(big.Int).Exp(r.Denom(), exponent, nil)
	if n >= 0 {
		return Fraction(new(big.Rat).SetFrac(top, bottom))
	}
	if top.Sign() == 0 {
		panic(at.fault("bad-value", "%s divides by 0", at.span))
	}
	return Fraction(new(big.Rat).SetFrac(bottom, top))
}
