package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func packCommand() *cobra.Command {
	var file string
	var sets []string
	var options generator.PackOptions
	c := &cobra.Command{
		Use:     "pack [BOOK]",
		Short:   "Roll characters and write their sheets as a PDF",
		Example: "  rulepress pack mybook -n 12 --set level=3\n  rulepress pack mybook --mix class --per-page 2\n  rulepress pack mybook --blank",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(c *cobra.Command, args []string) (err error) {
			if c.Flags().Changed("count") && options.Count < 1 {
				return usageError("-n must be 1 or more")
			}
			if options.PerPage < 1 {
				return usageError("--per-page must be 1, 2 or 4")
			}
			if options.Set, err = parseSets(sets); err != nil {
				return err
			}
			book, err := openBook(args...)
			if err != nil {
				return err
			}
			if file, err = packFile(file, book.Name(), options.Blank); err != nil {
				return err
			}
			chosen := chooseSeed(c, &options.Seed)
			bar := newProgress("sheets")
			options.Progress = countSheets(bar)
			report, err := book.Pack(c.Context(), file, options)
			if bar.clear(); err != nil {
				return err
			}
			printDiagnostics(report.Warnings)
			if printOutput(report.Outputs[0]); chosen && !options.Blank {
				fmt.Fprintf(os.Stderr, "seed %d\n", options.Seed)
			}
			return nil
		},
	}
	c.Flags().IntVarP(&options.Count, "count", "n", 0, "how many `sheets` (default: 6, or a page of blank ones)")
	c.Flags().Uint64Var(&options.Seed, "seed", 0, "give the same characters as before for this `number` (default: a new one, which is printed)")
	c.Flags().StringArrayVar(&sets, "set", nil, "fix an input or a step, as `name=value`")
	c.Flags().StringVar(&options.Generator, "generator", "", "the generator's `id` (default: character, or the book's only one)")
	c.Flags().StringVar(&options.Mix, "mix", "", "make a mixed party: each value of this `step` once before any twice")
	c.Flags().BoolVar(&options.Blank, "blank", false, "print sheets to fill in")
	c.Flags().IntVar(&options.PerPage, "per-page", 1, "1, 2 or 4 `sheets` to a page, with cut marks")
	c.Flags().StringVar(&options.Paper, "paper", "", "lay out for this `PAPER`, such as a4 or letter")
	c.Flags().BoolVar(&options.SheetsOnly, "sheets-only", false, "leave out the referee's roster and the rulings")
	c.Flags().BoolVar(&options.Fillable, "fillable", false, "make form fields of what changes in play")
	c.Flags().BoolVar(&options.Secrets, "secrets", false, "show what is for the referee alone")
	addForce(c, &options.Force)
	c.Flags().StringVarP(&file, "output", "o", "", "write to `FILE` (default: output/BOOK/pack.pdf)")
	return c
}

// packFile returns where a pack goes: the file named, or one in the folder named, or in the book's output.
// The name always ends in .pdf, so that a slip cannot replace a file of the book.
func packFile(named, book string, blank bool) (string, error) {
	name := "pack.pdf"
	if blank {
		name = "blank.pdf"
	}
	switch info, err := os.Stat(named); {
	case named == "":
		return filepath.Join("output", book, name), nil
	case err == nil && info.IsDir() || os.IsPathSeparator(named[len(named)-1]):
		return filepath.Join(named, name), nil
	case filepath.Ext(named) == "":
		return named + ".pdf", nil
	case !strings.EqualFold(filepath.Ext(named), ".pdf"):
		return "", usageError(fmt.Sprintf("a pack is a PDF, so -o takes a folder or a name that ends in .pdf, not %q", named))
	}
	return named, nil
}

// countSheets returns a function that shows how far a long pack has come: on the bar, or in a few lines where there is no terminal.
func countSheets(bar *progress) func(done, total int) {
	const long, lines = 500, 4
	if onTerminal() {
		return bar.show
	}
	return func(done, total int) {
		if total >= long && done*lines/total > (done-1)*lines/total {
			fmt.Fprintf(os.Stderr, "%d of %d sheets\n", done, total)
		}
	}
}
