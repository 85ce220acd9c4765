package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

// finding is a diagnostic with the name of its book, since one run may check several.
type finding struct {
	generator.Diagnostic
	Book string `json:"book"`
}

func checkCommand() *cobra.Command {
	var asJSON, strict bool
	c := &cobra.Command{
		Use:   "check [BOOK...]",
		Short: "Report every mistake that a build would, and write nothing",
		RunE: func(c *cobra.Command, args []string) error {
			findings := []finding{}
			err := eachBook(args, func(book *generator.Book) error {
				found, err := book.Check(c.Context())
				if err != nil {
					return err
				}
				for _, d := range found {
					findings = append(findings, finding{d, book.Name()})
				}
				if !asJSON {
					printDiagnostics(found)
					printTally(book.Name(), found)
				}
				if found.HasErrors() || strict && len(found) > 0 {
					return errReported
				}
				return nil
			})
			// An empty list means "clean", so none is written for a book that could not be found.
			if asJSON && (err == nil || len(findings) > 0) {
				err = errors.Join(err, printJSON(os.Stdout, findings))
			}
			return err
		},
	}
	c.Flags().BoolVar(&asJSON, "json", false, "print the mistakes as JSON")
	c.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	return c
}
