package generator

import (
	"bytes"
	"encoding/json"

	"github.com/rulepress/rulepress/generator/internal/lazy"
)

// Release 1.0 replaced a pack or a JSON export without asking, and kept no list of
// those that it wrote. So that its users' scripts still run, they are known by their contents.

var (
	// A program that edits a PDF adds to its end, or writes the whole anew with an ending of its own.
	firstReleasePDFEnd = lazy.Regexp(`^/Creator \(Rulepress\)\n/CreationDate \(D:20000101000000\)\n/ModDate \(D:20000101000000\)\n>>\n` +
		`[^%]*\ntrailer\n<<\n/Size \d+\n/Root \d+ 0 R\n/Info \d+ 0 R\n>>\nstartxref\n\d+\n%%EOF\n$`)
	// Later releases put no spaces between these keys. An edit that keeps the layout cannot be seen.
	firstReleaseJSONStart = lazy.Regexp(`^\{"title": ".*", "tables": \[\n(?:  \{"id":"|\]\}\n$)`)
)

func isFirstReleasePDF(data []byte) bool {
	info := bytes.LastIndex(data, []byte("/Creator "))
	return bytes.HasPrefix(data, []byte("%PDF-1.")) && info >= 0 && firstReleasePDFEnd().Match(data[info:])
}

func isFirstReleaseJSON(data []byte) bool {
	return firstReleaseJSONStart().Match(data) && bytes.HasSuffix(data, []byte("\n]}\n")) && json.Valid(data)
}
