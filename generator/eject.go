package generator

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/publish"
	"github.com/rulepress/rulepress/templates"
)

// Templates returns the name of each built-in file that a book can replace from
// its own templates folder, such as "site/page.html".
func Templates() []string {
	var names []string
	for _, folder := range []string{"site", "print", "themes"} {
		// Embedded files can always be read.
		_ = fs.WalkDir(templates.Files, folder, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				names = append(names, name)
			}
			return nil
		})
	}
	return names
}

// Eject copies one of [Templates] into the book, where it takes the built-in one's
// place, and returns the copy's path. The end of a name will do if only one ends
// so: "page.html". It never replaces a file.
func (b *Book) Eject(template string) (string, error) {
	name, err := findTemplate(template)
	if err != nil {
		return "", err
	}
	if b.folder.Dir == "" {
		return "", problem(CodeNoBook, fmt.Sprintf("%s is not a folder on disk, so it cannot be changed", b.Name()),
			fmt.Sprintf(`"rulepress init mybook --base %s" starts a book of your own on top of it`, b.Name()))
	}
	copied := filepath.Join(b.folder.Dir, "templates", filepath.FromSlash(name))
	if _, err := os.Lstat(copied); err == nil {
		return "", problem(CodeExists, fmt.Sprintf("the book already has templates/%s", name), "edit that file, or remove it to start again from the built-in one")
	}
	data, err := templates.Files.ReadFile(name)
	if err != nil {
		return "", err
	}
	if err := publish.Create(b.folder.Dir, map[string][]byte{"templates/" + name: data}); err != nil {
		return "", err
	}
	return copied, nil
}

func findTemplate(typed string) (string, error) {
	names, end := Templates(), "/"+path.Clean(strings.ReplaceAll(typed, `\`, "/"))
	matches := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		name = "/templates/" + name
		return !strings.HasSuffix(name, end) && !strings.HasSuffix(strings.TrimSuffix(name, path.Ext(name)), end)
	})
	switch len(matches) {
	case 1:
		return matches[0], nil
	case 0:
		for _, name := range names {
			names = append(names, path.Base(name))
		}
		hint := `"rulepress eject" lists them`
		if near := diag.Nearest(typed, names); near != "" {
			hint = fmt.Sprintf("did you mean %q?", near)
		}
		return "", problem(CodeUnknownTemplate, fmt.Sprintf("there is no template called %q", typed), hint)
	}
	return "", problem(CodeUnknownTemplate, fmt.Sprintf("more than one template is called %q", typed), "choose from "+diag.Join(matches, "and"))
}
