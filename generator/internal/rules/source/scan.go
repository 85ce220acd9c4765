package source

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

// The limits on a TOML file, which the scanner enforces before the library reads it.
const (
	// MaxDepth is how deeply sections, dotted keys and lists may nest in all.
	MaxDepth = 16
	// MaxItems is how many items a list may have, and so how many rows a table.
	MaxItems = 50_000
	// MaxValues is how many values and sections the file may hold.
	MaxValues = 500_000
	// MaxKeyLength is the most bytes in a key. The library copies a section's name for each key in it.
	MaxKeyLength = 200
	// MaxSlips is how many mistyped values are reported before the rest of the file is given up on.
	MaxSlips = 200
)

// scanner finds the shape of a TOML file and where each part of it stands.
// Each step returns nil or false once it has reported a fault that ends the scan.
type scanner struct {
	file *diag.File
	text string
	at   int
	d    *diag.List

	values, slips int
	// mends are what the library is shown in place of parts of the text.
	mends []mend
	// intricate counts the values that only the library can read. subtle is set
	// by anything else that only it can judge, such as a dotted key.
	intricate int
	subtle    bool
	// inlineTables counts those in braces. A list that holds one is shown to the library, if anything is.
	inlineTables int
	// index speeds up tables with many keys.
	index map[*Value]map[string]int
	// spare holds values that are yet to be used, and items those of the lists that are still open.
	spare []Value
	items []*Value
}

// mend stands for text[from:to], and is padded so that offsets stay true.
type mend struct {
	from, to int
	with     string
}

// settle keeps from the library a value that is complete: one that was mistyped, or a list of plain values.
func (s *scanner) settle(v *Value) {
	s.mends, v.settled = append(s.mends, mend{int(v.Pos.Start), int(v.Pos.End), "0"}), true
}

// mended returns the text for the library.
func (s *scanner) mended() string {
	text := []byte(s.text)
	for _, m := range s.mends {
		for i := m.from + copy(text[m.from:m.to], m.with); i < m.to; i++ {
			text[i] = ' '
		}
	}
	return string(text)
}

// newValue returns a value that starts as v. They are allocated several at a time, since each cell is one.
func (s *scanner) newValue(v Value) *Value {
	const bytesToAValue, most = 16, 64
	if len(s.spare) == 0 {
		s.spare = make([]Value, min(most, 1+(len(s.text)-s.at)/bytesToAValue))
	}
	made := &s.spare[0]
	*made, s.spare = v, s.spare[1:]
	return made
}

func (s *scanner) peek() byte {
	if s.at < len(s.text) {
		return s.text[s.at]
	}
	return 0
}

func (s *scanner) take(token string) bool {
	if strings.HasPrefix(s.text[s.at:], token) {
		s.at += len(token)
		return true
	}
	return false
}

// here is the position of the next character.
func (s *scanner) here() diag.Pos {
	_, size := utf8.DecodeRuneInString(s.text[s.at:])
	return s.file.At(s.at, s.at+size)
}

// space skips spaces within a line. No-break and other pasted spaces count as spaces.
func (s *scanner) space() {
	for s.at < len(s.text) {
		if c := s.text[s.at]; c == ' ' || c == '\t' {
			s.at++
			continue
		} else if c < utf8.RuneSelf {
			return
		}
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		if !unicode.IsSpace(r) && r != '\u200b' && r != '\ufeff' {
			return
		}
		s.mends = append(s.mends, mend{s.at, s.at + size, ""})
		s.at += size
	}
}

// lineEnd skips spaces and a comment, and reports whether the line ends there.
func (s *scanner) lineEnd() bool {
	if s.space(); s.peek() == '#' {
		comment := s.restOfLine()
		s.at, s.subtle = s.at+len(comment), s.subtle || strings.ContainsFunc(comment, unicode.IsControl)
	}
	return s.at == len(s.text) || s.peek() == '\n'
}

func (s *scanner) restOfLine() string {
	line, _, _ := strings.Cut(s.text[s.at:], "\n")
	return line
}

// blank skips spaces, comments and line ends.
func (s *scanner) blank() {
	for s.lineEnd() && s.at < len(s.text) {
		s.at++
	}
}

func (s *scanner) document() *Value {
	root := &Value{Kind: Table, Pos: s.file.At(0, 0)}
	section, depth := root, 0
	for s.blank(); s.at < len(s.text); s.blank() {
		if s.peek() == '[' {
			if section, depth = s.header(root); section == nil {
				return nil
			}
		} else if !s.pair(section, depth, "") {
			return nil
		}
		if !s.lineEnd() {
			rest := s.restOfLine()
			s.d.Errorf(s.file.At(s.at, s.at+len(rest)), "syntax", "unexpected text at the end of the line").
				Hintf(`give each key a line of its own; a quotation mark inside text is typed \"`)
			return nil
		}
	}
	return root
}

// header scans [a.b] or [[a.b]] and returns the table that it opens, with its depth.
func (s *scanner) header(root *Value) (*Value, int) {
	start, closing := s.at, "]"
	if s.at++; s.take("[") {
		closing = "]]"
	}
	path := s.path(0)
	if path == nil {
		return nil, 0
	}
	if !s.take(closing) {
		found := s.d.Errorf(s.here(), "syntax", "this heading must end with %q here", closing)
		if s.peek() == ',' {
			found.Pos, found.Message = s.file.At(start, start+1), "this row stands outside any list"
			found.Hintf(`the list above has ended already: look there for a "]" too many`)
		} else {
			found.Hintf("a name has no spaces, as in [table.melee_fumbles]")
		}
		return nil, 0
	}
	parent := s.descend(root, path)
	if parent == nil {
		return nil, 0
	}
	last := path[len(path)-1]
	table, old := &Value{Kind: Table, Pos: last.Pos}, s.lookup(parent, last.Key)
	switch {
	case old == nil && closing == "]":
		s.insert(parent, last, table)
	case old == nil:
		s.insert(parent, last, &Value{Kind: Array, Pos: last.Pos, Items: []*Value{table}})
	case closing == "]]" && old.Value.Kind == Array && !s.inline(old.Value):
		old.Value.Items = append(old.Value.Items, table)
	case closing == "]" && old.Value.Kind == Table && !old.Value.opened && !s.inline(old.Value):
		table = old.Value
	default:
		s.duplicate(last, old)
		return nil, 0
	}
	table.opened = true
	return table, len(path)
}

// inline reports whether v was typed in brackets or braces, and so is complete.
func (s *scanner) inline(v *Value) bool {
	return s.text[v.Pos.Start] == '[' || s.text[v.Pos.Start] == '{'
}

// pair scans key = value into a table. closers is as for value.
func (s *scanner) pair(table *Value, depth int, closers string) bool {
	path := s.path(depth)
	if path == nil {
		return false
	}
	last := path[len(path)-1]
	if s.subtle = s.subtle || len(path) > 1; !s.take("=") {
		s.d.Errorf(s.here(), "syntax", `expected "=" after %s`, last.Pos.Raw()).
			Hintf(`write key = "value"; a key has no spaces, and a remark starts with #`)
		return false
	}
	if s.lineEnd() {
		s.d.Errorf(last.Pos, "syntax", "%s has no value", last.Pos.Raw()).Hintf(`the value starts on the same line as the "="`)
		return false
	}
	value := s.value(depth+len(path), closers)
	if value == nil {
		return false
	}
	if table = s.descend(table, path); table == nil {
		return false
	}
	if old := s.lookup(table, last.Key); old != nil {
		s.duplicate(last, old)
		return false
	}
	s.insert(table, last, value)
	return true
}

// path scans a dotted key.
func (s *scanner) path(depth int) []Entry {
	var path []Entry
	for more := true; more; more = s.take(".") {
		s.space()
		if s.tooDeep(depth + len(path)) {
			return nil
		}
		key, ok := s.key()
		if !ok || s.tooMuch() {
			return nil
		}
		if len(key.Key) > MaxKeyLength {
			s.d.Errorf(key.Pos, "limit", "a key may have %d bytes at most", MaxKeyLength)
			return nil
		}
		path = append(path, key)
		s.space()
	}
	return path
}

func (s *scanner) tooDeep(depth int) bool {
	if depth >= MaxDepth {
		s.d.Errorf(s.here(), "limit", "sections, keys and lists may nest %d deep at most", MaxDepth)
	}
	return depth >= MaxDepth
}

// tooMuch counts one more key or item, and reports a file that holds too many, or too many slips.
func (s *scanner) tooMuch() bool {
	switch s.values++; {
	case s.values > MaxValues:
		s.d.Errorf(s.here(), "limit", "a TOML file may hold %d values at most", MaxValues).Hintf("divide its tables between several files")
	case s.slips >= MaxSlips:
		s.d.Errorf(s.here(), "limit", "the rest of this file was not read, after %d slips", MaxSlips).Hintf("mend those, and check again")
	default:
		return false
	}
	return true
}

func (s *scanner) key() (Entry, bool) {
	start := s.at
	if c := s.peek(); c == '"' || c == '\'' {
		if !s.lineString(c) {
			return Entry{}, false
		}
		s.subtle = true
		key, ok := unquote(s.text[start:s.at])
		if !ok {
			s.d.Errorf(s.file.At(start, s.at), "syntax", "this key has a stray backslash")
		}
		return Entry{Key: key, Pos: s.file.At(start, s.at)}, ok
	}
	plain := true
	for s.at < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		if r != '_' && r != '-' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
			break
		}
		s.at, plain = s.at+size, plain && size == 1
	}
	key := Entry{Key: s.text[start:s.at], Pos: s.file.At(start, s.at)}
	switch {
	case key.Key == "":
		found := s.d.Errorf(s.here(), "syntax", "expected a key or a [heading] here")
		if r, _ := utf8.DecodeRuneInString(s.text[s.at:]); strings.ContainsRune(curly, r) {
			found.Hintf(straighten)
		} else if r == '`' {
			found.Hintf("delete the lines of backticks, which were copied along with the text")
		} else if r == ']' {
			found.Hintf(`look above for a "]" too many`)
		}
	case !plain:
		s.d.Errorf(key.Pos, "syntax", "a name with letters beyond A to Z needs quotes").Hintf("write %q", key.Key)
	}
	return key, key.Key != "" && plain
}

// descend follows all but the last part of a path, making tables as it goes.
func (s *scanner) descend(table *Value, path []Entry) *Value {
	for _, part := range path[:len(path)-1] {
		old := s.lookup(table, part.Key)
		switch {
		case old == nil:
			next := &Value{Kind: Table, Pos: part.Pos}
			s.insert(table, part, next)
			table = next
		case old.Value.Kind == Table && !s.inline(old.Value):
			table = old.Value
		case old.Value.Kind == Array && !s.inline(old.Value):
			table = old.Value.Items[len(old.Value.Items)-1]
		default:
			s.duplicate(part, old)
			return nil
		}
	}
	return table
}

func (s *scanner) duplicate(key Entry, old *Entry) {
	line, _ := old.Pos.LineColumn()
	s.d.Errorf(key.Pos, "duplicate", "%q is given twice; the first is on line %d", key.Key, line).
		Hintf("remove or rename one of them")
}

func (s *scanner) lookup(table *Value, key string) *Entry {
	if index := s.index[table]; index != nil {
		if i, found := index[key]; found {
			return &table.Entries[i]
		}
	} else if i := table.find(key); i >= 0 {
		return &table.Entries[i]
	}
	return nil
}

func (s *scanner) insert(table *Value, key Entry, value *Value) {
	const many = 32
	key.Value = value
	table.Entries = append(table.Entries, key)
	if len(table.Entries) < many {
		return
	}
	if s.index == nil {
		s.index = map[*Value]map[string]int{}
	}
	if s.index[table] == nil {
		s.index[table] = map[string]int{}
	}
	for index := s.index[table]; len(index) < len(table.Entries); {
		index[table.Entries[len(index)].Key] = len(index)
	}
}
