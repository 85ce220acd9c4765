package site

import (
	"bytes"
	"compress/gzip"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

func TestABookReplacesAndAddsTemplates(t *testing.T) {
	made := build(t, files{
		"a.md":                          "# Fish & chips\n\n![](table:t)",
		"t.toml":                        "[table.t]\ncolumns = ['A']\nrows = [['x']]",
		"templates/site/page.html":      `<title>{{.Title}}</title>{{template "logo.html" .}}{{range .Menu}}[{{.Title}}]{{end}}{{.Body}}`,
		"templates/site/logo.html":      `<img src="{{.Root}}assets/logo.svg">`,
		"templates/site/logo.svg":       "<svg/>",
		"templates/site/table.html":     `<div {{.Attributes}}>Table {{.ID}}</div>`,
		"templates/site/css/custom.css": "h1 { color: teal }",
		"templates/site/js/more.js":     "console.log(siteRoot);",
	})
	made.wantWhole(t)
	made.want(t, "a.html", `<title>Fish &amp; chips</title><img src="assets/logo.svg">[Fish &amp; chips]`, ">Table t</div>")
	made.want(t, "assets/site.css", "color: teal", "@font-face")
	made.want(t, "assets/site.js", "console.log(siteRoot);\n})();")
}

func TestABooksScriptMayUseANameThatOursHaveSinceTaken(t *testing.T) {
	const script = "function say(text) { alert(text); }"
	build(t, files{"templates/site/js/mine.js": script}).want(t, "assets/site.js", "{\n"+script+"\n}\n})();")
}

func FuzzStylesheet(f *testing.F) {
	f.Add("@import 'a.css'; /* url(x) */ a { background: url( \"../logo.png?v=1#top\" ), url(%zz) }")
	f.Fuzz(func(t *testing.T, sheet string) {
		s := site{d: &diag.List{}, look: &look{extra: []string{"css/a.css", "logo.png"}}}
		got := s.relinked(diag.NewFile("custom.css", sheet))
		if got != sheet && !cssAddress.MatchString(cssComment.ReplaceAllString(sheet, " ")) {
			t.Errorf("%q has no address, and became %q", sheet, got)
		}
	})
}

func TestEjectedTemplatesChangeNothing(t *testing.T) {
	source := shelf(3, 2)
	source["plain.toml"] = "[table.a]\ncolumns = ['A']\nrows = [['x']]\n[table.b]\nroll = 'd2'\ncolumns = ['Roll', 'B']\nrows = [['1-2', 'x']]"
	want := build(t, source)
	for _, name := range builtInNames() {
		source["templates/site/"+name] = string(builtIn(folder + name))
	}
	if !reflect.DeepEqual(build(t, source), want) {
		t.Error("the site changed")
	}
}

func TestFaultyTemplates(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"site/page.html", "\n{{.Titel}}", "templates/site/page.html:2 error template: this template is faulty: there is no .Titel here; docs/"},
		{"site/page.html", "\n\n{{if}}", "templates/site/page.html:3 error template"},
		{"site/page.html", "{{range 9000000000}}{{end}}", "templates/site/page.html:1 error limit"},
		{"site/links.html", `{{template "links.html" .}}`, "templates/site/links.html:1 error limit"},
		{"site/page.html", `{{template "../../book.toml"}}`, "templates/site/page.html:1 error template"},
		{"site/pgae.html", "", `templates/site/pgae.html:1 warning ignored-file: this file replaces no template of the website; did you mean "page.html"?`},
		{"custom.css", "", "templates/custom.css:1 warning ignored-file: this file replaces no template of the website; move it to templates/site/css/custom.css"},
		{"site/site.js", "", "book.toml:1 error template: templates/site/site.js would take the place"},
	} {
		_, got := try(t, load(t, files{"a.md": "# A", "templates/" + c.name: c.text}.fs()), Options{})
		if !strings.HasPrefix(got, c.want) || strings.Contains(got, "\n") {
			t.Errorf("%s holding %q:\n got %s\nwant %s", c.name, c.text, got, c.want)
		}
	}
}

func TestTemplatesCannotComeFromOutsideTheBook(t *testing.T) {
	for _, name := range []string{"page.html", "css/custom.css", "logo.png"} {
		top := t.TempDir()
		files{"secret": "SECRET", "b/book.toml": "[book]\ntitle = 'B'", "b/templates/site/css/.keep": ""}.save(t, top)
		if err := os.Symlink(filepath.Join(top, "secret"), filepath.Join(top, "b", "templates", "site", name)); err != nil {
			t.Skipf("cannot make links here: %v", err)
		}
		folder, _ := book.OnDisk(filepath.Join(top, "b"))
		made, problems := try(t, load(t, folder.FS), Options{})
		if !strings.Contains(problems, "error outside-book") {
			t.Errorf("%s gave %q", name, problems)
		}
		for file, text := range made {
			if strings.Contains(text, "SECRET") {
				t.Errorf("%s leaks into %s", name, file)
			}
		}
	}
}

func (f files) save(t *testing.T, top string) {
	t.Helper()
	for name, text := range f {
		if err := os.MkdirAll(filepath.Join(top, path.Dir(name)), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(top, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTemplateDataIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/templates.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, view := range []any{pageView{}, bookView{}, tableView{}, notesView{}, entryView{}, groupView{}, cardView{}, generatorView{}, sheetView{}, boxView{}, link{}} {
		for field := range reflect.TypeOf(view).Fields() {
			if !strings.Contains(string(manual), "."+field.Name+"`") && field.Name != "Book" && !field.Anonymous {
				t.Errorf("docs/templates.md does not mention %T.%s", view, field.Name)
			}
		}
	}
}

func TestAddressesInABooksStylesheet(t *testing.T) {
	source := files{
		"templates/site/css/custom.css":               "/* url(../none.png) */ a { background: url(../logo.png), url('logo.png'), url(data:,x) }",
		"templates/site/logo.png":                     "PNG",
		"templates/fonts/RobotoCondensed-Regular.ttf": "MINE",
	}
	made := build(t, source)
	made.want(t, "assets/site.css", "url(logo.png), url('logo.png'), url(data:,x)")
	made.want(t, "assets/fonts/RobotoCondensed-Regular.ttf", "MINE")

	source["templates/site/css/custom.css"] = "@import '../dark/all.css';\na { color: teal }"
	source["templates/site/dark/all.css"] = "b { color: red }"
	made = build(t, source)
	made.want(t, "assets/site.css", "@import \"site.1.css\";\n@import \"site.2.css\";")
	if sheet := made["assets/site.2.css"]; !strings.HasPrefix(sheet, "@import 'dark/all.css';") || made["assets/dark/all.css"] == "" {
		t.Errorf("the book's sheet has become %q", sheet)
	}

	source["templates/site/css/custom.css"] = "\na { background: url(../lgoo.png) }"
	if _, got := try(t, load(t, source.fs()), Options{}); !strings.HasPrefix(got, "templates/site/css/custom.css:2 warning template") {
		t.Errorf("got %s", got)
	}
}

func TestScriptAndStyleStayUnder60KB(t *testing.T) {
	made, size := build(t, files{}), 0
	for _, name := range []string{"assets/site.js", "assets/site.css"} {
		var packed bytes.Buffer
		zipper := gzip.NewWriter(&packed)
		if _, err := zipper.Write([]byte(made[name])); err != nil || zipper.Close() != nil {
			t.Fatal(err)
		}
		size += packed.Len()
	}
	if t.Logf("%d bytes", size); size > 60_000 {
		t.Errorf("they take %d bytes compressed", size)
	}
}
