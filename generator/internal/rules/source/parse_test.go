package source

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/rulepress/rulepress/generator/internal/charset"
	"github.com/rulepress/rulepress/generator/internal/diag"
)

// agree holds a tree against the library: each value's place, read on its own, must be that value.
func agree(t *testing.T, v *Value, want any) {
	t.Helper()
	switch want := reflect.ValueOf(want); v.Kind {
	case Table:
		for _, key := range want.MapKeys() {
			agree(t, v.Get(norm.NFC.String(key.String())), want.MapIndex(key).Interface())
		}
	case Array:
		if len(v.Items) != want.Len() {
			t.Fatalf("%s has %d items", v.Pos.Raw(), len(v.Items))
		}
		for i := range want.Len() {
			agree(t, v.Items[i], want.Index(i).Interface())
		}
	case String, Integer, Float, Bool:
		if text, ok := want.Interface().(string); ok && v.Text != norm.NFC.String(text) || want.CanInt() && v.Number != float64(want.Int()) {
			t.Fatalf("%s was read as %q, %v", v.Pos.Raw(), v.Text, v.Number)
		}
		var alone map[string]any
		if _, err := toml.Decode("k = "+v.Pos.Raw(), &alone); err != nil || alone["k"] != want.Interface() {
			t.Fatalf("%q stands where %v should, in:\n%s", v.Pos.Raw(), want, v.Pos.File.Text)
		}
	}
}

func documents() *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(t, "") }
		count := func() int { return rapid.IntRange(0, 3).Draw(t, "") }
		keys := 0
		key := func() string {
			keys++
			return fmt.Sprintf(pick("k%d", `"a.b]%d"`, "'=#%d'", `"\u00e9%d"`, "x%d . y"), keys)
		}
		var value func(depth int) string
		value = func(depth int) string {
			var items []string
			switch kind := count(); {
			case kind == 0 && depth < 3:
				for range count() {
					items = append(items, value(depth+1)+pick(",", ", # ] \"\n", " ,\n\n"))
				}
				return "[" + strings.Join(items, " ") + "]"
			case kind == 1 && depth < 3:
				for range count() {
					items = append(items, key()+"="+value(depth+1))
				}
				return "{" + strings.Join(items, ", ") + "}"
			}
			return pick("+2", "1_000", "-0.5e3", "0xff", "true", `""`, `"a\"#]\\"`, `'\'`, `"竜, ="`, "\"\"\"a\n\"\\\"\"\"\"\"", "'''\n[t]\n''''")
		}
		var text strings.Builder
		for range 1 + count() {
			for range count() {
				text.WriteString(key() + pick("=", " =\t") + value(0) + pick("\n", " # '\n\n"))
			}
			text.WriteString(pick("["+key()+"]\n", "[[list]]\n", "[ a . "+key()+" ] # x\n", "[[list]]\n[list.inner]\n"))
		}
		return text.String()
	})
}

func TestScannerAgreesWithTheLibrary(t *testing.T) {
	for seed := range 1000 {
		text := documents().Example(seed)
		var want map[string]any
		if _, err := toml.Decode(text, &want); err != nil {
			t.Fatalf("%v in:\n%s", err, text)
		}
		var d diag.List
		root := Parse(diag.NewFile("t.toml", text), &d)
		for _, found := range d.Sorted() {
			t.Fatalf("%s at %q in:\n%s", found.Message, found.Pos.Raw(), text)
		}
		agree(t, root, want)
	}
}

func TestManyKeysKeepTheirOrder(t *testing.T) {
	var text strings.Builder
	for n := range 100 {
		fmt.Fprintf(&text, "[table.t%d]\n", 99-n)
	}
	var d diag.List
	if keys := Parse(diag.NewFile("t.toml", text.String()), &d).Get("table").Keys(); len(keys) != 100 || keys[0] != "t99" || keys[99] != "t0" {
		t.Errorf("got %v", keys)
	}
	if Parse(diag.NewFile("t.toml", text.String()+"[table.t7]"), &d) != nil || d.Sorted()[0].Code != "duplicate" {
		t.Errorf("a repeated section gave %v", d.Sorted())
	}
}

func TestAPlainLookingFileIsStillJudgedByTheLibrary(t *testing.T) {
	for _, text := range []string{"a = 1 # \x01\n", "a = \"\x01\"\n", "\"a\x01\" = 1\n", `a = "\q"`, "a = 9223372036854775808"} {
		var d diag.List
		if Parse(diag.NewFile("t.toml", text), &d) != nil || d.Errors() != 1 {
			t.Errorf("%q gave %v", text, d.Sorted())
		}
	}
}

func TestEveryShortFileOfPlainLinesIsJudgedAsTheLibraryWould(t *testing.T) {
	lines := []string{"[a]", "[a.b]", "[a.b.c]", "[[a]]", "[[a.b]]", "[[a.b.c]]", "a = 1", "b = 'x'", "b = []", "c = [[1]]"}
	var try func(text string, more int)
	try = func(text string, more int) {
		var want map[string]any
		_, err := toml.Decode(text, &want)
		if root := Parse(diag.NewFile("t.toml", text), &diag.List{}); root != nil && err != nil {
			t.Fatalf("the library says %v of:\n%s", err, text)
		} else if root != nil {
			agree(t, root, want)
		}
		for i := 0; more > 0 && err == nil && i < len(lines); i++ {
			try(text+lines[i]+"\n", more-1)
		}
	}
	try("", 4)
}

func FuzzParse(f *testing.F) {
	for seed := range 10 {
		f.Add(documents().Example(seed))
	}
	f.Add("a = [1-3, “x”, 01]\nb = [[1] [2]]\n")
	f.Add("k = 1\n[a.b]\nc = 'x'\n[a]\nd = [1, [\"y\"]]\n[[a.e]]\n[a.e.f]\n[[a.e]] # z\n")
	f.Add("a = {b = true, c = [{d = 1},], }\ne = \"\"\"\nx\"\n\"\"\"\"\nf = '''y'''''\n")
	f.Fuzz(func(t *testing.T, text string) {
		var d diag.List
		root := Parse(diag.NewFile("t.toml", strings.ToValidUTF8(text, "")), &d)
		var want map[string]any
		if root == nil && d.Errors() == 0 {
			t.Fatal("refused in silence")
		} else if d.Errors() == 0 {
			s := scanner{file: root.Pos.File, text: root.Pos.File.Text, d: &d}
			s.document()
			if _, err := toml.Decode(s.mended(), &want); err != nil {
				t.Fatalf("accepted what the library refuses: %v", err)
			}
			// The library refuses the pasted spaces that we allow.
			if _, err := toml.Decode(root.Pos.File.Text, &want); err == nil {
				agree(t, root, want)
			}
		}
	})
}

func FuzzFrontMatter(f *testing.F) {
	f.Add("name: Imp\nac: 7\nstats:\n  hd: 1.5\n  name: [a, 'é', true, ~]\ntext: |\n  Bites.")
	f.Add("a: &x {b: !!int 0x1F}\nc: *x\n? [d]\n: - e")
	f.Fuzz(func(t *testing.T, header string) {
		var d diag.List
		text, _ := charset.Decode([]byte("---\n" + header + "\n---\n"))
		for _, entry := range FrontMatter(diag.NewFile("imp.md", text), &d).Entries {
			if !entry.Pos.Known() || !entry.Value.Pos.Known() || len(entry.Value.Pos.Raw()) > len(text) {
				t.Errorf("%q has no place", entry.Key)
			}
		}
		for _, said := range d.Sorted() {
			if line, _ := said.Pos.LineColumn(); line < 1 {
				t.Errorf("%q has no line", said.Message)
			}
		}
	})
}
