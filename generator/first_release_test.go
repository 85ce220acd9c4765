package generator_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator"
)

// These are laid out as release 1.0 wrote them. The PDF has lost its pages and fonts.
const (
	firstReleaseJSON = `{"title": "Weather", "tables": [
  {"id":"sky","title":"Sky","roll":"d2","file":"book.toml","columns":["Roll","Sky"],"rows":[
    ["1","Sun"],
    ["2","Fog"]
  ]}
]}
`
	firstReleasePDF = `%PDF-1.3
1 0 obj
<<
/Creator (Rulepress)
/CreationDate (D:20000101000000)
/ModDate (D:20000101000000)
>>
endobj
2 0 obj
<<
/Type /Catalog
>>
endobj
xref
0 3
trailer
<<
/Size 3
/Root 2 0 R
/Info 1 0 R
>>
startxref
151
%%EOF
`
)

func TestOnlyWhatTheFirstReleaseWroteIsReplacedUnlisted(t *testing.T) {
	book, err := generator.OpenBuiltIn("lotfp")
	if err != nil {
		t.Fatal(err)
	}
	pack := func(path string) error {
		_, err := book.Pack(t.Context(), path, generator.PackOptions{Blank: true})
		return err
	}
	export := func(path string) error {
		_, err := book.Export(t.Context(), path, generator.ExportOptions{To: "json"})
		return err
	}
	var today bytes.Buffer
	if err := book.WriteJSON(&today); err != nil {
		t.Fatal(err)
	}
	const annotation = "3 0 obj\n<</Type /Annot>>\nendobj\nxref\n3 1\ntrailer\n<<\n/Size 4\n/Root 2 0 R\n/Info 1 0 R\n>>\nstartxref\n240\n%%EOF\n"
	for _, c := range []struct {
		name, there string
		write       func(path string) error
		replaced    bool
	}{
		{"its pack", firstReleasePDF, pack, true},
		{"its pack, annotated", firstReleasePDF + annotation, pack, false},
		{"another program's PDF", strings.Replace(firstReleasePDF, "Rulepress", "Writer", 1), pack, false},
		{"its export", firstReleaseJSON, export, true},
		{"its export, laid out anew", strings.ReplaceAll(firstReleaseJSON, `":"`, `": "`), export, false},
		{"its export, with a remark", firstReleaseJSON + "Ask about fog.\n", export, false},
		{"an edited copy of a later export", strings.Replace(today.String(), "Fighter", "Knight", 1), export, false},
	} {
		path := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(path, []byte(c.there), 0o666); err != nil {
			t.Fatal(err)
		}
		err := c.write(path)
		found, _ := errors.AsType[generator.Diagnostics](err)
		refused := len(found) == 1 && found[0].Code == generator.CodeExists
		now, _ := os.ReadFile(path)
		if changed := string(now) != c.there; changed != c.replaced || refused == c.replaced {
			t.Errorf("%s: replaced is %v, want %v; the error is %v", c.name, changed, c.replaced, err)
		}
	}
}
