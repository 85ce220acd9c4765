package book

import (
	"path"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/grid"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
)

// readSpreadsheets gives each table in a file that has `from` the columns and
// rows of its spreadsheet, so that house rules can change them like any others.
func (l *loader) readSpreadsheets(file *source.Value) {
	for _, holder := range []*source.Value{file, file.Get("change"), file.Get("replace")} {
		tables := holder.Get("table")
		if tables == nil {
			continue
		}
		for i, e := range tables.Entries {
			if e.Value.Get("from") != nil {
				tables.Entries[i].Value = l.fromSpreadsheet(e.Value)
			}
		}
	}
}

func (l *loader) fromSpreadsheet(table *source.Value) *source.Value {
	s := l.field(table).Section("a table")
	from := s.Key("from")
	if rows := s.Key("rows"); rows.Given() {
		l.d.Errorf(rows.KeyPos, "bad-value", `a table cannot have both "from" and "rows"`).Hintf("keep one of them")
		return table
	}
	sheet := l.sheet(from)
	if sheet == nil {
		return table
	}
	list := func(items []*source.Value, pos diag.Pos) *source.Value {
		return &source.Value{Kind: source.Array, Pos: pos, Items: items}
	}
	line := func(cells []grid.Cell) *source.Value {
		items := make([]*source.Value, len(cells))
		for i, cell := range cells {
			items[i] = &source.Value{Pos: cell.Pos, Text: strings.ReplaceAll(cell.Text, "\n", "<br>")}
		}
		return list(items, cells[0].Pos)
	}
	put := func(key string, v *source.Value) {
		if table.Get(key) == nil {
			table = table.With(source.Entry{Key: key, Pos: from.Pos(), Value: v})
		}
	}
	if sheet.Header != nil {
		put("columns", line(sheet.Header))
	} else if table.Get("columns") == nil {
		from.Errorf("missing-key", "%s has no row of headings", from.String()).Hintf("add one to it, or name the columns here: columns = [...]")
		return table
	}
	rows := make([]*source.Value, len(sheet.Rows))
	for i, row := range sheet.Rows {
		rows[i] = line(row)
	}
	put("rows", list(rows, from.Pos()))
	if sheet.Title != "" {
		put("title", &source.Value{Pos: from.Pos(), Text: sheet.Title})
	}
	if len(sheet.Notes) > 0 {
		var notes []string
		for _, note := range sheet.Notes {
			notes = append(notes, doc.Escape(note.Text))
		}
		put("note", &source.Value{Pos: sheet.Notes[0].Pos, Text: strings.Join(notes, " ")})
	}
	return table
}

// sheet reads "gear.csv", or one tab of a workbook: "lists.xlsx#Gear".
func (l *loader) sheet(from source.Field) *grid.Sheet {
	if !from.Want(source.String) {
		return nil
	}
	name, tab := from.String(), ""
	if at := strings.LastIndex(name, "#"); at >= 0 && path.Ext(name[:at]) != "" {
		name, tab = name[:at], name[at+1:]
	}
	name, data, ok := l.readNear(name, from.Pos())
	if !ok {
		return nil
	}
	depth := from.Pos().File.Layer
	sheets := grid.Read(l.layers[depth].prefix+name, data, l.d)
	var tabs []string
	for i, sheet := range sheets {
		if tab == "" && len(sheets) == 1 || tab != "" && ident.From(sheet.Name) == ident.From(tab) {
			if len(sheet.Rows) > 0 && sheet.Rows[0][0].Pos.Known() {
				sheet.Rows[0][0].Pos.File.Layer = depth
			}
			return &sheets[i]
		}
		tabs = append(tabs, sheet.Name)
	}
	if tab != "" && len(tabs) > 0 {
		from.Errorf("bad-value", "%s has no tab called %q", name, tab).Suggest(tab, tabs)
	} else if len(tabs) > 0 {
		from.Errorf("bad-value", "%s has a table on each of its tabs %s", name, diag.Join(tabs, "and")).Hintf("say which: %q", from.String()+"#"+tabs[0])
	}
	return nil
}

// readNear reads a file named at pos: beside the file that names it, or else from the book's folder.
func (l *loader) readNear(typed string, pos diag.Pos) (name string, data []byte, ok bool) {
	name = l.Resolve(typed, pos)
	for _, try := range []string{name, l.Resolve(typed, diag.Pos{})} {
		if data, _, err := l.find(try, MaxFileSize); err == nil {
			return try, data, true
		}
	}
	data, ok = l.ReadFile(name, pos, l.d)
	return name, data, ok
}
