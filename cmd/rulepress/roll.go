package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func rollCommand() *cobra.Command {
	var bookName string
	var sets []string
	var asJSON, asMarkdown bool
	var options generator.RollOptions
	c := &cobra.Command{
		Use:   "roll WHAT",
		Short: "Roll dice, a table or a generator",
		Example: "  rulepress roll 4d6kh3 -n 6\n  rulepress roll reactions --book mybook --modifier 2\n" +
			"  rulepress roll character --book mybook --set level=3 --explain",
		RunE: func(c *cobra.Command, args []string) (err error) {
			if len(args) == 0 {
				return usageError("say what to roll: dice such as 3d6, a table or a generator")
			}
			if options.Count < 1 {
				return usageError("-n must be 1 or more")
			}
			if asMarkdown && (asJSON || options.Explain) {
				return usageError("--markdown cannot go with --json or --explain")
			}
			if options.Set, err = parseSets(sets); err != nil {
				return err
			}
			roll, warnings := generator.RollDice, generator.Diagnostics(nil)
			if bookName != "" || isBook(".") {
				book, err := openBook(bookName)
				if err != nil {
					return err
				}
				roll, warnings = book.Roll, book.Diagnostics()
			}
			chosen := chooseSeed(c, &options.Seed)
			out := bufio.NewWriter(os.Stdout)
			for result, err := range roll(strings.Join(args, " "), options) {
				// A generator with a misspelt name in it still rolls, but not as its author meant.
				if result.Index == 1 && result.Values != nil {
					printDiagnostics(warnings)
				}
				if err == nil {
					err = c.Context().Err()
				} else if result.Explanation != nil && !asJSON {
					_ = printRoll(out, result, false) // the fault matters more
				}
				if err == nil && asMarkdown {
					err = printMarkdown(out, result)
				} else if err == nil {
					err = printRoll(out, result, asJSON)
				}
				if err != nil {
					_ = out.Flush()
					return err
				}
			}
			if err = out.Flush(); chosen && !asJSON {
				fmt.Fprintf(os.Stderr, "seed %d\n", options.Seed)
			}
			return err
		},
	}
	c.Flags().StringVar(&bookName, "book", "", "the `BOOK` that has the table or generator (default: this folder)")
	c.Flags().Uint64Var(&options.Seed, "seed", 0, "give the same rolls as before for this `number` (default: a new one, which is printed)")
	c.Flags().IntVarP(&options.Count, "count", "n", 1, "how many `times` to roll")
	c.Flags().IntVar(&options.Modifier, "modifier", 0, "add this `number` to the roll")
	c.Flags().StringArrayVar(&sets, "set", nil, "fix a generator's input or step, as `name=value`")
	c.Flags().BoolVar(&options.Unique, "unique", false, "never give the same row twice")
	c.Flags().BoolVar(&options.Explain, "explain", false, "show each step with its dice")
	c.Flags().BoolVar(&asJSON, "json", false, "print each roll as a line of JSON")
	c.Flags().BoolVar(&asMarkdown, "markdown", false, "print the results as Markdown, to keep as a page")
	c.Flags().BoolVar(&options.Secrets, "secrets", false, "roll on the whole book, with what is for the referee alone")
	return c
}

func printMarkdown(out *bufio.Writer, roll generator.Roll) error {
	text := roll.Markdown()
	if roll.Index > 1 && roll.Values != nil {
		text = "\n" + text
	}
	_, err := out.WriteString(text)
	return err
}

func printRoll(out *bufio.Writer, roll generator.Roll, asJSON bool) error {
	if asJSON {
		return printJSON(out, roll)
	}
	text := strings.TrimSuffix(roll.String(), "\n")
	if roll.Index > 1 && strings.Contains(text, "\n") {
		text = "\n" + text
	}
	for _, line := range roll.Explanation {
		text += "\n    " + line
	}
	_, err := fmt.Fprintln(out, text)
	return err
}
