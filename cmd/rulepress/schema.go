package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of the book format, for an editor's completion",
		Example: "  rulepress schema > mybook/rulepress.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := os.Stdout.Write(generator.Schema())
			return err
		},
	}
}
