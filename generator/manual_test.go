package generator_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulepress/rulepress/generator"
	"github.com/rulepress/rulepress/templates"
)

// The examples on a page of the manual make one book, which must build after each is added.
//
//   - A fence of toml, markdown or csv is a file. A word after the language names it: ```toml templates/themes/mine.toml
//   - One with [book] is book.toml, and one that starts with a step, sheet, test or entry goes on the end of the last.
//   - One that defines a thing again takes the place of the example that did so before.
//   - <!-- examples build on NAME --> makes the book house rules over a built-in one, from there on.
//   - A fence marked "wrong" shows a mistake: it must give an error, and is then left out.
//   - Pictures and fonts that the examples name are made up.
var (
	exampleFence = regexp.MustCompile("(?ms)^<!-- examples build on (\\S+) -->$|^(?:```(toml|markdown|csv)([^\n]*)\n(.*?)^```|````(markdown)([^\n]*)\n(.*?)^````)$")
	continuation = regexp.MustCompile(`\A(?:\s*#.*\n)*\s*\[\[?(?:step|sheet|test|table\.\w+\.entry)\b`)
	definition   = regexp.MustCompile(`(?m)^\[(?:table|formula|screen|pack|booklet|cards)\.\w+\]|^id *= *"\w+"`)
	assetName    = regexp.MustCompile(`[\w/-]+\.(?:png|jpg|svg|ttf|otf)\b`)
)

type exampleBook struct {
	files      fstest.MapFS
	base, last string
}

func (b *exampleBook) add(language, name, text string, number int) {
	switch {
	case name != "":
	case language != "toml":
		name = fmt.Sprintf("example-%d.%s", number, strings.Replace(language, "markdown", "md", 1))
	case strings.Contains(text, "[book]"):
		name = "book.toml"
	case continuation.MatchString(text) && b.last != "":
		name, text = b.last, string(b.files[b.last].Data)+text
	default:
		name = fmt.Sprintf("example-%d.toml", number)
	}
	for _, defined := range definition.FindAllString(text, -1) {
		maps.DeleteFunc(b.files, func(other string, file *fstest.MapFile) bool {
			return path.Ext(other) == ".toml" && other != "book.toml" && bytes.Contains(file.Data, []byte(defined))
		})
	}
	b.files[name] = &fstest.MapFile{Data: []byte(text)}
	if language == "toml" && !strings.HasPrefix(name, "templates/") {
		b.last = name
	}
	for _, asset := range assetName.FindAllString(text, -1) {
		b.files[asset] = &fstest.MapFile{Data: madeUp(asset)}
	}
}

func madeUp(name string) []byte {
	var out bytes.Buffer
	picture := image.NewGray(image.Rect(0, 0, 1350, 1750))
	switch path.Ext(name) {
	case ".png":
		_ = png.Encode(&out, picture)
	case ".jpg":
		_ = jpeg.Encode(&out, picture, nil)
	case ".svg":
		return []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>`)
	default:
		font, _ := templates.Files.ReadFile("fonts/SourceSerif4-Regular.ttf")
		return font
	}
	return out.Bytes()
}

// check returns the book's errors. House rules are only read, since laying out their base each time is slow.
func (b *exampleBook) check(t *testing.T) error {
	files := maps.Clone(b.files)
	manifest := string(files["book.toml"].Data)
	if b.base != "" && !strings.Contains(manifest, "base") {
		manifest = strings.Replace(manifest, "[book]", fmt.Sprintf("[book]\nbase = %q", b.base), 1)
	}
	files["book.toml"] = &fstest.MapFile{Data: []byte(manifest)}
	book := generator.OpenFS("example", files)
	found := book.Diagnostics()
	if !strings.Contains(manifest, "base") {
		found, _ = book.Check(t.Context())
	}
	if found.HasErrors() {
		return found
	}
	return nil
}

var codeSpan = regexp.MustCompile("(?s)```.*?```|``.*?``|`.*?`")

// manual returns the text of each page, by its path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	pages, _ := filepath.Glob("../docs/*.md")
	texts := map[string]string{}
	for _, page := range append(pages, "../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.ToSlash(page)] = string(text)
	}
	return texts
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^:#)]*)(?:#([^)]*))?\)`)
	heading := regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation := regexp.MustCompile(`[^\w -]`)
	pages, anchors := manual(t), map[string]bool{}
	for page, text := range pages {
		for _, m := range heading.FindAllStringSubmatch(codeSpan.ReplaceAllString(text, ""), -1) {
			anchors[page+"#"+strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-")] = true
		}
	}
	for page, text := range pages {
		for _, m := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(text, ""), -1) {
			target := page
			if m[1] != "" {
				target = path.Join(path.Dir(page), m[1])
			}
			if _, err := os.Stat(target); err != nil || m[2] != "" && !anchors[target+"#"+m[2]] {
				t.Errorf("%s: %s leads nowhere", page, m[0])
			}
		}
	}
}

func TestTheManualNamesEveryKey(t *testing.T) {
	word := regexp.MustCompile(`\w+`)
	named := map[string]bool{}
	for _, text := range manual(t) {
		for _, name := range word.FindAllString(strings.Join(codeSpan.FindAllString(text, -1), " "), -1) {
			named[name] = true
		}
	}
	var visit func(node any)
	visit = func(node any) {
		switch node := node.(type) {
		case []any:
			for _, item := range node {
				visit(item)
			}
		case map[string]any:
			keys, _ := node["properties"].(map[string]any)
			for key := range keys {
				if !named[key] {
					t.Errorf("no page names the key %s", key)
				}
			}
			for _, value := range node {
				visit(value)
			}
		}
	}
	var schema any
	if err := json.Unmarshal(generator.Schema(), &schema); err != nil {
		t.Fatal(err)
	}
	visit(schema)
}

func TestEveryExampleInTheManualBuilds(t *testing.T) {
	for page, text := range manual(t) {
		if path.Base(page) == "cookbook.md" {
			continue // the command has a test that follows it step by step
		}
		t.Run(path.Base(page), func(t *testing.T) {
			t.Parallel()
			book := exampleBook{files: fstest.MapFS{"book.toml": {Data: []byte("[book]\n")}}}
			for n, m := range exampleFence.FindAllStringSubmatch(text, -1) {
				if m[1] != "" {
					book.base = m[1]
					continue
				}
				language, name, example := m[2]+m[5], strings.TrimSpace(m[3]+m[6]), m[4]+m[7]
				if name == "wrong" {
					mistaken := exampleBook{maps.Clone(book.files), book.base, book.last}
					if mistaken.add(language, "", example, n); mistaken.check(t) == nil {
						t.Errorf("this is marked wrong, and builds:\n%s", example)
					}
					continue
				}
				if book.add(language, name, example, n); book.check(t) != nil {
					t.Fatalf("%s\n%v", example, book.check(t))
				}
			}
		})
	}
}
