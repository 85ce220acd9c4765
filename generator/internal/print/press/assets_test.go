package press_test

import (
	"testing"

	"github.com/rulepress/rulepress/generator/internal/print/presstest"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

func TestAFontThatCannotBeUsedIsReportedWhereItIsNamed(t *testing.T) {
	const tooManyFonts = "ttcf\x00\x01\x00\x00\x00\x00\xff\xff"
	for file, want := range map[string]string{tooManyFonts: "book.toml:4 limit", "true": "book.toml:4 bad-font"} {
		p, d := presstest.Open(t, `fonts = ["a.ttc"]`, "a.ttc", file, "a.md", presstest.Prose)
		p.SetterFor(book.Named{})
		if got := presstest.Located(d); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
