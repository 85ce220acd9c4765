// Package foundry reads Foundry VTT's roll tables and journals, and our own JSON export.
package foundry

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/carry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/rules/grid"
)

// MaxNesting is how deep lists and objects may lie within one another in JSON or YAML.
const MaxNesting = 100

// scalar is any JSON value, as text. Files from different versions and tools
// disagree on whether a field is a number or a string.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil && data[0] != '{' && data[0] != '[' {
		text = string(data)
	}
	*s = scalar(grid.Printable(text))
	return nil
}

// document is a Foundry roll table or journal, a table of our own JSON export, or a holder of either.
type document struct {
	// Key names a document's place in an unpacked pack, such as "!tables.results!TABLE.RESULT".
	Key         scalar          `json:"_key"`
	FoundryID   scalar          `json:"_id"`
	Name        scalar          `json:"name"`
	Description scalar          `json:"description"`
	Formula     scalar          `json:"formula"`
	Results     []result        `json:"results"`
	Entries     json.RawMessage `json:"entries"`
	Replacement *bool           `json:"replacement"`
	// Done is set once a document has been read or replaced, and by a pack for one that was deleted.
	Done  bool `json:"$$deleted"`
	Flags struct {
		Rulepress *carry.Keys `json:"rulepress"`
		Core      struct {
			SourceID scalar `json:"sourceId"`
		} `json:"core"`
	} `json:"flags"`

	// A journal has Pages, or before version 10 its Content.
	Pages     []page    `json:"pages"`
	Content   scalar    `json:"content"`
	Ownership ownership `json:"ownership"`

	ID      scalar     `json:"id"`
	Title   scalar     `json:"title"`
	As      scalar     `json:"as"`
	Roll    scalar     `json:"roll"`
	Columns []scalar   `json:"columns"`
	Rows    [][]scalar `json:"rows"`

	Tables  []json.RawMessage `json:"tables"`
	Items   []json.RawMessage `json:"items"`
	Journal []json.RawMessage `json:"journal"`

	typed json.RawMessage
	pos   diag.Pos
}

// Pack is the documents of one file.
type Pack struct {
	*raw.Source
	documents []*document
	// latest holds each document by its id, since a pack appends every edit.
	latest map[scalar]*document
}

// newPack returns an empty pack, or nil after an error if the file is too deeply nested to parse.
func newPack(s *raw.Source) *Pack {
	if at := tooDeep(s.File.Text); at >= 0 {
		s.D.Errorf(s.File.At(at, at+1), "limit", "lists and objects are nested more than %d deep", MaxNesting)
		return nil
	}
	return &Pack{Source: s, latest: map[scalar]*document{}}
}

// ParseJSON returns the documents of a JSON file or a .db pack, or nil after an error.
func ParseJSON(s *raw.Source) *Pack {
	pack := newPack(s)
	if pack == nil {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(s.File.Text))
	for {
		var typed json.RawMessage
		err := decoder.Decode(&typed)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			at := len(s.File.Text)
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				at = int(syntax.Offset) - 1
			} else {
				err = errors.New("it is cut off")
			}
			s.D.Errorf(s.File.At(at, at+1), "syntax", "this is not valid JSON: %v", err).Hintf("export the table again, or mend the file here")
			return nil
		}
		at := int(decoder.InputOffset()) - len(typed)
		pack.addValue(typed, s.File.At(at, at+1), 0)
	}
	return pack
}

// tooDeep returns where brackets pass MaxNesting, or -1.
func tooDeep(text string) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"' || c == '\n':
			quoted = c == '"' && !quoted
		case quoted:
		case c == '[' || c == '{':
			if depth++; depth > MaxNesting {
				return i
			}
		case c == ']' || c == '}':
			depth = max(0, depth-1)
		}
	}
	return -1
}

// addValue adds a document, or those that a list or a holder such as an adventure has inside it.
func (pack *Pack) addValue(typed json.RawMessage, pos diag.Pos, depth int) {
	const deepest = 3
	var inner []json.RawMessage
	d := &document{typed: typed, pos: pos}
	if bytes.HasPrefix(typed, []byte("[")) {
		_ = json.Unmarshal(typed, &inner) // it is a valid list
	} else if err := json.Unmarshal(typed, d); err != nil && (d.Results != nil || d.Rows != nil) {
		field := "a field"
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			field = fmt.Sprintf("the field %q", wrong.Field)
		}
		pack.D.Errorf(pos, "syntax", "%s of the table %q holds the wrong kind of value", field, cmp.Or(d.Name, d.Title))
		return
	}
	if d.Results == nil && d.Formula != "" {
		_ = json.Unmarshal(d.Entries, &d.Results) // some table importers call them entries
	}
	if inner = slices.Concat(inner, d.Tables, d.Items, d.Journal); len(inner) > 0 && depth < deepest && d.Results == nil && d.Rows == nil {
		if d.Tables != nil {
			pack.Title = doc.Escape(string(cmp.Or(d.Title, d.Name)))
		}
		for _, item := range inner {
			pack.addValue(item, pos, depth+1)
		}
		return
	}
	if id := cmp.Or(d.Key, d.FoundryID); id != "" {
		if earlier := pack.latest[id]; earlier != nil {
			earlier.Done = true
		}
		pack.latest[id] = d
	}
	pack.documents = append(pack.documents, d)
}

// ownTable reads a table of `export --to json`, whose cells are plain text.
func ownTable(d *document) *raw.Table {
	t := &raw.Table{Pos: d.pos, Headed: d.Columns != nil}
	t.ID, t.Title, t.Roll = string(d.ID), doc.Escape(string(cmp.Or(d.Title, d.Name))), string(d.Roll)
	for _, cells := range append([][]scalar{d.Columns}, d.Rows...) {
		row := make([]string, len(cells))
		for i, cell := range cells {
			row[i] = doc.Escape(string(cell))
		}
		t.Rows = append(t.Rows, row)
	}
	if t.Settled = t.Headed && d.ID != ""; t.Settled {
		if t.Columns, t.Rows = t.Rows[0], t.Rows[1:]; d.As == "entries" {
			t.Entries = &carry.Look{}
		}
	}
	return t
}
