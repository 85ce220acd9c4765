package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func init() { commands = append(commands, importCommand) }

func importCommand() *cobra.Command {
	var dir string
	c := &cobra.Command{
		Use:   "import FILE... -o DIR",
		Short: "Make a book from your notes, spreadsheets or Foundry tables, or add them to one",
		Long: "Import finds the tables in Markdown, Obsidian vaults, CSV, xlsx, HTML, plain text and Foundry VTT\n" +
			"files. FILE may be a folder, or - for standard input. It reports each table and each guess,\n" +
			"and never replaces a file.",
		Example: "  rulepress import notes/ -o mybook\n  rulepress import gear.xlsx weather.csv -o mybook\n  rulepress import - -o mybook < pasted.txt",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			if dir == "" {
				return usageError("say where the book goes, as in -o mybook")
			}
			options := generator.ImportOptions{Paths: args}
			if slices.Contains(args, "-") {
				options.Stdin = interruptible(c.Context(), os.Stdin)
			}
			done, err := generator.Import(c.Context(), dir, options)
			if err != nil {
				return err
			}
			out := bufio.NewWriter(os.Stdout)
			tables := 0
			for _, file := range done.Files {
				printImported(out, file)
				tables += len(file.Tables)
			}
			if err := out.Flush(); err != nil {
				return err
			}
			printDiagnostics(done.Warnings)
			fmt.Printf("Imported %s from %s into %s.\n", count(tables, "table"), count(len(done.Files), "file"), dir)
			return printNextStep(dir)
		},
	}
	c.Flags().StringVarP(&dir, "output", "o", "", "the book's folder, `DIR`")
	return c
}

// interruptible returns a reader that stops waiting for r when ctx ends.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	out, in := io.Pipe()
	context.AfterFunc(ctx, func() { _ = in.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(in, r)
		_ = in.CloseWithError(err)
	}()
	return out
}

// printImported writes a line for a file, one for each of its tables, and one for each guess.
func printImported(out io.Writer, file generator.ImportedFile) {
	line := func(format string, args ...any) {
		_, _ = fmt.Fprintln(out, strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, fmt.Sprintf(format, args...))) // the writer keeps its error for Flush
	}
	line("%s → %s", file.Name, strings.Join(file.Written, ", "))
	width := 0
	for _, t := range file.Tables {
		width = max(width, utf8.RuneCountInString(t.ID))
	}
	for _, t := range file.Tables {
		line("  line %-5d %-*s  %-7s %s", t.Line, width, t.ID, t.Role, count(t.Rows, "row"))
		for _, guess := range t.Guesses {
			line("%13sguess: %s", "", guess)
		}
	}
	if len(file.Tables) == 0 {
		line("  no tables")
	}
	for _, remark := range file.Remarks {
		line("  note: %s", remark)
	}
	line("")
}

// printNextStep says whether the book is ready to build, or has faults from its sources.
func printNextStep(dir string) error {
	book, err := generator.Open(dir)
	if err != nil {
		return err
	}
	if strings.ContainsAny(dir, " '&()") {
		dir = strconv.Quote(dir)
	}
	found := book.Diagnostics()
	if len(found) > 0 {
		fmt.Printf("The book has %s to look at, left as found. See them with: rulepress check %s\n", count(len(found), "fault"), dir)
	}
	if !found.HasErrors() {
		fmt.Printf("Next: rulepress build %s\n", dir)
	}
	return nil
}
