package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

const usualPort = 4646

func serveCommand() *cobra.Command {
	var port int
	var secrets, draft bool
	c := &cobra.Command{
		Use:     "serve [BOOK]",
		Short:   "Preview a book's website and PDFs, and reload them on each save",
		Example: "  rulepress serve mybook\n  rulepress serve mybook --port 8080",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			if port < 0 || port > 65535 {
				return usageError("--port must be from 0 to 65535")
			}
			book, err := openBook(args...)
			if err != nil {
				return err
			}
			if draft {
				book = book.Draft()
			}
			listening := false
			report := func(found generator.Diagnostics) {
				printDiagnostics(found)
				printTally(book.Name(), found)
			}
			options := generator.ServeOptions{Port: port, Secrets: secrets, Built: report, Printed: report, Listening: func(address string) {
				listening = true
				fmt.Println(address)
				fmt.Fprintln(os.Stderr, "Open that address in a browser. Press Ctrl+C to stop.")
			}}
			switch err = book.Serve(c.Context(), options); {
			case listening:
				return err
			case c.Flags().Changed("port"):
				return errors.Join(err, errors.New("  hint: choose another with --port, or leave --port out"))
			}
			options.Port = 0
			return book.Serve(c.Context(), options)
		},
	}
	c.Flags().IntVar(&port, "port", usualPort, "listen on port `N`; if left out and taken, or if 0, any that is free")
	c.Flags().BoolVar(&secrets, "secrets", false, "show the referee's site, with its secrets")
	c.Flags().BoolVar(&draft, "draft", false, "show the book despite errors that are confined to one table, link or character")
	return c
}
