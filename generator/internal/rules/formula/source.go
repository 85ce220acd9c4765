package formula

import (
	"errors"
	"regexp"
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

func (s span) pos() diag.Pos { return s.source.within(s.bytes()) }

// within returns the place of some of the formula's bytes.
func (s *Source) within(from, to int) diag.Pos {
	return s.Pos.Within(s.Text, min(from, len(s.Text)), min(to, len(s.Text)))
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

// eachUnquoted visits the characters outside quotes, and returns where a quote opens that is never closed, or -1.
func eachUnquoted(chars []rune, visit func(at int, r rune)) (unclosed int) {
	var quote rune
	unclosed = -1
	for at := 0; at < len(chars); at++ {
		switch r := chars[at]; {
		case quote == 0 && (r == '\'' || r == '"' || r == '`'):
			quote, unclosed = r, at
		case quote == 0:
			visit(at, r)
		case r == '\\' && quote != '`':
			at++
		case r == quote:
			quote, unclosed = 0, -1
		}
	}
	return unclosed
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
	unclosed := eachUnquoted(chars, func(at int, r rune) {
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
		case r == '÷':
			out[at] = '/'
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
	if unclosed >= 0 {
		panic(span{source, unclosed, len(chars)}.fault("syntax", "a quote in this formula is never closed").
			Hintf(`a text needs a quote at each end, as in 'Lawful'; for a row whose name has an apostrophe, leave that out: 'Thieves Tools'`))
	}
	return string(out)
}

// bareRange matches a formula that is only a range, as a table has them.
var bareRange = regexp.MustCompile(`^\s*(\d+)[-–](\d+)\s*$`)

// parse returns a formula's tree, or raises its first fault.
func parse(source *Source) ast.Node {
	whole := span{source, 0, len(source.Text)}
	switch {
	case strings.TrimSpace(source.Text) == "":
		panic(whole.fault("syntax", "this formula is empty"))
	case len(source.Text) > MaxLength:
		panic(whole.fault("limit", "this formula is longer than %d bytes, the most allowed", MaxLength).Hintf("split it into steps"))
	}
	if ends := bareRange.FindStringSubmatch(source.Text); ends != nil {
		panic(whole.fault("syntax", "in a formula, %s-%s is a subtraction", ends[1], ends[2]).Hintf("for one of those numbers, write roll(%s..%s); for all of them, %[1]s..%[2]s", ends[1], ends[2]))
	}
	tree, err := parser.Parse(rewrite(source))
	if err == nil {
		return tree.Node
	}
	var located *file.Error
	if !errors.As(err, &located) {
		panic(whole.fault("syntax", "this formula cannot be read: %v", err))
	}
	panic(explain(source, located.From, located.To, located.Message))
}
