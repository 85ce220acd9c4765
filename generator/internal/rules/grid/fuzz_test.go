package grid

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

// holdsUp wants of any file a message, or else sheets whose rows are whole.
func holdsUp(t *testing.T, name string, data []byte) {
	var d diag.List
	sheets := Read(name, data, &d)
	if len(sheets) == 0 && d.Errors() == 0 {
		t.Fatal("nothing was read, and nothing says why")
	}
	for _, sheet := range sheets {
		for _, row := range sheet.Rows {
			if len(row) < len(sheet.Header) || Filled(row) == 0 {
				t.Fatalf("row %q under header %q", texts(row), texts(sheet.Header))
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"d6,Sky\n1-3,\"a,\"\"b\"\n04-Jan,c", "T\n\na;b\n1;2\n\nnote", "sep=|\n```\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) { holdsUp(t, "x.csv", []byte(data)) })
}

// zipped returns a workbook of one tab, from what is inside its three main parts.
func zipped(sheet, styles, shared string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range [][2]string{
		{"_rels/.rels", `<Relationships><Relationship Target="xl/workbook.xml" Type="` + relations + `/officeDocument"/></Relationships>`},
		{"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="a" Target="worksheets/sheet1.xml"/></Relationships>`},
		{"xl/workbook.xml", `<workbook xmlns:r="` + relations + `"><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>`},
		{"xl/worksheets/sheet1.xml", "<worksheet>" + sheet + "</worksheet>"},
		{"xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>"},
		{"xl/sharedStrings.xml", "<sst>" + shared + "</sst>"},
	} {
		member, _ := archive.CreateHeader(&zip.FileHeader{Name: part[0]}) // writes to a buffer cannot fail
		_, _ = member.Write([]byte(strings.Replace(part[1], ">", ` xmlns="`+namespaceOf(part[0])+`">`, 1)))
	}
	_ = archive.Close()
	return out.Bytes()
}

const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

func namespaceOf(part string) string {
	if strings.HasSuffix(part, ".rels") {
		return "http://schemas.openxmlformats.org/package/2006/relationships"
	}
	return "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
}

const (
	sampleSheet = `<cols><col min="3" max="3" hidden="1"/></cols><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>` +
		`<row r="2"><c r="A2" s="1"><v>0.5</v></c><c r="B2"><f>1</f><v>2</v></c></row><row r="3"><c r="B3"><v>3</v></c></row></sheetData>` +
		`<mergeCells><mergeCell ref="A2:A3"/></mergeCells>`
	sampleStyles = `<numFmts><numFmt numFmtId="164" formatCode="0.00"/></numFmts><fonts><font/><font><strike/></font></fonts>` +
		`<cellXfs><xf/><xf numFmtId="164" fontId="1"/></cellXfs>`
	sampleShared = `<si><t>Load</t></si><si><r><t>Cost</t></r></si>`
)

func TestTheFuzzersWorkbookIsSound(t *testing.T) {
	const want = "#Load|Cost#~~0.50~~|2 / ~~0.50~~|3#"
	if got := read("x.xlsx", string(zipped(sampleSheet, sampleStyles, sampleShared))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzWorkbook changes the parts before they are zipped, since a checksum would refuse any later change.
func FuzzWorkbook(f *testing.F) {
	f.Add(sampleSheet, sampleStyles, sampleShared)
	f.Fuzz(func(t *testing.T, sheet, styles, shared string) { holdsUp(t, "x.xlsx", zipped(sheet, styles, shared)) })
}

func FuzzZip(f *testing.F) {
	f.Add(zipped(sampleSheet, "", sampleShared))
	f.Fuzz(func(t *testing.T, data []byte) { holdsUp(t, "x.xlsx", data) })
}
