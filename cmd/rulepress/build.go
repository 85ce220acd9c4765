package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func buildCommand() *cobra.Command {
	var dir string
	var draft bool
	var options generator.BuildOptions
	c := &cobra.Command{
		Use:     "build [BOOK...]",
		Short:   "Check a book, then write its website and PDFs",
		Example: "  rulepress build mybook\n  rulepress build mybook --only screen --paper a4",
		RunE: func(c *cobra.Command, args []string) error {
			built := map[string]bool{}
			return eachBook(args, func(book *generator.Book) error {
				if built[book.Name()] {
					return usageError(fmt.Sprintf("two of these books are called %q, and would be written to one folder", book.Name()))
				}
				built[book.Name()] = true
				if draft {
					book = book.Draft()
				}
				bar := newProgress(book.Name())
				options.Progress = bar.show
				report, err := book.Build(c.Context(), dir, options)
				if bar.clear(); err != nil {
					return err
				}
				if printDiagnostics(report.Warnings); len(report.Warnings) > 0 {
					printTally(book.Name(), report.Warnings)
				}
				if len(report.Outputs) == 0 {
					fmt.Fprintf(os.Stderr, "%s has no %s to build\n", book.Name(), strings.Join(options.Only, " or "))
				}
				for _, output := range report.Outputs {
					printOutput(output)
					if options.Secrets && output.Kind == generator.KindSite {
						fmt.Fprintln(os.Stderr, "That site shows the book's secrets. Build again without --secrets before you publish it.")
					}
				}
				return nil
			})
		},
	}
	c.Flags().StringVarP(&dir, "output", "o", "output", "write each book in a folder inside `DIR`")
	c.Flags().StringSliceVar(&options.Only, "only", nil, "build one `KIND` (site, screen, pack, booklet, cards, changes) or one publication, such as screen-referee")
	c.Flags().StringVar(&options.Paper, "paper", "", "lay out for this `PAPER` instead, such as a4 or letter")
	c.Flags().BoolVar(&draft, "draft", false, "build despite errors that spoil only one table, link or character, and mark them")
	c.Flags().BoolVar(&options.Secrets, "secrets", false, "build the site for the referee's own device, with its secrets")
	addForce(c, &options.Force)
	return c
}
