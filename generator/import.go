package generator

import (
	"context"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/print/font"
	"github.com/rulepress/rulepress/generator/internal/publish"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// ImportOptions says what to import.
type ImportOptions struct {
	// Paths are files and folders. The path "-" stands for Stdin.
	Paths []string
	Stdin io.Reader
	// NoEntries leaves monsters, spells and items as prose, and not as entries.
	NoEntries bool
	// Progress, if set, is told how many of the files have been read. Calls do not overlap.
	Progress func(done, total int)
}

// Imported tells what an import found.
type Imported struct {
	Files []ImportedFile
	// FilesRead counts the files that anything was taken from.
	FilesRead int
	// Guesses tell of what was guessed of the book as a whole: its title, language, dice and order.
	Guesses []string
	// Warnings tell of what could not be used, and of characters that need a font.
	Warnings Diagnostics
}

// ImportedFile tells what became of one file. Entries, which may come from
// many, have one of their own, named for the file or folder that holds them all.
type ImportedFile struct {
	Name string
	// Written holds the paths, in the book, of its page and its tables.
	Written []string
	Tables  []ImportedTable
	// EntryOf is the id of the table that the whole file became an entry of, if it did.
	EntryOf string
	// Remarks tell of what was guessed or left out in the file as a whole.
	Remarks []string
}

// ImportedTable is one table that an import found.
type ImportedTable struct {
	ID, Title string
	// Role is the table's dice, or else "weights", "lookup", "chances", "entries" or "list".
	Role string
	// Line is where it starts in its file.
	Line, Rows int
	// Guesses tell of each thing about it that the file did not state.
	Guesses []string
}

// Import makes a book in dir of the tables and prose in other files, or adds
// them to the book that is there. It never replaces a file or takes an id that
// is in use, and it writes nothing if it fails. A fault in a table is imported
// as it stands, for [Book.Check] to report.
func Import(ctx context.Context, dir string, o ImportOptions) (*Imported, error) {
	folder, err := book.OnDisk(dir)
	if err != nil {
		return nil, err
	}
	var found diag.List
	inputs, err := ingest.Gather(o.Paths, o.Stdin, dir, &found)
	if err != nil {
		return nil, err
	}
	files, result, err := importInputs(ctx, inputs, folder, dir, o, &found)
	if err != nil {
		return nil, err
	}
	if err := publish.Create(dir, files); err != nil {
		return nil, err
	}
	return result, nil
}

// ImportFiles is [Import] in memory. It reads every file of sources, and returns
// the files to add to the book into, which is nil for a new one. name is that of
// the book's folder. A file with no ending is told by its text. The options'
// Paths and Stdin are not used.
func ImportFiles(ctx context.Context, sources, into fs.FS, name string, o ImportOptions) (Files, *Imported, error) {
	if into == nil {
		into = Files{}.FS()
	}
	var found diag.List
	inputs := ingest.GatherFS(sources, &found)
	return importInputs(ctx, inputs, book.Folder{Name: name, FS: into}, name, o, &found)
}

func importInputs(ctx context.Context, inputs []ingest.Input, into book.Folder, dir string, o ImportOptions, found *diag.List) (Files, *Imported, error) {
	target, hasFonts, err := importTarget(into)
	if err != nil {
		return nil, nil, err
	}
	made := ingest.Import(ctx, inputs, target, ingest.Options{NoEntries: o.NoEntries, Progress: o.Progress}, found)
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	if found.Errors() > 0 {
		return nil, nil, diagnostics(found)
	}
	if !hasFonts {
		warnOfMissingGlyphs(dir, made.Files, found)
	}
	result := &Imported{FilesRead: made.Read, Guesses: made.Guesses, Warnings: diagnostics(found)}
	for _, report := range made.Reports {
		file := ImportedFile{Name: report.Name, Written: report.Written, EntryOf: report.EntryOf, Remarks: report.Remarks}
		for _, t := range report.Tables {
			line, _ := t.Pos.LineColumn()
			file.Tables = append(file.Tables, ImportedTable{t.ID, t.Title, t.Role, line, t.Rows, t.Guesses})
		}
		result.Files = append(result.Files, file)
	}
	return made.Files, result, nil
}

// importTarget returns the files and ids that a folder already has, and whether it has fonts of its own.
func importTarget(folder book.Folder) (ingest.Target, bool, error) {
	target := ingest.Target{Name: folder.Name, Tables: map[string]bool{}}
	// Names that differ only in case or punctuation are one page, and on some systems one file.
	key := func(name string) string {
		parts := strings.Split(name, "/")
		for i, part := range parts {
			parts[i] = ident.From(part)
		}
		return strings.Join(parts, "/")
	}
	names := map[string]bool{}
	_ = fs.WalkDir(folder.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && name != "." && entry.IsDir() && !book.IsContent(name, true) {
			return fs.SkipDir
		}
		names[key(name)] = true
		return nil // a folder that is not there yet has no files
	})
	target.Exists = func(name string) bool { return names[key(name)] }
	if !folder.IsBook() {
		return target, false, nil
	}
	existing := load(folder)
	if existing.book == nil || existing.book.Tables.Partial {
		return target, false, append(existing.Diagnostics(),
			problem(CodeBadFile, "nothing is imported, since the ids that the book already uses cannot all be read", "mend the book first")...)
	}
	target.Language, target.Dice = existing.book.Language, existing.book.Dice
	for _, id := range existing.book.Tables.IDs() {
		target.Tables[id] = true
	}
	for _, page := range existing.book.Pages {
		names[key(page.ID+".md")] = true // a base's page, which one of the same name would replace
	}
	return target, len(existing.book.Fonts) > 0, nil
}

// warnOfMissingGlyphs says how to print the characters that the built-in fonts lack.
func warnOfMissingGlyphs(dir string, files map[string][]byte, d *diag.List) {
	seen := map[rune]bool{}
	var lacking []rune
	for name, data := range files {
		if ending := path.Ext(name); ending != ".toml" && ending != ".md" {
			continue
		}
		for _, r := range string(data) {
			if r <= unicode.MaxLatin1 || seen[r] || unicode.In(r, unicode.Cf, unicode.Z, unicode.Variation_Selector) {
				continue
			}
			if seen[r] = true; !font.BuiltinHas(r) {
				lacking = append(lacking, r)
			}
		}
	}
	if len(lacking) == 0 {
		return
	}
	slices.Sort(lacking)
	examples := lacking[len(lacking)/2:]
	d.Warnf(diag.Pos{}, CodeMissingGlyph, "the built-in fonts lack some of this text, such as %q: the site shows it, but printing needs a font", string(examples[:min(len(examples), 3)])).
		Hintf(`put a font that has it in %s, and add fonts = ["fonts/NAME.ttf"] under [book] in book.toml`, path.Join(dir, "fonts"))
}
