package formula

import (
	"cmp"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

// Type is what is known of a formula's value before it runs. Each detail is nil
// where it is not known, and is then checked when the formula runs.
type Type struct {
	// Kinds are those that the value may have.
	Kinds Kind
	// Money marks a number that counts the smallest coin.
	Money bool

	tables []*rows // of which it may be a row, or which it may be
	item   *Type   // of a list or record
	keys   []Value // of a record
	fields []*Type // by key; nil if all are item
	texts  []string
	// origin says which column the texts are from, as in "Kind in equipment".
	origin string
	// depth bounds the nesting that is tracked, which a book could otherwise double at each step.
	depth int
}

// The types that have no details.
var (
	AnyType    = &Type{Kinds: Anything}
	NumberType = &Type{Kinds: Number}
	BoolType   = &Type{Kinds: Bool}
	TextType   = &Type{Kinds: Text}
	BlankType  = &Type{}
	moneyType  = &Type{Kinds: Number, Money: true}
)

// mostTexts is how many possible texts a type keeps track of, and deepest how many lists within lists.
const mostTexts, deepest = 2000, 4

// ListOf returns the type of a list of such items.
func ListOf(item *Type) *Type {
	if item.depth >= deepest {
		item = AnyType
	}
	return &Type{Kinds: List, item: item, depth: item.depth + 1}
}

// RecordOf returns the type of a record with a field of its own type under each key.
func RecordOf(keys []Value, fields []*Type) *Type {
	item := BlankType
	for _, field := range fields {
		item = Either(item, field)
	}
	if item.depth >= deepest {
		item, fields = AnyType, nil
	}
	return &Type{Kinds: Record, item: item, keys: keys, fields: fields, depth: item.depth + 1}
}

// Keyed returns the type of a record that holds an item for some or all rows of the type row.
func Keyed(row, item *Type) *Type {
	t := ListOf(item)
	t.Kinds, t.keys = Record, row.Rows()
	return t
}

// TypeOf returns the type of a value that may be replaced by others like it.
func TypeOf(v Value) *Type {
	if v.kind&(List|Record) != 0 || v.kind == Blank {
		return AnyType
	}
	return &Type{Kinds: v.kind}
}

// Rows returns every row that a value of this type may be, or nil if they are not known.
func (t *Type) Rows() []Value {
	if len(t.tables) == 1 {
		return t.tables[0].all
	}
	var all []Value
	for _, table := range t.tables {
		all = append(all, table.all...)
	}
	return all
}

// Keys returns the keys that a record of this type may have, or nil if they are not known.
func (t *Type) Keys() []Value { return t.keys }

// Item returns the type of what a list, record or table of this type holds.
func (t *Type) Item() *Type {
	item := BlankType
	if t.Kinds&(List|Record) != 0 {
		if item = t.item; item == nil {
			return AnyType
		}
	}
	if t.Kinds&Table != 0 {
		item = Either(item, &Type{Kinds: Row, tables: t.tables})
	}
	return item
}

// Field returns the type of a record's field, or nil if it cannot have that key.
func (t *Type) Field(id string) *Type {
	if t.keys == nil {
		return t.Item()
	}
	at := slices.IndexFunc(t.keys, func(key Value) bool { return key.ID() == id })
	switch {
	case at < 0:
		return nil
	case t.fields != nil:
		return t.fields[at]
	}
	return t.item
}

// flat returns the type of a value's items, or of the value itself where it is a single one.
func (t *Type) flat() *Type {
	if t.Kinds&Many == 0 {
		return t
	}
	single := *t
	single.Kinds &^= Many
	return Either(&single, t.Item())
}

// names returns the texts or row ids that the value may be, or nil if they are not known.
func (t *Type) names() []string {
	switch t.Kinds {
	case Text:
		return t.texts
	case Row:
		return ids(t.Rows())
	}
	return nil
}

func ids(values []Value) []string {
	var all []string
	for _, v := range values {
		all = append(all, v.ID())
	}
	return all
}

// Either returns the type of a value that has the one type or the other.
func Either(a, b *Type) *Type {
	switch {
	case a == b || b.Kinds == Blank:
		return a
	case a.Kinds == Blank:
		return b
	}
	t := &Type{Kinds: a.Kinds | b.Kinds, Money: a.Money || b.Money, origin: cmp.Or(a.origin, b.origin), depth: max(a.depth, b.depth)}
	t.tables = union(a.tables, b.tables, a.Kinds&(Row|Table) != 0, b.Kinds&(Row|Table) != 0)
	if t.texts = union(a.texts, b.texts, a.Kinds&Text != 0, b.Kinds&Text != 0); len(t.texts) > mostTexts {
		t.texts = nil
	}
	switch {
	case b.Kinds&(List|Record) == 0:
		t.item, t.keys, t.fields = a.item, a.keys, a.fields
	case a.Kinds&(List|Record) == 0:
		t.item, t.keys, t.fields = b.item, b.keys, b.fields
	case a.item != nil && b.item != nil:
		t.item = Either(a.item, b.item)
		for _, id := range union(ids(a.keys), ids(b.keys), a.Kinds&Record != 0, b.Kinds&Record != 0) {
			t.keys = append(t.keys, Key(id, diag.Pos{}))
		}
	}
	return t
}

// union joins two details. One that applies and is not known makes the result unknown.
func union[T comparable](a, b []T, hasA, hasB bool) []T {
	switch {
	case !hasA && !hasB, hasA && a == nil, hasB && b == nil:
		return nil
	case !hasA:
		return b
	case !hasB:
		return a
	}
	return distinct(slices.Concat(a, b))
}

// distinct keeps the first of each, in place.
func distinct[T comparable](all []T) []T {
	seen := make(map[T]bool, len(all))
	return slices.DeleteFunc(all, func(x T) bool {
		again := seen[x]
		seen[x] = true
		return again
	})
}
