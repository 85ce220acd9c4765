package source

import (
	"errors"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/unicode/norm"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

// Parse reads a TOML file. It returns nil, having said why, if the file's shape
// cannot be made out. Slips whose meaning is plain, such as missing quotes, are
// reported too, but the tree is returned so that the rest can be checked.
//
// The library decides what is valid and what each value is; it knows no
// positions, so a scanner of our own finds those first. The scanner also stops
// the deep nesting that would take the library gigabytes, and reads lists of plain
// cells itself, since they are most of a book and the library is slow. A file of
// nothing but plain headings, keys and values needs no more than that.
func Parse(file *diag.File, d *diag.List) *Value {
	s := scanner{file: file, text: file.Text, d: d}
	root := s.document()
	if root == nil || s.intricate+s.slips == 0 && !s.subtle {
		return root
	}
	var decoded map[string]any
	if _, err := toml.Decode(s.mended(), &decoded); err != nil {
		report(file, err, d)
		return nil
	}
	if !s.fill(root, decoded) {
		return nil
	}
	return root
}

func report(file *diag.File, err error, d *diag.List) {
	var fault toml.ParseError
	if !errors.As(err, &fault) {
		d.Errorf(file.At(0, 0), "syntax", "%v", err)
		return
	}
	found := d.Errorf(file.At(fault.Position.Start, fault.Position.Start+fault.Position.Len), "syntax", "%s", fault.Message)
	switch {
	case strings.Contains(fault.Message, "escape"), strings.Contains(fault.Message, "hexadecimal"):
		found.Message = "a backslash inside double quotes starts a code, and this is not one"
		found.Hintf(`type the backslash twice, or put the text in single quotes: 'a\b'`)
	case strings.Contains(fault.Message, "control character"), strings.Contains(fault.Message, "NULL"):
		found.Hintf("delete the invisible character here, which was probably pasted in")
	}
}

// fill gives the scanner's values what the library read for them.
func (s *scanner) fill(v *Value, decoded any) bool {
	if v.settled {
		return true
	}
	agreed := false
	switch x := decoded.(type) {
	case string:
		agreed, v.Text = v.Kind == String, norm.NFC.String(x)
	case int64:
		agreed, v.Number = v.Kind == Integer, float64(x)
	case float64:
		agreed, v.Number = v.Kind == Float, x
	case bool:
		agreed = v.Kind == Bool
	case []any:
		if agreed = v.Kind == Array && len(x) == len(v.Items); agreed {
			return fillAll(s, v.Items, x)
		}
	case []map[string]any:
		if agreed = v.Kind == Array && len(x) == len(v.Items); agreed {
			return fillAll(s, v.Items, x)
		}
	case map[string]any:
		agreed = v.Kind == Table && len(x) == len(v.Entries)
		for i := 0; agreed && i < len(v.Entries); i++ {
			e := &v.Entries[i]
			if !s.fill(e.Value, x[e.Key]) {
				return false
			}
			e.Key = norm.NFC.String(e.Key)
		}
	}
	if !agreed {
		s.d.Errorf(v.Pos, "syntax", "this could be read in more than one way").Hintf("give each key once, and keep a section's keys together")
	}
	return agreed
}

func fillAll[T any](s *scanner, items []*Value, decoded []T) bool {
	for i, item := range items {
		if !s.fill(item, decoded[i]) {
			return false
		}
	}
	return true
}

// unquote reads a quoted key.
func unquote(raw string) (string, bool) {
	if raw[0] == '\'' || !strings.Contains(raw, `\`) {
		return raw[1 : len(raw)-1], true
	}
	return decodeString(raw)
}

// decodeString has the library read one string, with its quotes.
func decodeString(typed string) (string, bool) {
	var decoded struct{ K string }
	_, err := toml.Decode("K="+typed, &decoded)
	return decoded.K, err == nil
}
