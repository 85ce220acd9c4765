// Package ident turns names in any script into ids, and ids back into titles.
package ident

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// From returns a name's id: "Min HP" is min_hp, "Specialist's Tools" is
// specialists_tools. An id is its own id. A name with no letter or digit has none.
func From(name string) string { return join(name, '_') }

// Anchor returns the form of a name that addresses use: "Hit Points" is hit-points.
func Anchor(name string) string { return join(name, '-') }

func join(name string, separator byte) string {
	if isJoined(name, separator) {
		return name
	}
	var id strings.Builder
	id.Grow(len(name))
	apart := false
	for _, r := range norm.NFKC.String(name) {
		switch {
		case r == '\'' || r == '’' || r == 'ʼ' || r == '\u00ad':
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			if apart && id.Len() > 0 {
				id.WriteByte(separator)
			}
			apart = false
			id.WriteRune(unicode.ToLower(r))
		default:
			apart = true
		}
	}
	return id.String()
}

// isJoined reports whether a name is plainly what join would make of it, as most that are looked up are.
func isJoined(name string, separator byte) bool {
	last := separator
	for _, c := range []byte(name) {
		if (c < 'a' || c > 'z') && (c < '0' || c > '9') && (c != separator || last == separator) {
			return false
		}
		last = c
	}
	return last != separator
}

// Title makes a title from an id or a file's name: melee_fumbles is "Melee Fumbles".
func Title(id string) string {
	words := strings.FieldsFunc(id, func(r rune) bool { return r == '_' || r == '-' || r == ' ' })
	for i, word := range words {
		if i > 0 && minor[word] {
			continue
		}
		first, size := utf8.DecodeRuneInString(word)
		words[i] = string(unicode.ToTitle(first)) + word[size:]
	}
	return strings.Join(words, " ")
}

var minor = map[string]bool{
	"a": true, "an": true, "and": true, "at": true, "by": true, "for": true, "in": true,
	"of": true, "on": true, "or": true, "the": true, "to": true,
}

// Compare orders names as people count: "2" comes before "10", and case is ignored.
func Compare(a, b string) int {
	same := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i] && a[i] < utf8.RuneSelf; i++ {
		if digits(a[i:i+1]) == 0 {
			same = i + 1
		}
	}
	x, y := strings.ToLower(a[same:]), strings.ToLower(b[same:])
	for x != "" && y != "" {
		m, n := digits(x), digits(y)
		if m == 0 || n == 0 {
			m, n = 1, 1
		}
		p, q := strings.TrimLeft(x[:m-1], "0")+x[m-1:m], strings.TrimLeft(y[:n-1], "0")+y[n-1:n]
		if len(p) != len(q) {
			return len(p) - len(q)
		}
		if p != q {
			return strings.Compare(p, q)
		}
		x, y = x[m:], y[n:]
	}
	if len(x) != len(y) {
		return len(x) - len(y)
	}
	return strings.Compare(a, b)
}

// digits returns how many digits a text starts with.
func digits(s string) (n int) {
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}
