package grid

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

func texts(cells []Cell) string {
	var parts []string
	for _, cell := range cells {
		parts = append(parts, cell.Text)
	}
	return strings.Join(parts, "|")
}

// read shows each sheet as "title # header # row / row # notes", then the diagnostics.
func read(name, data string) string {
	var d diag.List
	var out []string
	for _, sheet := range Read(name, []byte(data), &d) {
		var rows []string
		for _, row := range sheet.Rows {
			rows = append(rows, texts(row))
		}
		out = append(out, strings.Join([]string{sheet.Title, texts(sheet.Header), strings.Join(rows, " / "), texts(sheet.Notes)}, "#"))
	}
	for _, problem := range d.Sorted() {
		line, _ := problem.Pos.LineColumn()
		out = append(out, fmt.Sprintf("%d %s %s", line, problem.Severity, problem.Code))
	}
	return strings.Join(out, "\n")
}

func TestEverySavingReadsAlike(t *testing.T) {
	const plain = "Item,Cost\n\"Rope, hemp\",10\nÉpée,25\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	windows, _ := charmap.Windows1252.NewEncoder().String(plain)
	for name, data := range map[string]string{
		"plain": plain, "utf-16": utf16, "windows-1252": windows,
		"bom and crlf":       "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"semicolons":         "Item;Cost\nRope, hemp;10\nÉpée;25",
		"tabs":               "Item\tCost\nRope, hemp\t10\nÉpée\t25",
		"pipes":              "| Item | Cost |\n| Rope, hemp | 10 |\n| Épée | 25 |",
		"separator line":     "sep=;\nItem;Cost\nRope, hemp;10\nÉpée;25",
		"padded":             "Item , Cost\n \"Rope, hemp\" , 10\n  \nÉpée , 25\n\n",
		"empty margins":      ",,,\n,Item,Cost,\n,\"Rope, hemp\",10,\n,Épée,25,\n,,,\n",
		"fenced":             "```csv\n" + plain + "```\n",
		"decomposed and odd": "Item,Cost\n\"Rope,\u00a0hemp\x00\",10\nE\u0301pe\u0301e,25\n",
	} {
		want := "#Item|Cost#Rope, hemp|10 / Épée|25#"
		if data == windows {
			want += "\n3 warning encoding"
		}
		if got := read("gear.csv", data); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestShapes(t *testing.T) {
	for data, want := range map[string]string{
		"Gear,\n,\nItem,Cost\nRope,1\n":                                         "Gear#Item|Cost#Rope|1#",
		"Saved:,today\nBy:,me\n\nItem,Cost\nRope,1\nAxe,2\n":                    "#Item|Cost#Rope|1 / Axe|2#Saved:, today|By:, me",
		"What,Figures,\nItem,Cost,Load\n,gp,lb\nRope,1,5\nAxe,2,3\nTotal,3,8\n": "#Item|Cost|Load#Rope|1|5 / Axe|2|3#What, Figures|Total, 3, 8|Cost: gp, Load: lb",
		"Item,Cost\nRope,1\nAxe,2\n\nPrices vary.\n":                            "#Item|Cost#Rope|1 / Axe|2#Prices vary.",
		"1-3,Rain\n4-6,Sun\n":                                                   "##1-3|Rain / 4-6|Sun#",
		"Rope,10\nAxe,25\n":                                                     "##Rope|10 / Axe|25#",
		"Foe,1,2,3\nOrc,9,8,7\n":                                                "#Foe|1|2|3#Orc|9|8|7#",
		"Name\nAda\nBo, the Bold\nCy\nDi\n":                                     "#Name#Ada / Bo, the Bold / Cy / Di#",
		"d4,Find,Note\n1,Pole\n2,Axe,old\n":                                     "#d4|Find|Note#1|Pole| / 2|Axe|old#",
		"d4,Say\n1,\"Halt\" he says\n2,10\" pole\n":                             "#d4|Say#1|\"Halt\" he says / 2|10\" pole#",
		"d4,Say\n1,\"Halt\n2,Run\n":                                             "#d4|Say#1|\"Halt / 2|Run#\n2 warning syntax",
		"d4,Say\n1,\"a\nb \"\"c\"\"\"\n":                                        "#d4|Say#1|a\nb \"c\"#",
		"d6,Sky\n=\"1-4\",Sun\n'5-6,'Tis rain\n":                                "#d6|Sky#1-4|Sun / 5-6|'Tis rain#",
		"d6,Sky\n04-Jan,Sun\n5,Fog\n45661,Rain\n":                               "#d6|Sky#04-Jan|Sun / 5|Fog / 45661|Rain#\n2 error bad-range\n4 error bad-range",
		"Str,Saves\n17,9\n18,8\n18/01-50,12/14/16\n":                            "#Str|Saves#17|9 / 18|8 / 18/01-50|12/14/16#",
		"Day,Feast\n04-Jan,Frost\n1 May,Bloom\n":                                "#Day|Feast#04-Jan|Frost / 1 May|Bloom#",
		" \n":                                                                   "1 error syntax",
		"\xd0\xcf\x11\xe0old":                                                   "1 error syntax",
		"PK\x03\x04cut":                                                         "1 error syntax",
	} {
		if got := read("x.csv", data); got != want {
			t.Errorf("%q:\n got %q\nwant %q", data, got, want)
		}
	}
}

func TestGuard(t *testing.T) {
	for text, guarded := range map[string]bool{
		"=SUM(A1)": true, "+2": true, "-": true, "@foe": true, "1-4": true, "01": true, "1/2": true, "3 May": true,
		"'1-4": true, "13,15": true, "7": false, "Orc": false, "'Tis": false, "2d6": false, "": false,
	} {
		if got := Guard(text); (got != text) != guarded || unguard(got) != text {
			t.Errorf("%q is guarded as %q and read back as %q", text, got, unguard(got))
		}
	}
}

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	day, _ := book.NewStyle(&excelize.Style{NumFmt: 16})
	_, _ = book.NewSheet("Empty")
	_, _ = book.NewSheet("Sky")
	for _, err := range []error{
		book.SetCellValue("Sheet1", "B2", "Gear"), book.MergeCell("Sheet1", "B2", "C2"),
		book.SetSheetRow("Sheet1", "B4", &[]any{"Item", "Cost"}),
		book.SetSheetRow("Sheet1", "B5", &[]any{"Rope", 1.5}), book.MergeCell("Sheet1", "C5", "C6"),
		book.SetCellValue("Sheet1", "B6", "Cord"),
		book.SetSheetRow("Sky", "A1", &[]any{"d6", "Sky"}),
		book.SetSheetRow("Sky", "A2", &[]any{time.Date(2024, 1, 4, 0, 0, 0, 0, time.UTC), "Sun"}),
		book.SetCellStyle("Sky", "A2", "A2", day),
		book.SetCellValue("Sky", "A3", 5), book.SetCellFormula("Sky", "B3", "1+1"),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	data, _ := book.WriteToBuffer()
	want := "Gear#Item|Cost#Rope|1.5 / Cord|1.5#\n#d6|Sky#4-Jan|Sun / 5|#\n1 warning syntax\n2 error bad-range"
	if got := read("x.xlsx", data.String()); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachLimitHoldsExactly(t *testing.T) {
	const square = 200
	for limit, file := range map[int]func(n int) string{
		MaxFileSize: func(n int) string { return strings.Repeat("x", n) },
		MaxRows:     func(n int) string { return strings.Repeat("x\n", n) },
		MaxColumns:  func(n int) string { return strings.Repeat("x,", n-1) + "x" },
		MaxCells: func(n int) string {
			return strings.Repeat("x,", square) + "\n" + strings.Repeat("x,x\n", (n-1)/square)
		},
		MaxUnpackedSize: unpackingTo,
	} {
		for over := range 2 {
			var d diag.List
			sheets := Scan("x.csv", []byte(file(limit+over)), &d)
			if said := d.Sorted(); len(said) != over || len(sheets) != 1-over || over == 1 && said[0].Code != "limit" {
				t.Errorf("%d gives %.200v", limit+over, said)
			}
		}
	}
	if got := read("x.csv", strings.Repeat(",", MaxColumns*2)+"x"); !strings.HasSuffix(got, " error limit") {
		t.Errorf("a lone cell past the last column gives %.80q", got)
	}
}

// unpackingTo returns a workbook whose parts come to size bytes.
func unpackingTo(size int) string {
	var out bytes.Buffer
	small, archive := zipped(sampleSheet, sampleStyles, sampleShared), zip.NewWriter(&out)
	parts, _ := zip.NewReader(bytes.NewReader(small), int64(len(small)))
	for _, part := range parts.File {
		size -= int(part.UncompressedSize64)
		_ = archive.Copy(part)
	}
	filler, _ := archive.Create("filler")
	_, _ = filler.Write(make([]byte, size))
	_ = archive.Close()
	return out.String()
}

func TestARowIsATotalOnlyIfItAddsUp(t *testing.T) {
	for data, want := range map[string]string{
		"Cover,Bonus\nHalf,2\nMost,5\nTotal,10\n":               "#Cover|Bonus#Half|2 / Most|5 / Total|10#",
		"Cover,Effect\nHalf,Some\nMost,Much\nTotal,Unseen\n":    "#Cover|Effect#Half|Some / Most|Much / Total|Unseen#",
		"Item,Cost\nRope,2\nLamp,5\nTotal,7\n":                  "#Item|Cost#Rope|2 / Lamp|5#Total, 7",
		"Item;Cost\nCart;1.200,50\nLamp;0,25\nSumme;1.200,75\n": "#Item|Cost#Cart|1.200,50 / Lamp|0,25#Summe, 1.200,75",
		"Item,Cost\nRope,1gp\nLamp,5sp\nTotal,15sp\n":           "#Item|Cost#Rope|1gp / Lamp|5sp#Total, 15sp",
	} {
		if got := read("t.csv", data); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCommasInOneColumnOfProse(t *testing.T) {
	for data, want := range map[string]string{
		"Omen\nA crow, dead\nRed rain, warm\nBells, far off\nNo wind\n": "#Omen#A crow, dead / Red rain, warm / Bells, far off / No wind#",
		"Gear\nItem, Cost\nRope, cheap\nLamp, dear\n":                   "Gear#Item|Cost#Rope|cheap / Lamp|dear#",
	} {
		if got := read("t.csv", data); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAWorkbookReadsAsItIsDrawn(t *testing.T) {
	const tab, fraction = "Sheet1", 12
	f := excelize.NewFile()
	struck, err1 := f.NewStyle(&excelize.Style{Font: &excelize.Font{Strike: true}})
	halves, err2 := f.NewStyle(&excelize.Style{NumFmt: fraction})
	err := errors.Join(err1, err2)
	for i, row := range [][]any{{"Item", "Load"}, {"Rope", 0.5}, {"Lamp", "#REF!"}, {"", 2}} {
		err = errors.Join(err, f.SetSheetRow(tab, fmt.Sprint("A", i+1), &row))
	}
	err = errors.Join(err, f.SetCellStyle(tab, "A3", "A3", struck), f.SetCellStyle(tab, "B2", "B2", halves), f.SetRowVisible(tab, 4, false),
		f.SetCellRichText(tab, "A4", []excelize.RichTextRun{{Text: "Old ", Font: &excelize.Font{Strike: true}}, {Text: "Map"}}))
	data, failed := f.WriteToBuffer()
	if err = errors.Join(err, failed); err != nil {
		t.Fatal(err)
	}
	const want = "#Item|Load#Rope|½ / ~~Lamp~~|#REF! / ~~Old~~ Map|2#\n3 warning bad-value\n4 warning secret"
	if got := read("t.xlsx", data.String()); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestANumberThatCouldBeAThousandTimesOffIsNamed(t *testing.T) {
	for rows, want := range map[string]string{
		"Cart;1.200\nMule;2.500": "\n2 warning bad-value",
		"Rope;1,5\nLamp;1,250":   "\n3 warning bad-value",
		"Rope;1.5\nLamp;1.250":   "",
		"Rope;0.125\nCart;1,200": "",
	} {
		got := read("t.csv", "Item;Load\n"+rows)
		if said := got[strings.LastIndex(got, "#")+1:]; said != want {
			t.Errorf("%q gives %q", rows, got)
		}
	}
}

func TestRowsAreAsLongAsAHeaderUnderGroups(t *testing.T) {
	const want = "#Item|Cost|Load|Note#Rope|2|1| / Lamp|5|1|#Gear, Figures"
	if got := read("t.csv", "Gear,Figures,,\nItem,Cost,Load,Note\nRope,2,1,\nLamp,5,1,\n"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
