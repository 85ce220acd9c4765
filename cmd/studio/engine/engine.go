//go:build js && wasm

package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"

	"github.com/rulepress/rulepress/generator"
)

// engine holds what lasts from one request to the next.
type engine struct {
	// shelf holds the open book and its bases, each in a folder of its name.
	shelf generator.Files
	// book is the one that was last read, while the shelf is as it was then.
	book *generator.Book
	// previews has one for each site that has been previewed.
	previews map[site]*generator.Preview
}

type site struct {
	book    string
	secrets bool
}

// request is what the page asks for.
type request struct {
	// Do is "start", "import", "read" or "build".
	Do string
	// Book is a folder on the shelf. An import may name one that is not there yet.
	Book string
	// From and Base are what to start from.
	From, Base string
	// Only, Pages and Secrets are those of a build.
	Only, Pages []string
	Secrets     bool
	// Preview builds a site that waits for no PDF, and Afresh lays its screens out again.
	Preview, Afresh bool

	sources  generator.Files
	progress func(done, total int)
}

func (e *engine) update(changed generator.Files, removed []string) {
	if len(changed)+len(removed) > 0 {
		e.book = nil
	}
	maps.Copy(e.shelf, changed)
	for _, name := range removed {
		delete(e.shelf, name)
	}
}

// do returns an answer to send as JSON, and the files that go with it.
func (e *engine) do(r request) (any, generator.Files, error) {
	switch r.Do {
	case "start":
		files, err := generator.InitFiles(generator.InitOptions{From: r.From, Base: r.Base})
		return struct{}{}, files, err
	case "import":
		return e.importFiles(r)
	case "read":
		return e.read(r.Book), nil, nil
	case "build":
		return e.build(r)
	}
	return nil, nil, fmt.Errorf("the engine cannot %q", r.Do)
}

func (e *engine) open(name string) *generator.Book {
	if e.book != nil && e.book.Name() == name {
		return e.book
	}
	book, err := generator.OpenIn(e.shelf.FS(), name)
	if err != nil {
		book = generator.OpenFS(name, generator.Files{}.FS()) // which reports that it has no book.toml
	}
	e.book = book
	return book
}

func (e *engine) read(name string) outline {
	book := e.open(name)
	return outline{Title: book.Title(), Problems: problems(book.Diagnostics()), Publications: book.Publications(), Contents: book.Contents()}
}

// build makes a draft, so that a small mistake does not take the preview away. For a sound book that is no different.
func (e *engine) build(r request) (any, generator.Files, error) {
	options := generator.BuildOptions{Only: r.Only, OnlyPages: r.Pages, Secrets: r.Secrets, Progress: r.progress}
	if key := (site{r.Book, r.Secrets}); r.Preview {
		if r.Afresh || e.previews[key] == nil {
			e.previews = map[site]*generator.Preview{key: {}}
		}
		options.Preview = e.previews[key]
	}
	files, report, err := e.open(r.Book).Draft().BuildFiles(context.Background(), options)
	if found, ok := errors.AsType[generator.Diagnostics](err); ok {
		return built{Outputs: []output{}, Problems: problems(found)}, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	answer := built{Outputs: []output{}, Problems: problems(report.Warnings)}
	for _, o := range report.Outputs {
		answer.Outputs = append(answer.Outputs, output{Path: o.Path, Pages: o.Pages, TypeSize: o.TypeSize})
	}
	return answer, files, nil
}

func (e *engine) importFiles(r request) (any, generator.Files, error) {
	var into fs.FS
	if e.shelf[r.Book+"/book.toml"] != nil {
		into, _ = fs.Sub(e.shelf.FS(), r.Book) // the name is valid, since a file has it
	}
	files, report, err := generator.ImportFiles(context.Background(), r.sources.FS(), into, r.Book, generator.ImportOptions{Progress: r.progress})
	if found, ok := errors.AsType[generator.Diagnostics](err); ok {
		return imported{Problems: problems(found)}, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	return importedOf(report), files, nil
}
