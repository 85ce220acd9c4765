package ingest

import (
	"bytes"
	"path"
	"strings"

	"golang.org/x/net/html/charset"

	own "github.com/rulepress/rulepress/generator/internal/charset"
	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/exchange/carry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/foundry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/html"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/markdown"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/sheet"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/text"
	"github.com/rulepress/rulepress/generator/internal/lazy"
	"github.com/rulepress/rulepress/generator/internal/rules/grid"
)

type format uint8

const (
	textFormat format = iota
	markdownFormat
	htmlFormat
	sheetFormat
	jsonFormat
	yamlFormat
)

var formats = map[string]format{
	"txt": textFormat, "text": textFormat, "md": markdownFormat, "markdown": markdownFormat, "mdx": markdownFormat,
	"html": htmlFormat, "htm": htmlFormat, "xhtml": htmlFormat,
	"csv": sheetFormat, "tsv": sheetFormat, "tab": sheetFormat, "xlsx": sheetFormat, "xlsm": sheetFormat,
	"json": jsonFormat, "jsonl": jsonFormat, "db": jsonFormat, "yml": yamlFormat, "yaml": yamlFormat,
}

func ending(name string) string { return strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")) }

// adviceFor says how to get at the tables in a kind of file that we do not read.
func adviceFor(name string) string {
	switch ending(name) {
	case "pdf":
		return "copy its tables into a .txt file"
	case "doc", "docx", "odt", "rtf", "pages":
		return "save it as a web page (.html)"
	case "xls", "ods", "numbers":
		return "save it as .xlsx or .csv"
	case "ldb", "log":
		return "for a Foundry pack, right-click each table and choose Export Data, or unpack it with Foundry's own command-line tool"
	case "toml":
		return "a book's TOML files can be copied into another book as they are"
	}
	return "import reads Markdown, HTML, text, CSV, TSV, xlsx and Foundry's JSON, YAML and .db files"
}

var (
	wholeFence    = lazy.Regexp("^\\s*```[a-zA-Z]*[ \t]*\n")
	looksJSON     = lazy.Regexp(`^\s*(?:\{\s*"|\[\s*\{)`)
	looksHTML     = lazy.Regexp(`(?i)^\s*<(?:!doctype|\?xml|html|head|body|meta|table|div|h1|h2|p>)`)
	looksMarkdown = lazy.Regexp(`(?m)^ *\|? *:?-{2,}:? *\||^\|.*\|\n\||\A---\n|\A#{1,3} .*\n\n|<table`)
)

// read fills a source from its input, whose format its ending or else its text shows.
func (s *source) read(carried map[string]carry.Keys) {
	kind, named := formats[ending(s.Path)]
	packed := bytes.HasPrefix(s.input.Data, []byte("PK\x03\x04"))
	if len(s.input.Data) > MaxFileSize {
		s.D.Errorf(startOf(s.Name), "limit", "the file is larger than the limit of %d MB", MaxFileSize>>20).Hintf("split it into smaller files")
		return
	}
	if kind == sheetFormat || packed && bytes.Contains(s.input.Data, []byte("xl/workbook")) {
		sheet.Read(s.Source, s.input.Data, carried)
		return
	}
	typed, encoding := decode(s.input.Data, kind)
	start := typed[:min(len(typed), 4096)]
	if packed || isNotText(start) || ending(s.Path) == "toml" || inline.IsPicture(s.Path) {
		s.D.Errorf(startOf(s.Name), "unknown-format", "this kind of file cannot be imported").Hintf("%s", adviceFor(s.Path))
		return
	}
	// A whole file in a code fence was copied from a chat. Blank lines in the fence's place keep the line numbers.
	if open := wholeFence().FindString(start); open != "" && strings.Count(typed, "```") == 2 && strings.HasSuffix(strings.TrimSpace(typed), "```") {
		typed = strings.Repeat("\n", strings.Count(open, "\n")) + strings.TrimSuffix(strings.TrimSpace(typed[len(open):]), "```")
	}
	typed = grid.Printable(typed)
	s.File = diag.NewFile(s.Name, typed)
	if strings.TrimSpace(typed) == "" {
		s.D.Errorf(s.File.At(0, 0), "no-table", "the file is empty")
		return
	}
	grid.WarnOfEncoding(s.File, encoding, s.D)
	if !named || kind == textFormat {
		kind = sniff(s.File)
	}
	if kind == markdownFormat || kind == htmlFormat {
		if typed = s.liftPictures(typed); s.embeddedPictures != nil {
			s.File = diag.NewFile(s.Name, typed)
		}
	}
	switch kind {
	case markdownFormat:
		markdown.Read(s.Source)
	case htmlFormat:
		html.Read(s.Source, typed, 0, false)
	case jsonFormat:
		s.pack = foundry.ParseJSON(s.Source)
	case yamlFormat:
		s.pack = foundry.ParseYAML(s.Source)
	case sheetFormat:
		sheet.Add(s.Source, []grid.Sheet{{Rows: grid.Split(s.File, s.D)}}, nil)
	case textFormat:
		text.Read(s.Source, typed, 0)
	}
}

// decode returns a file's text. A web page that is not Unicode may say what it is.
func decode(data []byte, kind format) (string, own.Encoding) {
	const head = 1024
	typed, encoding := own.Decode(data)
	if encoding != own.Windows1252 || kind != htmlFormat || !bytes.Contains(bytes.ToLower(data[:min(len(data), head)]), []byte("charset")) {
		return typed, encoding
	}
	declared, name, _ := charset.DetermineEncoding(data, "")
	if unicode, err := declared.NewDecoder().Bytes(data); err == nil && name != "utf-8" {
		return own.Decode(unicode)
	}
	return typed, encoding
}

// isNotText reports whether a file starts as one that is not text, or as a PDF or RTF.
func isNotText(start string) bool {
	return strings.Count(start, "\x00") > 3 || strings.HasPrefix(start, "%PDF") || strings.HasPrefix(start, `{\rtf`)
}

func sniff(file *diag.File) format {
	const enough = 64 << 10
	start := file.Text[:min(len(file.Text), enough)]
	switch {
	case looksJSON().MatchString(start):
		return jsonFormat
	case looksHTML().MatchString(start):
		return htmlFormat
	case looksMarkdown().MatchString(start):
		return markdownFormat
	}
	// Separated values have the same number of cells on nearly every line, and no space after the separator.
	var trial diag.List
	widths, lines, tight := map[int]int{}, 0, 0
	commonest := 0
	for _, row := range grid.Split(diag.NewFile("", start), &trial) {
		if len(row) > 1 {
			widths[len(row)]++
			commonest = max(commonest, widths[len(row)])
			if gap := start[row[0].Pos.End:row[1].Pos.Start]; !strings.HasSuffix(gap, ", ") && !strings.HasSuffix(gap, "; ") && !strings.Contains(gap, "\t") {
				tight++
			}
		}
		lines += min(1, len(row))
	}
	if commonest > 1 && commonest*5 >= lines*3 && tight*5 >= lines*3 {
		return sheetFormat
	}
	return textFormat
}

// readPacks reads Foundry's files together, since a table's results may each have a file of their own.
func readPacks(sources []*source) {
	var packs []*foundry.Pack
	for _, s := range sources {
		if s.pack != nil {
			packs = append(packs, s.pack)
		}
	}
	foundry.Read(packs)
}
