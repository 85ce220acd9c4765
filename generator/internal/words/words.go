// Package words holds all that depends on a book's language: the fixed phrases
// that a reader sees, capitals, quote marks, sort order and number forms.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"github.com/rulepress/rulepress/generator/internal/doc"
)

// Shipped lists the languages that every phrase comes in. The first stands in for any other.
var Shipped = []string{"en", "de", "fr", "es"}

// Language is a book's language with the phrases that the book and its theme
// reword. It does not change once made, so goroutines may share it. Nil is English.
type Language struct {
	tag language.Tag
	// code is the tag without region or script, such as "pt" for "pt-BR".
	code        string
	rightToLeft bool
	reworded    map[string]*phrase
	collators   *sync.Pool
}

var (
	english = For("en")
	greek   = language.Greek
)

const rightToLeftScripts = "Arab Hebr Syrc Thaa Nkoo Adlm"

// For returns the language of a tag such as "de" or "pt-BR".
func For(tag string) *Language {
	parsed := language.Make(tag)
	base, _ := parsed.Base()
	script, _ := parsed.Script()
	return &Language{tag: parsed, code: base.String(), rightToLeft: strings.Contains(rightToLeftScripts, script.String()), collators: newCollators(parsed)}
}

func (l *Language) orEnglish() *Language {
	if l == nil {
		return english
	}
	return l
}

// Tag returns the language's tag, such as "pt-BR".
func (l *Language) Tag() string { return l.orEnglish().tag.String() }

// Code returns the tag without its region or script, such as "pt".
func (l *Language) Code() string { return l.orEnglish().code }

// RightToLeft reports whether the language is written from right to left.
func (l *Language) RightToLeft() bool { return l.orEnglish().rightToLeft }

// Say returns a phrase. Its key is the name of its file in templates/words, a
// point, and its own name. fills are pairs of a placeholder's name and its value:
//
//	l.Say("print.panel", "n", 2, "count", 4)
//
// A value is a string, an int or a doc.Text. An int for "n" chooses the plural.
// A key that the catalogue lacks is a mistake in the program, and panics.
func (l *Language) Say(key string, fills ...any) string { return l.Text(key, fills...).Plain() }

// Text is like Say, but a doc.Text among the values keeps its styles and links.
func (l *Language) Text(key string, fills ...any) doc.Text {
	p, tag := l.find(key)
	pattern := p.forms[plural.Other]
	if n, ok := fillFor("n", fills).(int); ok {
		if form := p.forms[plural.Cardinal.MatchPlural(tag, max(n, -n), 0, 0, 0, 0)]; form != "" {
			pattern = form
		}
	}
	var text doc.Text
	var pending strings.Builder
	flush := func() {
		if pending.Len() > 0 {
			text = append(text, doc.Run{Text: pending.String(), Pos: p.pos})
			pending.Reset()
		}
	}
	for pattern != "" {
		before, name, after := nextPlaceholder(pattern)
		pending.WriteString(before)
		switch value := fillFor(name, fills).(type) {
		case nil:
			pending.WriteString(pattern[len(before) : len(pattern)-len(after)])
		case doc.Text:
			flush()
			text = append(text, value...)
		case string:
			pending.WriteString(value)
		case int:
			pending.WriteString(strconv.Itoa(value))
		default:
			fmt.Fprint(&pending, value)
		}
		pattern = after
	}
	flush()
	return text
}

// Area returns every phrase of one file by its own name, for a script. A phrase
// is a string, or a map from "one", "other" and so on as Intl.PluralRules names them.
func (l *Language) Area(name string) map[string]any {
	phrases := map[string]any{}
	for key := range areas()[name]() {
		p, _ := l.find(name + "." + key)
		forms := map[string]string{}
		for form, pattern := range p.forms {
			if pattern != "" {
				forms[formNames[form]] = pattern
			}
		}
		if phrases[key] = forms; len(forms) == 1 {
			phrases[key] = p.forms[plural.Other]
		}
	}
	return phrases
}

// Has reports whether the catalogue holds a key.
func Has(key string) bool { return lookUp(key) != nil }

// find returns a phrase, and the language whose plurals it follows.
func (l *Language) find(key string) (*phrase, language.Tag) {
	l = l.orEnglish()
	if p := l.reworded[key]; p != nil {
		return p, l.tag
	}
	translations := lookUp(key)
	if translations == nil {
		panic("words: there is no phrase " + key)
	}
	if p := translations[l.code]; p != nil {
		return p, l.tag
	}
	return translations[Shipped[0]], language.English
}

func fillFor(name string, fills []any) any {
	for i := 0; i+1 < len(fills); i += 2 {
		if given, ok := fills[i].(string); ok && given == name {
			return fills[i+1]
		}
	}
	return nil
}

// nextPlaceholder cuts a pattern round its first {name}. With none, all of it is before.
func nextPlaceholder(pattern string) (before, name, after string) {
	before, rest, opened := strings.Cut(pattern, "{")
	name, after, closed := strings.Cut(rest, "}")
	if !opened || !closed {
		return pattern, "", ""
	}
	return before, name, after
}
