package formula

func init() {
	define(
		gather("total(values...)", Int(0), Add),
		gather("min(values...)", Value{}, func(a, b Value) Value { return pickIf(Compare(b, a) < 0, b, a) }),
		gather("max(values...)", Value{}, func(a, b Value) Value { return pickIf(Compare(b, a) > 0, b, a) }),
		onNumber("floor(number)", floor),
		onNumber("ceil(number)", ceil),
		onNumber("abs(number)", abs),
		&function{
			usage: "round(number) or round(number, places)", params: []Kind{Number, Number}, optional: 1, gives: sameNumber,
			run: func(m *Machine, at *call, args []Value) Value {
				if len(args) == 1 {
					return round(args[0], 0)
				}
				return at.made(m, round(args[0], min(at.last().count(args[1]), MaxDigits)))
			},
		},
		&function{
			usage: "sqrt(number)", params: []Kind{Number}, gives: always(NumberType),
			run: func(m *Machine, at *call, args []Value) Value {
				if args[0].Sign() < 0 {
					panic(at.last().fault("bad-value", "%s is %s, which has no square root", at.last().span, args[0]))
				}
				m.spend(200, &at.span)
				return root(args[0])
			},
		},
	)
}

func pickIf(test bool, yes, no Value) Value {
	if test {
		return yes
	}
	return no
}

func sameNumber(_ *compiler, args []*code) *Type { return args[0].typ.number() }

func onNumber(usage string, apply func(Value) Value) *function {
	return &function{usage: usage, params: []Kind{Number}, gives: sameNumber, run: func(_ *Machine, _ *call, args []Value) Value { return apply(args[0]) }}
}

// needNumbers raises a fault if a list, or a single value, can hold no number.
func needNumbers(arg *code) *Type {
	item := arg.typ.flat()
	if item.Kinds != Blank && item.Kinds&(Number|List|Record) == 0 {
		fault := arg.fault("wrong-type", "each item of %s is %s, where a number is needed", arg.span, item.Kinds)
		if item.Kinds == Row {
			fault.Hintf("take a column first: column(%s, '%s')", arg.span, item.aColumn())
		} else if item.origin != "" && len(item.texts) > 0 {
			fault.Hintf("%s", item.textInColumn(item.texts[0]))
		}
		panic(fault)
	}
	return item.number()
}

// gather makes a function that folds every number among its arguments, at any depth, into one.
func gather(usage string, none Value, fold func(a, b Value) Value) *function {
	var walk func(m *Machine, arg *code, result, v Value) Value
	walk = func(m *Machine, arg *code, result, v Value) Value {
		switch {
		case v.kind == Blank:
		case v.kind&Many != 0:
			m.spend(len(v.Items()), &arg.span)
			for _, item := range v.Items() {
				result = walk(m, arg, result, item)
			}
		case v.kind != Number:
			fault := arg.fault("wrong-type", "%s holds %s (%s), where a number is needed", arg.span, v.kind, v.Quote())
			if item := arg.typ.flat(); item.origin != "" && v.kind == Text {
				fault.Hintf("%s", item.textInColumn(v.abridged(200)))
			}
			panic(fault)
		case result.kind == Blank:
			return v
		default:
			return m.bound(fold(result, v), &arg.span)
		}
		return result
	}
	return &function{
		usage: usage, params: []Kind{Number | Many}, more: true,
		gives: func(_ *compiler, args []*code) *Type {
			t := NumberType
			for _, arg := range args {
				t = Either(t, needNumbers(arg))
			}
			return t
		},
		run: func(m *Machine, at *call, args []Value) Value {
			result := none
			for i, v := range args {
				result = walk(m, at.parts[i], result, v)
			}
			return result
		},
	}
}
