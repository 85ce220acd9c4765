// Package source reads TOML as a tree with a position on every value.
package source

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

// Kind is a value's TOML type.
type Kind uint8

// The kinds. A book has no use for dates, which are reported as unquoted text.
const (
	String Kind = iota
	Integer
	Float
	Bool
	Array
	Table
)

// String names the kind for someone who is not a programmer.
func (k Kind) String() string {
	return [...]string{"text", "a whole number", "a number", "true or false", "a list", "a section of keys"}[k]
}

// Value is one TOML value.
type Value struct {
	Kind Kind
	// The scanner marks a value that the library need not see as settled, and a table that has had its [header] as opened.
	settled, opened bool
	// Pos covers the value as typed, with its quotes. A section's is the last part of its [header].
	Pos diag.Pos
	// Text is a string in NFC, or a number or boolean as typed, so "+2" keeps its sign.
	Text string
	// Number is the value of an Integer or Float, and 1 or 0 for a Bool.
	Number float64
	Items  []*Value
	// Entries are a table's keys in the order typed.
	Entries []Entry
}

// Entry is one key of a table.
type Entry struct {
	Key   string
	Pos   diag.Pos
	Value *Value
}

// Get returns the value of a key, or nil. v may be nil.
func (v *Value) Get(key string) *Value {
	if i := v.find(key); i >= 0 {
		return v.Entries[i].Value
	}
	return nil
}

func (v *Value) find(key string) int {
	if v == nil {
		return -1
	}
	return slices.IndexFunc(v.Entries, func(e Entry) bool { return e.Key == key })
}

// Keys returns a table's keys in order. v may be nil.
func (v *Value) Keys() []string {
	if v == nil {
		return nil
	}
	keys := make([]string, len(v.Entries))
	for i, e := range v.Entries {
		keys[i] = e.Key
	}
	return keys
}

// With returns a copy of the table v with one key set. v may be nil.
func (v *Value) With(e Entry) *Value {
	if v == nil {
		return &Value{Kind: Table, Pos: e.Pos, Entries: []Entry{e}}
	}
	changed := *v
	changed.Entries = slices.Clone(v.Entries)
	if i := v.find(e.Key); i >= 0 {
		changed.Entries[i] = e
	} else {
		changed.Entries = append(changed.Entries, e)
	}
	return &changed
}

// Without returns a copy of the table v that lacks the given keys.
func (v *Value) Without(keys ...string) *Value {
	changed := *v
	changed.Entries = slices.DeleteFunc(slices.Clone(v.Entries), func(e Entry) bool { return slices.Contains(keys, e.Key) })
	return &changed
}
