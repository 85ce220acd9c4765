package formula

import (
	"errors"
	"strings"
	"unicode"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

// MaxLength is the most bytes in one formula.
const MaxLength = 4000

// Source is a formula as it was typed, and where.
type Source struct {
	Text string
	Pos  diag.Pos
}

// span is a part of a formula, counted in characters as expr counts them.
type span struct {
	source   *Source
	from, to int
}

// bytes returns the span's offsets, widened to take in the brackets that its tokens leave out.
func (s span) bytes() (from, to int) {
	chars := []rune(s.source.Text)
	to = max(0, min(s.to, len(chars)))
	from = max(0, min(s.from, to))
	open, closed := 0, 0
	eachUnquoted(chars[from:to], func(_ int, r rune) {
		switch {
		case strings.ContainsRune("([{", r):
			open++
		case !strings.ContainsRune(")]}", r):
		case open > 0:
			open--
		default:
			closed++
		}
	})
	for ; open > 0 && to < len(chars); to++ {
		if strings.ContainsRune(")]}", chars[to]) {
			open--
		}
	}
	for ; closed > 0 && from > 0; from-- {
		if chars[from-1] == '(' {
			closed--
		}
	}
	return len(string(chars[:from])), len(string(chars[:to]))
}

func (s span) pos() diag.Pos {
	from, to := s.bytes()
	return s.source.Pos.Within(s.source.Text, min(from, len(s.source.Text)), min(to, len(s.source.Text)))
}

// String returns the span on one line, for a message.
func (s span) String() string {
	const longest = 80
	from, to := s.bytes()
	line := []rune(strings.Join(strings.Fields(string([]rune(s.source.Text))[from:to]), " "))
	if len(line) > longest {
		return string(line[:longest]) + "…"
	}
	return string(line)
}

// eachUnquoted visits the characters outside quotes, and reports whether every quote was closed.
func eachUnquoted(chars []rune, visit func(at int, r rune)) bool {
	var quote rune
	for at := 0; at < len(chars); at++ {
		switch r := chars[at]; {
		case quote == 0 && (r == '\'' || r == '"' || r == '`'):
			quote = r
		case quote == 0:
			visit(at, r)
		case r == '\\' && quote != '`':
			at++
		case r == quote:
			quote = 0
		}
	}
	return quote == 0
}

// mask stands in for each character of a word that expr would refuse, such as
// 3d6 or 25sp. To expr a run of them is a name.
const mask = '$'

// rewrite makes a formula fit for expr without moving any character, so that
// expr's positions are the author's.
func rewrite(source *Source) string {
	chars := []rune(source.Text)
	out := append([]rune(nil), chars...)
	inWord := func(at int) bool {
		return at >= 0 && at < len(chars) && (unicode.IsLetter(chars[at]) || unicode.IsDigit(chars[at]) || chars[at] == '_')
	}
	closed := eachUnquoted(chars, func(at int, r rune) {
		here := span{source, at, at + 1}
		switch {
		case r == '/' && at+1 < len(chars) && (chars[at+1] == '/' || chars[at+1] == '*'):
			here.to++
			panic(here.fault("syntax", "%s is not an operator", here).Hintf("to divide and round down, write floor(a / b)"))
		case r == mask:
			panic(here.fault("syntax", "a formula cannot hold $").Hintf("write the amount as a plain number"))
		case strings.ContainsRune("‘’“”", r):
			panic(here.fault("syntax", "%s is a curly quote", here).Hintf("put a text between straight quotes: 'Lawful'"))
		case r == '−' || r == '–':
			out[at] = '-'
		case r == '×':
			out[at] = '*'
		case r >= '0' && r <= '9' && !inWord(at-1):
			end, letters := at, false
			for ; inWord(end); end++ {
				letters = letters || unicode.IsLetter(chars[end])
			}
			for ; letters && at < end; at++ {
				out[at] = mask
			}
		}
	})
	if !closed {
		panic(span{source, 0, len(chars)}.fault("syntax", "a quote in this formula is never closed").
			Hintf(`for an apostrophe in a name, use the id: 'specialists_tools'`))
	}
	return string(out)
}

// parse returns a formula's tree, or raises its first fault.
func parse(source *Source) ast.Node {
	whole := span{source, 0, len(source.Text)}
	switch {
	case strings.TrimSpace(source.Text) == "":
		panic(whole.fault("syntax", "this formula is empty"))
	case len(source.Text) > MaxLength:
		panic(whole.fault("limit", "this formula is longer than %d bytes, the most allowed", MaxLength).Hintf("split it into steps"))
	}
	tree, err := parser.Parse(rewrite(source))
	if err == nil {
		return tree.Node
	}
	var located *file.Error
	if !errors.As(err, &located) {
		panic(whole.fault("syntax", "this formula cannot be read: %v", err))
	}
	panic(explain(span{source, located.From, located.To}, located.Message))
}

// explain puts one of expr's messages in an author's words.
func explain(at span, message string) *diag.Diagnostic {
	chars := []rune(at.source.Text)
	token := string(chars[max(0, min(at.from, at.to, len(chars))):max(0, min(at.to, len(chars)))])
	switch {
	case strings.Contains(message, "EOF") || strings.Contains(message, "end of expression"):
		return at.fault("syntax", "this formula stops too soon").Hintf("look for a missing bracket, value, or the : that goes with a ?")
	case strings.Contains(message, "coalesce"):
		return at.fault("syntax", "?? needs brackets beside %s", token).Hintf("write (a ?? 0) %s b", token)
	case strings.HasPrefix(message, "expected at least"):
		return at.fault("arguments", "this needs a list and then a condition").Hintf("for example, filter(gear, .cost > 5)")
	case token == "=":
		return at.fault("syntax", "= does not compare").Hintf("write ==")
	case token == "if" || token == "then":
		return at.fault("syntax", "%q is not expected here", token).Hintf("write a choice as test ? yes : no")
	case token == "x" || strings.HasPrefix(token, "x") && strings.Trim(token[1:], "0123456789") == "":
		return at.fault("syntax", "x does not multiply in a formula").Hintf("write *")
	case strings.HasPrefix(message, "unexpected token"), strings.HasPrefix(message, "unrecognized character"):
		return at.fault("syntax", "%q is not expected here", token).
			Hintf("a text goes in quotes, as in 'Lawful'; dice beyond 4d6kh3 go in roll('...')")
	}
	return at.fault("syntax", "this formula cannot be read: %s", message)
}
