package svg

import (
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

func TestReadsWhatDrawingProgramsWrite(t *testing.T) {
	const file = "\uFEFF" + `<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns "http://www.w3.org/2000/svg">]>
<svg xmlns="&ns;" xmlns:x="http://www.w3.org/1999/xlink" xmlns:e="editor"><e:notes/><a x:href="https://example.com" e:id="1"><text>é</text></a></svg>`
	var d diag.List
	root := Read("a.svg", []byte(file), &d)
	if root == nil {
		t.Fatal(d.Sorted())
	}
	notes, link := root.Children[0], root.Children[1]
	if root.Foreign || !notes.Foreign || len(link.Attributes) != 1 || link.Attributes["href"] == "" || link.Children[0].Children[0].Text != "é" {
		t.Errorf("%+v, %+v", notes, link)
	}
}

func TestRefusesAtTheLine(t *testing.T) {
	for inside, want := range map[string]string{
		`<script>x</script>`:                        "script",
		`<g onload="x"/>`:                           "script",
		`<a href="java&#10;script:x"/>`:             "script",
		`<set attributeName="href" to="x"/>`:        "script",
		`<use href="data:image/svg+xml,x"/>`:        "script",
		`<foreignObject><iframe/></foreignObject>`:  "script",
		`<image href="../other.png"/>`:              "another file",
		`<use href="https://example.com/a.svg#b"/>`: "another file",
		`<?xml-stylesheet href="a.css"?>`:           "another file",
		`<!DOCTYPE a [<!ENTITY b SYSTEM "c">]>`:     "DOCTYPE",
		`<!DOCTYPE a [<!ENTITY b "&c;&c;">]>`:       "DOCTYPE",
		`<g>`:                                       "damaged",
		`<!DOCTYPE a [<!ENTITY b "` + strings.Repeat("x", 5000) + `">]>` + strings.Repeat("&b;", 5000): "at most",
	} {
		var d diag.List
		root := Read("a.svg", []byte("<svg>\n"+inside+"</svg>"), &d)
		if found := d.Sorted(); root != nil || len(found) != 1 || !strings.Contains(found[0].Message, want) || found[0].Pos.Start < 6 {
			t.Errorf("%.40s: want %q at line 2: %.200v", inside, want, found)
		}
	}
	for _, file := range []string{"", "<html/>"} {
		if d := new(diag.List); Read("a.svg", []byte(file), d) != nil || d.Errors() != 1 {
			t.Errorf("%.20q is read", file)
		}
	}
}

const opening = `<svg xmlns="` + namespace + `">`

func TestEachLimitHoldsExactly(t *testing.T) {
	const closing = "</svg>"
	for limit, inside := range map[int]func(n int) string{
		MaxDepth:    func(n int) string { return strings.Repeat("<g>", n-1) + strings.Repeat("</g>", n-1) },
		MaxElements: func(n int) string { return strings.Repeat("<g/>", n-1) },
		MaxFile:     func(n int) string { return strings.Repeat(" ", n-len(opening+closing)) },
	} {
		for over := range 2 {
			var d diag.List
			root := Read("a.svg", []byte(opening+inside(limit+over)+closing), &d)
			if said := d.Sorted(); len(said) != over || (root == nil) != (over == 1) || over == 1 && said[0].Code != "limit" {
				t.Errorf("%d gives %.200v", limit+over, said)
			}
		}
	}
}

func TestAFileIsReadInTheEncodingThatItNames(t *testing.T) {
	var d diag.List
	root := Read("a.svg", []byte(`<?xml version="1.0" encoding="windows-1251"?>`+opening+"<text>\xcb\xe5\xf1</text></svg>"), &d)
	if got := root.Children[0].Children[0].Text; got != "Лес" || len(d.Sorted()) > 0 {
		t.Errorf("got %q, with %v", got, d.Sorted())
	}
}

func TestWarnsOfWhatABrowserWillNotShow(t *testing.T) {
	for file, want := range map[string]string{
		"<svg>":                             "does not say",
		"\n<?xml version='1.0'?>" + opening: "blank space",
		opening + "<text>caf\xe9</text>":    "not UTF-8",
	} {
		var d diag.List
		if root := Read("a.svg", []byte(file+"</svg>"), &d); root == nil || len(d.Sorted()) != 1 || !strings.Contains(d.Sorted()[0].Message, want) {
			t.Errorf("%q gives %v", file, d.Sorted())
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY b "c">]><svg xmlns:x="y"><a x:href="#a"><text>&b;<![CDATA[d]]></text></a><image href="data:image/png,"/></svg>`)
	f.Fuzz(func(t *testing.T, file string) {
		var d diag.List
		root := Read("a.svg", []byte(file), &d)
		if (root == nil) != (d.Errors() == 1) {
			t.Fatalf("read as %v, with the messages %v", root, d.Sorted())
		}
		if root != nil && (root.Name != "svg" || root.Pos.Raw() != "<") {
			t.Errorf("the outermost element is %q, at %q", root.Name, root.Pos.Raw())
		}
	})
}
