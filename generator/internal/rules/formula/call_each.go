package formula

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/ident"
)

// These functions work their second argument out for each item of the first.
func init() {
	test := []Kind{Many, Bool}
	define(
		quantifier("all(list, .cost > 5)", false, false),
		quantifier("any(list, .cost > 5)", true, true),
		quantifier("none(list, .cost > 5)", true, false),
		&function{usage: "count(list, .cost > 5)", params: test, gives: always(NumberType), run: func(m *Machine, at *call, args []Value) Value {
			n := 0
			for _, item := range args[0].Items() {
				if at.passes(m, item) {
					n++
				}
			}
			return Int(n)
		}},
		&function{usage: "filter(list, .cost > 5)", params: test, gives: sameItems, run: func(m *Machine, at *call, args []Value) Value {
			var kept []Value
			for _, item := range args[0].Items() {
				if at.passes(m, item) {
					kept = append(kept, item)
				}
			}
			return at.made(m, NewList(kept))
		}},
		&function{usage: "find(list, .cost > 5)", params: test, gives: oneItem, run: func(m *Machine, at *call, args []Value) Value {
			for _, item := range args[0].Items() {
				if at.passes(m, item) {
					return item
				}
			}
			return Value{}
		}},
		&function{
			usage: "map(list, .cost * 2)", params: []Kind{Many, Anything},
			gives: func(_ *compiler, args []*code) *Type { return ListOf(args[1].typ) },
			run:   func(m *Machine, at *call, args []Value) Value { return at.made(m, NewList(at.each(m, args[0]))) },
		},
		&function{
			usage: "sum(list, .cost)", params: []Kind{Many, Number}, optional: 1,
			gives: func(_ *compiler, args []*code) *Type { return needNumbers(args[len(args)-1]) },
			run: func(m *Machine, at *call, args []Value) Value {
				sum := Int(0)
				for _, item := range args[0].Items() {
					if v := at.last().checkOrBlank(at.on(m, item), Number); v.kind != Blank {
						sum = at.made(m, Add(sum, v))
					}
				}
				return sum
			},
		},
		&function{usage: "sort(list)", params: []Kind{Many}, gives: sameItems, run: sortItems},
		&function{usage: "sortBy(list, .level)", params: []Kind{Many, Number | Text | Row | Bool}, gives: sameItems, run: sortItems},
	)
}

// quantifier makes a function that gives found at the first item whose test is stop.
func quantifier(usage string, stop, found bool) *function {
	return &function{usage: usage, params: []Kind{Many, Bool}, gives: always(BoolType), run: func(m *Machine, at *call, args []Value) Value {
		for _, item := range args[0].Items() {
			if at.passes(m, item) == stop {
				return Truth(found)
			}
		}
		return Truth(!found)
	}}
}

func (at *call) each(m *Machine, list Value) []Value {
	values := make([]Value, len(list.Items()))
	for i, item := range list.Items() {
		values[i] = at.on(m, item)
	}
	return values
}

// sortItems puts numbers in rising order and all else by name, with blanks first.
func sortItems(m *Machine, at *call, args []Value) Value {
	items, keys := args[0].Items(), at.each(m, args[0])
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := keys[i], keys[j]
		m.spend(a.weight()+b.weight(), &at.span)
		if a.kind == Number && b.kind == Number {
			return Compare(a, b)
		}
		if a.kind <= Number || b.kind <= Number {
			return int(a.kind) - int(b.kind)
		}
		return ident.Compare(a.String(), b.String())
	})
	sorted := make([]Value, len(items))
	for i, from := range order {
		sorted[i] = items[from]
	}
	return at.made(m, NewList(sorted))
}
