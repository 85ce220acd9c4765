package source

import (
	"math"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
)

// Field is a value that an author may or may not have given, read as the kind
// that it should be. Each method reports a value of the wrong kind ("wrong-type"
// or "bad-value"), and gives its fallback for that and for a missing one.
type Field struct {
	// Value is nil if the key was left out.
	Value *Value
	// Key is the field's name, and KeyPos where that stands, or where its section does if it is left out.
	Key    string
	KeyPos diag.Pos
	d      *diag.List
}

// Read returns an entry as a Field that reports to d.
func Read(e Entry, d *diag.List) Field { return Field{Value: e.Value, Key: e.Key, KeyPos: e.Pos, d: d} }

// Given reports whether the author gave a value.
func (f Field) Given() bool { return f.Value != nil }

// Pos returns where the value stands, or else its section.
func (f Field) Pos() diag.Pos {
	if f.Value == nil {
		return f.KeyPos
	}
	return f.Value.Pos
}

// Errorf reports a fault in the value.
func (f Field) Errorf(code, format string, args ...any) *diag.Diagnostic {
	return f.d.Errorf(f.Pos(), code, format, args...)
}

// Is reports whether the value is given and of the kind.
func (f Field) Is(kind Kind) bool { return f.Value != nil && f.Value.Kind == kind }

// Want is like Is, but reports a value of another kind.
func (f Field) Want(kind Kind) bool {
	if f.Value == nil || f.Value.Kind == kind {
		return f.Value != nil
	}
	found := f.Errorf("wrong-type", "%q must be %s, not %s", f.Key, kind, f.Value.Kind)
	switch {
	case kind == String && f.Value.Kind < Array:
		found.Hintf("put it in quotes: %q", f.Value.Text)
	case kind == Array && f.Value.Kind < Array:
		found.Hintf("put it in brackets: [%s]", f.Value.Pos.Raw())
	case kind < Array && f.Value.Kind == String:
		found.Hintf("write it with no quotes")
	}
	return false
}

// String reads text.
func (f Field) String() string {
	if !f.Want(String) {
		return ""
	}
	return f.Value.Text
}

// Literal reads text for print that is not Markdown, such as a title.
func (f Field) Literal() doc.Text {
	return doc.Literal(strings.Join(strings.FieldsFunc(f.String(), isBreaking), " "), f.Pos())
}

func isBreaking(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\r' }

// Markdown reads text as inline Markdown.
func (f Field) Markdown() doc.Text {
	if !f.Want(String) {
		return nil
	}
	return doc.ParseInline(f.Value.Text, f.Value.Pos, f.d)
}

// Choice reads one of some words, in any case. The first is the fallback.
func (f Field) Choice(words ...string) string {
	if !f.Want(String) {
		return words[0]
	}
	if word := strings.ToLower(f.Value.Text); slices.Contains(words, word) {
		return word
	}
	f.Errorf("bad-value", "%q cannot be %q", f.Key, f.Value.Text).Suggest(f.Value.Text, words)
	return words[0]
}

// Bool reads true or false.
func (f Field) Bool(fallback bool) bool {
	if !f.Want(Bool) {
		return fallback
	}
	return f.Value.Number != 0
}

// Int reads a whole number from least to most.
func (f Field) Int(least, most, fallback int) int {
	if !f.Want(Integer) {
		return fallback
	}
	return int(f.Number(float64(least), math.Min(float64(most), 1<<53), float64(fallback)))
}

// Number reads a number from least to most.
func (f Field) Number(least, most, fallback float64) float64 {
	if !f.Is(Integer) && !f.Want(Float) {
		return fallback
	}
	if n := f.Value.Number; n < least || n > most {
		f.Errorf("bad-value", "%q must be from %.16g to %.16g, not %s", f.Key, least, most, f.Value.Text)
		return fallback
	}
	return f.Value.Number
}

// List reads a list. Each item has the list's Key.
func (f Field) List() []Field {
	if !f.Want(Array) {
		return nil
	}
	items := make([]Field, len(f.Value.Items))
	for i, item := range f.Value.Items {
		items[i] = Field{Value: item, Key: f.Key, KeyPos: f.KeyPos, d: f.d}
	}
	return items
}

// Strings reads a list of texts, or one text alone. Every field returned is a String.
func (f Field) Strings() []Field {
	if f.Is(String) {
		return []Field{f}
	}
	return slices.DeleteFunc(f.List(), func(item Field) bool { return !item.Want(String) })
}

// Entries reads a table whose keys are the author's own.
func (f Field) Entries() []Field {
	if !f.Want(Table) {
		return nil
	}
	entries := make([]Field, len(f.Value.Entries))
	for i, e := range f.Value.Entries {
		entries[i] = Read(e, f.d)
	}
	return entries
}

// Section reads a table with fixed keys. what names it in messages: "a table", "[book]".
// Ask for each key that it may have, then call Done.
func (f Field) Section(what string) *Section {
	s := &Section{what: what, pos: f.Pos(), d: f.d}
	if f.Want(Table) {
		s.table = f.Value
	}
	return s
}

// Section is a table with fixed keys.
type Section struct {
	table *Value
	what  string
	pos   diag.Pos
	d     *diag.List
	asked []string
}

// Key returns a key that may be left out.
func (s *Section) Key(key string) Field {
	if s.asked == nil {
		s.asked = make([]string, 0, 40)
	}
	s.asked = append(s.asked, key)
	if i := s.table.find(key); i >= 0 {
		return Read(s.table.Entries[i], s.d)
	}
	return Field{Key: key, KeyPos: s.pos, d: s.d}
}

// Need returns a key, and reports "missing-key" if it is left out. A misspelling
// of it is left for Done to report, so that one slip gives one message.
func (s *Section) Need(key string) Field {
	f := s.Key(key)
	if !f.Given() && s.table != nil && diag.Nearest(key, s.unknown()) == "" {
		s.d.Errorf(s.pos, "missing-key", "%s needs the key %q", s.what, key)
	}
	return f
}

func (s *Section) unknown() []string {
	return slices.DeleteFunc(s.table.Keys(), func(key string) bool { return slices.Contains(s.asked, key) })
}

// Done reports each key that was not asked for.
func (s *Section) Done() {
	if s.table == nil {
		return
	}
	for _, e := range s.table.Entries {
		if slices.Contains(s.asked, e.Key) {
			continue
		}
		found := s.d.Errorf(e.Pos, "unknown-key", "%s has no key %q", s.what, e.Key)
		if near := diag.Nearest(e.Key, s.asked); near != "" {
			found.Hintf("did you mean %q?", near)
		} else {
			found.Hintf("its keys are %s", strings.Join(slices.Compact(slices.Sorted(slices.Values(s.asked))), ", "))
		}
	}
}
