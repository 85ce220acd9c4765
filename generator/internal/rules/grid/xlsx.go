package grid

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

var (
	unsavedFormula = regexp.MustCompile(`^</f>\s*(?:<v ?/>|<v></v>)?\s*</c>`)
	cellName       = regexp.MustCompile(`\br="([A-Z]+\d+)"`)
	farCell        = regexp.MustCompile(`\br(?:ef)?="(?:\w+:)?(?i:[a-z]{3}\d|[j-z][a-z]\d|[a-z]*\d{6})`)
)

// workbook is an open xlsx file.
type workbook struct {
	*excelize.File
	name string
	// merges says that cells are merged somewhere, and that asking where is safe.
	merges bool
	spent  int
	d      *diag.List
}

func scanWorkbook(name string, data []byte, d *diag.List) (sheets []Sheet) {
	top := diag.NewFile(name, "").At(0, 0)
	broken := func(cause any) []Sheet {
		d.Errorf(top, "syntax", "this is not an xlsx workbook that can be read: %v", cause).Hintf(saveAs)
		return nil
	}
	defer func() { // excelize indexes by numbers that it takes from the file
		if cause := recover(); cause != nil {
			sheets = broken("it is damaged")
		}
	}()
	book := workbook{name: name, d: d}
	if err := book.survey(data, top); errors.Is(err, errTooLarge) {
		d.Errorf(top, "limit", "the workbook unpacks to more than the limit of %d MB", MaxUnpackedSize>>20).
			Hintf("save the sheets that you need as CSV files")
		return nil
	} else if err != nil {
		return broken(err)
	}
	// Equal limits keep every sheet in memory, so that no temporary file is made.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpackedSize, UnzipXMLSizeLimit: MaxUnpackedSize})
	if err != nil {
		return broken(err)
	}
	defer func() { _ = file.Close() }()
	book.File = file
	tabs := file.GetSheetList()
	for _, tab := range tabs {
		rows, err := book.rows(tab, len(tabs) > 1)
		if errors.Is(err, errTooLarge) {
			return nil
		} else if err != nil {
			return broken(err)
		}
		if len(rows) > 0 {
			sheets = append(sheets, Sheet{Name: tab, Rows: rows})
		}
	}
	return sheets
}

var errTooLarge = errors.New("too large")

// survey looks through the archive for what excelize would not tell, or only at great cost.
func (w *workbook) survey(data []byte, top diag.Pos) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errors.New("it is cut off or damaged")
	}
	var size uint64 // archive/zip refuses a member that is longer than it declares
	for _, member := range archive.File {
		if size += min(member.UncompressedSize64, MaxUnpackedSize+1); size > MaxUnpackedSize {
			return errTooLarge
		}
	}
	found, far := false, false
	for _, member := range archive.File {
		if !strings.Contains(strings.ToLower(member.Name), "worksheets") || !strings.HasSuffix(member.Name, ".xml") {
			continue
		}
		found = true
		reader, err := member.Open()
		if err != nil {
			return err
		}
		xml, err := io.ReadAll(reader)
		if err != nil {
			return err
		}
		if bytes.Contains(xml, []byte("mergeCell ")) {
			w.merges = true
			far = far || farCell.Match(xml) // excelize would fill in every cell up to it
		}
		w.warnOfFormulas(xml, top)
	}
	if w.merges && far {
		w.merges = false
		w.d.Warnf(top, "syntax", "the workbook is too wide or long for merged cells to be followed; each one's text is in its first row only")
	}
	if !found {
		return errors.New("it holds no worksheet")
	}
	return nil
}

// warnOfFormulas names the first formula that was saved without its value.
func (w *workbook) warnOfFormulas(xml []byte, top diag.Pos) {
	for at := 0; ; at++ {
		next := bytes.Index(xml[at:], []byte("</f>"))
		if next < 0 {
			return
		}
		at += next
		if !unsavedFormula.Match(xml[at:min(len(xml), at+64)]) {
			continue
		}
		cell := xml[max(0, at-1024):at]
		cell = cell[max(0, bytes.LastIndex(cell, []byte("<c "))):]
		if bytes.Contains(cell, []byte(`t="str"`)) && bytes.HasPrefix(xml[at:], []byte("</f><v")) {
			continue // its value is an empty text
		}
		if m := cellName.FindSubmatch(cell); m != nil {
			w.d.Warnf(top, "syntax", "the formula in cell %s was saved without its value, so it reads as empty", m[1]).
				Hintf("open the workbook in a spreadsheet program and save it again")
		}
		return
	}
}

// rows returns a tab's cells as they are displayed. Their positions point into
// a text made of them, whose line numbers are the tab's row numbers.
func (w *workbook) rows(tab string, named bool) ([][]Cell, error) {
	file := diag.NewFile(w.name, "")
	if named {
		file.Name = fmt.Sprintf("%s[%s]", w.name, tab)
	}
	reader, err := w.Rows(tab)
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	merged, err := w.mergedDown(tab)
	if err != nil {
		return nil, err
	}
	sheet := collector{spent: w.spent}
	var text strings.Builder
	var row, above []Cell
	var until [MaxColumns]int // the last row of the merge that each column is in
	for n := 1; n <= excelize.TotalRows && reader.Next(); n++ {
		values, err := reader.Columns()
		if err != nil {
			return nil, err
		}
		for _, m := range merged[n-1] {
			until[m.column] = m.lastRow
		}
		for column := range min(len(above), MaxColumns) {
			if n <= until[column] {
				values = append(values, make([]string, max(0, column+1-len(values)))...)
				values[column] = above[column].Text
			}
		}
		start := text.Len()
		row = above[:0] // what is needed of the row above has been taken
		for i, value := range values {
			if i > 0 {
				text.WriteString(" | ")
			}
			value = unguard(clean(value))
			from := text.Len()
			text.WriteString(strings.ReplaceAll(value, "\n", " "))
			row = append(row, Cell{value, diag.Pos{File: file, Start: int32(from), End: int32(text.Len())}})
		}
		text.WriteByte('\n')
		above = row
		limit, of := sheet.add(row)
		if text.Len() > MaxUnpackedSize { // one long shared string can fill every cell
			limit, of = MaxUnpackedSize>>20, "MB of text"
		}
		if limit > 0 {
			file.Text = text.String()
			overLimit(file.At(start, start+1), limit, of, w.d)
			return nil, errTooLarge
		}
	}
	file.Text = text.String()
	w.spent += sheet.filled * sheet.width
	return sheet.rows, reader.Error()
}

// merge is a cell that reaches down over the rows below it.
type merge struct{ column, lastRow int }

// mergedDown returns a tab's merges by their first row.
func (w *workbook) mergedDown(tab string) (map[int][]merge, error) {
	if !w.merges {
		return nil, nil
	}
	cells, err := w.GetMergeCells(tab, true)
	if err != nil {
		return nil, err
	}
	merged := map[int][]merge{}
	for _, cell := range cells {
		column, first, err1 := excelize.CellNameToCoordinates(cell.GetStartAxis())
		_, last, err2 := excelize.CellNameToCoordinates(cell.GetEndAxis())
		if err1 == nil && err2 == nil && column <= MaxColumns {
			merged[first] = append(merged[first], merge{column - 1, last})
		}
	}
	return merged, nil
}
