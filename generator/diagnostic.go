package generator

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// Severity says whether a diagnostic stops a build.
type Severity string

// An error stops a build; a warning does not.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is one mistake in a book, or in what was asked of it.
type Diagnostic struct {
	// File is a slash-separated path from the book's folder. It is "" for a
	// mistake that is in no file, and then Line and Column are 0.
	File string `json:"file"`
	// Line and Column count from 1, the column in characters.
	Line     int      `json:"line"`
	Column   int      `json:"column"`
	Severity Severity `json:"severity"`
	// Code names the kind of mistake, such as [CodeGap]. Scripts should go by it, not by the wording.
	Code    string `json:"code"`
	Message string `json:"message"`
	Hint    string `json:"hint"`

	pos diag.Pos
}

// End returns the line and column just after the text that is at fault, or 0 and 0 if that is in no file.
func (d Diagnostic) End() (line, column int) {
	return d.pos.File.At(int(d.pos.End), int(d.pos.End)).LineColumn()
}

// String returns the diagnostic as the command line prints it: the place and the
// message, the line with the fault underlined, and the hint.
func (d Diagnostic) String() string {
	var text strings.Builder
	if d.File != "" {
		fmt.Fprintf(&text, "%s:%d:%d: ", visible(d.File), d.Line, d.Column)
	}
	fmt.Fprintf(&text, "%s: %s [%s]\n", d.Severity, visible(d.Message), d.Code)
	if line, marks := excerpt(d.pos); strings.TrimSpace(line) != "" {
		fmt.Fprintf(&text, "%5d | %s\n%*s | %s\n", d.Line, line, max(5, len(fmt.Sprint(d.Line))), "", marks)
	}
	if d.Hint != "" {
		fmt.Fprintf(&text, "  hint: %s\n", visible(d.Hint))
	}
	return text.String()
}

// excerpt returns the line that pos starts on, cut down round it if long, and the carets to go under it.
func excerpt(pos diag.Pos) (line, marks string) {
	if !pos.Known() {
		return "", ""
	}
	const context = 70
	text := pos.File.Text
	before := text[strings.LastIndexByte(text[:pos.Start], '\n')+1 : pos.Start]
	rest, _, _ := strings.Cut(text[pos.Start:], "\n")
	if count := utf8.RuneCountInString(before); count > context {
		before = "…" + string([]rune(before)[count-context:])
	}
	if utf8.RuneCountInString(rest) > 2*context {
		rest = string([]rune(rest)[:2*context]) + "…"
	}
	marked := strings.ToValidUTF8(rest[:min(len(rest), int(pos.End-pos.Start))], "")
	return visible(before + rest), strings.Repeat(" ", terminalWidth(visible(before))) + strings.Repeat("^", max(1, terminalWidth(visible(marked))))
}

// visible keeps a book's text from steering the terminal.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return '\ufffd'
		}
		return r
	}, text)
}

// terminalWidth returns how wide a terminal shows text.
func terminalWidth(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

// Diagnostics is a list of mistakes, in order of file and place. As an error it holds at least one [Error].
type Diagnostics []Diagnostic

// HasErrors reports whether any of the diagnostics is an [Error].
func (ds Diagnostics) HasErrors() bool {
	return slices.ContainsFunc(ds, func(d Diagnostic) bool { return d.Severity == Error })
}

// Error returns the diagnostics as the command line prints them.
func (ds Diagnostics) Error() string {
	var text strings.Builder
	for _, d := range ds {
		text.WriteString(d.String())
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func diagnostic(d diag.Diagnostic) Diagnostic {
	line, column := d.Pos.LineColumn()
	return Diagnostic{File: d.Pos.Name(), Line: line, Column: column, Severity: Severity(d.Severity), Code: d.Code, Message: abridged(d.Message), Hint: abridged(d.Hint), pos: d.Pos}
}

// abridged cuts the middle out of a message that quotes a great deal of the book.
func abridged(text string) string {
	const end = 400
	if chars := []rune(text); len(chars) > 3*end {
		return string(chars[:end]) + " … " + string(chars[len(chars)-end:])
	}
	return text
}

// diagnostics merges lists for the caller. The result is never nil, so that its JSON is a list.
func diagnostics(lists ...*diag.List) Diagnostics {
	var all diag.List
	for _, list := range lists {
		all.Merge(list)
	}
	ds := Diagnostics{}
	for _, d := range all.Sorted() {
		ds = append(ds, diagnostic(d))
	}
	return ds
}

// problem is a mistake in what was asked, which has no place in a file.
func problem(code, message, hint string) Diagnostics {
	return Diagnostics{{Severity: Error, Code: code, Message: message, Hint: hint}}
}

// diceProblem turns a fault in typed dice into a diagnostic.
func diceProblem(err error) error {
	if fault, ok := errors.AsType[*dice.Error](err); ok {
		return problem(fault.Code, fault.Message, fault.Hint)
	}
	return err
}
