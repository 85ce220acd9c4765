package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func exportCommand() *cobra.Command {
	var options generator.ExportOptions
	var path string
	c := &cobra.Command{
		Use:   "export [BOOK] --to FORMAT",
		Short: "Write a book's tables as JSON, CSV, Markdown for Obsidian, or Foundry VTT roll tables",
		Long: "Export writes json to standard output. For csv, markdown and foundry it writes a folder\n" +
			"with a file for each table, which import reads back unchanged.",
		Example: "  rulepress export mybook --to json\n  rulepress export mybook --to markdown -o vault/tables\n  rulepress export mybook --to foundry --foundry 12",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			if options.To == "" {
				return usageError("say which format to write: --to json, csv, markdown or foundry")
			}
			book, err := openBook(args...)
			if err != nil {
				return err
			}
			if options.To == "json" && options.Foundry == 0 && (path == "" || path == "-") {
				warnings, err := book.ExportJSON(os.Stdout, options)
				if err == nil {
					printDiagnostics(warnings)
				}
				return err
			} else if path == "-" {
				return usageError("only json can go to standard output; name a folder with -o")
			}
			path = cmp.Or(path, filepath.Join("output", book.Name()+"-"+options.To))
			done, err := book.Export(c.Context(), path, options)
			if err == nil {
				printDiagnostics(done.Warnings)
				fmt.Printf("%s  %s\n", path, count(len(done.Files), "file"))
			}
			return err
		},
	}
	c.Flags().StringVar(&options.To, "to", "", "the `FORMAT`: json, csv, markdown or foundry")
	c.Flags().StringVarP(&path, "output", "o", "", "the `PATH` of the folder, or of the file for json (default output/BOOK-FORMAT)")
	c.Flags().IntVar(&options.Foundry, "foundry", 0, "the `VERSION` of Foundry to write for: 12 or 13 (default 13)")
	c.Flags().BoolVar(&options.Secrets, "secrets", false, "export what is for the referee alone too")
	addForce(c, &options.Force)
	return c
}
