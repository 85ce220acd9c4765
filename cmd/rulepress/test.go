package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func testCommand() *cobra.Command {
	var options generator.TestOptions
	c := &cobra.Command{
		Use:   "test [BOOK...]",
		Short: "Run the tests that a book holds",
		RunE: func(c *cobra.Command, args []string) error {
			return eachBook(args, func(book *generator.Book) error {
				results, err := book.Test(c.Context(), options)
				if err != nil {
					return err
				}
				printDiagnostics(book.Diagnostics())
				return printTests(book.Name(), results)
			})
		},
	}
	c.Flags().BoolVar(&options.Update, "update", false, "write the snapshots of seeded fixtures instead of comparing them")
	addForce(c, &options.Force)
	return c
}

func printTests(book string, results []generator.TestResult) error {
	failed, skipped := 0, 0
	for _, result := range results {
		switch {
		case result.Skipped != "":
			skipped++
			fmt.Printf("skipped %q: %s\n", result.Name, result.Skipped)
		case len(result.Failures) > 0:
			failed++
			printDiagnostics(result.Failures)
		case result.Updated != "":
			fmt.Printf("wrote %s\n", result.Updated)
		}
	}
	line := count(len(results)-failed-skipped, "test") + " passed"
	if len(results) == 0 {
		line = "no tests"
	}
	if failed > 0 {
		line += fmt.Sprintf(", %d failed", failed)
	}
	if skipped > 0 {
		line += fmt.Sprintf(", %d skipped", skipped)
	}
	if fmt.Printf("%s: %s\n", book, line); failed > 0 {
		return errReported
	}
	return nil
}
