package doc

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// QuoteMarks are what a language sets for a straight double quote and a straight single one.
type QuoteMarks struct{ Open, Close, OpenInner, CloseInner string }

// Curled returns t with its straight quotes and apostrophes set as a typesetter would, or
// t itself if it has none. Code and measures such as 10' and 6" stay as they are.
func (t Text) Curled(marks QuoteMarks) Text {
	if !t.hasStraightQuotes() {
		return t
	}
	curled, c := slices.Clone(t), curler{marks: marks, before: ' '}
	for i, run := range t {
		if run.Style&Code != 0 || run.Link != nil && run.Link.Target == run.Text {
			c.before = 'x'
			continue
		}
		following := ' '
		if i+1 < len(t) {
			following, _ = utf8.DecodeRuneInString(t[i+1].Text)
		}
		curled[i].Text = c.curl(run.Text, following)
	}
	return curled
}

func (t Text) hasStraightQuotes() bool {
	for i := range t {
		if strings.IndexByte(t[i].Text, '"') >= 0 || strings.IndexByte(t[i].Text, '\'') >= 0 {
			return true
		}
	}
	return false
}

// curler holds what has gone before in a text.
type curler struct {
	marks  QuoteMarks
	before rune
	// inOuter and inInner are set while a double or a single quote is open.
	inOuter, inInner bool
}

func (c *curler) curl(s string, following rune) string {
	var out strings.Builder
	for at, r := range s {
		after := following
		if rest := s[at+utf8.RuneLen(r):]; rest != "" {
			after, _ = utf8.DecodeRuneInString(rest)
		}
		switch r {
		case '"':
			out.WriteString(c.double(after))
		case '\'':
			out.WriteString(c.single(after, s[at+1:]))
		default:
			out.WriteRune(r)
			c.before = r
		}
	}
	return out.String()
}

// opens reports whether a quote between the last character and after starts a quotation.
func (c *curler) opens(after rune) bool {
	return (unicode.IsSpace(c.before) || unicode.In(c.before, unicode.Ps, unicode.Pd) || c.before == '/') && !unicode.IsSpace(after)
}

func (c *curler) double(after rune) string {
	switch {
	case c.opens(after) && (!c.inOuter || unicode.IsSpace(c.before)):
		c.inOuter = true
		return c.marks.Open
	case unicode.IsNumber(c.before) && !c.inOuter, unicode.IsSpace(c.before) && !c.inOuter:
		return `"`
	}
	c.inOuter, c.before = false, '"'
	return c.marks.Close
}

const apostrophe = "’"

func (c *curler) single(after rune, rest string) string {
	opens, before := c.opens(after), c.before
	if !opens {
		c.before = '\''
	}
	switch {
	case opens && (elided(rest)):
		return apostrophe
	case opens:
		c.inInner = true
		return c.marks.OpenInner
	case unicode.IsLetter(after) && unicode.IsLetter(before):
		return apostrophe
	case c.inInner:
		c.inInner = false
		return c.marks.CloseInner
	case unicode.IsNumber(before) && after != 's', unicode.IsSpace(before):
		c.before = before
		return "'"
	}
	return apostrophe
}

// elided reports whether text starts with a word that has lost its first letters, as in 'tis or '90s.
func elided(text string) bool {
	if rest := strings.TrimLeft(text, "0123456789"); len(text)-len(rest) == 2 && strings.HasPrefix(rest, "s") {
		return true
	}
	word := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
	return slices.Contains([]string{"tis", "twas", "em", "n", "til", "bout", "cause"}, strings.ToLower(word))
}
