package source

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	curly      = "“”„‟‘’‚«»＂"
	straighten = `retype them as straight quotes ("), and turn off smart quotes in your editor`
)

// value scans one value. closers holds what may follow it on its line.
func (s *scanner) value(depth int, closers string) *Value {
	c := s.peek()
	if strings.IndexByte(`[{"'`, c) < 0 {
		return s.bare(closers)
	}
	start, intricate, v := s.at, s.intricate+s.inlineTables, s.newValue(Value{})
	var ok bool
	switch {
	case c == '[':
		v.Kind, ok = Array, s.array(v, depth)
	case c == '{':
		s.inlineTables++
		v.Kind, ok = Table, s.list('}', depth, func() bool { return s.pair(v, depth, ",}") })
	case strings.HasPrefix(s.text[s.at:], `"""`), strings.HasPrefix(s.text[s.at:], "'''"):
		if ok = s.longString(c); ok {
			v.Text = s.unquoted(s.text[start:s.at], strings.TrimPrefix(s.text[start+3:s.at-3], "\n"))
		}
	default:
		if ok = s.lineString(c); ok {
			v.Text = s.unquoted(s.text[start:s.at], s.text[start+1:s.at-1])
		}
	}
	if !ok {
		return nil
	}
	v.Pos = s.file.At(start, s.at)
	if v.Kind == Array && closers == "" && s.intricate+s.inlineTables == intricate {
		s.settle(v)
	}
	return v
}

// unquoted returns the text of a string, given as typed and as it stands between its quotes. The library is asked
// about one with escapes alone. One that it refuses is counted, so that it sees the whole file and says where.
func (s *scanner) unquoted(typed, inside string) string {
	for i := range len(inside) {
		if c := inside[i]; c >= ' ' && c <= '~' && c != '\\' {
			continue
		}
		if strings.ContainsFunc(inside[i:], func(r rune) bool { return r == '\\' || unicode.IsControl(r) && r != '\n' }) {
			var ok bool
			if inside, ok = decodeString(typed); !ok {
				s.intricate++
			}
		}
		return norm.NFC.String(inside)
	}
	return inside
}

// array scans a list's items into v.
func (s *scanner) array(v *Value, depth int) bool {
	first := len(s.items)
	ok := s.list(']', depth, func() bool {
		if len(s.items)-first == MaxItems {
			s.d.Errorf(s.here(), "limit", "a list may have %d rows or items at most", MaxItems)
			return false
		} else if s.tooMuch() {
			return false
		}
		item := s.value(depth+1, ",]")
		s.items = append(s.items, item)
		return item != nil
	})
	v.Items, s.items = append(v.Items, s.items[first:]...), s.items[:first]
	return ok
}

// list scans the items between a pair of brackets.
func (s *scanner) list(closer byte, depth int, item func() bool) bool {
	if s.tooDeep(depth) {
		return false
	}
	open := s.here()
	s.at++
	for s.blank(); !s.take(string(closer)); s.blank() {
		if s.abandoned(closer) {
			s.d.Errorf(open, "syntax", "this %q is never closed", open.Raw()).Hintf("add %q after its last item", string(closer))
			return false
		}
		if !item() {
			return false
		}
		end := s.at
		if s.blank(); s.take(",") || s.peek() == closer || s.abandoned(closer) {
			continue
		}
		if !s.missingComma(end) {
			return false
		}
	}
	return true
}

var (
	headingLine = regexp.MustCompile(`^\[\[?[a-z][\w.-]*\]\]?\s*(#|$)`)
	keyLine     = regexp.MustCompile(`^[a-z_]+\s*=`)
)

// abandoned reports whether what comes next belongs after a list, not in it.
func (s *scanner) abandoned(closer byte) bool {
	if s.at == len(s.text) {
		return true
	}
	if s.text[s.at-1] != '\n' || strings.HasPrefix(s.text[s.at:], "[true]") || strings.HasPrefix(s.text[s.at:], "[false]") {
		return false
	}
	return headingLine.MatchString(s.restOfLine()) || closer == ']' && keyLine.MatchString(s.restOfLine())
}

// missingComma reports that none follows the item that ends at end, and mends that if it can.
func (s *scanner) missingComma(end int) bool {
	found := s.d.Errorf(s.file.At(end-1, end), "syntax", "a comma is missing after this")
	if !strings.ContainsRune(" \t\n", rune(s.text[end])) || !strings.ContainsRune(`"'[{+-0123456789`, rune(s.peek())) {
		if s.text[end-1] == '"' {
			found.Message = "the text ends at this quotation mark, but more follows it"
			found.Hintf(`a quotation mark inside text is typed \"; or is a comma or a closing quote missing?`)
		}
		return false
	}
	found.Hintf("cells, and rows too, have commas between them")
	s.mends = append(s.mends, mend{end, end + 1, ","})
	s.slips++
	return true
}

// lineString scans a string that must close on its line.
func (s *scanner) lineString(quote byte) bool {
	start := s.at
	for s.at++; s.at < len(s.text) && s.text[s.at] != '\n'; s.at++ {
		if c := s.text[s.at]; c == quote {
			s.at++
			return true
		} else if c == '\\' && quote == '"' && s.at+1 < len(s.text) && s.text[s.at+1] != '\n' {
			s.at++
		}
	}
	found := s.d.Errorf(s.file.At(start, s.at), "syntax", "this text has no closing quote")
	if line := s.file.At(strings.LastIndexByte(s.text[:start], '\n')+1, s.at).Raw(); strings.ContainsAny(line, "“”„") {
		found.Hintf("the line has curly quotes: " + straighten)
	} else {
		found.Hintf(`text must close on its own line; text of several lines goes between """ and """`)
	}
	return false
}

func (s *scanner) longString(quote byte) bool {
	start, closing := s.at, strings.Repeat(string(quote), 3)
	for s.at += 3; s.at < len(s.text); s.at++ {
		if s.take(closing) {
			// Up to two quotes may end the text itself.
			_ = s.take(closing[:2]) || s.take(closing[:1])
			return true
		}
		if quote == '"' && s.text[s.at] == '\\' {
			s.at++
		}
	}
	s.d.Errorf(s.file.At(start, start+3), "syntax", "this text is never closed").Hintf("end it with %s", closing)
	return false
}

var (
	integer = regexp.MustCompile(`^([+-]?(0|[1-9](_?\d)*)|0x[\da-fA-F](_?[\da-fA-F])*|0o[0-7](_?[0-7])*|0b[01](_?[01])*)$`)
	float   = regexp.MustCompile(`^[+-]?(0|[1-9](_?\d)*)(\.\d(_?\d)*)?([eE][+-]?\d(_?\d)*)?$`)
	ranged  = regexp.MustCompile(`^[-−]?\d+\s*(\pP+\s*\d+|\+)$`)
	diced   = regexp.MustCompile(`^\d*[dD][\d%F]`)
)

// bare scans a value with no straight quotes: a number, a boolean, or a slip.
func (s *scanner) bare(closers string) *Value {
	start := s.at
	if r, size := utf8.DecodeRuneInString(s.text[s.at:]); strings.ContainsRune(curly, r) {
		line := s.restOfLine()[size:]
		closing := `"“”„‟«»＂`
		if strings.ContainsRune("‘’‚", r) {
			closing = "'‘’"
		}
		if end := strings.IndexAny(line, closing); end >= 0 {
			_, last := utf8.DecodeRuneInString(line[end:])
			s.at += size + end + last
			return s.guess(start, line[:end], "curly quotes cannot start or end text here", straighten)
		}
	}
	length := strings.IndexAny(s.text[s.at:], closers+"#\n")
	if length < 0 {
		length = len(s.text) - s.at
	}
	typed := strings.TrimRightFunc(s.text[s.at:s.at+length], unicode.IsSpace)
	s.at += len(typed)
	v := s.newValue(Value{Pos: s.file.At(start, s.at), Text: typed})
	if n, err := strconv.Atoi(typed); err == nil && (strings.TrimLeft(typed, "+-")[0] != '0' || typed == "0") {
		v.Kind, v.Number = Integer, float64(n)
		return v
	}
	if typed == "true" || typed == "false" {
		if v.Kind = Bool; typed == "true" {
			v.Number = 1
		}
		return v
	}
	s.intricate++
	quoted := `put it in quotes: "` + strings.Trim(typed, `"`) + `"`
	switch {
	case typed == "":
		s.d.Errorf(s.here(), "syntax", "a value is missing here").Hintf(`an empty cell is typed "-"`)
		return nil
	case integer.MatchString(typed):
		v.Kind = Integer
	case float.MatchString(typed):
		v.Kind = Float
	case ranged.MatchString(typed):
		return s.guess(start, typed, "the range "+typed+" needs quotes", quoted)
	case diced.MatchString(typed):
		return s.guess(start, typed, "the dice "+typed+" need quotes", quoted)
	case strings.Trim(typed, "0123456789") == "":
		return s.guess(start, typed, "a number that starts with 0 needs quotes", quoted+`; so does one with a comma, such as "1,000"`)
	case strings.EqualFold(typed, "true"), strings.EqualFold(typed, "false"):
		return s.guess(start, typed, typed+" must be in small letters", "write "+strings.ToLower(typed))
	default:
		return s.guess(start, typed, "this text needs quotes", quoted)
	}
	return v
}

// guess reports a mistyped value, and goes on as if it were the given text.
func (s *scanner) guess(start int, text, message, hint string) *Value {
	v := &Value{Kind: String, Pos: s.file.At(start, s.at), Text: text}
	s.d.Errorf(v.Pos, "syntax", "%s", message).Hintf("%s", hint)
	s.settle(v)
	s.slips++
	return v
}
