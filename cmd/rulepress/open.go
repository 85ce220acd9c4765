package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rulepress/rulepress/generator"
)

func isBook(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "book.toml"))
	return err == nil
}

// openBook opens the book named by the first argument, or else the current folder.
func openBook(args ...string) (*generator.Book, error) {
	switch {
	case len(args) > 0 && args[0] != "":
		return generator.Open(args[0])
	case isBook("."):
		return generator.Open(".")
	}
	return nil, usageError("this folder has no book.toml, so name a book: a folder, or one of " + strings.Join(generator.BuiltIn(), ", "))
}

// eachBook does some work on each book named, or else on the current folder, or
// else on every built-in book. Mistakes in one book do not keep it from the next.
func eachBook(names []string, work func(*generator.Book) error) error {
	open := generator.Open
	if len(names) == 0 && isBook(".") {
		names = []string{"."}
	} else if len(names) == 0 {
		names, open = generator.BuiltIn(), generator.OpenBuiltIn
		fmt.Fprintf(os.Stderr, "There is no book.toml here, so taking every built-in book: %s.\n", strings.Join(names, ", "))
	}
	var failure error
	for _, name := range names {
		book, err := open(name)
		if err == nil {
			err = work(book)
		}
		if found, ok := errors.AsType[generator.Diagnostics](err); ok && !isUsage(found) {
			if printDiagnostics(found); book != nil {
				printTally(book.Name(), found)
			}
			err = errReported
		}
		if err != nil && !errors.Is(err, errReported) {
			return err
		} else if err != nil {
			failure = err
		}
	}
	return failure
}
