package ingest

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rulepress/rulepress/generator/internal/exchange/carry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/lazy"
	"github.com/rulepress/rulepress/generator/internal/rules/grid"
)

var escapeQuotes = strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace

// quote returns text as a TOML string, in single quotes where that spares escapes.
func quote(text string) string {
	text = norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
	switch {
	case !strings.ContainsAny(text, `"\`):
		return `"` + text + `"`
	case !strings.Contains(text, "'"):
		return "'" + text + "'"
	}
	return `"` + escapeQuotes(text) + `"`
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

var (
	bareKey     = lazy.Regexp(`^[A-Za-z0-9_]+$`)
	wholeNumber = lazy.Regexp(`^(?:0|[1-9]\d{0,8})$`)
)

// writeTOML writes a table as a person would: keys lined up, and a row a line.
func writeTOML(t *raw.Table, out *bytes.Buffer) {
	var keys pairs
	for _, text := range [][2]string{{"title", t.Title}, {"roll", t.Roll}, {"lookup", t.Lookup}, {"across", t.Across}, {"chances", t.Chances}, {"label", t.Label}} {
		keys.add(text[0], quote(text[1]))
	}
	if look := t.Entries; look != nil {
		keys.add("as", quote("entries"))
		keys.add("kind", quote(look.Kind))
		keys.add("line", quote(look.Line))
		keys.addStrip(look.Strip)
		keys.add("picture", quote(look.Picture))
		keys.add("prose", quoteAll(look.Prose))
		keys.add("filters", quoteAll(look.Filters))
	}
	keys.add("weights", fmt.Sprint(t.Weights))
	keys.add("modified", fmt.Sprint(t.Modified))
	keys.add("each_column", fmt.Sprint(t.EachColumn))
	keys.add("odds", fmt.Sprint(t.Odds))
	keys.add("allow", quoteAll(t.Allow))
	keys.addWholeOrColumns("hide", t.Hidden, t.Hide)
	keys.addWholeOrColumns("secret", t.Secret, t.SecretColumns)
	keys.add("group", quote(t.Group))
	keys.add("tags", quoteAll(t.Tags))
	keys.add("note", quote(t.Note))
	if len(t.Rulings) == 1 {
		keys.add("ruling", quote(t.Rulings[0]))
	} else {
		keys.add("ruling", quoteAll(t.Rulings))
	}
	keys.add("source", quote(t.Source))
	keys.add("ref", quote(t.Ref))
	keys.add("columns", wrapped(t.Columns))
	fmt.Fprintf(out, "\n[table.%s]\n", key(t.ID))
	keys.write(out)
	if ids := t.ColumnIDs(); t.Entries != nil && ids != nil && t.Roll == "" && t.Lookup == "" && !t.Weights {
		writeEntries(t, ids, out)
	} else {
		writeRows(t, out)
	}
	for _, row := range t.HiddenRows {
		writeComment("Hidden row: "+quoteAll(row), out)
	}
}

func key(id string) string {
	if bareKey().MatchString(id) {
		return id
	}
	return quote(id)
}

// pairs is keys with their values, as TOML.
type pairs [][2]string

// add passes over a value that says nothing.
func (p *pairs) add(key, value string) {
	if value != `""` && value != "[]" && value != "false" {
		*p = append(*p, [2]string{key, value})
	}
}

func (p *pairs) addWholeOrColumns(key string, whole bool, columns []string) {
	if p.add(key, fmt.Sprint(whole)); !whole {
		p.add(key, quoteAll(columns))
	}
}

func (p *pairs) addStrip(rows []carry.StripRow) {
	for _, row := range rows {
		if len(rows) == 1 {
			p.add("strip", quoteAll(row.Columns))
		} else {
			p.add("strip."+key(row.Label), quoteAll(row.Columns))
		}
	}
}

func (p pairs) write(out *bytes.Buffer) {
	width := 0
	for _, pair := range p {
		width = max(width, utf8.RuneCountInString(pair[0]))
	}
	for _, pair := range p {
		fmt.Fprintf(out, "%-*s = %s\n", width, pair[0], pair[1])
	}
}

// wrapped is quoteAll, on several lines if one would be too long to read.
func wrapped(texts []string) string {
	const widest = 110
	if whole := quoteAll(texts); len(whole) <= 2*widest || len(texts) < 8 {
		return whole
	}
	lines := []string{" "}
	for _, text := range texts {
		if len(lines[len(lines)-1])+len(text) > widest {
			lines = append(lines, " ")
		}
		lines[len(lines)-1] += " " + quote(text) + ","
	}
	return "[\n" + strings.Join(lines, "\n") + "\n]"
}

// writeEntries writes each row by its keys, with its text as it would stand in a page.
func writeEntries(t *raw.Table, ids []string, out *bytes.Buffer) {
	for _, row := range t.Rows {
		var keys pairs
		for i, cell := range row {
			switch {
			case i > 0 && wholeNumber().MatchString(cell):
				keys.add(key(ids[i]), cell)
			case strings.Contains(cell, "\n") || t.Members != nil && i == len(row)-1 && cell != "":
				keys.add(key(ids[i]), quoteLines(cell))
			default:
				keys.add(key(ids[i]), quote(cell))
			}
		}
		fmt.Fprintf(out, "\n[[table.%s.entry]]\n", key(t.ID))
		keys.write(out)
	}
}

// quoteLines returns text as a TOML string of several lines, with no escapes if it can do without.
func quoteLines(text string) string {
	text = norm.NFC.String(grid.Printable(strings.ReplaceAll(text, "\f", " ")))
	if !strings.Contains(text, "'''") {
		return "'''\n" + text + "\n'''"
	}
	return `"""` + "\n" + escapeQuotes(text) + "\n" + `"""`
}

func writeRows(t *raw.Table, out *bytes.Buffer) {
	const widestPadded = 28
	ranged := t.Roll != "" || t.Lookup != ""
	cell := func(column int, text string) string {
		switch {
		case text == "":
			return `"-"`
		case t.Entries != nil && strings.Contains(text, "\n"):
			return quoteLines(text)
		case (column > 0 && t.Chances == "" || column == 0 && !ranged) && wholeNumber().MatchString(text):
			return text
		}
		return quote(text)
	}
	cells := make([][]string, len(t.Rows))
	widths := make([]int, len(t.Columns))
	for n, row := range t.Rows {
		cells[n] = make([]string, len(row))
		for i, text := range row {
			cells[n][i] = cell(i, text)
			widths[i] = max(widths[i], utf8.RuneCountInString(cells[n][i]))
		}
	}
	// Past a column of long text, nothing would line up anyway.
	padded := slices.IndexFunc(append(widths, widestPadded+1), func(width int) bool { return width > widestPadded })
	out.WriteString("rows = [\n")
	for _, row := range cells {
		out.WriteString("  [")
		for i, text := range row {
			out.WriteString(text)
			if i == len(row)-1 {
				break
			}
			if out.WriteString(", "); i < padded {
				out.WriteString(strings.Repeat(" ", widths[i]-utf8.RuneCountInString(text)))
			}
		}
		out.WriteString("],\n")
	}
	out.WriteString("]\n")
}

// writeComment writes words that are never shown.
func writeComment(words string, out *bytes.Buffer) {
	for line := range strings.Lines(grid.Printable(strings.ReplaceAll(words, "\f", " "))) {
		out.WriteString(strings.TrimRight("# "+line, " \n") + "\n")
	}
}
