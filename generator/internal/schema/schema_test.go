package schema

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/BurntSushi/toml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/rulepress/rulepress/data"
	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/templates"
)

// loaderKeys asks the loader which keys it takes where a text has "?", by giving it one that it does not.
func loaderKeys(t *testing.T, text string) []string {
	t.Helper()
	const table = "[table.t]\ncolumns = ['A']\nrows = [['a']]\n"
	files := fstest.MapFS{"base/book.toml": {Data: []byte(table)}, "book/book.toml": {Data: []byte(strings.Replace(text, "?", "zzzzzz = 1", 1))}}
	var d diag.List
	folder, _ := book.BuiltIn(files, "book")
	book.Load(folder, files, &d)
	for _, found := range d.Sorted() {
		if known, ok := strings.CutPrefix(found.Hint, "its keys are "); ok && found.Pos.Raw() == "zzzzzz" {
			return strings.Split(known, ", ")
		}
	}
	t.Fatalf("the loader names no keys for %q: %v", text, d.Sorted())
	return nil
}

func TestSchemaHasTheLoadersKeys(t *testing.T) {
	const base, generator = "book.base = 'base'\n", "[generator]\nid = 'g'\n"
	const step = generator + "[[step]]\nset = 'x'\nto = '1'\n"
	top := func(key string) node { return file()["properties"].(keys)[key] }
	for _, c := range []struct {
		schema node
		probes []string
	}{
		{file(), []string{"?"}},
		{top("change"), []string{base + "[change]\n?"}},
		{top("replace"), []string{base + "[replace]\n?"}},
		{top("remove"), []string{base + "[remove]\n?"}},
		{section(generatorKeys, keys{"step": nil, "sheet": nil, "test": nil}), []string{generator + "?"}},
		{section(inputKeys), []string{generator + "inputs.a = { default = 1, ? }"}},
		{section(checklistKeys), []string{"screen.s.show = [{ checklist = 'a', ? }]"}},
		{section(writeInKeys), []string{"screen.s.show = [{ box = 'a', ? }]"}},
		{section(pictureKeys), []string{"screen.s.show = [{ image = 'a', ? }]"}},
		{section(choiceKeys), []string{"screen.s.show = [{ table = 'a', ? }]"}},
		{section(boxRowKeys), []string{step + "[[sheet.box]]\nrows = [{ row = ['a'], ? }]"}},
		{definitions()["book"], []string{"[book]\n?"}},
		{definitions()["table"], []string{"[table.t]\n?"}},
		{definitions()["screen"], []string{base + "[screen.s]\n?"}},
		{definitions()["pack"], []string{step + "[pack.p]\n?"}},
		{definitions()["booklet"], []string{"[booklet.b]\n?"}},
		{definitions()["cards"], []string{base + "[cards.c]\nfrom = 't'\n?"}},
		{section(formulaKeys), []string{"[formula.f]\nis = '1'\n?"}},
		{section(stepKeys), []string{step + "?", base + generator + "[[step]]\npick = 'x'\nfrom = 't'\n?", generator + "[[step]]\nrequire = 'true'\n?"}},
		{definitions()["sheet"], []string{step + "[sheet]\n?"}},
		{section(boxRowKeys, boxKeys), []string{step + "[[sheet.box]]\nlines = 1\n?"}},
		{definitions()["test"], []string{step + "[[test]]\nname = 'a'\nexpect = ['true']\n?", "[[test]]\nname = 'a'\nexpect = ['true']\n?"}},
	} {
		var want []string
		for _, probe := range c.probes {
			want = append(want, loaderKeys(t, probe)...)
		}
		if c.probes[0] == generator+"?" {
			want = append(want, "secret") // the book reads this one before the generator's own reader
		}
		slices.Sort(want)
		if got := slices.Sorted(maps.Keys(c.schema["properties"].(keys))); !slices.Equal(got, slices.Compact(want)) {
			t.Errorf("%q\nschema %v\nloader %v", c.probes[0], got, want)
		}
	}
}

func TestRealBooksMatchTheSchema(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(JSON()))
	compiler := jsonschema.NewCompiler()
	if err == nil {
		err = compiler.AddResource(FileName, document)
	}
	if err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile(FileName)
	validate := func(text string) error {
		var decoded map[string]any
		if _, err := toml.Decode(text, &decoded); err != nil {
			return err
		}
		return schema.Validate(asJSON(decoded))
	}
	starter, _ := fs.Sub(templates.Files, "starter")
	checked := 0
	for _, books := range []fs.FS{data.Books, starter} {
		_ = fs.WalkDir(books, ".", func(name string, _ fs.DirEntry, _ error) error {
			if text, _ := fs.ReadFile(books, name); path.Ext(name) == ".toml" && !strings.Contains(name, "templates/") {
				checked++
				if err := validate(string(text)); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
			return nil
		})
	}
	if checked < 20 {
		t.Errorf("only %d files were checked", checked)
	}
	for _, wrong := range []string{"tabel.a = {}", "table.a.roll = 6", "screen.a.panels = 'four'", "[[step]]\nsett = 'a'"} {
		if validate(wrong) == nil {
			t.Errorf("%q passes", wrong)
		}
	}
}

// asJSON turns the TOML library's lists of tables into plain lists.
func asJSON(value any) any {
	var items []any
	switch v := value.(type) {
	case map[string]any:
		for key := range v {
			v[key] = asJSON(v[key])
		}
		return v
	case []map[string]any:
		for _, item := range v {
			items = append(items, asJSON(item))
		}
	case []any:
		for _, item := range v {
			items = append(items, asJSON(item))
		}
	default:
		return value
	}
	return items
}

func TestEveryBuiltInThemeIsSuggested(t *testing.T) {
	files, _ := fs.Glob(templates.Files, "themes/*.toml")
	if len(files) == 0 {
		t.Fatal("no theme was found")
	}
	for _, file := range files {
		if name := strings.TrimSuffix(path.Base(file), ".toml"); !bytes.Contains(JSON(), []byte(`"`+name+`"`)) {
			t.Errorf("an editor does not offer the theme %q", name)
		}
	}
}
