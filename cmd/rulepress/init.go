package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func initCommand() *cobra.Command {
	var options generator.InitOptions
	c := &cobra.Command{
		Use:     "init DIR",
		Short:   "Start a book: a small example, a copy of a book, or house rules over one",
		Example: "  rulepress init mybook\n  rulepress init tuesday --base mybook",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir := args[0]
			wasBook := isBook(dir)
			if err := generator.Init(dir, options); err != nil {
				return err
			}
			if options.Workflow {
				fmt.Printf("Wrote %s. Its first lines say what to set.\n", filepath.Join(dir, ".github", "workflows", "publish.yml"))
			}
			if wasBook {
				return nil
			}
			fmt.Printf("Made a book in %s. Next:\n\n  rulepress build %[1]s    write its website and PDFs\n  rulepress serve %[1]s    see them change as you edit\n", asArgument(dir))
			return nil
		},
	}
	c.Flags().StringVar(&options.From, "from", "", "copy this `BOOK`")
	c.Flags().StringVar(&options.Base, "base", "", "write house rules over this `BOOK`")
	c.Flags().BoolVar(&options.Workflow, "workflow", false, "add a GitHub workflow that publishes the site at each push; DIR may be a book already")
	return c
}
