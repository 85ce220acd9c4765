package ingest

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/shape"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// writer turns the sources into the book's files.
type writer struct {
	*linker
	out  output
	dice dice.Notation
	d    *diag.List
}

// writeAll writes every table before any page, since a page keeps the footnotes and comments that no table took.
func (w *writer) writeAll(sources []*source) []Report {
	var lists []*raw.Table
	for _, s := range sources {
		s.D, s.deadLinks, s.movedFootnotes, s.placedComments = w.d, map[string]bool{}, map[string]bool{}, map[int]bool{}
		lists = append(lists, s.Tables...)
	}
	w.index.Borrow(lists)
	for _, s := range sources {
		s.tag(len(sources) > 1)
		for _, t := range s.Tables {
			w.finishTable(s, t)
		}
	}
	reports := make([]Report, 0, len(sources))
	for _, s := range sources {
		report := Report{Name: s.Name}
		add := func(stem, ending string, data []byte) {
			if len(data) > book.MaxTextSize {
				w.d.Errorf(startOf(s.Name), "limit", "this would make a page or table larger than a book's limit of %d MB", book.MaxTextSize>>20).
					Hintf("split it into smaller files")
			}
			report.Written = append(report.Written, w.out.add(stem, ending, data))
		}
		var page []byte
		if s.HasPage {
			page = w.page(s)
		}
		s.writeTables(add)
		if s.HasPage {
			add(s.stem, ".md", page)
		}
		if s.Entry != nil {
			report.EntryOf = s.Entry.Table.ID
		}
		for _, t := range s.Tables {
			report.Tables = append(report.Tables, Found{t.ID, t.Title, t.Role(), len(t.Rows), t.Pos, t.Guesses})
		}
		report.Remarks = s.remarks()
		reports = append(reports, report)
	}
	return reports
}

func (s *source) remarks() []string {
	unused := slices.Clone(s.Unused)
	for _, p := range s.Properties {
		unused = append(unused, p.Label)
	}
	if unused != nil {
		s.Remark("front matter not used: " + strings.Join(unused, ", "))
	}
	if s.Unpublished {
		s.Remark("its front matter keeps it unpublished, so its page starts with _ and is not read, and its tables are secret")
	}
	return s.Remarks
}

// finishTable gives a table's texts their last form: links resolved, dice marked and comments back in place.
func (w *writer) finishTable(s *source, t *raw.Table) {
	if t.Members != nil {
		for _, e := range t.Members {
			w.finishEntry(w.sourceOf[e.Source], e)
		}
		dropEmptyColumns(t)
		return
	}
	shape.KeepDice(t, w.dice)
	w.index.Link(t, s.Source)
	at := spot{source: s, table: t, pos: t.Pos}
	for _, texts := range append([][]string{t.Columns, t.Rulings}, t.Rows...) {
		for i, text := range texts {
			texts[i] = w.finish(text, at)
		}
	}
	for _, row := range t.HiddenRows {
		for i, text := range row {
			row[i] = s.restore(text)
		}
	}
	t.Note, t.Source = w.finish(t.Note, at), w.finish(t.Source, at)
}

func (w *writer) finishEntry(s *source, e *raw.Entry) {
	t := e.Table
	at := spot{source: s, entry: e, pos: t.Pos}
	if len(e.Body) > 0 {
		at.pos = e.Body[0].Pos
	}
	text := len(e.Cells) - 1
	for i := 1; i < text; i++ {
		if ident.From(t.Columns[i]) == t.Entries.Picture {
			e.Cells[i] = w.picturePath(e.Cells[i], at)
		} else {
			e.Cells[i] = w.finish(shape.KeepAllDice(e.Cells[i], w.dice), at)
		}
	}
	at.blocks = true
	e.Cells[text] = strings.TrimSpace(w.prose(e.Body, at))
}

// dropEmptyColumns takes out the columns of entries that nothing was left for, such as pictures that are all missing,
// and those for finding entries that say the same of all.
func dropEmptyColumns(t *raw.Table) {
	look := t.Entries
	for i := len(t.Columns) - 2; i > 0; i-- {
		id := ident.From(t.Columns[i])
		same := !slices.ContainsFunc(t.Rows, func(row []string) bool { return row[i] != t.Rows[0][i] })
		if !same || id != look.Picture && !slices.Contains(look.Filters, id) || t.Rows[0][i] != "" && id == look.Picture {
			continue
		}
		if value := t.Rows[0][i]; value != "" {
			t.Guessf("%q is %q for all, so it is left out", t.Columns[i], value)
		} else if id == look.Picture {
			look.Picture = ""
		}
		named := func(other string) bool { return other == id }
		look.Filters, t.SecretColumns = slices.DeleteFunc(look.Filters, named), slices.DeleteFunc(t.SecretColumns, named)
		t.Columns = slices.Delete(t.Columns, i, i+1)
		for n, row := range t.Rows {
			t.Rows[n] = slices.Delete(row, i, i+1)
		}
	}
}

func (w *writer) finish(text string, at spot) string { return at.source.restore(w.resolve(text, at)) }

// restore puts back the comments and the pictures' data for which a text has stand-ins.
func (s *source) restore(text string) string {
	return s.ReplaceComments(s.restorePictures(text), func(n int) string {
		s.placedComments[n] = true
		return "%%" + s.restorePictures(s.Comments[n]) + "%%"
	})
}

// unplacedComments returns the comments that have no place yet, as those in a table's title have not.
func (s *source) unplacedComments() []string {
	var words []string
	for n, comment := range s.Comments {
		if !s.placedComments[n] {
			s.placedComments[n], words = true, append(words, comment)
		}
	}
	return words
}

// writeTables adds a source's tables as TOML, in as many files as a book's limit on size needs.
func (s *source) writeTables(add func(stem, ending string, data []byte)) {
	var heading bytes.Buffer
	if s.Path == "." {
		heading.WriteString("# Imported from several files.\n")
	} else {
		fmt.Fprintf(&heading, "# Imported from %s.\n", quote(s.Path))
	}
	left := s.unplacedComments()
	for _, note := range s.Footnotes {
		if !s.HasPage && !s.movedFootnotes[strings.ToLower(note.Label)] {
			left = append(left, note.Text)
		}
	}
	if len(s.Tables) == 0 && left == nil {
		return
	}
	file := bytes.NewBuffer(slices.Clone(heading.Bytes()))
	for _, words := range left {
		writeComment(words, file)
	}
	for _, t := range s.Tables {
		var out bytes.Buffer
		writeTOML(t, &out)
		if file.Len()+out.Len() > book.MaxTextSize && file.Len() > heading.Len() {
			add(s.tablesStem(), ".toml", file.Bytes())
			file = bytes.NewBuffer(slices.Clone(heading.Bytes()))
		}
		file.Write(out.Bytes())
	}
	add(s.tablesStem(), ".toml", file.Bytes())
}
