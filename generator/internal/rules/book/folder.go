package book

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/rulepress/rulepress/generator/internal/charset"
	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/grid"
)

// The limits on a book's files.
const (
	// MaxTextSize is the most bytes in a TOML, Markdown or template file.
	MaxTextSize = 16 << 20
	// MaxFileSize is the most bytes in any other file, such as a picture or a font.
	MaxFileSize = 64 << 20
	// MaxFiles is how many files and folders a book may hold.
	MaxFiles = 100_000
)

// Manifest is the file that makes a folder a book.
const Manifest = "book.toml"

// Folder is where a book's files are.
type Folder struct {
	Name string
	FS   fs.FS
	// Dir is the folder on disk, or "" for a book that is built in or in memory.
	Dir string

	// shelf is the caller's file system that holds the folder, if one does, and place is its path there.
	shelf fs.FS
	place string
}

// InFS returns the folder at the root of a file system.
func InFS(name string, files fs.FS) Folder {
	return Folder{Name: name, FS: files, shelf: files, place: "."}
}

// Relative returns the book at a slash-separated path from the folder, if there is one.
func (f Folder) Relative(name string) (Folder, bool) {
	switch {
	case f.Dir != "":
		dir := filepath.FromSlash(name)
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(f.Dir, dir)
		}
		other, err := OnDisk(dir)
		return other, err == nil && other.IsBook()
	case f.shelf != nil && !path.IsAbs(name):
		place := path.Join(f.place, name)
		files, err := fs.Sub(f.shelf, place)
		other := Folder{Name: path.Base(place), FS: files, shelf: f.shelf, place: place}
		return other, err == nil && other.IsBook()
	}
	return Folder{}, false
}

// Same reports whether two folders of one chain of bases are the same.
func (f Folder) Same(other Folder) bool {
	switch {
	case f.Dir != "" && other.Dir != "":
		a, errA := os.Stat(f.Dir)
		b, errB := os.Stat(other.Dir)
		return errA == nil && errB == nil && os.SameFile(a, b)
	case f.shelf != nil || other.shelf != nil:
		return f.place == other.place
	}
	return f.Dir == other.Dir && f.Name == other.Name
}

// OnDisk returns the folder at dir. Nothing outside it can be read through it, by path or by link.
func OnDisk(dir string) (Folder, error) {
	dir, err := filepath.Abs(dir)
	return Folder{Name: filepath.Base(dir), FS: rooted(dir), Dir: dir}, err
}

// rooted is a folder that links cannot lead out of. It holds nothing open.
type rooted string

var errNotAFile = errors.New("it is not an ordinary file")

func (r rooted) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(r))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return openRoot{root}.Open(name)
}

// openRoot is a rooted folder that is held open.
type openRoot struct{ *os.Root }

func (root openRoot) Open(name string) (fs.File, error) {
	local, err := filepath.Localize(name)
	if err != nil {
		return nil, fs.ErrInvalid
	}
	file, err := root.OpenFile(local, os.O_RDONLY|noWait, 0)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// layer is one folder of a book: its own, or a base's.
type layer struct {
	Folder
	// depth is 0 for the book itself; prefix starts the names of its files in messages.
	depth  int
	prefix string
}

// held returns the layer with its folder held open until release is called, which is quicker for many files.
func (l *layer) held() (held *layer, release func()) {
	if dir, onDisk := l.FS.(rooted); onDisk {
		if root, err := os.OpenRoot(string(dir)); err == nil {
			open := *l
			open.FS = openRoot{root}
			return &open, func() { _ = root.Close() }
		}
	}
	return l, func() {}
}

var errTooLarge = errors.New("too large")

func (l *layer) read(name string, most int64) ([]byte, error) {
	file, err := l.FS.Open(name)
	if errors.Is(err, fs.ErrNotExist) && norm.NFD.String(name) != name {
		file, err = l.FS.Open(norm.NFD.String(name)) // as a Mac may have saved it
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotAFile
	case info.Size() > most:
		return nil, fmt.Errorf("%w: such a file may have %d MB at most", errTooLarge, most>>20)
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

// file returns a file of the layer that positions can point into.
func (l *layer) file(name, text string) *diag.File {
	file := diag.NewFile(l.prefix+name, text)
	file.Layer = l.depth
	return file
}

// text reads a text file in any ordinary encoding, or returns nil after saying why it cannot.
func (l *layer) text(name string, d *diag.List) *diag.File {
	data, err := l.read(name, MaxTextSize)
	if err != nil {
		unreadable(name, err, l.file(name, "").At(0, 0), d)
		return nil
	}
	text, encoding := charset.Decode(data)
	file := l.file(name, text)
	grid.WarnOfEncoding(file, encoding, d)
	return file
}

func unreadable(name string, err error, pos diag.Pos, d *diag.List) *diag.Diagnostic {
	var detail *fs.PathError
	if errors.As(err, &detail) {
		err = detail.Err
	}
	switch {
	case errors.Is(err, errTooLarge):
		return d.Errorf(pos, "limit", "%s is %v", name, err)
	case errors.Is(err, fs.ErrNotExist):
		return d.Errorf(pos, "missing-file", "the book has no file %q", name)
	case !fs.ValidPath(name) || strings.Contains(err.Error(), "escapes"):
		return d.Errorf(pos, "outside-book", "%q leads outside the book's folder", name).Hintf("copy the file into the book")
	}
	return d.Errorf(pos, "bad-file", "cannot read %q: %v", name, err)
}

// IsContent reports whether a file or folder, by its path in a book, can hold pages and tables.
func IsContent(name string, dir bool) bool {
	base := path.Base(name)
	if dir && (name == "templates" || name == "output" || name == "fonts") {
		return false
	}
	return base[0] != '.' && base[0] != '_' && !strings.EqualFold(base, "README.md")
}

// contents lists the layer's TOML and Markdown files, by name. A folder inside
// that has a book.toml of its own is another book.
func (l *layer) contents(d *diag.List) (toml, markdown []string) {
	count := 0
	_ = fs.WalkDir(l.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if count++; count > MaxFiles {
			d.Errorf(l.file(Manifest, "").At(0, 0), "limit", "a book may hold %d files at most", MaxFiles)
			return fs.SkipAll
		}
		switch extension := strings.ToLower(path.Ext(name)); {
		case err != nil:
			unreadable(name, err, l.file(name, "").At(0, 0), d)
		case name == "." || name == Manifest:
		case entry.IsDir():
			if _, err := fs.Stat(l.FS, name+"/"+Manifest); err == nil || !IsContent(name, true) {
				return fs.SkipDir
			}
		case !IsContent(name, false):
		case extension == ".toml":
			toml = append(toml, name)
		case extension == ".md":
			markdown = append(markdown, name)
		case strings.HasSuffix(name, ".toml.txt"), strings.HasSuffix(name, ".md.txt"):
			d.Warnf(l.file(name, "").At(0, 0), "ignored-file", "this file is not read, because its name ends in .txt").
				Hintf("rename it %q", strings.TrimSuffix(path.Base(name), ".txt"))
		case slices.Contains([]string{".markdown", ".mdown", ".mkd", ".mdx"}, extension):
			d.Warnf(l.file(name, "").At(0, 0), "ignored-file", "this file is not read, because a page's name ends in .md").
				Hintf("rename it %q", strings.TrimSuffix(path.Base(name), path.Ext(name))+".md")
		case entry.Type()&fs.ModeSymlink != 0 && extension == "" && IsContent(name, true):
			d.Warnf(l.file(name, "").At(0, 0), "ignored-file", "this is a link, and a book does not follow links to folders").
				Hintf("move the files into the book, or start the link's name with _ to leave it out")
		}
		return nil
	})
	slices.SortFunc(toml, ident.Compare)
	slices.SortFunc(markdown, comparePages)
	return toml, markdown
}

// ReadFile returns a file by its path in the book, or else in the nearest base
// that has it. If it cannot, it reports why at pos.
func (b *Book) ReadFile(name string, pos diag.Pos, d *diag.List) ([]byte, bool) {
	data, _, err := b.find(name, MaxFileSize)
	if err != nil {
		found := unreadable(name, err, pos, d)
		if entries, err := fs.ReadDir(b.layers[0].FS, path.Dir(name)); err == nil && found.Hint == "" {
			var names []string
			for _, entry := range entries {
				names = append(names, entry.Name())
			}
			if near := diag.Nearest(path.Base(name), names); near != "" {
				found.Hintf("did you mean %q?", near)
			}
		}
	}
	return data, err == nil
}

func (b *Book) find(name string, most int64) (data []byte, in *layer, err error) {
	if name = path.Clean(name); !fs.ValidPath(name) {
		return nil, nil, fs.ErrInvalid
	}
	for _, in = range b.layers {
		if data, err = in.read(name, most); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return data, in, err
}

// Template returns the book's own templates/NAME, or the nearest base's. It is
// nil if there is none, or after reporting that it cannot be read.
func (b *Book) Template(name string, d *diag.List) *diag.File {
	name = "templates/" + name
	if _, in, err := b.find(name, MaxTextSize); in != nil && !errors.Is(err, fs.ErrNotExist) {
		return in.text(name, d)
	}
	return nil
}

// Templates lists the files under templates/ in the book and its bases, by their names within it.
func (b *Book) Templates() []string {
	var names []string
	for _, l := range b.layers {
		// A book need have no such folder, and an unreadable file is reported when it is used.
		_ = fs.WalkDir(l.FS, "templates", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && path.Base(name)[0] != '.' {
				names = append(names, strings.TrimPrefix(name, "templates/"))
			}
			return nil
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Folders returns the book's own folder, then its base's, and so on. A position's
// File.Layer is its index here.
func (b *Book) Folders() []Folder {
	folders := make([]Folder, len(b.layers))
	for i, l := range b.layers {
		folders[i] = l.Folder
	}
	return folders
}

// Resolve returns the path in the book of a file named at pos, starting from the folder of the file that names it.
func (b *Book) Resolve(name string, pos diag.Pos) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if strings.HasPrefix(name, "/") || !pos.Known() {
		return path.Clean(strings.TrimLeft(name, "/"))
	}
	return path.Join(path.Dir(strings.TrimPrefix(pos.Name(), b.layers[pos.File.Layer].prefix)), name)
}
