// Package generator is Rulepress as a Go library: open a book of rule tables and
// pages, check it, roll on it, and build its website and PDFs.
//
// An author's mistake is a [Diagnostic], with a place, a cause and a hint. A
// function that cannot go on because of one returns [Diagnostics] as its error;
// any other error is one of input and output.
package generator

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rulepress/rulepress/data"
	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// Version is this release of Rulepress.
const Version = "1.1.0"

// Format is the newest version of the book format that this release reads.
const Format = book.Format

// Book is a book that has been read, mistakes and all. It never changes, so goroutines may share it.
type Book struct {
	folder book.Folder
	// book is nil if book.toml or a base could not be read.
	book *book.Book
	// found holds the mistakes met in reading.
	found *diag.List
}

// Open reads the book in a folder, or else the built-in book of that name. It
// fails only if there is no such book: mistakes in one are in [Book.Diagnostics].
func Open(name string) (*Book, error) {
	folder, err := locate(name)
	if err != nil {
		return nil, err
	}
	return load(folder), nil
}

// OpenBuiltIn reads a built-in book, even where a folder has its name.
func OpenBuiltIn(name string) (*Book, error) {
	folder, ok := book.BuiltIn(data.Books, name)
	if !ok {
		return nil, problem(CodeNoBook, fmt.Sprintf("there is no built-in book called %q", name), diag.DidYouMean(name, BuiltIn()))
	}
	return load(folder), nil
}

// OpenFS reads a book from the root of a file system. Its base, if it has one,
// must be built in or lie in a folder of that file system.
func OpenFS(name string, files fs.FS) *Book { return load(book.InFS(name, files)) }

// OpenIn reads the book in one folder of a file system, such as "house" or
// "games/house". Its base may be any other folder there: base = "../core".
func OpenIn(files fs.FS, dir string) (*Book, error) {
	folder, ok := book.InFS(".", files).Relative(dir)
	if !ok {
		return nil, problem(CodeNoBook, fmt.Sprintf("there is no book in %q", dir), "a book is a folder that has a "+book.Manifest)
	}
	return load(folder), nil
}

// Draft returns the book with each error that spoils only one table, link or
// character taken as a warning. What it builds marks those places.
func (b *Book) Draft() *Book {
	draft := *b
	draft.found = &diag.List{Draft: true}
	draft.found.Merge(b.found)
	return &draft
}

// Reload reads the book's files again, as they are now. A draft gives a draft.
func (b *Book) Reload() *Book {
	if b.found.Draft {
		return load(b.folder).Draft()
	}
	return load(b.folder)
}

// newList returns a list for what later work finds, as strict as the book's own.
func (b *Book) newList() *diag.List { return &diag.List{Draft: b.found.Draft} }

func load(folder book.Folder) *Book {
	b := &Book{folder: folder, found: &diag.List{}}
	b.book = book.Load(folder, data.Books, b.found)
	return b
}

func locate(name string) (book.Folder, error) {
	if filepath.Base(name) == book.Manifest {
		name = filepath.Dir(name)
	}
	folder, err := book.OnDisk(name)
	if err == nil && folder.IsBook() {
		return folder, nil
	}
	if builtIn, ok := book.BuiltIn(data.Books, name); ok {
		return builtIn, nil
	} else if err != nil {
		return folder, err
	}
	switch info, err := os.Stat(name); {
	case err == nil && info.IsDir():
		return folder, problem(CodeNoBook, fmt.Sprintf("the folder %q is not a book: it has no %s", name, book.Manifest),
			`"rulepress init" starts a book, and "rulepress import" makes one from your notes`)
	case err == nil:
		return folder, problem(CodeNoBook, fmt.Sprintf("%q is a file, and a book is a folder", name),
			"name the folder that holds "+book.Manifest+`, or make a book of this file with "rulepress import"`)
	}
	return folder, problem(CodeNoBook, fmt.Sprintf("there is no folder or built-in book called %q", name), diag.DidYouMean(name, BuiltIn()))
}

// BuiltIn returns the names of the books that come with Rulepress.
func BuiltIn() []string { return book.BuiltInNames(data.Books) }

// Name returns the name of the book's folder.
func (b *Book) Name() string { return b.folder.Name }

// Title returns the book's title.
func (b *Book) Title() string {
	if b.book == nil {
		return b.Name()
	}
	return b.book.Title.Plain()
}

// Diagnostics returns the mistakes met in reading the book. [Book.Check] also finds those of layout.
func (b *Book) Diagnostics() Diagnostics { return diagnostics(b.found) }

// errorsIfAny returns the book's diagnostics as an error if any of them is one.
func (b *Book) errorsIfAny() error {
	if b.found.Errors() > 0 {
		return b.Diagnostics()
	}
	return nil
}
