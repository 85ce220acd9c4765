package html

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/rules/grid"
)

// hanging is a cell that spans down into the rows to come.
type hanging struct {
	text string
	rows int
}

func (r *reader) table(n *html.Node) {
	if hasClass(n, "waffle") {
		dropSheetMargins(n)
	}
	rows := rowsOf(n)
	// A table round other tables, or round one cell, only lays out the page.
	if holds(n, MaxNesting, "table") || len(rows) == 1 && !holds(rows[0], 1, "th") || attr(n, "role") == "presentation" {
		r.children(n)
		return
	}
	t := &raw.Table{Pos: r.here, Names: r.ids}
	r.ids = nil
	for child := range n.ChildNodes() {
		if child.Type == html.ElementNode && child.Data == "caption" {
			t.Title = r.text(child)
		}
	}
	var above []hanging
	for i, tr := range rows {
		row, heads, ok := r.row(tr, &above)
		if !ok {
			return
		}
		if i == 0 {
			t.Headed = heads > 1 || heads == len(row) || tr.Parent.Data == "thead"
		}
		if tr.Parent.Data == "tfoot" && raw.Filled(row) == 1 {
			t.AddNote(inline.JoinFilled(row, ""))
		} else {
			t.Rows = append(t.Rows, row)
		}
	}
	r.AddTable(t)
}

// dropSheetMargins removes the column letters, row numbers and freeze bars that Google Sheets saves round a sheet.
func dropSheetMargins(sheet *html.Node) {
	for _, tr := range rowsOf(sheet) {
		for _, cell := range slices.Collect(tr.ChildNodes()) {
			if cell.Data == "th" || hasClass(cell, "freezebar-cell") {
				tr.RemoveChild(cell)
			}
		}
		if !hasElement(tr.FirstChild) {
			tr.Parent.RemoveChild(tr)
		}
	}
}

func rowsOf(n *html.Node) []*html.Node {
	var rows []*html.Node
	for child := range n.ChildNodes() {
		if child.Type == html.ElementNode && child.Data == "tr" {
			rows = append(rows, child)
		} else if child.Data == "thead" || child.Data == "tbody" || child.Data == "tfoot" {
			rows = append(rows, rowsOf(child)...)
		}
	}
	return rows
}

// row returns a row's cells with spans filled in, and how many are headings.
func (r *reader) row(tr *html.Node, above *[]hanging) (row []string, heads int, ok bool) {
	inherit := func() {
		for len(row) < len(*above) && (*above)[len(row)].rows > 0 {
			(*above)[len(row)].rows--
			row = append(row, (*above)[len(row)].text)
		}
	}
	for cell := range tr.ChildNodes() {
		if cell.Type != html.ElementNode || cell.Data != "td" && cell.Data != "th" {
			continue
		}
		inherit()
		across, down := span(cell, "colspan"), span(cell, "rowspan")
		if max(across, down) > MaxSpan {
			r.D.Errorf(r.here, "limit", "a cell of this table spans more than %d rows or columns", MaxSpan)
			return nil, 0, false
		}
		text := r.text(cell)
		if cell.Data == "th" {
			heads++
		}
		if len(row) == 0 && across > 1 && !hasElement(cell.NextSibling) {
			across = 1 // a title or a note, which people give any large span
		}
		// What is said for several columns is said in each, unless it is long.
		const short = 30
		for i := range across {
			if i == 1 && len(text) > short && cell.Data != "th" {
				text = ""
			}
			if len(row) == len(*above) {
				*above = append(*above, hanging{})
			}
			if (*above)[len(row)] = (hanging{text, down - 1}); len(row) == 0 && clue.IsKey(text) {
				(*above)[0].text = "" // the rows below belong to this roll
			}
			row = append(row, text)
		}
		if len(row) > grid.MaxColumns {
			break
		}
	}
	for inherit(); len(row) < len(*above); inherit() {
		row = append(row, "")
	}
	if r.cells += len(row); r.cells > grid.MaxCells {
		r.D.Errorf(r.here, "limit", "the tables of this page have more than %d cells", grid.MaxCells)
		return nil, 0, false
	}
	return row, heads, true
}

func span(cell *html.Node, name string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(attr(cell, name)))
	return max(1, n)
}
