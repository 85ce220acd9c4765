// Package export writes a book's tables as JSON, CSV, Markdown or Foundry VTT
// roll tables. What a format has no place for travels with it as carry.Keys,
// so that importing an export gives the same tables.
package export

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// Files holds an export's files by name.
type Files map[string][]byte

// JSON returns every table, hidden ones too, with its cells as plain text.
func JSON(title string, tables []*table.Table) []byte {
	type entry struct {
		ID      string   `json:"id"`
		Title   string   `json:"title"`
		Roll    *string  `json:"roll"`
		File    string   `json:"file"`
		Columns []string `json:"columns"`
		As      string   `json:"as,omitempty"`
	}
	// It is laid out by hand to keep a row on a line. Spaces in the first line would make it pass for an export of release 1.0.
	out := bytes.NewBufferString(`{"title":` + compact(title) + `,"tables":[`)
	for n, t := range tables {
		e := entry{ID: t.ID, Title: t.Title.Plain(), File: t.Pos.Name(), Columns: []string{}}
		if t.Entries {
			e.As = "entries"
		}
		if t.Roll != nil {
			e.Roll = new(notation(t, t.Roll))
		}
		for _, column := range t.Columns {
			e.Columns = append(e.Columns, column.Head.Plain())
		}
		out.WriteString(comma(n) + "\n  " + strings.TrimSuffix(compact(e), "}") + `,"rows":[`)
		for i, row := range t.Rows {
			out.WriteString(comma(i) + "\n    " + compact(plainCells(row)))
		}
		out.WriteString("\n  ]}")
	}
	out.WriteString("\n]}\n")
	return out.Bytes()
}

func comma(index int) string { return ","[:min(index, 1)] }

func compact(value any) string { return strings.TrimSuffix(string(encode(value, "")), "\n") }

func encode(value any, indent string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	_ = encoder.Encode(value) // texts, numbers and lists of them always encode
	return out.Bytes()
}

// text returns a cell with ranges, dice and signs as one would type them, not as they print.
func text(c *table.Cell) doc.Text {
	switch {
	case len(c.Text) != 1:
	case c.Kind == table.IsRange || c.Kind == table.IsDice:
		return doc.ParseInline(c.Typed, diag.Pos{}, &diag.List{})
	case c.Kind == table.IsNumber:
		run := c.Text[0]
		run.Text = strings.Replace(run.Text, "−", "-", 1)
		return doc.Text{run}
	}
	return c.Text
}

func cells(row *table.Row, write func(doc.Text) string) []string {
	out := make([]string, len(row.Cells))
	for i := range row.Cells {
		out[i] = write(text(&row.Cells[i]))
	}
	return out
}

// plainCells returns a row as plain text. An entry's long cells keep their lines.
func plainCells(row *table.Row) []string {
	out := cells(row, doc.Text.Plain)
	for i := range row.Cells {
		if cell := &row.Cells[i]; cell.Blocks() != nil {
			var lines strings.Builder
			for _, run := range cell.Text {
				lines.WriteString(run.Text)
			}
			out[i] = lines.String()
		}
	}
	return out
}

// typedCells returns a row as a book has it, but for what leads to pages and pictures, which are not exported.
func typedCells(row *table.Row) []string {
	out := cells(row, markdown)
	for i := range row.Cells {
		if cell := &row.Cells[i]; cell.Blocks() != nil {
			out[i] = doc.Addresses{}.RewriteLinks(cell.Typed, func(link doc.TypedLink) string {
				if strings.Contains(link.Address, ":") && !strings.HasPrefix(link.Address, "page:") && !strings.HasPrefix(link.Address, "generator:") {
					return link.Typed
				}
				return link.Label
			})
		}
	}
	return out
}

// markdown returns text as a book has it, but for links to pages and generators, which are not exported.
func markdown(t doc.Text) string {
	if len(t.Links()) == 0 {
		return t.Markdown()
	}
	t = slices.Clone(t)
	for i, run := range t {
		if run.Link != nil && (run.Link.Kind == doc.ToPage || run.Link.Generator) {
			t[i].Link = nil
		}
	}
	return t.Markdown()
}

var (
	typeable     = strings.NewReplacer("−", "-", "×", "*")
	sidesLeftOut = regexp.MustCompile(`(\dd)($|[^\d%F])`)
)

// notation spells dice so that they need nothing from their book.
func notation(t *table.Table, e *dice.Expr) string {
	text := typeable.Replace(e.Standard())
	if _, err := (dice.Notation{}).Parse(text); err != nil {
		return sidesLeftOut.ReplaceAllString(text, "${1}"+strconv.Itoa(t.Dice.Die)+"$2")
	}
	return text
}

// fileNames gives each table a name for its file that every system allows.
func fileNames(tables []*table.Table) map[string]string {
	const longest = 50
	names, taken := map[string]string{}, map[string]bool{"readme": true, "index": true}
	for _, t := range tables {
		id := []rune(t.ID)
		name := string(id[:min(len(id), longest)])
		for n := 2; taken[name] || ident.IsDevice(name); n++ {
			name = string(id[:min(len(id), longest)]) + "-" + strconv.Itoa(n)
		}
		names[t.ID], taken[name] = name, true
	}
	return names
}
