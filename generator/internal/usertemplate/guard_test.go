package usertemplate

import (
	"bytes"
	"fmt"
	"html/template"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

func run(text string) (string, []diag.Diagnostic) {
	var (
		guard Guard
		d     diag.List
		out   bytes.Buffer
	)
	file := diag.NewFile("templates/x.html", text)
	if !Shallow(file, &d) {
		return "", d.Sorted()
	}
	t, err := template.New("x.html").Funcs(guard.Funcs()).Parse(text)
	if err == nil {
		for _, each := range t.Templates() {
			Meter(each.Tree)
		}
		err = guard.Run(&out, t, "x.html", struct{ Names []string }{[]string{"<a>", "b"}})
	}
	if err != nil {
		Report(err, map[string]*diag.File{"x.html": file}, file.Line(1), &d)
	}
	return out.String(), d.Sorted()
}

func TestMeteringLeavesOutputAlone(t *testing.T) {
	got, problems := run(`{{define "n"}}{{.}}{{end}}<script>[{{range .Names}}{{template "n" .}},{{end}}]</script>` +
		`{{range $i, $n := .Names}}{{if $i}}{{break}}{{end}}{{printf "%02d %s" $i $n}}{{end}}`)
	if want := `<script>["\u003ca\u003e","b",]</script>00 &lt;a&gt;`; got != want || len(problems) > 0 {
		t.Errorf("got %q, %v; want %q", got, problems, want)
	}
}

func TestFaultsAreLocated(t *testing.T) {
	for text, want := range map[string]string{
		"\n{{range 9000000000}}{{end}}":                                      "2 limit this template takes more",
		"\n\n" + `{{define "a"}}{{template "a"}}{{end}}{{template "a"}}`:     "3 limit templates call each other",
		`{{$x := "ab"}}{{range 99}}{{$x = print $x $x}}{{end}}`:              "1 limit this template makes more text",
		`{{$x := "ab"}}{{range 99}}{{$x = printf "%[1]s%[1]s" $x}}{{end}}`:   "1 limit this template makes more text",
		`{{printf "%999999d" 1}}`:                                            "1 limit this width",
		"{{range 9999}}" + strings.Repeat("x", 9999) + "{{end}}":             "1 limit this template writes more",
		strings.Repeat("{{if 1}}\n", 200) + strings.Repeat("{{end}}\n", 200): "101 limit this template nests",
		"a\n{{.Nope}}":                       "2 template this template is faulty: there is no .Nope here",
		"a\n\n" + `{{readFile "book.toml"}}`: `3 template this template is faulty: function "readFile" not defined`,
		"<a href=":                           "1 template this template is faulty: it ends inside a tag",
	} {
		_, problems := run(text)
		if len(problems) != 1 {
			t.Errorf("%.40q gave %v", text, problems)
			continue
		}
		line, _ := problems[0].Pos.LineColumn()
		if got := fmt.Sprint(line, " ", problems[0].Code, " ", problems[0].Message); !strings.HasPrefix(got, want) {
			t.Errorf("%.40q gave %q, want %q", text, got, want)
		}
	}
}

func FuzzTemplate(f *testing.F) {
	f.Add(`{{define "a"}}<a href="{{.}}">{{printf "%3s" .}}</a>{{end}}{{range $i, $n := .Names}}{{if $i}}{{break}}{{else}}{{template "a" $n}}{{end}}{{end}}`)
	f.Add(`{{with $x := len (slice .Names 1)}}{{range 3}}{{print $x | html}}{{end}}{{end}}{{/* note */}}`)
	f.Fuzz(func(t *testing.T, text string) {
		_, said := run(text)
		for _, fault := range said {
			if !fault.Pos.Known() || fault.Message == "" {
				t.Errorf("%q gives %+v", text, fault)
			}
		}
	})
}
