package hyphen

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

func hyphenated(p *Patterns, text string) string {
	for _, at := range slices.Backward(p.Breaks(text)) {
		text = text[:at] + "-" + text[at:]
	}
	return text
}

func TestBuiltinLanguages(t *testing.T) {
	for code, words := range map[string]string{
		"en": "ad-ven-turer “Hy-phen-ation,” as-so-ciate sword table 1d6+1000",
		"de": "Ge-schwin-dig-keit Schatz-kam-mer Über-ra-schung",
		"fr": "l’aven-tu-rier sor-ti-lège",
		"es": "maz-mo-rra he-chi-cero",
		"xx": "adventurer",
	} {
		for want := range strings.FieldsSeq(words) {
			if got := hyphenated(For(code), strings.ReplaceAll(want, "-", "")); got != want {
				t.Errorf("%s: %s, want %s", code, got, want)
			}
		}
	}
}

func TestFilesOfEachKind(t *testing.T) {
	for _, c := range [][2]string{
		{"% notes\n\\patterns{ % more\n1ná 1na\n}\n\\hyphenation{ban-ana}", "ba-nána"},
		{"\\patterns{1na}\n\\hyphenation{ban-ána}", "ban-ána"},
		{"\uFEFF1ná\r\n1na\r\n", "ba-nána"},
		{"ISO8859-1\nRIGHTHYPHENMIN 2\nb1a\nn11\xe1\nNEXTLEVEL\n1n\xe1\nc1k/k=k,1,2\n", "ba-nána"},
		{"\xff\xfe1\x00n\x00\xe1\x00\r\x00", "ba-nána"},
		{"ISO8859-1\r\n1ná\r\n", "ba-nána"}, // saved again by an editor, as UTF-8
		{"UTF-8\r1ná\r", "ba-nána"},
		{"UTF-8\nLEFTHYPHENMIN 3\n1ná\n", "banána"},
	} {
		var d diag.List
		if got := hyphenated(Read("a.dic", []byte(c[0]), &d), "banána"); got != c[1] || d.Errors() > 0 {
			t.Errorf("%q gives %s; %v", c[0], got, d.Sorted())
		}
	}
}

func TestWhatIsNoPatternFileIsRefusedAtItsLine(t *testing.T) {
	largest := "a1b\n%" + strings.Repeat(" ", MaxFile-5)
	if Read("a.tex", []byte(largest), &diag.List{}) == None {
		t.Error("a file at the limit is refused")
	}
	for _, c := range []struct {
		text, code string
		start      int32
	}{
		{"1na\n\\input other\n", "bad-value", 4},
		{"a1b\n<p>2\n", "bad-value", 4},
		{"a1b\n\xc11\xc2\n", "bad-value", 4},
		{"just some words", "bad-value", 0},
		{largest + " ", "limit", 0},
	} {
		var d diag.List
		if Read("a.tex", []byte(c.text), &d) != None || d.Errors() != 1 || d.Sorted()[0].Code != c.code || d.Sorted()[0].Pos.Start != c.start {
			t.Errorf("%.20q: %v", c.text, d.Sorted())
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("UTF-8\nLEFTHYPHENMIN 2\n.ba1 1n 3\n\\hyphenation{İs-tan-bul}", "İstanbul banana")
	f.Fuzz(func(t *testing.T, file, text string) {
		for _, at := range Read("a.dic", []byte(file), &diag.List{}).Breaks(text) {
			if at <= 0 || at >= len(text) || !utf8.RuneStart(text[at]) {
				t.Errorf("a break at %d", at)
			}
		}
	})
}
