package formula

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/words"
)

// Template is inline Markdown with {formulas} in it. The Markdown is parsed once,
// so nothing that a formula gives is ever read as Markdown. A nil Template is empty.
type Template struct {
	// runs is the whole text if there is no formula. Otherwise a run with a
	// formula beside it in holes stands for that formula's value.
	runs  doc.Text
	holes []*Formula
}

// hole holds a formula's place while the Markdown is parsed. It is a
// noncharacter, which no text is meant to hold.
const hole = '\uFDD0'

// Template checks a text with formulas in it. It returns nil after reporting a fault.
func (s *Scope) Template(source Source, d *diag.List) *Template {
	var markdown string
	var sources []Source
	if fault := Catch(func() { markdown, sources = cutFormulas(source) }); fault != nil {
		d.Add(*fault)
		return nil
	}
	runs := doc.ParseInline(markdown, source.Pos, d)
	if at := slices.IndexFunc(runs, isSaid); at >= 0 {
		d.Errorf(source.Pos, "bad-link", "a say: link belongs in a table's cell or a page, not in a generator").
			Hintf("write {outcome(%s)}, or {a(outcome(%[1]s))} to have a or an before it", runs[at].Link.Target)
		return nil
	}
	if len(sources) == 0 {
		return &Template{runs: runs}
	}
	t, sound := &Template{}, true
	for _, run := range runs {
		for i, part := range strings.Split(run.Text, string(hole)) {
			run.Pos = source.Pos
			if i > 0 && len(sources) > 0 {
				f := s.Compile(sources[0], Anything, d)
				if f.Type().Kinds == Table {
					d.Errorf(f.Pos(), "wrong-type", "%s is a whole table, which cannot stand in a text", f).Hintf("for one of its rows, write {roll(%s)}", f)
				}
				run.Text, sound = "", sound && f != nil
				t.runs, t.holes, sources = append(t.runs, run), append(t.holes, f), sources[1:]
			}
			if run.Text = part; part != "" {
				t.runs, t.holes = append(t.runs, run), append(t.holes, nil)
			}
		}
	}
	if len(sources) > 0 {
		d.Errorf(source.Pos, "syntax", "a formula cannot stand in a link's address or a comment")
		return nil
	}
	if !sound {
		return nil
	}
	return t
}

// cutFormulas returns the text with a hole in place of each formula, and the formulas.
func cutFormulas(source Source) (string, []Source) {
	var markdown strings.Builder
	var formulas []Source
	text := source.Text
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case strings.HasPrefix(text[at:], "{{"), strings.HasPrefix(text[at:], "}}"):
			markdown.WriteRune(r)
			size = 2
		case r == '{':
			if size = closingBrace(text[at:]); size == 0 {
				panic(Fault(source.within(at, at+1), "syntax", "this { is never closed").Hintf("look for a missing }, or a missing quote before it; for a brace itself, write {{"))
			}
			formulas = append(formulas, Source{text[at+1 : at+size-1], source.within(at+1, at+size-1)})
			markdown.WriteRune(hole)
		case r != hole:
			markdown.WriteRune(r)
		}
		at += size
	}
	return markdown.String(), formulas
}

// closingBrace returns the length of text up to the brace that closes its first, or 0.
func closingBrace(text string) int {
	depth, quote := 0, byte(0)
	for at := 0; at < len(text); at++ {
		switch b := text[at]; {
		case quote != 0 && b == '\\':
			at++
		case quote != 0:
			if b == quote {
				quote = 0
			}
		case b == '\'' || b == '"':
			quote = b
		case b == '{':
			depth++
		case b == '}':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return 0
}

// Only returns the formula that is all of the template, or nil.
func (t *Template) Only() *Formula {
	if t == nil || len(t.holes) != 1 {
		return nil
	}
	return t.holes[0]
}

// Reads reports whether the template rolls anything, or uses a variable for which is returns true.
func (t *Template) Reads(is func(Variable) bool) bool {
	if t == nil {
		return false
	}
	for _, f := range t.holes {
		if f.Random() || f.Reads(is) {
			return true
		}
	}
	return false
}

// Fill returns the text for print, where a negative number has a true minus.
// Formulas that are unknown, if that is not nil, leave a line to write on.
func (t *Template) Fill(m *Machine, unknown func(Variable) bool) doc.Text {
	return t.fill(m, unknown, true)
}

// Value returns the text as a value.
func (t *Template) Value(m *Machine) Value {
	return fromRuns(t.fill(m, nil, false))
}

func (t *Template) fill(m *Machine, unknown func(Variable) bool, forPrint bool) doc.Text {
	if t == nil {
		return nil
	}
	if t.holes == nil {
		return t.runs
	}
	var filled doc.Text
	size := 0
	for i, run := range t.runs {
		f := t.holes[i]
		if f == nil {
			// A formula that comes out empty leaves no second space behind.
			if i > 0 && (len(filled) == 0 || strings.HasSuffix(filled[len(filled)-1].Text, " ")) {
				run.Text = strings.TrimLeft(run.Text, " ")
			}
			if run.Text != "" {
				filled = append(slices.Grow(filled, len(t.runs)-i), run)
			}
			continue
		}
		var runs doc.Text
		if unknown != nil && (f.random || f.Reads(unknown)) {
			runs = doc.Literal("________", run.Pos)
		} else {
			runs = f.show(m, forPrint)
		}
		for _, part := range runs {
			size += len(part.Text)
		}
		f.code.fitsText(size)
		if len(t.runs) == 1 && run.Style == 0 && run.Link == nil {
			return runs
		}
		filled = slices.Grow(filled, len(runs)+len(t.runs)-i-1)
		for _, part := range runs {
			if part.Style |= run.Style; run.Link != nil {
				part.Link = run.Link
			}
			filled = append(filled, part)
		}
	}
	if last := len(filled) - 1; last >= 0 && strings.HasSuffix(filled[last].Text, " ") {
		if filled[last].Text = strings.TrimRight(filled[last].Text, " "); filled[last].Text == "" {
			return filled[:last]
		}
	}
	return filled
}

func (f *Formula) show(m *Machine, forPrint bool) doc.Text {
	m.spend(f.size+4, &f.code.span)
	run := f.code.run
	if f.code.typed != nil {
		run = f.code.typed
	}
	return m.show(run(m), &f.code.span, f.code.source.Pos, forPrint)
}

func (m *Machine) show(v Value, at *span, pos diag.Pos, forPrint bool) doc.Text {
	v = v.shownAs()
	var runs doc.Text
	switch t := v.text(); {
	case t != nil && t.styled != nil:
		runs = t.styled
	case v.kind == Bool && forPrint:
		return m.texts.Literal(YesOrNo(m.language, v.True()), pos)
	case v.kind == Bool:
		return m.texts.Literal(YesOrNo(nil, v.True()), pos) // a step's text is a value, and is the same in any language
	case v.kind == Number && forPrint:
		return m.texts.Literal(strings.Replace(formatNumber(v), "-", "−", 1), pos)
	default:
		runs = m.texts.Literal(m.words(v, at), pos)
	}
	for i := range runs {
		if forPrint && mayHoldMinus(runs[i].Text) && runs[i].Style&doc.Code == 0 {
			if mended := withTrueMinus(runs[i].Text); mended != runs[i].Text {
				runs = slices.Clone(runs)
				runs[i].Text = mended
			}
		}
	}
	return runs
}

// YesOrNo returns true or false as a sheet shows it.
func YesOrNo(language *words.Language, truth bool) string {
	if truth {
		return language.Lower(language.Say("common.yes"))
	}
	return language.Lower(language.Say("common.no"))
}

func mayHoldMinus(s string) bool {
	for i := 1; i < len(s); i++ {
		if s[i-1] == '-' && s[i] >= '0' && s[i] <= '9' {
			return true
		}
	}
	return false
}

// minus matches a hyphen that stands for a minus, as in "-2" and "1d6-1".
var minus = regexp.MustCompile(`(^|[ (/]|\b\d+d\d*|\bd\d+)-(\d)`)

func withTrueMinus(s string) string {
	if strings.LastIndexByte(s, '-') == 0 { // it can only be a negative number
		return "−" + s[1:]
	}
	return minus.ReplaceAllString(s, "$1−$2")
}

// Show returns a value of type t for print, as a template would, but with money in coins.
func (l *Library) Show(v Value, t *Type, pos diag.Pos) doc.Text {
	if v.kind == Number && t.Money {
		v = String(l.Coins.Format(v.Float()))
	}
	if v.shownAs().kind&(List|Record) != 0 {
		return doc.Literal(v.abridged(MaxText), pos)
	}
	m := Machine{language: l.Words}
	m.texts.Expect(1)
	return m.show(v, &span{source: &Source{Pos: pos}}, pos, true)
}

// words is v.String(), charged for and of bounded length.
func (m *Machine) words(v Value, at *span) string {
	if v.kind&(List|Record) != 0 {
		size := v.textSize()
		at.fitsText(size)
		m.spend(size+int(v.n), at)
	}
	return v.String()
}

// textSize is the bytes of all the texts in v.
func (v Value) textSize() int {
	switch ref := v.ref.(type) {
	case *text:
		return len(ref.plain)
	case *row:
		return ref.name.textSize()
	case *collection:
		if ref.title != nil {
			return len(ref.title.plain)
		}
		size := 0
		for _, item := range ref.items {
			size += item.textSize()
		}
		return size
	}
	return 0
}
