package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func oddsCommand() *cobra.Command {
	var bookName string
	var asJSON, secrets bool
	c := &cobra.Command{
		Use:     "odds WHAT",
		Short:   "Show the exact odds of dice, or of a table's rows",
		Example: "  rulepress odds 4d6kh3\n  rulepress odds reactions --book mybook",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			oddsOf := generator.DiceOdds
			if bookName != "" || isBook(".") {
				book, err := openBook(bookName)
				if err != nil {
					return err
				}
				if oddsOf = book.Odds; secrets {
					oddsOf = book.OddsWithSecrets
				}
			}
			odds, err := oddsOf(strings.Join(args, " "))
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(os.Stdout, odds)
			}
			_, err = fmt.Print(odds)
			return err
		},
	}
	c.Flags().StringVar(&bookName, "book", "", "the `BOOK` that has the table (default: this folder)")
	c.Flags().BoolVar(&asJSON, "json", false, "print the odds as JSON, in exact fractions")
	c.Flags().BoolVar(&secrets, "secrets", false, "use the whole book, with what is for the referee alone")
	return c
}
