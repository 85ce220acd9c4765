package dice

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Parse reads dice such as "4d6kh3+1". A plain number parses too. The error is an *Error.
func (n Notation) Parse(text string) (*Expr, error) {
	if utf8.RuneCountInString(text) > MaxLength {
		return nil, limit("dice may be %d characters long at most", MaxLength)
	}
	p := parser{text: text, Notation: n}
	root, err := p.sum()
	if p.space(); err == nil && p.at < len(text) {
		err = p.unexpected()
	}
	if err != nil {
		if err.Code != "limit" {
			err.Message = fmt.Sprintf("cannot read %q as dice: %s", strings.TrimSpace(text), err.Message)
		}
		return nil, err
	}
	return p.expr(root), nil
}

type parser struct {
	Notation
	text string
	at   int
	// letters holds where the book's own letter has stood for a d.
	letters []int
	// prose ends the expression where it stops making sense, instead of failing.
	prose bool
}

func bad(hint, format string, args ...any) *Error {
	return &Error{Code: "bad-dice", Message: fmt.Sprintf(format, args...), Hint: hint}
}

func limit(format string, args ...any) *Error {
	return &Error{Code: "limit", Message: fmt.Sprintf(format, args...)}
}

// fold gives one spelling to characters that people type in many.
func fold(r rune) rune {
	switch {
	case r >= ' ' && r <= '~':
	case r >= '！' && r <= '～':
		r -= '！' - '!'
	case r == '−' || r == '\u00ad' || unicode.Is(unicode.Dash, r) && r > unicode.MaxASCII:
		return '-'
	case r == '×' || r == '✕':
		return '*'
	case unicode.IsSpace(r) || r == '\u200b':
		return ' '
	}
	return unicode.ToLower(r)
}

var printed = strings.NewReplacer("-", "−", "*", "×", "x", "×", "f", "F")

func tidy(text string) string {
	return printed.Replace(strings.Join(strings.Fields(strings.Map(fold, text)), " "))
}

// peek returns the next character, folded, or 0 at the end.
func (p *parser) peek() rune {
	if p.at >= len(p.text) {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return fold(r)
}

// take consumes word if it comes next.
func (p *parser) take(word string) bool {
	start := p.at
	if start == len(p.text) {
		return false
	}
	for _, want := range word {
		if p.peek() != want {
			p.at = start
			return false
		}
		_, size := utf8.DecodeRuneInString(p.text[p.at:])
		p.at += size
	}
	return true
}

// space consumes spaces and reports whether there were any.
func (p *parser) space() (any bool) {
	for p.take(" ") {
		any = true
	}
	return any
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// digits consumes a whole number, which stops growing once past MaxTotal.
func (p *parser) digits() (number, length int) {
	for r := p.peek(); isDigit(r); r = p.peek() {
		p.take(string(r))
		number, length = int(min(int64(number)*10+int64(r-'0'), MaxTotal+1)), length+1
	}
	return number, length
}

// grouped consumes a whole number that may have commas between its thousands.
func (p *parser) grouped() (number, length int) {
	number, length = p.digits()
	for more := length > 0 && length <= 3; more; {
		start := p.at
		if more = p.take(","); more {
			group, size := p.digits()
			if more = size == 3; more {
				number, length = int(min(int64(number)*1000+int64(group), MaxTotal+1)), length+3
			} else {
				p.at = start
			}
		}
	}
	return number, length
}

func (p *parser) unexpected() *Error {
	const forms = "dice look like 3d6, d20+2 or 4d6kh3"
	switch {
	case p.at >= len(p.text):
		return bad(forms, "a number or a die is missing at the end")
	case p.peek() == '/' || p.peek() == '÷':
		return bad("roll a smaller die instead: half a d6 is d3", "dice cannot be divided")
	}
	return bad(forms, "%q is not dice notation", p.text[p.at:])
}

func (p *parser) sum() (*node, *Error) { return p.chain("+-", p.product) }

func (p *parser) product() (*node, *Error) { return p.chain("*x", p.operand) }

// chain parses terms joined by any of the operators.
func (p *parser) chain(operators string, term func() (*node, *Error)) (*node, *Error) {
	left, err := term()
	for err == nil {
		end := p.at
		spaced := p.space()
		op, typed := p.peek(), p.text[p.at:]
		if !strings.ContainsRune(operators, op) {
			p.at = end
			break
		}
		p.take(string(op))
		if p.prose && !joins(left, op, typed, spaced, p.space()) {
			p.at = end
			break
		}
		var right, joined *node
		if right, err = term(); err == nil {
			joined, err = join(byte(op), left, right)
		}
		if p.prose && (err != nil || right.dice == 0 && isRate(p.text[p.at:])) {
			p.at = end
			return left, nil //nolint:nilerr // in prose, what does not read as dice is the rest of the sentence
		}
		left = joined
	}
	return left, err
}

func join(op byte, left, right *node) (*node, *Error) {
	a, b, c, d := int64(left.low), int64(left.high), int64(right.low), int64(right.high)
	var low, high int64
	switch op {
	case '+':
		low, high = a+c, b+d
	case '-':
		low, high = a-d, b-c
	default:
		op, low, high = '*', min(a*c, a*d, b*c, b*d), max(a*c, a*d, b*c, b*d)
	}
	if max(-low, high) > MaxTotal {
		return nil, tooLarge()
	}
	if left.dice+right.dice > MaxDice {
		return nil, tooManyDice()
	}
	return &node{op: op, left: left, right: right, low: int(low), high: int(high), dice: left.dice + right.dice}, nil
}

func tooLarge() *Error    { return limit("a number or total may be %d at most", MaxTotal) }
func tooManyDice() *Error { return limit("one roll may have %d dice at most", MaxDice) }

func (p *parser) operand() (*node, *Error) {
	p.space()
	switch {
	case !p.prose && p.take("+"):
		return p.operand()
	case !p.prose && p.take("-"):
		inner, err := p.operand()
		if err != nil {
			return nil, err
		}
		return &node{op: 'n', left: inner, low: -inner.high, high: -inner.low, dice: inner.dice}, nil
	case p.take("("):
		inner, err := p.sum()
		if p.space(); err == nil && !p.take(")") {
			if err = p.unexpected(); p.at == len(p.text) {
				err = bad(`add the closing ")"`, "a bracket is not closed")
			}
		}
		return inner, err
	}
	number, length := p.grouped()
	switch {
	case number > MaxTotal:
		return nil, tooLarge()
	case p.takeLetter():
		if length == 0 {
			number = 1
		}
		return p.dice(number, length > 0)
	case length == 0:
		return nil, p.unexpected()
	}
	return &node{number: number, low: number, high: number}, nil
}
