package generator

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/charset"
	"github.com/rulepress/rulepress/generator/internal/publish"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/schema"
	"github.com/rulepress/rulepress/templates"
)

// InitOptions says what a new book starts from. With neither field set it is the starter book.
type InitOptions struct {
	// From is a book to copy, and Base a book to write house rules over. Each is a folder or a built-in name.
	From, Base string
	// Workflow adds a GitHub workflow that publishes the book's site at each push.
	// With nothing else set, it may be added to a book that is there already.
	Workflow bool
}

// Init makes a new book in dir, with the [Schema] beside it. It never replaces a file.
func Init(dir string, o InitOptions) error {
	target, err := book.OnDisk(dir)
	if err != nil {
		return err
	}
	files := Files{}
	switch {
	case !target.IsBook():
		files, err = newBook(target, o)
	case o == InitOptions{Workflow: true}:
		addWorkflow(files)
	default:
		err = problem(CodeExists, fmt.Sprintf("the folder %q is a book already", dir), "name a new folder")
	}
	if err != nil {
		return err
	}
	err = publish.Create(dir, files)
	if blocked, ok := errors.AsType[*publish.InTheWay](err); ok {
		return problem(CodeExists, blocked.Path+" already exists", "nothing was changed: move it, or name a new folder")
	}
	return err
}

// InitFiles returns the files that [Init] would write in a new folder inside the current one.
func InitFiles(o InitOptions) (Files, error) {
	here, _ := book.OnDisk("book") // only the path to a base on disk needs this, and it fails where there is no disk
	return newBook(here, o)
}

func newBook(target book.Folder, o InitOptions) (files Files, err error) {
	switch {
	case o.From != "" && o.Base != "":
		err = problem(CodeUsage, "a new book is a copy of another or house rules over it, not both", "")
	case o.From != "":
		files, err = copyOfBook(o.From, target)
	case o.Base != "":
		files, err = houseRules(o.Base, target)
	default:
		starter, _ := fs.Sub(templates.Files, "starter") // the name is valid
		files, err = readAll(starter)
	}
	if err != nil {
		return nil, err
	}
	if o.Workflow {
		addWorkflow(files)
	}
	files[schema.FileName] = schema.JSON()
	for name, text := range files {
		if path.Ext(name) == ".toml" && !strings.HasPrefix(name, "templates/") && !bytes.Contains(text, []byte("#:schema")) && isPlainUTF8(text) {
			files[name] = append(fmt.Appendf(nil, "#:schema ./%s%s\n", strings.Repeat("../", strings.Count(name, "/")), schema.FileName), text...)
		}
	}
	return files, nil
}

//go:embed workflow.yml
var workflow string

// repository is the OWNER/NAME on GitHub that released this program. Only a release sets it, as it links.
var repository string

func addWorkflow(files Files) {
	blanks := strings.NewReplacer("$REPOSITORY", repository, "$VERSION", Version)
	files[".github/workflows/publish.yml"] = []byte(blanks.Replace(workflow))
}

// isPlainUTF8 reports whether a line can be put before a text: it is UTF-8, with no byte order mark.
func isPlainUTF8(text []byte) bool {
	_, encoding := charset.Decode(text)
	return encoding == charset.UTF8 && !bytes.HasPrefix(text, []byte("\ufeff"))
}

// Schema returns a JSON Schema of a book's TOML files, which gives editors completion.
func Schema() []byte { return schema.JSON() }

// readAll returns a book's files, without its output and what is hidden.
func readAll(folder fs.FS) (Files, error) {
	files := Files{}
	return files, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch leftOut := name == "output" || name != "." && path.Base(name)[0] == '.'; {
		case err != nil:
		case leftOut && entry.IsDir():
			return fs.SkipDir
		case !leftOut && (entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink):
			files[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
}

// nameFrom returns how a book in one folder names another as its base.
func nameFrom(from, base book.Folder) string {
	if base.Dir == "" {
		return base.Name
	}
	name, err := filepath.Rel(from.Dir, base.Dir)
	if err != nil {
		name = base.Dir // on another drive
	} else if filepath.IsLocal(name) {
		name = "." + string(os.PathSeparator) + name
	}
	return filepath.ToSlash(name)
}

var baseKey = regexp.MustCompile(`(?m)^(\s*(?:book\.)?base\s*=\s*)("[^"\n]*"|'[^'\n]*')`)

func copyOfBook(name string, target book.Folder) (Files, error) {
	b, err := Open(name)
	if err != nil {
		return nil, err
	}
	if b.book == nil {
		return nil, b.Diagnostics()
	}
	files, err := readAll(b.folder.FS)
	// A path to a base starts from the book's folder, so the copy needs another.
	if folders := b.book.Folders(); err == nil && len(folders) > 1 && folders[1].Dir != "" {
		files[book.Manifest] = baseKey.ReplaceAllFunc(files[book.Manifest], func(line []byte) []byte {
			return fmt.Appendf(nil, "%s%q", baseKey.FindSubmatch(line)[1], nameFrom(target, folders[1]))
		})
	}
	return files, err
}

func houseRules(name string, target book.Folder) (Files, error) {
	base, err := Open(name)
	if err != nil {
		return nil, err
	}
	if err := base.errorsIfAny(); err != nil {
		return nil, err
	}
	example, row := "some_table", `["First cell", "The rest"]`
	for _, t := range base.book.Shown() {
		if typed := t.Rows[0].Pos.Raw(); len(typed) < 70 && !strings.Contains(typed, "\n") && path.Ext(t.Rows[0].Pos.Name()) == ".toml" {
			example, row = t.ID, strings.Join(strings.Fields(typed), " ")
			break
		}
	}
	blanks := strings.NewReplacer("$TITLE", strconv.Quote("House Rules for "+base.Title()), "$BASE", strconv.Quote(nameFrom(target, base.folder)), "$TABLE", example, "$ROW", row)
	folder, _ := fs.Sub(templates.Files, "house") // the name is valid
	files, err := readAll(folder)
	for name, text := range files {
		files[name] = []byte(blanks.Replace(string(text)))
	}
	return files, err
}
