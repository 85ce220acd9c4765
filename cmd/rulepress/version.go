package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version, and the newest book format that it reads",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Print(versionLine())
			return err
		},
	}
}

func versionLine() string {
	return fmt.Sprintf("rulepress %s (book format %d)\n", generator.Version, generator.Format)
}
