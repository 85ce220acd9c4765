package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func ejectCommand() *cobra.Command {
	var bookName string
	c := &cobra.Command{
		Use:       "eject [TEMPLATE]",
		Short:     "Copy a built-in template, stylesheet or theme into a book, to change it",
		Long:      "Copy a built-in template, stylesheet or theme into a book, to change it. With no TEMPLATE, list them.",
		Example:   "  rulepress eject\n  rulepress eject custom.css --book mybook",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: generator.Templates(),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				fmt.Println(strings.Join(generator.Templates(), "\n"))
				return nil
			}
			if bookName == "" && !isBook(".") {
				return usageError("this folder has no book.toml, so name the book's folder with --book")
			}
			book, err := openBook(bookName)
			if err != nil {
				return err
			}
			copied, err := book.Eject(args[0])
			if err != nil {
				return err
			}
			fmt.Println(fromHere(copied))
			return nil
		},
	}
	c.Flags().StringVar(&bookName, "book", "", "copy it into the book in this `FOLDER`, not the current one")
	return c
}

// fromHere shortens a path that lies under the current folder.
func fromHere(path string) string {
	here, err := os.Getwd()
	if short, relErr := filepath.Rel(here, path); err == nil && relErr == nil && filepath.IsLocal(short) {
		return short
	}
	return path
}
