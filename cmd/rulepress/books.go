package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func booksCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "books",
		Short: "List the built-in books",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			for _, name := range generator.BuiltIn() {
				book, err := generator.OpenBuiltIn(name)
				if err != nil {
					return err
				}
				fmt.Printf("%-14s %s\n", name, book.Title())
			}
			return nil
		},
	}
}
