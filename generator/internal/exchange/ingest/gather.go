package ingest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/exchange/carry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/rules/grid"
)

const (
	// MaxFileSize is the most bytes that one imported file may have.
	MaxFileSize = grid.MaxFileSize
	// MaxTotalSize is the most bytes of text that one import may read, and again of pictures.
	MaxTotalSize = 256 << 20
	// MaxFiles is the most files that one import may read.
	MaxFiles = 20_000
)

// Input is one file to import.
type Input struct {
	// Name is shown in messages; Path leads to the file within its Folder.
	Name, Path string
	// Chapter is the folder of the book that its page goes into.
	Chapter string
	Data    []byte
	// Found says that the file was not asked for by name, so the import can go on without it.
	Found bool
	// Folder is nil for standard input.
	Folder *Folder
}

// Folder is where an input's pictures may come from.
type Folder struct {
	FS fs.FS
	// Name is the folder's own, if all of it is imported.
	Name string
	// Pictures holds each picture's path by its name in lower case.
	Pictures map[string]string
}

// confined returns a folder that neither a path nor a link leads out of.
func confined(dir string) fs.FS {
	folder, _ := book.OnDisk(dir) // without a working folder, reading it fails in turn
	return folder.FS
}

// readLimited returns all that r holds, or else one byte more than MaxFileSize.
func readLimited(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, MaxFileSize+1)) }

func readFile(folder fs.FS, name string) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return readLimited(file)
}

type gatherer struct {
	inputs []Input
	size   int
	book   fs.FileInfo
	seen   map[string]bool
	d      *diag.List
}

// Gather reads the files and folders named; "-" is stdin. The folder into is
// passed over, should it lie inside one of them.
func Gather(paths []string, stdin io.Reader, into string, d *diag.List) ([]Input, error) {
	g := gatherer{d: d, seen: map[string]bool{}}
	g.book, _ = os.Stat(into)
	folders := map[string]*Folder{}
	for _, name := range paths {
		if name == "-" && stdin != nil {
			data, err := readLimited(stdin)
			if err != nil {
				return nil, fmt.Errorf("reading standard input: %w", err)
			}
			g.add(Input{Name: "standard input", Path: "pasted", Data: data})
			continue
		}
		info, err := os.Stat(name)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("there is no file or folder called %q", name)
		} else if err != nil {
			return nil, err
		}
		if info.IsDir() {
			if g.book != nil && os.SameFile(info, g.book) {
				return nil, fmt.Errorf("%q is the folder being imported; name a new folder for the book", into)
			}
			g.walkDisk(name, len(paths) > 1)
			continue
		}
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		data, err := readLimited(file)
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		dir := filepath.Dir(name)
		if folders[dir] == nil {
			folders[dir] = &Folder{FS: confined(dir)}
		}
		g.add(Input{Name: filepath.ToSlash(filepath.Clean(name)), Path: filepath.Base(name), Data: data, Folder: folders[dir]})
	}
	return g.inputs, nil
}

func (g *gatherer) add(input Input) {
	if g.seen[input.Name] || g.d.Errors() > 0 {
		return
	}
	g.seen[input.Name] = true
	g.inputs, g.size = append(g.inputs, input), g.size+len(input.Data)
	if len(g.inputs) > MaxFiles || g.size > MaxTotalSize {
		g.d.Errorf(startOf(input.Name), "limit", "one import may read %d files and %d MB at most", MaxFiles, MaxTotalSize>>20).
			Hintf("import a few folders at a time")
	}
}

func startOf(name string) diag.Pos { return diag.NewFile(name, "").At(0, 0) }

// GatherFS reads all the files of a folder.
func GatherFS(files fs.FS, d *diag.List) []Input {
	g := gatherer{d: d, seen: map[string]bool{}}
	g.walk(&Folder{FS: files}, ".", "", func(string) bool { return false })
	return g.inputs
}

func (g *gatherer) walkDisk(dir string, asChapter bool) {
	folder, chapter := &Folder{FS: confined(dir)}, ""
	if whole, err := filepath.Abs(dir); err == nil {
		folder.Name = filepath.Base(whole)
	}
	if asChapter {
		chapter = folder.Name
	}
	g.walk(folder, filepath.ToSlash(dir), chapter, func(name string) bool {
		info, err := os.Stat(filepath.Join(dir, name))
		return err == nil && g.book != nil && os.SameFile(info, g.book)
	})
}

// machinery names the folders that hold a program's own files, and no text of the game.
var machinery = []string{"node_modules", "__MACOSX", "Thumbs.db", "_site", "_layouts", "_includes", "_sass"}

// walk reads a folder that messages call dir. isBook tells the folder that is imported into.
func (g *gatherer) walk(folder *Folder, dir, chapter string, isBook func(name string) bool) {
	folder.Pictures = map[string]string{}
	shown := func(name string) string { return path.Join(dir, name) }
	var names []string
	_ = fs.WalkDir(folder.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			g.d.Warnf(startOf(shown(name)), "unused", "this cannot be read, so it is left out: %v", cause(err))
			return nil
		}
		base := entry.Name()
		hidden := name != "." && (base[0] == '.' || strings.HasPrefix(base, "~$") || slices.Contains(machinery, base))
		if entry.IsDir() {
			if hidden || isBook(name) {
				return fs.SkipDir
			}
			if name != "." && isBookOrSite(folder.FS, name) {
				g.d.Warnf(startOf(shown(name)), "unused", "this folder is a book, or was built from one, so it is left out")
				return fs.SkipDir
			}
		} else if inline.IsPicture(base) && folder.Pictures[strings.ToLower(base)] == "" {
			folder.Pictures[strings.ToLower(base)] = name
		} else if !hidden && !inline.IsPicture(base) {
			names = append(names, name)
		}
		return nil
	})
	slices.SortFunc(names, ident.Compare)
	for _, name := range names {
		if g.d.Errors() > 0 {
			return
		}
		if _, known := formats[ending(name)]; !known && (folder.Name != "" || ending(name) != "") {
			g.d.Warnf(startOf(shown(name)), "unused", "this kind of file cannot be imported, so it is left out").Hintf("%s", adviceFor(name))
		} else if data, err := readFile(folder.FS, name); err != nil {
			g.d.Warnf(startOf(shown(name)), "unused", "this cannot be read, so it is left out: %v", cause(err))
		} else {
			g.add(Input{Name: shown(name), Path: name, Chapter: chapter, Data: data, Found: true, Folder: folder})
		}
	}
}

// isBookOrSite reports whether a folder holds a book, or a site that was built from one.
func isBookOrSite(folder fs.FS, dir string) bool {
	has := func(name string) bool {
		_, err := fs.Stat(folder, path.Join(dir, name))
		return err == nil
	}
	return has(book.Manifest) || has(".rulepress-files") && has("site")
}

func cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// readCarried returns the keys that an export left in a folder, if it did.
func readCarried(folder fs.FS, dir string) map[string]carry.Keys {
	var carried map[string]carry.Keys
	if data, err := readFile(folder, path.Join(dir, carry.File)); err != nil || json.Unmarshal(data, &carried) != nil {
		return nil
	}
	return carried
}
